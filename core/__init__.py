"""The rules of the three games. No I/O, no clock, no global randomness."""
