"""The live table: what the camera and the scale notice becomes commands for the game that has them.

    devices -> inputs -> Referee (the state machine) -> outputs -> the game's `Throws` -> commands
                            '-> TableSnapshot -> the pages

| Module | Its job |
|---|---|
| `throws` | The interface through which a game takes throws. Nothing else here knows a game's rules |
| `inputs`, `outputs` | All that goes into the referee, and all that comes out |
| `referee` | The phases of the box, and the moves between them |
| `filling` | The frogs in the box, and which of them the game has been told of |
| `sightings` | A camera's reading in a game's units |
| `fusion` | The scale's evidence, added to the camera's probabilities |
| `live_table` | The thread that feeds the referee and carries out its outputs |
| `photo` | A whole round from one photo, with no live camera |
| `learning` | What rounds that the players checked say about the teams' colours, and about how often frogs stack |
| `replays` | The frames of the last few throws |
| `snapshot` | What the pages are given |
| `export` | Kept rounds as a test table |
"""
