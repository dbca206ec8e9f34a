"""Nippon (What's Your Game?, 2015): the bookkeeping and scoring of a game played on the real board."""
