"""The three calculators. Each reads its form from the query string, and needs no tracked game."""

from dataclasses import dataclass, field
from typing import Any

from core.edition import Edition, Field
from core.errors import Malformed
from core.journal import BaseState
from core.messages import msg
from core.names import LONGEST_NAME, tidy
from core.nippon import components as c
from core.nippon.arithmetic import Achievement, Budget, FinalScore, Presence, score_final, score_region
from core.nippon.commands.consolidation import reward_limit
from core.nippon.edition import FIELDS_BY_KEY, achievement_names, vp_keys
from core.nippon.places import CITY_NAMES
from core.standings import winners_text
from server.companion import Query, chosen


@dataclass(frozen=True)
class _Form:
    """A bad entry is noted, not raised, so that the rest of the form stays as it was typed."""

    query: Query
    printed: BaseState
    problems: dict[str, str] = field(default_factory=dict)
    """By the name of the input, beside which each is shown."""

    def read(self, box: Field, default: Any) -> Any:
        try:
            return box.parse(typed) if (typed := self.query.get(box.key, "").strip()) else default
        except Malformed as fault:
            self.problems[box.key] = fault.message
            return default

    def page(self, **variables: Any) -> dict[str, Any]:
        return {"c": c, "problems": self.problems, "problem": next(iter(self.problems.values()), ""), **variables}

    def number(self, key: str, label: str, default: int = 0, low: int = 0, high: int = 99) -> int:
        return int(self.read(Field(key, label, "", low=low, high=high), default))

    def income(self, key: str, label: str) -> int:
        """An income in yen. The track shows thousands, so 14 and 14,000 mean the same."""
        amount = self.number(key, label, c.STARTING_YEN, high=99_000)
        return amount * 1000 if amount < 100 else amount

    def printed_value(self, key: str) -> int | None:
        """The value typed in this form, or else the stored one. A suggestion is never used."""
        value: int | None = self.read(FIELDS_BY_KEY[key], self.printed.known(key))
        return value

    def printed_values(self, keys: list[str]) -> dict[str, Any]:
        values = {key: self.printed_value(key) for key in keys}
        unsaved = {key: value for key, value in values.items() if value not in (None, self.printed.known(key))}
        stored = [self.printed.edition.get(key) for key in keys if key not in unsaved]
        return {
            "fields": [FIELDS_BY_KEY[key] for key in keys],
            "entered": values,
            "unsaved": unsaved,
            "suggestions": {key: FIELDS_BY_KEY[key].suggestion for key in keys},
            "stand_in": any(entry and entry.source == "sample" for entry in stored),
        }


def consolidation(query: Query, edition: Edition) -> dict[str, Any]:
    form = _Form(query, BaseState(edition=edition))
    workers = form.number("workers", msg("Workers"), c.MOST_WORKERS, high=c.MOST_WORKERS)
    colours = form.number("colours", msg("Colours"), min(workers, 3), high=c.WORKER_COLOURS)
    if not min(workers, 1) <= colours <= workers:
        counts = {"workers": c.worker_count(workers), "colours": c.colour_count(colours)}
        form.problems["colours"] = msg("{workers} cannot have {colours}. Check both.", **counts)
    limit = reward_limit(form.printed, workers)
    budget = Budget(
        income=form.income("income", msg("Income")),
        colours=colours,
        coal_income=form.number("coal", msg("Coal"), c.STARTING_COAL),
        bonus=chosen(query, "bonus", c.BONUSES) if limit else None,
        wage=form.number("wage", msg("Wage per colour"), c.WAGE, high=9000),
    )
    return form.page(budget=budget, limit=limit, workers=workers)


