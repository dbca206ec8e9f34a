"""The games' rules, and the kernel that they share. No I/O, no clock, no global randomness."""
