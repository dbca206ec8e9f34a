"""The big screen's calls: the recap's latest moments, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.messages import msg, plural, sentences
from server.show.race import Runner
from server.show.recap import Highlight, Moment, Recap

_STEPS_ON_SHOW = 6


@dataclass(frozen=True)
class Call:
    highlight: Highlight
    kind: str
    runner: Runner
    headline: str
    text: str


def latest_call(recap: Recap, runners: Sequence[Runner], step: int) -> Call | None:
    """A call stays for a few steps, unless another comes or its round ends."""
    if not recap.highlights:
        return None
    box, highlight = recap.board.box, recap.highlights[-1]
    if step - highlight.step >= _STEPS_ON_SHOW or (box and box.round != highlight.round):
        return None
    *_, main = moments = highlight.moments
    text = sentences(*(_words(moment, runners)[1] for moment in reversed(moments[-2:])))
    return Call(highlight, main.kind, runners[main.seat], _words(main, runners)[0], text)


def _words(moment: Moment, runners: Sequence[Runner]) -> tuple[str, str]:
    """A headline and a sentence."""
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
