"""How Nenuphar Jazz takes throws from the live table."""

from typing import Any

from core.game import Position
from core.nenuphar import doubts, throws
from core.nenuphar.state import Phase, State
from server.games.nenuphar.demo_player import decide
from server.table.sightings import Layout, SensorDoubt, Sighting
from server.table.throws import (
    CountedFrog,
    NextRound,
    PhotoReport,
    Report,
    Request,
    RoundView,
    Score,
    Stage,
    Throws,
)

_STAGES: dict[Phase, Stage] = {"restock": "preparing", "throwing": "throwing", "result": "result"}


def _view(position: Position[State]) -> RoundView:
    state = position.state
    seats = throws.to_come(state)
    to_come = [throws.next_colour(state, seat) for seat in seats[:1]] + [state.players[s].colour for s in seats[1:]]
    return RoundView(
        number=state.round,
        stage=_STAGES.get(state.phase, "closed"),
        paused=state.paused,
        has_question=doubts.question(state) is not None,
        frogs=tuple(CountedFrog(frog.key, frog.colour, frog.xy, frog.placed, frog.corrected) for frog in state.frogs),
        to_come=tuple(to_come),
        thrown=_thrown(state),
        layout=Layout.model_validate(state.scene.model_dump()) if state.scene else None,
    )


def _thrown(state: State) -> dict[str, int] | None:
    """A referee does not know who has saved frogs or holds a white one."""
    return None if state.way == "referee" else throws.tally(state)[str(state.round)]["thrown"]


def _command(position: Position[State], request: Request) -> dict[str, Any]:
    state = position.state
    match request:
        case Report():
            return {
                "type": "see",
                "new": list(map(_sighting, request.new)),
                "changed": list(map(_sighting, request.changed)),
                "gone": list(request.gone),
                "unsure": None if request.doubts is None else list(map(_doubt, request.doubts)),
                "scene": request.layout and request.layout.model_dump(),
                "late": request.late,
            }
        case PhotoReport():
            return {
                "type": "photo",
                "frogs": list(map(_sighting, request.frogs)),
                "unsure": list(map(_doubt, request.doubts)),
                "scene": request.layout.model_dump(),
            }
        case Score():
            return {"type": "score", "early": len(state.frogs) < len(throws.to_come(state))}
        case NextRound():
            return {"type": "next_round"}
    raise TypeError(request)


def _sighting(frog: Sighting) -> dict[str, Any]:
    return frog.model_dump(exclude={"unsure"}) | {"unsure": frog.unsure and _doubt(frog.unsure)}


def _doubt(doubt: SensorDoubt) -> dict[str, Any]:
    return {"text": doubt.text, "xy": doubt.xy, "could_be": doubt.could_be}


THROWS = Throws(_view, _command, decide)
