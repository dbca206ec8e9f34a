"""What spectators see: the big screen, and every game's ending. Nothing here knows a game by name.

| Module | Its job |
|---|---|
| `scoreboard` | What a throwing game tells spectators, beyond its standings |
| `story` | What has happened so far, gathered step by step |
| `calls` | Which moments deserve a call |
| `race` | The players' lanes |
| `awards` | Who did something best |
| `ending` | Places, awards and landings of a finished game |
"""
