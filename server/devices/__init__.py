"""The camera, the scale and the table profile that are in use. They report to one listener, and know of no game."""
