"""Everything that follows from a command with no decision: forced picks, the next round, and the end."""

from collections import Counter

from core.dialect import Journal, msg, plural
from core.nenuphar import doubts, picking, rewards, savings, supply
from core.nenuphar.pieces import point_count
from core.nenuphar.points import fulfilled, score
from core.nenuphar.state import HANDING_OUT, State


def settle(journal: Journal[State]) -> None:
    state = journal.state
    if state.phase == "over":
        state.winners = _leaders(state)  # A printed value may have been mended.
    while state.phase != "over":
        _note_fulfilled(state)
        if any(score(state, state.players[seat]) >= state.target for seat in state.order):
            state.won_in = state.phase if state.phase in HANDING_OUT else None
            finish(journal)
        elif not _advance(journal):
            return


def finish(journal: Journal[State]) -> None:
    state = journal.state
    state.winners = _leaders(state)
    state.phase, state.picks, state.tasks, state.paused = "over", [], [], False
    state.wishes = []
    journal.record("won", victory(state), call=victory(state), sound="win")


def victory(state: State) -> str:
    first, names, kept = state.winners[0], [*map(state.name, state.winners)], state.final_standings
    values = {"names": names, "points": point_count(kept[first].score if kept else score(state, state.players[first]))}
    return plural("{names:and} wins with {points}.", "{names:and} share the win with {points}.", len(names), **values)


def next_round(journal: Journal[State]) -> None:
    state = journal.state
    for player in state.players:
        state.discards += [card for card in player.cards if card not in ("plus", "minus")]
        player.cards = [card for card in player.cards if card in ("plus", "minus")] + player.coming
        player.coming, player.saving = [], None
    state.last_thrown = (
        dict(Counter(frog.colour for frog in state.frogs)) if state.way == "referee" and state.scene else {}
    )
    clear_throws(state)
    # If the first player has left, the disc is already with the next one.
    state.placer = state.order[0]
    state.first = state.order[1 if state.first in state.order else 0]
    state.round += 1
    state.phase, state.open_pad = "throwing", None
    values = {"n": state.round, "placer": state.name(state.placer), "first": state.name(state.first)}
    journal.record("round", msg("Round {n}: {placer} places the pads, and {first} throws first.", **values))
    if state.way != "referee":
        supply.restock(journal)


def clear_throws(state: State) -> None:
    state.clear_frogs()
    state.corrected = state.confirmed = False
    for player in state.players:
        player.skipped = player.taken_out = player.thrown_again = 0


def _leaders(state: State) -> list[int]:
    scores = {seat: score(state, state.players[seat]) for seat in state.order}
    return [seat for seat, points in scores.items() if points == max(scores.values())]


def _advance(journal: Journal[State]) -> bool:
    state = journal.state
    if state.phase == "check" and not doubts.question(state):
        picking.begin(journal)
    elif state.phase == "picks" and state.picks:
        return picking.advance(journal)
    elif state.phase == "picks":
        state.phase, state.wishes = "savings", []
    elif state.phase == "rewards" and state.tasks:
        return rewards.advance(journal)
    elif state.phase == "rewards" or (state.phase == "savings" and not savings.deciders(state)):
        next_round(journal)
    elif state.phase == "restock" and not any(state.unnamed.values()):
        state.phase = "throwing"
    elif state.phase == "draft" and not state.drafters:
        state.phase, state.pile = "throwing", []
    else:
        return False
    return True


def _note_fulfilled(state: State) -> None:
    for player in state.players:
        player.scoring_since = {card: player.scoring_since.get(card, state.round) for card in fulfilled(state, player)}
        if "contracts_stay_fulfilled" in state.house_rules:
            player.kept = dict.fromkeys(player.scoring_since, state.round) | player.kept
