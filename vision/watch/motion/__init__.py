"""First stage: tells when the box is at rest with no hand over it. Needs no table model."""
