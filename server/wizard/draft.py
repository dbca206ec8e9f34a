"""A calibration in the making: three pictures, and the taps on each."""

import secrets
from dataclasses import dataclass, field
from math import dist

from calibration.checks import check_box, check_pads, picture_advice
from calibration.errors import STEPS, CalibrationError, Step
from calibration.learn import calibrate
from calibration.profile import Profile
from calibration.taps import MAX_COLOURS, Taps
from hardware.photos import decode_photo, encode_jpeg
from server.errors import Refusal
from server.wizard.colour_names import guess_colour
from vision.reading import PADS, Image, Point

WIDEST = 1920
_SAME_SPOT = 0.012
"""Of the picture's width."""


@dataclass
class Shot:
    jpeg: bytes
    image: Image
    advice: list[str]
    taps: dict[str, Point] = field(default_factory=dict)
    id: str = field(default_factory=lambda: secrets.token_hex(4))
    """Changes the picture's address at a retake."""


@dataclass
class Draft:
    name: str
    profile_id: str | None = None
    shots: dict[Step, Shot] = field(default_factory=dict)
    profile: Profile | None = None
    advice: list[str] = field(default_factory=list)
    problem: str = ""
    frogs_seen: int = 0
    weighed: str = ""
    """What the scale made of the frogs."""
    version: int = 0

    @classmethod
    def reopening(cls, id: str, profile: Profile) -> "Draft":
        corners = {str(number): xy for number, xy in enumerate(profile.taps.box, 1)}
        taps = {"empty": corners, "pads": dict(profile.taps.pads), "frogs": dict(profile.taps.frogs)}
        pictures = profile.pictures
        shots = {step: Shot(pictures[step], decode_photo(pictures[step]), [], taps[step]) for step in STEPS}
        return cls(profile.name, id, shots, profile)

    @property
    def step(self) -> Step | None:
        """The first that is not finished. None once the table is learnt."""
        for step in STEPS[:2]:
            if step not in self.shots or self.wanted(step):
                return step
        return None if self.profile else "frogs"

    def wanted(self, step: Step) -> str | None:
        """The name of the next tap, at the steps that have a set number of them."""
        names = {"empty": ("1", "2", "3", "4"), "pads": PADS, "frogs": ()}[step]
        return next((name for name in names if name not in self.shots[step].taps), None)

    def take(self, image: Image) -> None:
        step = self._open_step()
        jpeg = encode_jpeg(image, 95, WIDEST)
        kept = decode_photo(jpeg)
        self.shots[step] = Shot(jpeg, kept, picture_advice(kept))

    def retake(self, step: Step) -> None:
        self.shots.pop(step, None)
        self.profile = None

    def tap(self, across: float, down: float) -> None:
        """Both as shares of the picture's width. A tap on an earlier tap takes that back."""
        step, shot = self._open_shot()
        height, width = shot.image.shape[:2]
        xy = (round(across * width), round(down * width))
        if not (0 <= xy[0] < width and 0 <= xy[1] < height):
            raise Refusal("That is outside the picture. Tap inside it.")
        if earlier := [name for name, spot in shot.taps.items() if dist(spot, xy) < _SAME_SPOT * width]:
            del shot.taps[earlier[0]]
        elif step == "frogs" and len(shot.taps) >= MAX_COLOURS:
            raise Refusal(f"There are at most {MAX_COLOURS} colours: four teams and white. Take a tap back first.")
        else:
            shot.taps[self.wanted(step) or guess_colour(shot.image, xy, shot.taps)] = xy
        if step != "frogs" and not self.wanted(step):
            self._check(step)

    def take_back(self) -> None:
        taps = self._open_shot()[1].taps
        if taps:
            taps.popitem()

    def rename(self, old: str, new: str) -> None:
        """If the new name is in use, the two frogs swap names."""
        step, shot = self._open_shot()
        if step != "frogs" or old not in shot.taps:
            raise Refusal("That frog is no longer tapped. Tap it again.")
        shot.taps = {{old: new, new: old}.get(name, name): xy for name, xy in shot.taps.items()}

    def learn(self) -> Profile:
        if self._open_shot()[0] != "frogs":
            raise Refusal("Finish this step first.")
        empty, pads, frogs = (self.shots[step] for step in STEPS)
        taps = Taps.from_json({"box": list(empty.taps.values()), "pads": pads.taps, "frogs": frogs.taps})
        try:
            learnt = calibrate(empty.image, pads.image, frogs.image, taps)
        except CalibrationError as fault:
            if fault.step and fault.step != "frogs":
                self.shots[fault.step].taps.clear()
            raise
        self.advice = learnt.advice
        return Profile(self.name, {step: shot.jpeg for step, shot in self.shots.items()}, taps, learnt.model)

    def _check(self, step: Step) -> None:
        empty = self.shots["empty"]
        corners = list(empty.taps.values())
        try:
            if step == "empty":
                check_box(empty.image, corners)
            else:
                check_pads(empty.image, self.shots[step].image, corners, self.shots[step].taps)
        except CalibrationError:
            self.shots[step].taps.clear()
            raise

    def _open_step(self) -> Step:
        if not self.step:
            raise Refusal("The table is learnt. Choose a step to take again.")
        return self.step

    def _open_shot(self) -> tuple[Step, Shot]:
        step = self._open_step()
        if step not in self.shots:
            raise Refusal("Take the picture first.")
        return step, self.shots[step]
