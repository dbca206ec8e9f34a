"""Nippon's edition data. Only published and assumed values have a default; recalled ones are suggestions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from core.dialect import BaseState, Edition, assumed, listed, msg, plural, published, refusal, sentence, sentences
from core.edition import Field
from core.nippon import components as c

LONGEST_TRACK = 20
BLANK = "blank"
WORKER_PALETTE = {
    "white": msg("white"), "grey": msg("grey"), "black": msg("black"), "red": msg("red"), "blue": msg("blue"),
    "yellow": msg("yellow"), "green": msg("green"), "orange": msg("orange"), "purple": msg("purple"),
    "pink": msg("pink"), "brown": msg("brown"),
}  # fmt: skip
ACHIEVEMENT_NAMES = (
    msg("Money track stars"),
    msg("Coal track stars"),
    msg("Knowledge track stars"),
    msg("Ship stars"),
    msg("Train stars"),
    msg("Level 2 or 3 factories"),
    msg("+2 machines"),
    msg("Pairs of contracts"),
    msg("Regions with your token"),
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


def money_symbol_keys(vehicle: c.Vehicle) -> list[str]:
    return [f"{vehicle}.{number}.money" for number in range(1, c.VEHICLES_EACH + 1)]


def achievement_names(printed: BaseState) -> list[str]:
    """A name that the owner has left as it was can be translated."""
    ours = {str(name): name for name in ACHIEVEMENT_NAMES}
    names = printed.need_all([f"achievement.{number}" for number in range(1, c.ACHIEVEMENTS + 1)])
    return [ours.get(name, name) for name in names]


def _tables() -> Iterator[Field]:
    places = (msg("VP for first place"), msg("VP for second place"), msg("VP for third place"))
    for scoring, recalled in _RECALLED_VP.items():
        row = sentence(c.SCORING_NAMES[scoring - 1])
        for key, place, vp in zip(vp_keys(scoring), places, recalled, strict=True):
            yield Field(key, place, msg("VP table"), row=row, suggestion=vp)
    token = partial(Field, group=msg("Influence"), low=1, high=c.HIGHEST_TOKEN)
    for level in c.KNOWLEDGE_NEEDED:
        goods = sentence(listed(c.NAMES[good] for good in c.GOODS if c.LEVELS[good] == level))
        for n, key in enumerate(influence_keys(level), 1):
            label = plural("Highest token for {n} good", "Highest token for {n} goods", n)
            yield token(key, label, row=goods, suggestion=2 * (level - 1) + n)
    label = msg("Values of a player's 10 tokens")
    question = msg("Which values do one player's 10 influence tokens show? Enter all ten.")
    yield token("tokens", label, kind="numbers", question=question, fewest=c.TOKENS_EACH, most=c.TOKENS_EACH)
    coal = partial(Field, group=msg("Factories"), row=msg("Coal for one run"), high=9)
    for good in c.GOODS:
        question = msg("How much coal does the {factory} burn in one run?", factory=c.factory_name(good))
        yield coal(f"coal.{good}", sentence(c.NAMES[good]), question=question, suggestion=c.LEVELS[good] + 1)


def _track(track: c.Track, name: str) -> Iterator[Field]:
    group, label = sentence(name), msg("Number of steps on the {track}", track=name)
    question = msg("How many steps are on the {track}? Count them all, with or without a number.", track=name)
    yield Field(f"track.{track}.length", label, group, question=question, low=2, high=LONGEST_TRACK)
    label = msg("Steps that add a star to the {track}", track=name)
    yield Field(f"stars.{track}", label, group, "numbers", low=1, high=LONGEST_TRACK)
    yield Field(step_key(track, 1), msg("Step {n}", n=1), group, row=group, default=published(_BOTTOM_STEPS[track]))
    step = partial(Field, group=group, row=group, options={BLANK: msg("no number")})
    for n in range(2, LONGEST_TRACK + 1):
        plain = msg("What does step {n} of the {track} show? The bottom is step 1.", n=n, track=name)
        money = msg("What does step {n} of the money track show, in thousands of yen? The bottom is step 1.", n=n)
        yield step(step_key(track, n), msg("Step {n}", n=n), question=money if track == "money" else plain)


def _vehicles() -> Iterator[Field]:
    field = partial(Field, group=msg("Trains and ships"))
    symbol = partial(field, kind="flag")
    for n, key in enumerate(money_symbol_keys("train"), 1):
        question = msg("Counting from the left, does building train {n} wholly uncover a money symbol?", n=n)
        row = msg("Trains that uncover a money symbol")
        yield symbol(key, msg("Train {n}", n=n), row=row, question=question, suggestion=n % 2 == 0)
    stars = partial(field, kind="numbers", low=1, high=c.VEHICLES_EACH)
    yield stars("stars.train", msg("Trains that uncover a star (1 to 6)"))
    for n, key in enumerate(money_symbol_keys("ship"), 1):
        question = msg("Counting from the left, does building ship {n} wholly uncover a money symbol?", n=n)
        row = msg("Ships that uncover a money symbol")
        yield symbol(key, msg("Ship {n}", n=n), row=row, question=question, suggestion=n % 2 == 0)
    yield stars("stars.ship", msg("Ships that uncover a star (1 to 6)"))


def _contracts() -> Iterator[Field]:
    for number in range(1, c.CONTRACTS + 1):
        field = partial(Field, group=msg("Contracts"), row=msg("Contract {number}", number=number))
        wanted, yen, vp, steps = contract_keys(number)
        question = msg("Which numbers are on the contract's cubes? Enter one for each cube, such as “2 1”.")
        yield field(wanted, msg("Cubes"), kind="numbers", question=question, low=1, high=9, most=6)
        yield field(yen, msg("Yen"), question=msg("How many yen does it pay? 0 if none."), high=99_000)
        yield field(vp, msg("VP"), question=msg("How many VP does it give? 0 if none."))
        question = msg("How many steps does it raise the money marker? 0 if none.")
        yield field(steps, msg("Money steps"), question=question, high=9)


def _achievements() -> Iterator[Field]:
    group = msg("Achievements and rewards")
    asked = msg("Which multiplier is printed on an empty achievement cell? Answer 0 if it scores nothing.")
    yield Field("empty_multiplier", msg("Multiplier of an empty cell"), group, question=asked, high=5, suggestion=1)
    for n, name in enumerate(ACHIEVEMENT_NAMES, 1):
        yield Field(f"achievement.{n}", msg("Achievement {n}", n=n), group, "text", default=assumed(str(name)))
    limit = partial(Field, group=group, row=msg("Highest reward"), low=2, high=5)
    for held in range(c.WORKERS_FOR_REWARD, c.MOST_WORKERS + 1):
        yield limit(f"reward.{held}", c.worker_count(held), default=assumed(held - 1))


def _board() -> Iterator[Field]:
    field = partial(Field, group=msg("Board"), low=1)
    worker = partial(Field, group=msg("Board"), kind="choice", row=msg("Workers"), options=WORKER_PALETTE)
    for n, colour in enumerate([*WORKER_PALETTE][: c.WORKER_COLOURS], 1):
        yield worker(f"worker.{n}", msg("Colour {n}", n=n), default=assumed(colour))
    yield field("workers_per_colour", msg("Workers of each colour"), low=7, high=12, default=published(8))
    yield field("storage", msg("Goods that a factory stores"), high=9, default=published(4))
    label, numbers = msg("Numbers on a city's cells"), published([0, 1, 2, 3])
    yield field("cells", label, kind="numbers", low=0, high=9, fewest=4, most=4, default=numbers)
    four = partial(field, row=msg("Four players"))
    yield four("rows.4", msg("Rows of workers"), high=6, default=assumed(4))
    yield four("berths.4", msg("Train and ship cells in a region"), high=16, default=assumed(8))
    move = partial(field, row=msg("Moves of the counting marker"), high=12)
    yield move("marker.first", msg("Until the first scoring"), default=published(2))
    yield move("marker.second", msg("Until the second scoring"), default=published(4))
    yield move("marker.last", msg("Until the last turns"), default=assumed(5))
    yield field("last_turns", msg("Last turns for each player"), low=0, high=9, default=assumed(3))


def _open_cases() -> Iterator[Field]:
    case = partial(Field, group=msg("Cases that the rules leave open"), kind="flag", default=assumed(True))
    yield case("rule.place_needs_token", msg("A player needs a token in a region to score there"))
    yield case("rule.tie_holds_best_place", msg("Ships score for everyone who ties for first or second place"))
    yield case("rule.replace_own", msg("A player may replace or displace their own token"))
    yield case("rule.consolidate_empty", msg("A player may consolidate with no workers"))


_TRACKS = [field for track in c.TRACKS for field in _track(track, c.TRACK_NAMES[track])]
FIELDS = (*_tables(), *_contracts(), *_TRACKS, *_vehicles(), *_achievements(), *_board(), *_open_cases())
FIELDS_BY_KEY = {field.key: field for field in FIELDS}


def check_entries(before: Edition, after: Edition) -> None:
    def just_entered(*keys: str) -> list[Any]:
        is_new = all(key in after for key in keys) and any(after[key] != before.get(key) for key in keys)
        return [after[key].value for key in keys] if is_new else []

    for track in c.TRACKS:
        match just_entered(f"track.{track}.length", f"stars.{track}"):
            case [top, stars] if max(stars, default=0) > top:
                values = {"track": c.TRACK_NAMES[track], "top": top, "n": max(stars)}
                text = msg("The {track} has {top} steps, so no star can be on step {n}. Check both.", **values)
                raise refusal("malformed.star_past_the_top", text)
    for number in range(1, c.CONTRACTS + 1):
        if just_entered(*contract_keys(number)[1:]) == [0, 0, 0]:
            text = msg("Contract {n} would pay nothing. Enter its yen, its VP or its steps.", n=number)
            raise refusal("malformed.contract_pays_nothing", text)


def check_edition(edition: Edition) -> None:
    def entered(keys: Sequence[str]) -> list[Any]:
        return [edition[key].value for key in keys if key in edition and edition[key].value != BLANK]

    def check_rising(keys: Sequence[str], problem: str) -> None:
        if any(lower > higher for lower, higher in pairwise(entered(keys))):
            text = sentences(problem, msg("Check the numbers against your copy."))
            raise refusal("malformed.not_rising", text)

    for track in c.TRACKS:
        steps = [step_key(track, step) for step in range(1, LONGEST_TRACK + 1)]
        text = msg("A step of the {track} cannot show less than the step below it.", track=c.TRACK_NAMES[track])
        check_rising(steps, text)
    for scoring in _RECALLED_VP:
        check_rising(vp_keys(scoring)[::-1], msg("A lower place cannot earn more VP than a higher one."))
    for level in c.KNOWLEDGE_NEEDED:
        check_rising(influence_keys(level), msg("More goods cannot allow a lower token."))
    check_rising(["marker.first", "marker.second", "marker.last"], msg("The scorings must come before the last turns."))
    colours = entered([f"worker.{number}" for number in range(1, c.WORKER_COLOURS + 1)])
    if len(set(colours)) < len(colours):
        text = msg("Two of the workers' colours are the same. Choose six different ones.")
        raise refusal("malformed.worker_colours", text)
    for amount in entered([contract_keys(number)[1] for number in range(1, c.CONTRACTS + 1)]):
        if 0 < amount < 1000:
            text = msg("A contract's yen are written in full: 8,000, not 8. Check the {amount}.", amount=amount)
            raise refusal("malformed.yen_in_full", text)
