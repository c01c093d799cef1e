"""Speech, from any format to the word table. _read.py is the way in."""
