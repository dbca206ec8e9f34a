"""Plays a table's rounds as players meet them: a referee-only game with default settings, and one photo a round.

The game is told only which teams play. Its questions are answered truly, up to four a round.
"""

from collections import Counter
from collections.abc import Iterator

from benchmarks.score.marks import Marks
from benchmarks.score.stills import MOST_QUESTIONS, picks_on_pads, round_name
from benchmarks.score.truth import Counts, Round, difference
from calibration.refining import CheckedRound, refined
from core.game import Position, begin
from core.nenuphar import throws
from core.nenuphar.pieces import WHITE
from core.nenuphar.rules import RULES
from core.nenuphar.state import State
from hardware.photos import load_photo
from server.games.nenuphar.sensors import THROWS
from server.storage.pictures import is_checked
from server.table.learning import checked_round
from server.table.photo import photo_report
from vision.errors import CannotSee
from vision.model import TableModel
from vision.reading import PADS


def play_rounds(model: TableModel, rounds: list[Round], learns: bool = True) -> Iterator[Marks]:
    """Each round is a game of its own. With `learns`, the table learns from those that were checked, as in play."""
    checked: list[CheckedRound] = []
    for truth in rounds:
        position = new_game(truth)
        try:
            report = photo_report(
                refined(model, checked), load_photo(truth.image), THROWS.view(position).thrown, "photo"
            )
        except CannotSee as fault:
            yield mark_refused_game(truth, str(fault))
            continue
        marks, state = mark_game(truth, position.play(THROWS.command(position, report)))
        if learns and is_checked(tally := throws.tally(state)[str(state.round)]):
            checked.append(checked_round(tally, model))
        yield marks


def mark_refused_game(truth: Round, why: str) -> Marks:
    return Marks(Counter(games=1, games_refused=1), mistakes=[f"{round_name(truth)} refused: {why}"])


def new_game(truth: Round) -> Position[State]:
    players = [{"colour": colour} for colour in truth.thrown if colour != WHITE]
    return begin(RULES, {"players": players})


def mark_game(truth: Round, position: Position[State]) -> tuple[Marks, State]:
    """`position` is the game after its photo. No photo shows whose a white frog is, so that question is free."""
    wanted = Counter({key: count for key, count in truth.counts.items() if key[1] in PADS})
    first, asked, free = _on_pads(position), 0, truth.thrown.get(WHITE, 0)
    while position.prompt.kind == "question" and asked < MOST_QUESTIONS:
        commands = [choice.command for choice in position.prompt.choices]
        whites = {frog.id for frog in position.state.frogs if frog.colour == WHITE}
        is_free = free > 0 and any(command.get("frog") in whites for command in commands)
        free, asked = free - is_free, asked + (not is_free)
        answered = map(position.play, commands)
        position = min(answered, key=lambda each: ((_on_pads(each) - wanted) + (wanted - _on_pads(each))).total())
    last = _on_pads(position)
    wrong, first_right = picks_on_pads(last) != picks_on_pads(wanted), picks_on_pads(first) == picks_on_pads(wanted)
    tally = Counter(games=1, at_once=int(not (asked or wrong)), wrong=int(wrong), silent=int(wrong and not asked))
    tally.update(game_questions=asked, first_right=first_right)
    mistakes = [f"{round_name(truth)} after {asked} questions: {difference(wanted, last)}"] if wrong else []
    return Marks(tally, mistakes=mistakes), position.state


def _on_pads(position: Position[State]) -> Counts:
    return Counter((frog.colour, frog.place) for frog in position.state.frogs if frog.place in PADS)
