"""A phone and a tablet, played by Chromium against a real server."""
