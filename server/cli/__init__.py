"""The `swampside` command."""
