"""Devices that exist only in software, for the demo and the tests."""
