"""Games in play: commands applied once, undo and redo, edition data, import and export. No web framework."""
