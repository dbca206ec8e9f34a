"""Which doubt is worth a question. Play never waits for the answer: until it comes, the likeliest reading counts."""

from core.drills import scoring
from core.drills.state import Frog, State
from core.throwing import OpenDoubt, Option


def doubted(state: State) -> Frog | None:
    """The first frog whose doubt would change a result."""
    return next((frog for frog in state.frogs if options(state, frog) or lacks_ring(state, frog)), None)


def options(state: State, frog: Frog) -> list[Option]:
    return [
        option
        for option in (frog.doubt.options if frog.doubt and frog.is_doubted else [])
        if _matters(state, frog, option)
    ]


def one_more_frog(state: State) -> OpenDoubt | None:
    """The first doubt that is about no counted frog, with the answers that would put a frog on a pad."""
    for doubt in (each for each in state.doubts if not each.is_slight):
        on_pads = [each for each in doubt.options if each.place not in (None, "bottom") and each.owner is not None]
        if on_pads or not doubt.options:
            return doubt.model_copy(update={"options": on_pads})
    return None


def lacks_ring(state: State, frog: Frog) -> bool:
    return state.drill == "heart" and frog.owner is not None and frog.place != "bottom" and frog.ring is None


def _matters(state: State, frog: Frog, option: Option) -> bool:
    if option.place is None or option.owner is None or option.owner != frog.owner:
        return True
    other = frog.model_copy(update={"place": option.place, "landed": frog.landed if frog.knocked else option.place})
    trial = state.model_copy(update={"frogs": [other if each is frog else each for each in state.frogs]})
    return scoring.gains(trial, option.owner) != scoring.gains(state, option.owner)
