"""Nippon's components, in the order that "Teach it your box" goes through them."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.edition import Edition
from core.journal import BaseState
from core.messages import msg, sentences
from core.nippon import components as c
from core.nippon.commands.actions.export import contract, is_entered
from core.nippon.edition import FIELDS_BY_KEY, contract_keys, influence_keys, money_symbol_keys, step_key, vp_keys
from core.words import sentence
from server.companion import Component


def components(edition: Edition) -> list[Component]:
    """The first two pages are all that a game of only the scorings needs."""
    printed = BaseState(edition=edition)
    return [
        _vp_table(),
        _empty_cell(),
        *_tracks(printed),
        *_vehicles(),
        *_influence(),
        _factories(),
        *_contracts(printed),
        *_stars(),
        *_assumptions(),
    ]


def _page(slug: str, title: str, where: str, keys: Sequence[str], drawing: str, **more: Any) -> Component:
    return Component(slug, title, where, keys, f"nippon/teach/{drawing}.html", **more)


def _vp_table() -> Component:
    where = msg("Find the table of victory points (VP) on the main board. It has three places for each scoring.")
    keys = [key for scoring in range(1, c.SCORINGS + 1) for key in vp_keys(scoring)]
    return _page("vp-table", msg("VP table"), where, keys, "vp_table")


def _empty_cell() -> Component:
    where = msg("Take a player's board. Look at an achievement cell, where a reward token will lie.")
    return _page("empty-cell", msg("An empty achievement cell"), where, ["empty_multiplier"], "achievements")


def _tracks(printed: BaseState) -> Iterator[Component]:
    group, lengths = msg("Tracks"), {track: f"track.{track}.length" for track in c.TRACKS}
    where = msg("On a player's board, count the steps of each track. Count the bottom step, and those with no number.")
    yield _page("tracks", msg("Length of the tracks"), where, [*lengths.values()], "tracks", group=group)
    for track, key in lengths.items():
        length, name = printed.known(key), c.TRACK_NAMES[track]
        keys = [step_key(track, step) for step in range(2, length + 1)] if length else [key]
        where = sentences(
            msg("Read the {track} upwards. Its bottom step is step 1, which Swampside already knows.", track=name),
            msg("Enter thousands of yen: 14 for ¥14,000.") if track == "money" else "",
        )
        context, controls = {"track": track, "length": length}, "nippon/teach/track_controls.html" if length else ""
        more = {"group": group, "context": context, "controls": controls}
        yield _page(f"track-{track}", sentence(name), where, keys, "track", **more)


def _vehicles() -> Iterator[Component]:
    texts = {
        "train": (msg("Trains"), msg("On a player's board, lift the trains one by one from the left.")),
        "ship": (msg("Ships"), msg("On a player's board, lift the ships one by one from the left.")),
    }
    for vehicle in c.VEHICLES:
        title, lift = texts[vehicle]
        where = sentences(lift, msg("After each one, is a new money symbol wholly in view?"))
        keys, group = money_symbol_keys(vehicle), msg("Trains and ships")
        yield _page(f"{vehicle}s", title, where, keys, "vehicles", group=group, context={"vehicle": vehicle})


def _influence() -> Iterator[Component]:
    group = msg("Influence")
    where = msg("Find the table that says how high a token may be for 1, 2 or 3 goods at a local market.")
    keys = [key for level in c.KNOWLEDGE_NEEDED for key in influence_keys(level)]
    rows = [FIELDS_BY_KEY[influence_keys(level)[0]].row for level in c.KNOWLEDGE_NEEDED]
    yield _page(
        "influence-table", msg("Influence table"), where, keys, "influence_table", group=group, context={"rows": rows}
    )
    where = msg("Lay out one player's 10 influence tokens, from the lowest to the highest.")
    yield _page("tokens", msg("Influence tokens"), where, ["tokens"], "tokens", group=group)


def _factories() -> Component:
    where = msg("Turn over one factory of each good. Read how much coal it burns in one run.")
    keys, goods = [f"coal.{good}" for good in c.GOODS], [c.NAMES[good] for good in c.GOODS]
    return _page("factories", msg("Factories"), where, keys, "factory", context={"goods": goods})


def _contracts(printed: BaseState) -> Iterator[Component]:
    """Contracts have no printed number, so each page names those that the other pages hold."""
    numbers = range(1, c.CONTRACTS + 1)
    entered = {number: contract(printed, number).terms for number in numbers if is_entered(printed, number)}
    where = msg("Lay out one player's 8 contracts. Take any one that you have not entered yet.")
    for number in numbers:
        title = msg("Contract {n} of {total}", n=number, total=c.CONTRACTS)
        context = {"others": [terms for other, terms in entered.items() if other != number]}
        keys, controls = contract_keys(number), "nippon/teach/contract_controls.html"
        more = {"group": msg("Contracts"), "context": context, "controls": controls}
        yield _page(f"contract-{number}", title, where, keys, "contract", **more)


def _stars() -> Iterator[Component]:
    why = msg("With these, Swampside counts the stars for you at the end.")
    more = {"group": msg("Stars"), "optional": True}
    where = sentences(msg("List the steps of each track that add a star. The bottom is step 1."), why)
    keys = [f"stars.{track}" for track in c.TRACKS]
    yield _page("track-stars", msg("Stars on the tracks"), where, keys, "tracks", context={"stars": True}, **more)
    where = sentences(msg("List the trains and ships that uncover a star. The one on the left is number 1."), why)
    keys = [f"stars.{vehicle}" for vehicle in c.VEHICLES]
    yield _page("vehicle-stars", msg("Stars under trains and ships"), where, keys, "vehicle_stars", **more)


def _assumptions() -> Iterator[Component]:
    more = {"group": msg("What Swampside assumes"), "optional": True}
    where = msg("Tip out the bag of workers, and compare their six colours with these. Change any that differ.")
    keys = [f"worker.{number}" for number in range(1, c.WORKER_COLOURS + 1)]
    yield _page("workers", msg("Workers' colours"), where, keys, "workers", **more)
    where = msg("Compare these with the nine achievements on a player's board. You will count a renamed one yourself.")
    keys = [f"achievement.{number}" for number in range(1, c.ACHIEVEMENTS + 1)]
    yield _page("achievements", msg("Achievements"), where, keys, "achievements", **more)
