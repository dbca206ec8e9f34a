"""A calibration in progress. It never changes: each edit gives a new draft, so pages read it without a lock."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from calibration.checks import check_box, check_pads, picture_advice
from calibration.errors import STEPS, CalibrationError, Step
from calibration.learn import calibrate
from calibration.profile import Profile
from calibration.proposals import propose_box, propose_frogs, propose_pads
from calibration.taps import Taps
from core.messages import as_message, msg
from hardware.photos import decode_photo
from server.errors import Refusal
from server.wizard.colour_names import name_colours
from server.wizard.marks import Mark, MarkedPicture
from vision.errors import CannotSee
from vision.reader import read
from vision.reading import Reading


@dataclass(frozen=True)
class Learnt:
    profile: Profile
    advice: tuple[str, ...]
    reading: Reading
    """Of the picture of the frogs, for the player to check."""


@dataclass(frozen=True)
class Draft:
    name: str
    profile_id: str | None = None
    """The saved table that this one is to replace."""
    shots: Mapping[Step, MarkedPicture] = field(default_factory=dict)
    showing: Step = "empty"
    learnt: Learnt | None = None
    has_work: bool = False
    """Whether discarding it would lose a picture or a mark."""
    weighed: str = ""
    """What the scale made of the frogs."""

    @classmethod
    def of_profile(cls, id: str, profile: Profile) -> "Draft":
        taps = profile.taps
        marks = {
            "empty": tuple(Mark(xy) for xy in taps.box),
            "pads": tuple(Mark(xy, name) for name, xy in taps.pads.items()),
            "frogs": tuple(Mark(xy, name) for name, xy in taps.frogs.items()),
        }
        shots = {}
        for step in STEPS:
            image = decode_photo(profile.pictures[step])
            shots[step] = MarkedPicture(step, profile.pictures[step], image, marks[step], propose_box(image))
        return cls(profile.name, id, shots, "frogs", _learnt(profile, (), shots["frogs"]))

    @property
    def unfinished(self) -> Step | None:
        """The first step that lacks a picture or a mark, or has a problem."""
        for step in STEPS:
            if not (shot := self.shots.get(step)) or not shot.is_marked or shot.problem:
                return step
        return None

    def shot(self, step: Step) -> MarkedPicture:
        if step not in self.shots:
            raise Refusal(msg("Take the picture first."))
        return self.shots[step]

    def with_picture(self, step: Step, jpeg: bytes) -> "Draft":
        """Takes a new picture, with the marks that can be found in it."""
        if any(
            earlier not in self.shots or not self.shots[earlier].is_marked for earlier in STEPS[: STEPS.index(step)]
        ):
            raise Refusal(msg("Finish the earlier pictures first."))
        image = decode_photo(jpeg)
        box = propose_box(image)
        shot = MarkedPicture(step, jpeg, image, box=box, advice=tuple(picture_advice(image, box)))
        try:
            return self.with_shot(replace(shot, marks=self._proposed(shot)))
        except CalibrationError as fault:
            return self.with_shot(shot)._with_problem(fault.step or step, fault)

    def with_shot(self, shot: MarkedPicture) -> "Draft":
        """Checks the shot at once, if it has all its marks. What was learnt is out of date."""
        # A problem with a later picture may have been this one's fault.
        shots = {step: replace(each, problem="") for step, each in self.shots.items()} | {shot.step: shot}
        draft = replace(self, shots=shots, showing=shot.step, learnt=None, has_work=True)
        try:
            draft._check(shot)
        except CalibrationError as fault:
            return draft._with_problem(shot.step, fault)
        return draft

    def with_pads_proposed_again(self) -> "Draft":
        """The marks go back to where the pads were found, and have no names."""
        shot = self.shot("pads")
        return self.with_shot(replace(shot, marks=self._proposed(shot), problem=""))

    def without_shot(self, step: Step) -> "Draft":
        shots = {other: shot for other, shot in self.shots.items() if other != step}
        return replace(self, shots=shots, showing=step, learnt=None, has_work=True)

    def after_learning(self) -> "Draft":
        """If it fails, the picture at fault is shown with its problem."""
        if self.unfinished:
            raise Refusal(msg("Finish the three pictures first."))
        empty, pads, frogs = (self.shots[step] for step in STEPS)
        try:
            taps = Taps.from_json({"box": empty.points, "pads": pads.named, "frogs": frogs.named})
            result = calibrate(empty.image, pads.image, frogs.image, taps)
        except CalibrationError as fault:
            return self._with_problem(fault.step or "frogs", fault)
        profile = Profile(self.name, {step: shot.jpeg for step, shot in self.shots.items()}, taps, result.model)
        return replace(self, showing="frogs", learnt=_learnt(profile, tuple(result.advice), frogs))

    def _proposed(self, shot: MarkedPicture) -> tuple[Mark, ...]:
        if shot.step == "empty":
            return tuple(map(Mark, shot.box))
        empty = self.shots["empty"]
        if shot.step == "pads":
            return tuple(map(Mark, propose_pads(empty.image, shot.image, empty.points)))
        frogs = propose_frogs(empty.image, self.shots["pads"].image, shot.image, empty.points)
        return tuple(map(Mark, frogs, name_colours(shot.image, frogs)))

    def _check(self, shot: MarkedPicture) -> None:
        empty = self.shots.get("empty")
        if not (shot.is_marked and empty and empty.is_marked):
            return
        if shot.step == "empty":
            check_box(empty.image, empty.points)
        elif shot.step == "pads":
            check_pads(empty.image, shot.image, empty.points, shot.named)

    def _with_problem(self, step: Step, fault: CalibrationError) -> "Draft":
        shot = replace(self.shots[step], problem=as_message(fault.args[0]))
        return replace(self, shots={**self.shots, step: shot}, showing=step)


def _learnt(profile: Profile, advice: tuple[str, ...], frogs: MarkedPicture) -> Learnt:
    try:
        return Learnt(profile, advice, read(profile.model, frogs.image))
    except CannotSee as fault:
        return Learnt(profile, (*advice, as_message(fault.args[0])), Reading())
