"""Marks a watcher's updates against what really happened."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from benchmarks.score.marks import Marks
from benchmarks.score.truth import Clip, Counts, State, counts_of, difference
from hardware.cameras import Frame
from vision.model import TableModel
from vision.watch.watcher import Update, Watcher

Camera = Callable[[Iterator[Frame]], Iterator[Frame]]


def watch_clip(model: TableModel, clip: Clip, frames: Iterable[Frame]) -> Marks:
    watcher = Watcher(model, clip.order)
    updates = [update for frame in frames if (update := watcher.feed(frame.image, frame.t))]
    return mark_updates(clip.name, clip.states, updates)


def watch_with_pauses(
    model: TableModel, clip: Clip, frames: Iterable[Frame], paused: Collection[int], camera: Camera = iter
) -> Marks:
    """No frame comes from the start of each `paused` throw until the next throw that is not has come to rest.

    The throws of a pause are marked as one. Throws are numbered from 1.
    """
    states = [state for number, state in enumerate(clip.states) if number not in paused]
    gaps = [(clip.states[number - 1].until, clip.states[number + 1].since) for number in paused]
    shown = (frame for frame in frames if not any(start <= frame.t < end for start, end in gaps))
    return watch_clip(model, replace(clip, states=states), camera(shown))


def mark_updates(name: str, states: Sequence[State], updates: Iterable[Update]) -> Marks:
    """The first state is the start, and each later one follows a throw."""
    marks, waiting, believed, was = Marks(), list(updates), Counts(), Counts()
    for number, state in enumerate(states):
        before, changes, sure, decided = believed, 0, False, state.until
        while waiting and waiting[0].t < state.until:
            update = waiting.pop(0)
            sure = update.reading.sure and update.kind != "blind"
            marks.tally["interruptions"] += update.kind in ("lifted", "blind")
            if counts_of(update.reading) != believed:
                believed, changes, decided = counts_of(update.reading), changes + 1, update.t
        if phantoms := max(0, changes - (number > 0)):
            marks.tally["phantoms"] += phantoms
            marks.mistakes.append(f"{name} at {decided:.1f} s: a change that no throw made")
        if number:
            # One mistake is not counted again at every later throw.
            same_change = (believed - before, before - believed) == (state.counts - was, was - state.counts)
            right, kind = believed == state.counts or same_change, "throws" if state.in_sight else "hidden"
            marks.tally.update({kind: 1, f"{kind}_right": right, f"{kind}_sure": sure})
            marks.tally.update(readings=1, sure_wrong=sure and not right)
            if not right:
                doubt = "sure" if sure else "not sure"
                marks.mistakes.append(f"{name} at {state.since:.1f} s ({doubt}): {difference(state.counts, believed)}")
            elif changes:
                marks.delays.append(abs(decided - state.since))
        was = state.counts
    return marks
