"""Serial scales and the sensor module, from bytes to landings."""
