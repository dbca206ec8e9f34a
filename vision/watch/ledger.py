"""The frogs of one round, in the order of their throws."""

from dataclasses import dataclass, replace

from vision.reading import Doubt, Frog, Reading

WHITE = "white"


@dataclass(frozen=True)
class Entry:
    frog: Frog
    doubts: tuple[Doubt, ...] = ()
    mixed_up: bool = False
    """A white frog that may have changed places with the other."""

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
        entries = tuple(entry.numbered(number) for number, entry in enumerate(entries_of(reading), 1))
        return cls(entries, tuple(doubt for doubt in reading.doubts if doubt.frog is None), len(entries))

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