def region(query: Query, edition: Edition) -> dict[str, Any]:
    form = _Form(query, BaseState(edition=edition))
    scoring = chosen(query, "scoring", range(1, c.SCORINGS + 1)) or 1
    table = form.printed_values(vp_keys(scoring))
    prizes = list(table["entered"].values())
    known = None not in prizes
    if known and prizes != sorted(prizes, reverse=True):
        form.problems[vp_keys(scoring)[0]] = msg("A lower place cannot earn more VP than a higher one.")
    numbers = form.printed.need("cells")
    cities = range(c.CITIES_PER_REGION)
    empty = [number for city in cities for cell, number in enumerate(numbers) if f"cell.{city}.{cell}" not in query]
    sides = {colour: _presence(form, colour) for colour in c.COLOURS}
    present = {colour: side for colour, side in sides.items() if side.tokens or side.trains or side.ships}
    score = score_region(form.printed, list(present.values()), sum(empty), prizes if known else [])
    for rank in score.ranks:
        if rank.seat is None:
            rank.influence_sum = msg("empty cells: {numbers:plus}", numbers=empty) if empty else msg("no empty cell")
    covered = len(cities) * len(numbers) - len(empty)
    return form.page(
        scoring=scoring,
        table=table,
        known=known,
        numbers=numbers,
        city_names=CITY_NAMES,
        score=score,
        colours=list(present),
        uncovered=covered < sum(bool(side.tokens) for side in present.values()),
        next_region={
            key: value for key, value in query.items() if key.startswith(("scoring", "vp.")) or "_value" in key
        },
    )


def _presence(form: _Form, colour: c.Colour) -> Presence:
    name = c.COLOUR_NAMES[colour]

    def pieces(vehicle: c.Vehicle, count_label: str, value_label: str) -> list[int]:
        value = form.number(f"{colour}.{vehicle}_value", _whose(name, value_label), c.VEHICLE_VALUE, high=9)
        return [value] * form.number(f"{colour}.{vehicle}s", _whose(name, count_label), high=c.VEHICLES_EACH)

    tokens = form.number(f"{colour}.tokens", _whose(name, msg("Sum of tokens")))
    trains = pieces("train", msg("Trains"), msg("Influence of each train"))
    return Presence(name, [tokens] if tokens else [], trains, pieces("ship", msg("Ships"), msg("VP of each ship")))


def _whose(name: str, label: str) -> str:
    return msg("{row}: {label}", row=name, label=label)


def final(query: Query, edition: Edition) -> dict[str, Any]:
    form = _Form(query, BaseState(edition=edition))
    players = chosen(query, "players", range(c.FEWEST_PLAYERS, c.MOST_PLAYERS + 1)) or c.FEWEST_PLAYERS
    empty = form.printed_values(["empty_multiplier"])
    typed = [tidy(query.get(f"{seat}.name", ""))[:LONGEST_NAME] for seat in range(players)]
    names = [name or msg("Player {n}", n=seat + 1) for seat, name in enumerate(typed)]
    sheets = [_sheet(form, seat, name) for seat, name in enumerate(names)]
    blank = [name for seat, name in enumerate(names) if not query.get(f"{seat}.vp", "").strip()]
    totals = [sheet.total for sheet in sheets if sheet]
    result = ""
    if not blank and len(totals) == players:
        winners = [name for name, total in zip(names, totals, strict=True) if total == max(totals)]
        result = winners_text(winners, msg("{vp} VP", vp=max(totals)))
    return form.page(
        names=names,
        sheets=sheets,
        shown=chosen(query, "sheet", range(players)) or 0,
        blank=blank,
        result=result,
        empty=empty,
        achievements=achievement_names(form.printed),
    )


def _sheet(form: _Form, seat: int, name: str) -> FinalScore | None:
    """One player's final score. None until the multiplier of an empty cell is known, if it is needed."""
    before = form.number(f"{seat}.vp", _whose(name, msg("VP after the third scoring")), high=999)
    wages = Budget(
        income=form.income(f"{seat}.income", _whose(name, msg("Money track, in thousands"))),
        colours=form.number(f"{seat}.colours", _whose(name, msg("Colours among the workers")), high=c.WORKER_COLOURS),
    )
    rows = []
    for number, title in enumerate(achievement_names(form.printed), 1):
        count = form.number(f"{seat}.count.{number}", _whose(name, title))
        label = _whose(name, msg("Reward on {name}", name=title))
        rows.append((title, count, form.number(f"{seat}.times.{number}", label, low=2, high=c.HIGHEST_MULTIPLIER)))
    other = form.number(f"{seat}.other", _whose(name, msg("Other VP")), low=-999, high=999)
    empty = form.printed_value("empty_multiplier")
    if empty is None and any(count and not times for _, count, times in rows):
        return None
    achievements = [
        Achievement(name=title, count=count, multiplier=times or empty or 0) for title, count, times in rows
    ]
    return score_final(before, wages, achievements, other)
