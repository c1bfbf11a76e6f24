"""Benchmarks of the real bot, as a process. Run them all with `make bench`."""
