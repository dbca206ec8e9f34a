"""Nippon's edition data. Only published and assumed values have a default; recalled ones are suggestions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from core.edition import Edition, Field, Value
from core.errors import Malformed
from core.nippon import components as c
from core.words import sentence

LONGEST_TRACK = 20
BLANK = "blank"
WORKER_PALETTE = ("white", "grey", "black", "red", "blue", "yellow", "green", "orange", "purple", "pink", "brown")
ACHIEVEMENT_NAMES = (
    "Money track stars",
    "Coal track stars",
    "Knowledge track stars",
    "Ship stars",
    "Train stars",
    "Level 2 or 3 factories",
    "+2 machines",
    "Pairs of contracts",
    "Regions with your token",
)
_BOTTOM_STEPS = {"money": 12, "coal": 2, "knowledge": 1}
_RECALLED_VP = {1: (10, 7, 5), 2: (15, 11, 8), 3: (20, 15, 11)}


def step_key(track: c.Track, step: int) -> str:
    return f"track.{track}.{step}"


def vp_keys(scoring: int) -> list[str]:
    return [f"vp.{scoring}.{place}" for place in (1, 2, 3)]


def influence_keys(level: int) -> list[str]:
    return [f"influence.{level}.{count}" for count in (1, 2, 3)]


def contract_keys(number: int) -> list[str]:
    return [f"contract.{number}.{part}" for part in ("goods", "yen", "vp", "steps")]


def _published(value: Any) -> Value:
    return Value(value=value, source="published")


def _assumed(value: Any) -> Value:
    return Value(value=value, source="assumed")


def _tables() -> Iterator[Field]:
    for scoring, recalled in _RECALLED_VP.items():
        row = f"{sentence(c.ORDINALS[scoring - 1])} scoring"
        for key, place, vp in zip(vp_keys(scoring), c.ORDINALS, recalled, strict=False):
            yield Field(key, f"VP for {place} place", "VP table", row=row, suggestion=vp)
    for level in c.KNOWLEDGE_NEEDED:
        row = " and ".join(good for good in c.GOODS if c.LEVELS[good] == level)
        for count, key in enumerate(influence_keys(level), 1):
            label = f"highest token for {count}"
            recalled_token = 2 * (level - 1) + count
            yield Field(
                key, label, "Influence", row=sentence(row), low=1, high=c.HIGHEST_TOKEN, suggestion=recalled_token
            )
    yield Field(
        "tokens",
        "Values of a player's 10 tokens",
        "Influence",
        "numbers",
        question="Which values do one player's 10 influence tokens show? List all ten, with spaces between.",
        low=1,
        high=c.HIGHEST_TOKEN,
        fewest=c.TOKENS_EACH,
        most=c.TOKENS_EACH,
    )
    for good in c.GOODS:
        question = f"How much coal does the {c.factory_name(good)} burn in one run?"
        recalled_coal = c.LEVELS[good] + 1
        yield Field(
            f"coal.{good}", good, "Factories", row="Coal per run", question=question, high=9, suggestion=recalled_coal
        )


def _tracks() -> Iterator[Field]:
    for track in c.TRACKS:
        group = row = f"{sentence(track)} track"
        question = f"How many steps has the {track} track? Count the bottom one, and those with no number."
        yield Field(f"track.{track}.length", f"Steps of the {track} track", group, question=question, low=2, high=20)
        yield _stars(track, f"Steps that add a star to the {track} track", group, LONGEST_TRACK)
        unit = ", in thousands of yen" if track == "money" else ""
        yield Field(step_key(track, 1), "step 1", group, row=row, default=_published(_BOTTOM_STEPS[track]))
        for step in range(2, LONGEST_TRACK + 1):
            question = f"What does step {step} of the {track} track show{unit}? The bottom is step 1."
            yield Field(
                step_key(track, step), f"step {step}", group, row=row, question=question, options={BLANK: "no number"}
            )


def _stars(name: str, label: str, group: str, high: int) -> Field:
    return Field(f"stars.{name}", label, group, "numbers", low=1, high=high)


def _vehicles() -> Iterator[Field]:
    group = "Trains and ships"
    for vehicle in c.VEHICLES:
        for number, ordinal in enumerate(c.ORDINALS, 1):
            yield Field(
                f"{vehicle}.{number}.money",
                f"{ordinal} {vehicle}",
                group,
                "flag",
                row=f"Money symbol under the {vehicle}s",
                question=f"Does taking the {ordinal} {vehicle} wholly uncover a money symbol?",
                suggestion=number % 2 == 0,
            )
        yield _stars(vehicle, f"Which {vehicle}s uncover a star (1 to 6)", group, c.VEHICLES_EACH)


def _contracts() -> Iterator[Field]:
    for number in range(1, c.CONTRACTS + 1):
        row = f"Contract {number}"
        wanted, yen, vp, steps = contract_keys(number)
        question = "Which numbers are on the contract's cubes? For a 2 and a 1, type “2 1”."
        yield Field(wanted, "cubes", "Contracts", "numbers", row=row, question=question, low=1, high=9, most=6)
        yield Field(yen, "yen", "Contracts", row=row, question="How many yen does it pay? 0 if none.", high=99_000)
        yield Field(vp, "VP", "Contracts", row=row, question="How many VP does it give? 0 if none.")
        question = "How many steps does it raise the money marker? 0 if none."
        yield Field(steps, "money steps", "Contracts", row=row, question=question, high=9)


def _achievements() -> Iterator[Field]:
    group = "Achievements and rewards"
    question = "Which multiplier does your board print on an achievement cell with no token? 0 if it scores nothing."
    yield Field("empty_multiplier", "Multiplier of an empty cell", group, question=question, high=5, suggestion=1)
    for number, name in enumerate(ACHIEVEMENT_NAMES, 1):
        yield Field(f"achievement.{number}", f"Achievement {number}", group, "text", default=_assumed(name))
    for held in range(c.WORKERS_FOR_REWARD, c.MOST_WORKERS + 1):
        limit = _assumed(held - 1)
        yield Field(f"reward.{held}", f"{held} workers", group, row="Highest reward", low=2, high=5, default=limit)


def _board() -> Iterator[Field]:
    palette = {colour: colour for colour in WORKER_PALETTE}
    for number, colour in enumerate(WORKER_PALETTE[: c.WORKER_COLOURS], 1):
        name = _assumed(colour)
        yield Field(f"worker.{number}", f"colour {number}", "Board", "choice", "Workers", options=palette, default=name)
    yield Field("workers_per_colour", "Workers of each colour", "Board", low=7, high=12, default=_published(8))
    yield Field("storage", "Goods that a factory stores", "Board", low=1, high=9, default=_published(4))
    numbers = _published([0, 1, 2, 3])
    yield Field("cells", "Numbers on a city's cells", "Board", "numbers", high=9, fewest=4, most=4, default=numbers)
    yield Field("rows.4", "worker rows", "Board", row="Four players", low=1, high=6, default=_assumed(4))
    yield Field("berths.4", "train and ship cells", "Board", row="Four players", low=1, high=16, default=_assumed(8))
    for key, label, move in (
        ("marker.first", "first scoring", _published(2)),
        ("marker.second", "second scoring", _published(4)),
        ("marker.last", "last turns", _assumed(5)),
    ):
        yield Field(key, label, "Board", row="Marker move that brings the", low=1, high=12, default=move)
    yield Field("last_turns", "Last turns for each player", "Board", high=9, default=_assumed(3))


def _open_cases() -> Iterator[Field]:
    for key, label in (
        ("rule.place_needs_token", "Only a player with a token in a region takes a place there"),
        ("rule.tie_holds_best_place", "For ships, everyone in a tie holds its best place"),
        ("rule.replace_own", "A player may replace or displace their own token"),
        ("rule.consolidate_empty", "A player may consolidate with no workers"),
    ):
        yield Field(key, label, "Cases that the rules leave open", "flag", default=_assumed(True))


FIELDS = (*_tables(), *_contracts(), *_tracks(), *_vehicles(), *_achievements(), *_board(), *_open_cases())
FIELDS_BY_KEY = {field.key: field for field in FIELDS}
DEFAULTS: Edition = {field.key: field.default for field in FIELDS if field.default}


def check_edition(edition: Edition) -> None:
    def entered(keys: Sequence[str]) -> list[Any]:
        return [edition[key].value for key in keys if key in edition and edition[key].value != BLANK]

    def check_rising(keys: Sequence[str], problem: str) -> None:
        if any(lower > higher for lower, higher in pairwise(entered(keys))):
            raise Malformed(f"{problem} Check the numbers against your copy.")

    for track in c.TRACKS:
        steps = [step_key(track, step) for step in range(1, LONGEST_TRACK + 1)]
        check_rising(steps, f"A step of the {track} track cannot show less than one below it.")
    for scoring in _RECALLED_VP:
        check_rising(vp_keys(scoring)[::-1], "A lower place cannot earn more VP than a higher one.")
    for level in c.KNOWLEDGE_NEEDED:
        check_rising(influence_keys(level), "More goods cannot allow a lower token.")
    check_rising(["marker.first", "marker.second", "marker.last"], "The scorings must come before the last turns.")
    colours = entered([f"worker.{number}" for number in range(1, c.WORKER_COLOURS + 1)])
    if len(set(colours)) < len(colours):
        raise Malformed("Two of the workers' colours are the same. Choose six different ones.")
    for amount in entered([contract_keys(number)[1] for number in range(1, c.CONTRACTS + 1)]):
        if 0 < amount < 1000:
            raise Malformed(f"A contract's yen are written in full: 8,000, not 8. Check the {amount}.")
