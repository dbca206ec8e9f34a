"""The calibration wizard, which makes a table profile from three pictures."""
