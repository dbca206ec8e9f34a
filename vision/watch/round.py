"""One round as the camera knows it: its start, its last still picture and its frogs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vision.model import TableModel
from vision.reader import read_frame
from vision.reading import Frog, Image, Reading
from vision.scene import Scene, find_scene
from vision.watch.evidence.evidence import Evidence
from vision.watch.evidence.flight import Swatches
from vision.watch.motion.rest import Rest
from vision.watch.odds import HANDFUL_OF_FROGS, SAME_SPOT_RADII
from vision.watch.tracking.ledger import Ledger


@dataclass(frozen=True)
class Round:
    table: TableModel
    start_picture: Image
    bare: Scene | None
    """The box with no frogs in it, which makes readings quicker and surer. None if that was never seen."""
    picture: Image
    reading: Reading
    ledger: Ledger
    left_over: int = 0
    """Frogs with ids up to this were in the box at the start."""
    resumed: bool = False
    """`picture` is the start's, and does not show the frogs."""

    @classmethod
    def begin(cls, table: TableModel, picture: Image, clear: bool = True) -> "Round":
        """Raises CannotSee. `clear` is false if a hand may be in the picture."""
        bare = find_scene(table, picture) if clear else None
        seen = read_frame(table, picture, bare)
        ledger = Ledger.at_start(seen)
        return cls(table, picture, bare, picture, ledger.reading(seen), ledger, ledger.last_id)

    @classmethod
    def resume(cls, table: TableModel, start: Image, known: Sequence[Frog]) -> "Round":
        ledger, begun = Ledger.of_frogs(known), cls.begin(table, start)
        return replace(begun, ledger=ledger, reading=ledger.reading(begun.reading), left_over=0, resumed=True)

    @property
    def thrown(self) -> list[Frog]:
        return [frog for frog in self.reading.frogs if frog.id > self.left_over]

    def look(self, rest: Rest) -> tuple["Round", Reading, Evidence]:
        """Reads a rest, and gives this round with a new `bare` if the old one no longer fits. Raises CannotSee."""
        # A scene is of no use to a picture of another shape.
        bare = self.bare if rest.picture.shape == self.picture.shape else None
        if bare is not None or rest.arm:
            seen = read_frame(self.table, rest.picture, bare)
            evidence = self.evidence(rest, seen)
            if evidence.box_move < SAME_SPOT_RADII and (rest.arm or not evidence.pad_replaced):
                return self, seen, evidence
        # The quick reading expects the box and the pads where they were, so a fresh search decides.
        renewed = replace(self, bare=find_scene(self.table, rest.picture))
        seen = read_frame(self.table, rest.picture, renewed.bare)
        return renewed, seen, renewed.evidence(rest, seen)

    @property
    def swatches(self) -> Swatches:
        """The frogs' colours in the light of the round's start."""
        palette = self.table.palette.lit(self.bare.gain) if self.bare else self.table.palette
        return dict(zip(palette.names, palette.colours.tolist(), strict=True))

    def evidence(self, rest: Rest, seen: Reading) -> Evidence:
        return Evidence(self.picture, self.reading, rest, seen, self.swatches, self.resumed)

    def after(self, picture: Image, seen: Reading, evidence: Evidence, expected: str | None) -> "Round":
        ledger = self.ledger.after(seen, evidence, expected)
        return replace(self, picture=picture, reading=ledger.reading(seen), ledger=ledger, resumed=False)

    def gone_by(self, later: "Round") -> list[Frog]:
        """The frogs that were in sight, and are no longer."""
        in_sight = {frog.id for frog in later.reading.frogs if not frog.hidden}
        return [frog for frog in self.reading.frogs if not frog.hidden and frog.id not in in_sight]

    def was_cleared(self, later: "Round", evidence: Evidence) -> bool:
        """Whether pads were emptied and put back, or the box tipped out and set up again, between two rests."""
        if not self.thrown:
            return False
        gone = self.gone_by(later)
        holding = {frog.place for frog in later.reading.frogs if not frog.hidden}
        if not (evidence.hand or evidence.interrupted):
            # As when a video is cut, or starts again.
            return len(gone) >= HANDFUL_OF_FROGS and not holding
        moved = {name for name, distance in evidence.change.pad_moves.items() if distance > SAME_SPOT_RADII}
        emptied = {frog.place for frog in gone} - holding
        set_up_again = not holding and (bool(moved) or evidence.box_move > SAME_SPOT_RADII)
        return len(gone) >= HANDFUL_OF_FROGS or bool(emptied & moved) or set_up_again
