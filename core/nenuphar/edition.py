"""The printed values: the instruments' names and the contracts, with a stand-in for each that is not known."""

from dataclasses import dataclass
from functools import partial
from itertools import permutations

from core.dialect import BaseState, Edition, Value, msg, refusal
from core.edition import Field
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS, is_gold, kind_of

USUAL_POINTS = 3
_STAND_IN_NAMES = (
    msg("Drums"), msg("Sax"), msg("Piano"), msg("Trumpet"), msg("Guitar"),
    msg("Banjo"), msg("Clarinet"), msg("Trombone"), msg("Violin"),
)  # fmt: skip
# Each pattern is turned round the nine kinds, which puts every kind on about as many of the 15 cards. With more than
# three instruments on a card, four players can empty the bag before anyone has 8 points: see `benchmarks fair_play`.
_STAND_IN_PATTERNS = [((0, 1, 3), range(9)), ((0, 2, 5), (0, 1, 3, 4, 6, 7))]
_STAND_IN_CONTRACTS = [
    sorted(KINDS[(start + step) % len(KINDS)] for step in pattern)
    for pattern, starts in _STAND_IN_PATTERNS
    for start in starts
]


@dataclass(frozen=True)
class Contract:
    number: int
    kinds: tuple[str, ...]
    points: int
    stand_in: bool


def contract(state: BaseState, number: int) -> Contract:
    kinds = state.edition[f"contract.{number}.instruments"]
    return Contract(number, tuple(kinds.value), state.need(f"contract.{number}.points"), kinds.source == "sample")


def contract_kinds(state: BaseState, number: int) -> list[str]:
    return [kind_name(state, kind) for kind in contract(state, number).kinds]


def stand_in_contract(number: int) -> Edition:
    return {
        f"contract.{number}.instruments": Value(value=_STAND_IN_CONTRACTS[number - 1], source="sample"),
        f"contract.{number}.points": Value(value=USUAL_POINTS, source="sample"),
    }


def kind_name(state: BaseState, kind: str) -> str:
    return name_in(state.edition, kind)


def name_in(edition: Edition, kind: str) -> str:
    """An instrument's name as the owner typed it, or else our stand-in, which can be translated."""
    entry = edition.get(f"name.{kind}")
    return str(entry.value) if entry and entry.source == "owner" else _STAND_IN_NAMES[KINDS.index(kind)]


def instrument_name(state: BaseState, instrument: str) -> str:
    """The colour stands apart, and no sentence gives it an article, so nothing has to agree with a typed name."""
    name = kind_name(state, kind_of(instrument))
    return msg("{kind} (gold)", kind=name) if is_gold(instrument) else msg("{kind} (purple)", kind=name)


def fields(edition: Edition) -> list[Field]:
    defaults = {
        kind: Value(value=str(name), source="published" if name == "Drums" else "sample")
        for kind, name in zip(KINDS, _STAND_IN_NAMES, strict=True)
    }
    names = {kind: name_in(edition, kind) for kind in KINDS}
    name = partial(Field, group=msg("Instruments"), kind="text", most=20)
    # Contracts and stages may hold an instrument under its stand-in name, so the label asks which is which.
    own = {key for key, entry in edition.items() if entry.source == "owner"}
    result = [
        name(
            f"name.{kind}",
            msg("Instrument {n}", n=n) if f"name.{kind}" in own else msg("In place of {name}", name=names[kind]),
            default=defaults[kind],
        )
        for n, kind in enumerate(KINDS, 1)
    ]
    wanted = partial(Field, label=msg("Instruments"), kind="choices", options=names, most=len(KINDS), repeats=False)
    points = partial(Field, label=msg("Points"), low=1, high=8)
    for n in CONTRACT_CARDS:
        group, row = msg("Contracts"), msg("Contract {n}", n=n)
        for field, (key, made_up) in zip((wanted, points), stand_in_contract(n).items(), strict=True):
            result.append(field(key, group=group, row=row, default=made_up))
    return result


def check_edition(edition: Edition) -> None:
    names = [str(edition[f"name.{kind}"].value) for kind in KINDS]
    for index, name in enumerate(names):
        if any(mark in name for mark in ",;"):
            text = msg("An instrument's name cannot hold a comma or a semicolon. Change “{name}”.", name=name)
            raise refusal("malformed.name_with_comma", text)
        if name.casefold() in (other.casefold() for other in names[:index]):
            text = msg("Two instruments are called {name}. Give one of them another name.", name=name)
            raise refusal("malformed.same_instrument", text)


def check_contracts_differ(before: Edition, after: Edition) -> None:
    """Only a card that was just entered is checked, so that two which an earlier release took can still be mended."""
    keys = {number: f"contract.{number}.instruments" for number in CONTRACT_CARDS}
    own = {number: sorted(after[key].value) for number, key in keys.items() if after[key].source == "owner"}
    for number, other in permutations(own, 2):
        if own[number] == own[other] and after[keys[number]] != before.get(keys[number]):
            text = msg("Contract {n} already has those instruments. Take a card that you have not entered.", n=other)
            raise refusal("malformed.same_contract", text)
