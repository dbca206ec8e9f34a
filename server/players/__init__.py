"""What the stored games say about the people who played them."""
