"""Finds the likely stories of what happened between two rests, and sums them into probabilities for each frog."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from vision.watch.odds import FLUKE
from vision.watch.tracking.fates import Fate
from vision.watch.tracking.track import SUREST, Track, is_white, normalised, totals

_MOST_BRANCHES = 100
_MOST_STORIES_A_BRANCH = 24

Story = tuple[float, tuple[Fate, ...]]
"""A weight, and one fate for each frog. No two of them claim the same sighting."""


@dataclass(frozen=True, eq=False)
class _Role:
    """One frog in one story."""

    track: Track
    frog: int | None
    """The number of the frog whose fate it is. None for a sighting that no frog claims."""
    sighting: int | None


def tracks_after(fates: Sequence[Sequence[Fate]], unclaimed: Sequence[Track]) -> list[Track]:
    """The frogs of the likeliest story, and then what only others have. `fates` holds the choices of each frog."""
    stories = _stories(fates, unclaimed)
    total = sum(weight for weight, _ in stories)
    roles = _roles(stories[0][1], unclaimed)
    whites = {role.frog for role in roles if is_white(role.track.colour)} - {None}
    versions: dict[_Role, list[tuple[float, _Role]]] = defaultdict(list)
    for weight, story in stories:
        for role, version in _matched(roles, _roles(story, unclaimed)):
            versions[role].append((weight / total, version))
    return [_blended(role, each, whites) for role, each in versions.items()]


def _stories(fates: Sequence[Sequence[Fate]], unclaimed: Sequence[Track]) -> list[Story]:
    """The likeliest first. Stories that leave the same sightings to the later frogs can be compared, and thinned."""
    branches: dict[frozenset[int | None], list[Story]] = {frozenset(): [(1.0, ())]}
    for number, choices in enumerate(fates):
        contested = {fate.sighting for later in fates[number + 1 :] for fate in later} - {None}
        grown: dict[frozenset[int | None], list[Story]] = defaultdict(list)
        for fate in choices:
            # A sighting that is claimed gives up the odds that it had by itself.
            factor = fate.weight * (1 if fate.sighting is None else 1 - unclaimed[fate.sighting].exists)
            for taken, stories in branches.items():
                if fate.sighting not in taken:
                    longer = [(weight * factor, (*story, fate)) for weight, story in stories]
                    grown[(taken | {fate.sighting}) & contested] += longer
        thinned = [(taken, _likeliest(stories)) for taken, stories in grown.items()]
        branches = dict(heapq.nlargest(_MOST_BRANCHES, thinned, key=lambda branch: branch[1][0][0]))
        # Ranked by weight alone, branches that claimed sightings early could crowd out the one that always goes on.
        branches |= dict(branch for branch in thinned if not branch[0])
    return branches[frozenset()]


def _likeliest(stories: list[Story]) -> list[Story]:
    best = heapq.nlargest(_MOST_STORIES_A_BRANCH, stories, key=lambda story: story[0])
    return [story for story in best if story[0] >= (1 - SUREST) * best[0][0]]


def _roles(story: Sequence[Fate], unclaimed: Sequence[Track]) -> list[_Role]:
    claimed = {fate.sighting for fate in story}
    roles = [_Role(fate.track, number, fate.sighting) for number, fate in enumerate(story) if fate.track]
    left = [_Role(track, None, number) for number, track in enumerate(unclaimed) if number not in claimed]
    return roles + [role for role in left if role.track.exists > FLUKE]


def _matched(roles: list[_Role], others: list[_Role]) -> Iterator[tuple[_Role, _Role]]:
    """Each frog of another story with its counterpart, by what the counts would show. One with none joins `roles`."""

    def likeness(role: _Role, other: _Role) -> tuple[bool, ...]:
        same_sighting = role.sighting is not None and role.sighting == other.sighting
        same_frog = role.frog is not None and role.frog == other.frog
        both_claimed = role.frog is not None and other.frog is not None
        same_colour = role.track.colour == other.track.colour and other.track.exists > 0.5
        # One frog that may be either of two sightings must not become half of each.
        return same_sighting and both_claimed, same_frog and same_colour, same_sighting, same_frog, same_colour

    free, unmatched = set(roles), list(others)
    pairs = [(likeness(role, other), role, other) for role in roles for other in others]
    for alike, role, other in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if any(alike) and role in free and other in unmatched:
            free.remove(role)
            unmatched.remove(other)
            yield role, other
    for other in unmatched:
        roles.append(other)
        yield other, other


def _blended(role: _Role, versions: list[tuple[float, _Role]], whites: set[int | None]) -> Track:
    shares = [(share * version.track.exists, version) for share, version in versions]
    answers = totals((answer, share * p) for share, version in shares for answer, p in version.track.answers.items())
    # Frogs of one team are as good as each other, but each white one has its own owner.
    swapped = sum(
        share for share, version in shares if version.frog != role.frog and {version.frog, role.frog} <= whites
    )
    exists = sum(share for share, _ in shares)
    return replace(role.track, answers=normalised(answers), exists=exists, swapped=max(swapped, role.track.swapped))
