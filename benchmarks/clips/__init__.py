"""The parts of the clips benchmark."""
