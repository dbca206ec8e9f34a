"""Random tables with rigid-body throws and path-traced pictures. They share nothing with the network's training."""
