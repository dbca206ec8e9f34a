"""Learns a frog's weight from a handful of them, and judges whether the scale can see one."""

import math
from dataclasses import dataclass

from hardware.errors import DeviceError
from hardware.notice import Notice
from hardware.scales.landings import STEPS_IN_A_FROG, too_coarse
from hardware.scales.settings import MAX_FROG_GRAMS, MIN_FROG_GRAMS

MAX_FROGS = 50


@dataclass(frozen=True)
class Weighing:
    frog_grams: float
    """0 when the scale is so coarse that it saw no change at all."""
    too_coarse: bool
    message: str


def check_frogs(frogs: int) -> None:
    if not 1 <= frogs <= MAX_FROGS:
        raise DeviceError("Weigh from 1 to {most} frogs. More frogs give a better figure.", most=MAX_FROGS)


def judge_weighing(change: float, frogs: int, resolution: float, per_pad: bool = False) -> Weighing:
    """The verdict on `frogs` frogs that changed the weight by `change` grams."""
    frog_grams = round(change / frogs, 2)
    if change < -max(2 * resolution, MIN_FROG_GRAMS):
        raise DeviceError(
            "The weight went down. Start again, and only add frogs. "
            "If you did, a load cell is mounted upside down: swap its green and white wires."
        )
    if frog_grams > MAX_FROG_GRAMS:
        raise DeviceError(
            "That makes {grams:.0f} g a frog, which is too much. Start again, and add only frogs.", grams=frog_grams
        )
    if frog_grams < MIN_FROG_GRAMS:
        if too_coarse(None, resolution):
            return Weighing(0.0, True, coarse_advice(None, resolution))
        if per_pad:
            raise DeviceError("The weight has not changed. Put the frogs on the pads.")
        raise DeviceError("The weight has not changed. Put the frogs in the box.")
    if too_coarse(frog_grams, resolution):
        return Weighing(frog_grams, True, coarse_advice(frog_grams, resolution))
    return Weighing(
        frog_grams,
        False,
        Notice("A frog weighs {grams:g} g. The scale is fine enough to notice each one.", grams=frog_grams),
    )


def coarse_advice(frog_grams: float | None, resolution: float) -> str:
    step = float(f"{resolution:.2g}")
    if not frog_grams:
        return Notice(
            "The scale is too coarse for a frog, so it will report no landings. "
            "It reads in steps of {step:g} g, and needs 0.1 g or finer.",
            step=step,
        )
    needed = math.floor(frog_grams / STEPS_IN_A_FROG * 100) / 100
    return Notice(
        "The scale is too coarse for a frog of {grams:g} g, so it will report no landings. "
        "It reads in steps of {step:g} g, and needs {needed:g} g or finer.",
        grams=frog_grams,
        step=step,
        needed=needed,
    )
