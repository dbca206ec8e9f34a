"""The big screen's calls: the story's latest moments, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.messages import msg, plural, sentences
from server.show.race import Runner
from server.show.story import Highlight, Moment, Story

_CALLS_SHOWN = 3
_STEPS_ON_SHOW = 6
"""For how long a call stays, in a game that has no rounds of throws."""


@dataclass(frozen=True)
class Call:
    highlight: Highlight
    kind: str
    runner: Runner
    headline: str
    text: str


def calls_of(story: Story, runners: Sequence[Runner], step: int) -> list[Call]:
    """Newest first. A round's calls end with the round."""
    box, calls = story.board.box, []
    for highlight in reversed(story.highlights[-_CALLS_SHOWN:]):
        if highlight.round == box.round if box else step - highlight.step < _STEPS_ON_SHOW:
            moments = highlight.moments[::-1]
            words = [_words(moment, runners) for moment in moments]
            text = sentences(*(sentence for _, sentence in words[:2]))
            calls.append(Call(highlight, moments[0].kind, runners[moments[0].seat], words[0][0], text))
    return calls


def _words(moment: Moment, runners: Sequence[Runner]) -> tuple[str, str]:
    name, pad = runners[moment.seat].name, moment.pad
    rival = "" if moment.rival is None else runners[moment.rival].name
    match moment.kind:
        case "streak":
            text = plural("{name} has {n} hit in a row.", "{name} has {n} hits in a row.", moment.count, name=name)
            return msg("On a streak!"), text
        case "pad_stolen":
            return msg("Lead stolen!"), msg("{name} takes the {pad} pad from {rival}.", name=name, pad=pad, rival=rival)
        case "knock" if moment.rival == moment.seat:
            return msg("Knocked off!"), msg(
                "{name} knocks a frog of the same team off the {pad} pad.", name=name, pad=pad
            )
        case "knock":
            text = msg("{name} knocks {rival}'s frog off the {pad} pad.", name=name, rival=rival, pad=pad)
            return msg("Knocked off!"), text
        case "lead":
            return msg("A new leader!"), msg("{name} moves ahead of {rival}.", name=name, rival=rival)
        case "match_point":
            return msg("Match point!"), msg("{name} is one step from winning.", name=name)
