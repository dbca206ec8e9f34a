"""Stage 4: from pieces and pads to frogs, each with the probability of every answer."""
