"""Third stage: weighs each reading and the video, and keeps the frogs of a round."""
