"""The printed values: the instruments' names and the contracts, with a stand-in for each that is not known."""

from dataclasses import dataclass
from functools import partial

from core.dialect import BaseState, Edition, Value, msg, refusal
from core.edition import Field
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS, is_gold, kind_of

USUAL_POINTS = 3
_STAND_IN_NAMES = ("Drums", "Sax", "Piano", "Trumpet", "Guitar", "Banjo", "Clarinet", "Trombone", "Violin")
# Each pattern is turned round the nine kinds, which puts every kind on 8 or 9 of the 15 cards.
_STAND_IN_PATTERNS = [((0, 1, 2, 4, 7), range(9)), ((0, 1, 3, 5, 8), (0, 1, 3, 4, 6, 7))]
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


def kind_name(state: BaseState, kind: str) -> str:
    return str(state.need(f"name.{kind}"))


def instrument_name(state: BaseState, instrument: str) -> str:
    name = kind_name(state, kind_of(instrument))
    return msg("gold {name}", name=name) if is_gold(instrument) else msg("purple {name}", name=name)


def fields(edition: Edition) -> list[Field]:
    defaults = {
        kind: Value(value=name, source="published" if name == "Drums" else "sample")
        for kind, name in zip(KINDS, _STAND_IN_NAMES, strict=True)
    }
    names = {kind: edition.get(f"name.{kind}", default).value for kind, default in defaults.items()}
    name = partial(Field, group=msg("Instruments"), kind="text", most=20)
    result = [name(f"name.{k}", msg("Instrument {n}", n=n), default=defaults[k]) for n, k in enumerate(KINDS, 1)]
    wanted = partial(Field, label=msg("Instruments"), kind="choices", options=names, most=len(KINDS), repeats=False)
    points = partial(Field, label=msg("Points"), low=1, high=8, default=Value(value=USUAL_POINTS, source="sample"))
    for n, kinds in zip(CONTRACT_CARDS, _STAND_IN_CONTRACTS, strict=True):
        group, row, made_up = msg("Contracts"), msg("Contract {n}", n=n), Value(value=kinds, source="sample")
        result.append(wanted(f"contract.{n}.instruments", group=group, row=row, default=made_up))
        result.append(points(f"contract.{n}.points", group=group, row=row))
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
