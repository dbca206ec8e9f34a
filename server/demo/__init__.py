"""`swampside demo`: a simulated camera and scale, and the hands that throw in front of them."""
