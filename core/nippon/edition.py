"""Nippon's edition data. Only published and assumed values have a default; recalled ones are suggestions."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from core.edition import Edition, Field, assumed, published
from core.errors import refusal
from core.messages import msg, sentences
from core.nippon import components as c
from core.words import listed, sentence

LONGEST_TRACK = 20
BLANK = "blank"
WORKER_PALETTE = {
    "white": msg("white"), "grey": msg("grey"), "black": msg("black"), "red": msg("red"), "blue": msg("blue"),
    "yellow": msg("yellow"), "green": msg("green"), "orange": msg("orange"), "purple": msg("purple"),
    "pink": msg("pink"), "brown": msg("brown"),
}  # fmt: skip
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


def _tables() -> Iterator[Field]:
    for scoring, recalled in _RECALLED_VP.items():
        row = msg("{nth:cap} scoring", nth=c.ORDINALS[scoring - 1])
        for key, place, vp in zip(vp_keys(scoring), c.ORDINALS, recalled, strict=False):
            yield Field(key, msg("VP for {place} place", place=place), msg("VP table"), row=row, suggestion=vp)
    for level in c.KNOWLEDGE_NEEDED:
        goods = listed(c.NAMES[good] for good in c.GOODS if c.LEVELS[good] == level)
        for count, key in enumerate(influence_keys(level), 1):
            label = msg("highest token for {count}", count=count)
            recalled_token = 2 * (level - 1) + count
            yield Field(
                key,
                label,
                msg("Influence"),
                row=sentence(goods),
                low=1,
                high=c.HIGHEST_TOKEN,
                suggestion=recalled_token,
            )
    yield Field(
        "tokens",
        msg("Values of a player's 10 tokens"),
        msg("Influence"),
        "numbers",
        question=msg("Which values do one player's 10 influence tokens show? List all ten, with spaces between."),
        low=1,
        high=c.HIGHEST_TOKEN,
        fewest=c.TOKENS_EACH,
        most=c.TOKENS_EACH,
    )
    for good in c.GOODS:
        question = msg("How much coal does the {factory} burn in one run?", factory=c.factory_name(good))
        recalled_coal = c.LEVELS[good] + 1
        yield Field(
            f"coal.{good}",
            good,
            msg("Factories"),
            row=msg("Coal per run"),
            question=question,
            high=9,
            suggestion=recalled_coal,
        )


def _tracks() -> Iterator[Field]:
    for track in c.TRACKS:
        group = row = msg("{track:cap} track", track=c.NAMES[track])
        question = msg(
            "How many steps has the {track} track? Count the bottom one, and those with no number.",
            track=c.NAMES[track],
        )
        yield Field(
            f"track.{track}.length",
            msg("Steps of the {track} track", track=c.NAMES[track]),
            group,
            question=question,
            low=2,
            high=20,
        )
        yield _stars(
            track, msg("Steps that add a star to the {track} track", track=c.NAMES[track]), group, LONGEST_TRACK
        )
        yield Field(step_key(track, 1), msg("step 1"), group, row=row, default=published(_BOTTOM_STEPS[track]))
        for step in range(2, LONGEST_TRACK + 1):
            question = msg(
                "What does step {step} of the {track} track show? The bottom is step 1.",
                step=step,
                track=c.NAMES[track],
            )
            if track == "money":
                question = msg(
                    "What does step {step} of the money track show, in thousands of yen? The bottom is step 1.",
                    step=step,
                )
            yield Field(
                step_key(track, step),
                msg("step {step}", step=step),
                group,
                row=row,
                question=question,
                options={BLANK: msg("no number")},
            )


def _stars(name: str, label: str, group: str, high: int) -> Field:
    return Field(f"stars.{name}", label, group, "numbers", low=1, high=high)


def _vehicles() -> Iterator[Field]:
    group = msg("Trains and ships")
    for vehicle in c.VEHICLES:
        for number, ordinal in enumerate(c.ORDINALS, 1):
            yield Field(
                f"{vehicle}.{number}.money",
                msg("{ordinal} {vehicle}", ordinal=ordinal, vehicle=c.NAMES[vehicle]),
                group,
                "flag",
                row=msg("Money symbol under the {vehicle}s", vehicle=c.NAMES[vehicle]),
                question=msg(
                    "Does taking the {ordinal} {vehicle} wholly uncover a money symbol?",
                    ordinal=ordinal,
                    vehicle=c.NAMES[vehicle],
                ),
                suggestion=number % 2 == 0,
            )
        yield _stars(
            vehicle, msg("Which {vehicle}s uncover a star (1 to 6)", vehicle=c.NAMES[vehicle]), group, c.VEHICLES_EACH
        )


def _contracts() -> Iterator[Field]:
    for number in range(1, c.CONTRACTS + 1):
        row = msg("Contract {number}", number=number)
        wanted, yen, vp, steps = contract_keys(number)
        question = msg("Which numbers are on the contract's cubes? For a 2 and a 1, type “2 1”.")
        yield Field(wanted, "cubes", msg("Contracts"), "numbers", row=row, question=question, low=1, high=9, most=6)
        yield Field(
            yen, "yen", msg("Contracts"), row=row, question=msg("How many yen does it pay? 0 if none."), high=99_000
        )
        yield Field(vp, msg("VP"), msg("Contracts"), row=row, question=msg("How many VP does it give? 0 if none."))
        question = msg("How many steps does it raise the money marker? 0 if none.")
        yield Field(steps, msg("money steps"), msg("Contracts"), row=row, question=question, high=9)


def _achievements() -> Iterator[Field]:
    group = msg("Achievements and rewards")
    question = msg(
        "Which multiplier does your board print on an achievement cell with no token? 0 if it scores nothing."
    )
    yield Field("empty_multiplier", msg("Multiplier of an empty cell"), group, question=question, high=5, suggestion=1)
    for number, name in enumerate(ACHIEVEMENT_NAMES, 1):
        yield Field(
            f"achievement.{number}", msg("Achievement {number}", number=number), group, "text", default=assumed(name)
        )
    for held in range(c.WORKERS_FOR_REWARD, c.MOST_WORKERS + 1):
        limit = assumed(held - 1)
        yield Field(
            f"reward.{held}",
            msg("{held} workers", held=held),
            group,
            row=msg("Highest reward"),
            low=2,
            high=5,
            default=limit,
        )


def _board() -> Iterator[Field]:
    for number, colour in enumerate([*WORKER_PALETTE][: c.WORKER_COLOURS], 1):
        key, label = f"worker.{number}", msg("colour {number}", number=number)
        yield Field(key, label, msg("Board"), "choice", msg("Workers"), options=WORKER_PALETTE, default=assumed(colour))
    yield Field("workers_per_colour", msg("Workers of each colour"), msg("Board"), low=7, high=12, default=published(8))
    yield Field("storage", msg("Goods that a factory stores"), msg("Board"), low=1, high=9, default=published(4))
    numbers = published([0, 1, 2, 3])
    yield Field(
        "cells", msg("Numbers on a city's cells"), msg("Board"), "numbers", high=9, fewest=4, most=4, default=numbers
    )
    yield Field("rows.4", msg("worker rows"), msg("Board"), row=msg("Four players"), low=1, high=6, default=assumed(4))
    yield Field(
        "berths.4",
        msg("train and ship cells"),
        msg("Board"),
        row=msg("Four players"),
        low=1,
        high=16,
        default=assumed(8),
    )
    for key, label, move in (
        ("marker.first", msg("first scoring"), published(2)),
        ("marker.second", msg("second scoring"), published(4)),
        ("marker.last", msg("last turns"), assumed(5)),
    ):
        yield Field(key, label, msg("Board"), row=msg("Marker move that brings the"), low=1, high=12, default=move)
    yield Field("last_turns", msg("Last turns for each player"), msg("Board"), high=9, default=assumed(3))


def _open_cases() -> Iterator[Field]:
    for key, label in (
        ("rule.place_needs_token", msg("Only a player with a token in a region takes a place there")),
        ("rule.tie_holds_best_place", msg("For ships, everyone in a tie holds its best place")),
        ("rule.replace_own", msg("A player may replace or displace their own token")),
        ("rule.consolidate_empty", msg("A player may consolidate with no workers")),
    ):
        yield Field(key, label, msg("Cases that the rules leave open"), "flag", default=assumed(True))


FIELDS = (*_tables(), *_contracts(), *_tracks(), *_vehicles(), *_achievements(), *_board(), *_open_cases())
FIELDS_BY_KEY = {field.key: field for field in FIELDS}
DEFAULTS: Edition = {field.key: field.default for field in FIELDS if field.default}


def check_edition(edition: Edition) -> None:
    def entered(keys: Sequence[str]) -> list[Any]:
        return [edition[key].value for key in keys if key in edition and edition[key].value != BLANK]

    def check_rising(keys: Sequence[str], problem: str) -> None:
        if any(lower > higher for lower, higher in pairwise(entered(keys))):
            raise refusal("malformed.not_rising", sentences(problem, "Check the numbers against your copy."))

    for track in c.TRACKS:
        steps = [step_key(track, step) for step in range(1, LONGEST_TRACK + 1)]
        check_rising(
            steps, msg("A step of the {track} track cannot show less than one below it.", track=c.NAMES[track])
        )
    for scoring in _RECALLED_VP:
        check_rising(vp_keys(scoring)[::-1], msg("A lower place cannot earn more VP than a higher one."))
    for level in c.KNOWLEDGE_NEEDED:
        check_rising(influence_keys(level), msg("More goods cannot allow a lower token."))
    check_rising(["marker.first", "marker.second", "marker.last"], msg("The scorings must come before the last turns."))
    colours = entered([f"worker.{number}" for number in range(1, c.WORKER_COLOURS + 1)])
    if len(set(colours)) < len(colours):
        raise refusal(
            "malformed.worker_colours", "Two of the workers' colours are the same. Choose six different ones."
        )
    for amount in entered([contract_keys(number)[1] for number in range(1, c.CONTRACTS + 1)]):
        if 0 < amount < 1000:
            raise refusal(
                "malformed.yen_in_full",
                "A contract's yen are written in full: 8,000, not 8. Check the {amount}.",
                amount=amount,
            )
