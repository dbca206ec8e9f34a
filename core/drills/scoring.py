"""What each throw is worth, in each of the three drills."""

from itertools import accumulate

from core.drills.pieces import RING_POINTS, RING_REACH, Ring
from core.drills.state import Frog, Run, State, Throw
from core.outlines import reach
from core.sensed import Pad


def counted(state: State, frog: Frog) -> Throw:
    """Only in Heart of the lily does a knock change a throw."""
    return (
        Throw(place=frog.place, ring=frog.ring)
        if state.drill == "heart"
        else Throw(place=frog.landed, called=frog.called)
    )


def gains(state: State, seat: int) -> list[int]:
    """What each of the player's throws has brought. Throws after the last clef of a round are left out."""
    throws = state.players[seat].earlier + [counted(state, frog) for frog in state.frogs_of(seat)]
    result: list[int] = []
    for index, throw in enumerate(throws[: state.most_throws]):
        if state.drill == "heart":
            result.append(0 if throw.place == "bottom" else RING_POINTS[throw.ring or "outer"])
        elif state.drill == "called":
            streak = result[-1] if result else 0
            result.append(streak + 1 if throw.place == (throw.called or state.calls[index]) else 0)
        elif sum(result) < len(state.calls):
            result.append(int(throw.place == state.calls[sum(result)]))
    return result


def gain_of(state: State, frog: Frog) -> int:
    if frog.owner is None:
        return 0
    index = len(state.players[frog.owner].earlier) + state.frogs_of(frog.owner).index(frog)
    return sum(gains(state, frog.owner)[index : index + 1])


def has_gone_round(state: State, seat: int) -> bool:
    return state.drill == "round" and sum(gains(state, seat)) == len(state.calls)


def throws_left(state: State, seat: int) -> int:
    return 0 if has_gone_round(state, seat) else state.most_throws - len(gains(state, seat))


def score(state: State, seat: int) -> int:
    """Going round adds a point for each throw to spare, so that in every drill the highest score wins."""
    gained = gains(state, seat)
    return sum(gained) + (state.most_throws - len(gained) if has_gone_round(state, seat) else 0)


def run(state: State, seat: int) -> Run:
    return Run(score=score(state, seat), progress=list(accumulate(gains(state, seat))))


def aim(state: State, seat: int) -> Pad | None:
    """The pad that the player's next throw must hit."""
    if state.drill == "heart" or not throws_left(state, seat):
        return None
    gained = gains(state, seat)
    return state.calls[len(gained) if state.drill == "called" else sum(gained)]


def winners(state: State) -> list[int]:
    """A player who is alone wins only by beating their ghost, and nobody wins without a hit."""
    if len(state.players) == 1:
        return [0] if beats_ghost(state, 0) else []
    scores = [score(state, seat) for seat in state.seats]
    return [seat for seat in state.seats if scores[seat] == max(scores) > 0]


def beats_ghost(state: State, seat: int) -> bool:
    ghost = state.players[seat].ghost
    return ghost is not None and not throws_left(state, seat) and score(state, seat) > ghost.score


def ghost_progress(state: State, seat: int) -> int | None:
    """Where the player's best run stood after as many throws as they have made now."""
    ghost = state.players[seat].ghost
    return [0, *ghost.progress][: len(gains(state, seat)) + 1][-1] if ghost else None


def ring_seen(state: State, frog: Frog) -> Ring | None:
    """The ring in which the camera saw the frog. None if it is on no pad, or was not seen."""
    outline = state.scene.pads.get(frog.place) if state.scene and frog.place != "bottom" else None
    share = reach(frog.xy, outline) if frog.xy and outline else None
    return None if share is None else next((ring for ring, most in RING_REACH.items() if share <= most), "outer")
