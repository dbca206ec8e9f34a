"""What scoring adds up, and the figures made from it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from benchmarks.score.reliability import Claim

_SHARES = {
    "at_once": ("at_once", "games"),
    "first_right": ("first_right", "games"),
    "wrong": ("wrong", "games"),
    "silent": ("silent", "games"),
    "games_refused": ("games_refused", "games"),
    "game_questions": ("game_questions", "games"),
    "clear_right": ("clear_right", "clear"),
    "all_right": ("right", "rounds"),
    "plain_sure": ("plain_sure", "plain"),
    "picks_right": ("picks_right", "rounds"),
    "unasked_wrong": ("unasked_wrong", "rounds"),
    "questions": ("questions", "rounds"),
    "refused": ("refused", "rounds"),
    "sure_wrong": ("sure_wrong", "readings"),
    "throws_right": ("throws_right", "throws"),
    "hidden_right": ("hidden_right", "hidden"),
    "throws_sure": ("throws_sure", "throws"),
}
_CLEAR_ROUNDS_TO_RANK_A_TABLE = 5


@dataclass
class Marks:
    tally: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)
    frog_claims: list[Claim] = field(default_factory=list)
    round_claims: list[Claim] = field(default_factory=list)

    def __add__(self, other: "Marks") -> "Marks":
        return Marks(**{name: value + getattr(other, name) for name, value in vars(self).items()})

    def figures(self) -> dict[str, float]:
        """Those that something was measured for. docs/benchmarks.md defines them."""
        n = self.tally
        figures = {name: round(n[part] / n[whole], 3) for name, (part, whole) in _SHARES.items() if n[whole]}
        if n["throws"]:
            figures |= {"phantoms": n["phantoms"], "interruptions": n["interruptions"]}
        if self.delays:
            figures["delay"] = round(sorted(self.delays)[int(0.9 * len(self.delays))], 2)
        return figures

    def __str__(self) -> str:
        n, parts = self.tally, []
        if n["games"]:
            parts += [f"at_once {n['at_once']}/{n['games']}"]
            parts += [f"{name} {n[name]}" for name in ("wrong", "silent", "games_refused", "game_questions")]
        if n["rounds"]:
            parts += [f"rounds {n['right']}/{n['rounds']}", f"clear {n['clear_right']}/{n['clear']}"]
            parts += [f"{name} {n[name]}" for name in ("picks_right", "unasked_wrong", "questions", "refused")]
        if n["throws"]:
            parts += [f"throws {n['throws_right']}/{n['throws']}", f"hidden {n['hidden_right']}/{n['hidden']}"]
            parts += [f"{name} {n[name]}" for name in ("throws_sure", "phantoms", "interruptions")]
            parts += [f"delay {self.figures().get('delay', '-')}"]
        if n["endings"]:
            parts += [f"endings {n['endings_right']}/{n['endings']}"]
        return "  ".join([*parts, f"sure_wrong {n['sure_wrong']}"] if n["readings"] else parts)


def worst_table(tables: Sequence[Marks]) -> float | None:
    ranked = [marks for marks in tables if marks.tally["clear"] >= _CLEAR_ROUNDS_TO_RANK_A_TABLE]
    return min((marks.figures()["clear_right"] for marks in ranked), default=None)
