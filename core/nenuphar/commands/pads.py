"""What the players say about a whole pad."""

from pydantic import Field, NonNegativeInt

from core.dialect import Journal, msg, refusal
from core.nenuphar import ownership, picking, throws
from core.nenuphar.commands.frogs import FrogCorrection, settle_pad
from core.nenuphar.pieces import FROGS_PER_TEAM, WHITE, WHITE_FROGS, Pad, Place
from core.nenuphar.state import State, ThrownFrog
from core.throwing import Option

_MOST_OF_A_COLOUR = 2 * FROGS_PER_TEAM


class SetPad(FrogCorrection, name="set_pad"):
    """Says who is on a pad. The frogs that were most in doubt are the ones that come or go."""

    pad: Pad
    counts: list[NonNegativeInt]
    """For each seat, how many of that player's own colour."""
    white: int = Field(default=0, ge=0, le=WHITE_FROGS)

    def change(self, journal: Journal[State]) -> str:
        state = journal.state
        if len(self.counts) != len(state.players) or max(self.counts) > _MOST_OF_A_COLOUR:
            raise refusal("malformed.counts", "Give each player a number of frogs from 0 to {n}.", n=_MOST_OF_A_COLOUR)
        lacking, extra = list[int | None](), list[ThrownFrog]()
        for seat, count in [*((seat, self.counts[seat]) for seat in state.order), (None, self.white)]:
            here = [frog for frog in _frogs_of(state, seat) if frog.place == self.pad]
            lacking += [seat] * (count - len(here))
            extra += sorted(here, key=lambda frog: frog.doubt.probability if frog.doubt else 0)[count:]
        for seat in lacking:
            self._bring(state, seat, extra)
        for frog in extra:
            self._take_off(state, frog)
        settle_pad(state, self.pad)
        return picking.count_on(state, self.pad)

    def _bring(self, state: State, seat: int | None, extra: list[ThrownFrog]) -> None:
        """Puts one more frog of this seat, or a white one, on the pad."""

        def chance(frog: ThrownFrog) -> float:
            return sum(
                each.probability or 1e-3
                for each in _options(frog)
                if (each.place, _seat(each, frog)) == (self.pad, seat)
            )

        colour, own = WHITE if seat is None else state.players[seat].colour, _frogs_of(state, seat)
        doubted = [frog for frog in state.frogs if chance(frog) and (frog.place != self.pad or frog in extra)]
        is_full = seat is not None and len(own) >= state.players[seat].own_frogs
        fallen = [frog for frog in own if frog.place == "bottom" and (is_full or frog.hidden or not frog.placed)]
        frog = max(doubted, key=chance, default=None) or max(fallen, key=lambda each: each.xy is None, default=None)
        if frog in extra:
            extra.remove(frog)
        elif frog and not doubted:
            frog.xy = frog.paint = None
        frog = frog or throws.add_frog(state, None, "", self.pad)
        frog.place, frog.placed = self.pad, True
        if frog.colour != colour:
            frog.colour, (frog.owner, others) = colour, ownership.likely_owner(state, colour, by_photo=True)
            frog.doubt = ownership.whose_doubt(frog, others, None)

    def _take_off(self, state: State, frog: ThrownFrog) -> None:
        elsewhere: Place | None = next((each.place for each in _options(frog) if each.place != self.pad), "bottom")
        if elsewhere:
            frog.place, frog.corrected, frog.doubt = elsewhere, True, None
        else:
            state.frogs.remove(frog)


class SwapPads(FrogCorrection, name="swap_pads"):
    """The camera gave two pads each other's names."""

    pads: tuple[Pad, Pad]

    def change(self, journal: Journal[State]) -> str:
        state, (one, other) = journal.state, self.pads
        if one == other:
            raise refusal("malformed.pads", "Name two different pads.")
        swapped = {one: other, other: one}
        state.doubts = [doubt for doubt in state.doubts if set(doubt.pads) != set(self.pads)]
        for doubt in state.doubts:
            doubt.pads = [swapped.get(pad, pad) for pad in doubt.pads]
        options = [each for doubt in state.doubts for each in doubt.options]
        options += [each for frog in state.frogs for each in _options(frog)]
        placed: list[Option | ThrownFrog] = [*options, *state.frogs]
        for each in placed:
            each.place = other if each.place == one else one if each.place == other else each.place
        if state.scene:
            state.scene.pads = {swapped.get(pad, pad): outline for pad, outline in state.scene.pads.items()}
        return msg("Correction: the {pad} pad and the {other_pad} pad were mixed up.", pad=one, other_pad=other)


def _frogs_of(state: State, seat: int | None) -> list[ThrownFrog]:
    """The frogs of a player's own colour, or with no seat, the white ones."""
    if seat is None:
        return [frog for frog in state.frogs if frog.colour == WHITE]
    return throws.frogs_of(state, seat, white=False)


def _options(frog: ThrownFrog) -> list[Option]:
    return frog.doubt.options if frog.doubt else []


def _seat(option: Option, frog: ThrownFrog) -> int | None:
    """Whose own colour the frog would have. None if it would be white."""
    return None if option.white or (option.white is None and frog.colour == WHITE) else option.owner
