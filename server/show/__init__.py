"""What spectators see: the big screen, and every game's ending. Nothing here knows a game by name.

| Module | Its job |
|---|---|
| `scoreboard` | What a game tells spectators, beyond its standings |
| `recap` | What has happened so far, gathered step by step |
| `calls` | Which moments deserve a call |
| `race` | The players' lanes and places |
| `marks` | Where to draw on the box's picture, so that no frog is hidden |
| `awards` | Who did something best |
| `ending` | The places and awards of a finished game |
"""
