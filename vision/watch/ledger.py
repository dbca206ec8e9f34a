"""The frogs of one round, in the order of their throws."""

from dataclasses import dataclass, replace

from vision.reading import Doubt, Frog, Reading
from vision.watch.doubts import uncounted_frog

WHITE = "white"


@dataclass(frozen=True)
class Entry:
    frog: Frog
    doubts: tuple[Doubt, ...] = ()
    mixed_up: bool = False
    """A white frog that may have changed places with the other."""

    @property
    def may_not_be_there(self) -> bool:
        """Of a frog in a still reading, where a hidden one is a guess from the look of the one on top."""
        return self.frog.hidden or any(place is None for doubt in self.doubts for _, place in doubt.could_be)

    def doubts_of_place(self, colour: str) -> tuple[Doubt, ...]:
        """Those that are left once it is known to be a frog of this colour."""
        return tuple(
            replace(
                doubt,
                text=doubt.text.replace(f"{self.frog.colour} frog", f"{colour} frog"),
                could_be=tuple((colour, place) for _, place in doubt.could_be),
            )
            for doubt in self.doubts
            if any(place not in (None, self.frog.place) for _, place in doubt.could_be)
        )

    def numbered(self, number: int) -> "Entry":
        return replace(self, frog=replace(self.frog, id=number))


@dataclass(frozen=True)
class Ledger:
    entries: tuple[Entry, ...] = ()
    loose_doubts: tuple[Doubt, ...] = ()
    """About things that may be frogs and are not counted."""
    last_id: int = 0

    @classmethod
    def of(cls, reading: Reading) -> "Ledger":
        """At a round's start, what is hard to make out is more likely the box's art than a frog."""
        sighted = entries_of(reading)
        plain = [entry for entry in sighted if not entry.may_not_be_there]
        loose = [doubt for doubt in reading.doubts if doubt.frog is None]
        loose += [uncounted_frog(entry.frog) for entry in sighted if entry.may_not_be_there]
        return cls(tuple(entry.numbered(number) for number, entry in enumerate(plain, 1)), tuple(loose), len(plain))

    def reading(self, scene: Reading) -> Reading:
        """The ledger's frogs and doubts, with the box and pads of `scene`."""
        doubts = [
            replace(doubt, frog=entry.frog.id, xy=entry.frog.xy) for entry in self.entries for doubt in entry.doubts
        ]
        frogs = tuple(entry.frog for entry in self.entries)
        return replace(scene, frogs=frogs, doubts=(*doubts, *self._white_doubts(), *self.loose_doubts))

    def _white_doubts(self) -> list[Doubt]:
        whites = [entry.frog for entry in self.entries if entry.mixed_up]
        if len(whites) != 2 or whites[0].place == whites[1].place:
            return []
        text = "The two white frogs may have changed places. Check whose is whose"
        return [
            Doubt("colour", text, frog.id, frog.xy, ((WHITE, other.place),))
            for frog, other in zip(whites, reversed(whites), strict=True)
        ]


def entries_of(reading: Reading) -> list[Entry]:
    return [Entry(frog, tuple(doubt for doubt in reading.doubts if doubt.frog == frog.id)) for frog in reading.frogs]


def supply(colour: str) -> int:
    return 2 if colour == WHITE else 4
