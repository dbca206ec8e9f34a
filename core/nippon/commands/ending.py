"""The end: last wages and achievements, one player at a time."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import Field

from core.dialect import BaseState, Command, Journal, Strict, msg, refusal, winners_text
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.arithmetic import Achievement, Budget, FinalScore, score_final
from core.nippon.edition import ACHIEVEMENT_NAMES, achievement_names
from core.nippon.state import LastPayday, Player, State

Count = Annotated[int, Field(ge=0, le=99)]


def multipliers(printed: BaseState, tokens: Sequence[int | None]) -> list[int]:
    return [token or printed.need("empty_multiplier") for token in tokens]


def last_wages(state: State, player: Player) -> Budget:
    if player.last_payday:
        return Budget(player.last_payday.income, player.last_payday.colours, wage=player.wage)
    return Budget(tracks.value(state, player, "money") + player.extra_yen, player.worker_colours, wage=player.wage)


def computed_counts(state: State, seat: int) -> list[int | None]:
    """Each achievement's count. None if its stars were not entered, or the owner renamed it."""
    player = state.players[seat]
    regions = state.regions or (state.tapped_regions if len(state.tapped_regions) == len(c.REGIONS) else {})

    def stars(name: str, reached: int) -> int | None:
        places = state.known(f"stars.{name}")
        return None if places is None and reached else sum(place <= reached for place in places or ())

    counts = [
        *(stars(track, player.steps[track]) for track in c.TRACKS),
        stars("ship", player.built("ship")),
        stars("train", player.built("train")),
        sum(c.LEVELS[factory.good] > 1 for factory in player.factories),
        sum(factory.machine >= c.BEST_MACHINE for factory in player.factories),
        len(player.contracts_done) // 2,
    ]
    if state.mode == "scorings":
        counts = [None] * len(counts)
    counts.append(sum(bool(region.tokens(seat)) for region in regions.values()) if regions else None)
    named = zip(counts, achievement_names(state), ACHIEVEMENT_NAMES, strict=True)
    return [count if name == assumed else None for count, name, assumed in named]


class PlayerBoard(Strict):
    """What a game with no turns entered needs to be told at the end."""

    money_track: int = Field(ge=0, le=99)
    """The income, in thousands of yen."""
    colours: int = Field(ge=0, le=c.WORKER_COLOURS)
    rewards: list[Literal[0, 2, 3, 4, 5]] = Field(min_length=c.ACHIEVEMENTS, max_length=c.ACHIEVEMENTS)
    """The multiplier on each achievement, or 0 if it has no reward."""


class Tally(Command[State], name="tally"):
    """One player's final score. Given again, it replaces the earlier one."""

    player: c.Seat
    counts: list[Count] = Field(min_length=c.ACHIEVEMENTS, max_length=c.ACHIEVEMENTS)
    other: int = Field(default=0, ge=-999, le=999)
    board: PlayerBoard | None = None

    def subject(self) -> int:
        return self.player

    def carried(self, then: State, now: State) -> Self:
        """A count that was the app's own is counted again. One that the players changed stays."""
        if self.player >= len(now.players):
            return self
        both = zip(self.counts, computed_counts(then, self.player), computed_counts(now, self.player), strict=True)
        counts = [new if given == old and new is not None else given for given, old, new in both]
        return self.model_copy(update={"counts": counts})

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        player = state.players[state.seat(self.player)]
        if not state.play_has_ended:
            raise refusal("too_early", "The final scores follow the third scoring. Hold that first.")
        if self.board:
            player.last_payday = LastPayday(income=self.board.money_track * 1000, colours=self.board.colours)
            player.multipliers = [times or None for times in self.board.rewards]
        elif state.mode == "scorings" and not player.last_payday:
            text = msg("Say what {name}'s board shows: the money track, the workers and the rewards.", name=player.name)
            raise refusal("malformed.board_missing", text)
        _enter(journal, self.player, _sheet(state, player, self.counts, self.other))
        announce(journal)


def recount(journal: Journal[State]) -> bool:
    """Brings each final score up to date with its VP, multipliers and wages. Returns whether any was out of date."""

    def terms(sheet: FinalScore) -> tuple[object, ...]:
        return sheet.total, sheet.wage_lines, [(each.name, each.multiplier) for each in sheet.achievements]

    state, outdated = journal.state, {}
    for seat, player in enumerate(state.players):
        if old := player.final:
            new = _sheet(state, player, [each.count for each in old.achievements], old.other)
            if terms(new) != terms(old):
                outdated[seat] = new
    for seat, sheet in outdated.items():
        _enter(journal, seat, sheet)
    return bool(outdated)


def announce(journal: Journal[State]) -> None:
    if journal.state.over:
        journal.record("over", result(journal.state), call=result(journal.state))


def _sheet(state: State, player: Player, counts: Sequence[int], other: int) -> FinalScore:
    rows = zip(achievement_names(state), counts, multipliers(state, player.multipliers), strict=True)
    achievements = [Achievement(name=name, count=count, multiplier=times) for name, count, times in rows]
    earlier = player.final
    before = max(0, player.vp - (earlier.total - earlier.before)) if earlier else player.vp
    return score_final(before, last_wages(state, player), achievements, other)


def _enter(journal: Journal[State], seat: int, sheet: FinalScore) -> None:
    player = journal.state.players[seat]
    again = msg("{name}'s final score, counted again: {sum}.", name=player.name, sum=sheet.sum)
    said = again if player.final else msg("{name}'s final score: {sum}.", name=player.name, sum=sheet.sum)
    player.final, player.vp, player.yen = sheet, sheet.total, last_wages(journal.state, player).yen
    journal.record(Tally.type_name, said, player=seat)


def result(state: State) -> str:
    return winners_text([each.name for each in state.winners], msg("{vp} VP", vp=state.winners[0].vp))
