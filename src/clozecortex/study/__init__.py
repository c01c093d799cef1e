"""Editions, the runner, the book's build and the command line. Notebooks use `report`."""
