"""Second stage: what the video shows between two rests."""
