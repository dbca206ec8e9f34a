"""Nenuphar Jazz: frogs thrown at three lily pads win instruments, and instruments fulfil contracts."""
