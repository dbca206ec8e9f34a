"""Pictures and taps in, a table model out."""
