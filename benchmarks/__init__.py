"""Side-by-side timings with the peers, growth, and the cost of the stride. Run `make bench`."""
