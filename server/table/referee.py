"""Follows the box through the rounds of a game, and proposes commands. Plain logic, for one thread."""

from collections.abc import Callable
from typing import Any, Protocol

from core.nenuphar import throws
from core.nenuphar.commands.sensors import See
from core.nenuphar.state import State
from hardware.scales.landings import ScaleEvent
from server.storage.pictures import Moment
from server.table.box import Box, Record
from vision.reading import Image, Reading

_THROWING = ("restock", "throwing")
_A_HANDFUL = 3
"""So many frogs do not come or go in one throw."""


class Game(Protocol):
    """The game that has the camera."""

    @property
    def id(self) -> str: ...

    @property
    def state(self) -> State: ...

    @property
    def can_redo(self) -> bool: ...

    def submit(self, command: dict[str, Any]) -> None: ...

    def keep_picture(self, moment: Moment, picture: Image) -> None: ...

    def keep_record(self, record: Record) -> None: ...


class Referee:
    def __init__(self, clock: Callable[[], float], look_afresh: Callable[[], None]) -> None:
        self.game: Game | None = None
        self.box = Box()
        self.camera = False
        """Whether the camera can see the box now."""
        self.looking = False
        """Whether the camera has yet to report on something that moved."""
        self._clock = clock
        self._look_afresh = look_afresh
        self._zones: tuple[str, ...] = ()
        self._last_throw_is_in = False
        self._lifted = False
        self._scored_rounds: dict[str, int] = {}

    @property
    def is_spent(self) -> bool:
        """The box holds a round that is over, and must be tipped out."""
        record, game = self.box.record, self.game
        if record.closed or not record.round or not game:
            return record.closed
        return record.game != game.id or record.round < game.state.round

    def on_ready(self, reading: Reading, picture: Image) -> None:
        self._new_box()
        self.box.start = picture
        self.box.look(reading, picture)
        if self.game and self._is_open(self.game):
            # The watcher has started again in mid-round, as it does after a change of camera.
            self.box.recognise(self.game.state.frogs)
            if self.box.record.sent:
                self._join_round(self.game)
        self.box.record.ignored = self.box.seen.keys() - self.box.record.sent.keys()
        self.box.weights.start_from(self._zones, self.box.seen)
        self.camera = True

    def on_changed(self, reading: Reading, picture: Image) -> None:
        box, self.camera = self.box, True
        before = set(box.seen)
        box.look(reading, picture)
        gone, new = before - box.seen.keys() - box.record.ignored, box.seen.keys() - before
        is_held = bool(self.game and box.record.round and not self._is_live(self.game))
        if len(gone) >= _A_HANDFUL or (len(gone) > 1 and box.is_empty) or (gone and is_held and not box.rewound):
            self._close()
        elif len(new) >= _A_HANDFUL and not box.record.round and not box.counted.keys() - new:
            box.record.ignored |= new
            box.weights.start_from(self._zones, box.seen)

    def on_lifted(self) -> None:
        self._close()

    def on_blind(self) -> None:
        self.camera, self.box.late = False, True

    def on_scale(self, event: ScaleEvent) -> None:
        box, game = self.box, self.game
        if event.kind == "lifted" and not self.camera:
            self._close()
        elif event.kind == "lifted":
            box.weights.start_from((), box.seen)
        elif event.kind == "returned" and not box.weights.zones:
            box.weights.start_from(self._zones, box.seen)
        elif event.kind in ("landed", "left"):
            if not self.camera and (self.is_spent or not game or game.state.paused):
                self._new_box()
            is_next_round = bool(game and game.state.phase == "result" and not self.box.record.round)
            if self.camera or is_next_round or (game and game.state.phase in _THROWING and not game.state.paused):
                self.box.weights.feel(event.count if event.kind == "landed" else -event.count, event.pad)

    def use_scale(self, zones: tuple[str, ...]) -> None:
        """No zones means no scale."""
        if zones != self._zones:
            self._zones = zones
            self.box.weights.start_from(zones, self.box.seen)

    def count_left_over(self) -> None:
        self.box.record.ignored, self.box.record.practice = set(), set()

    def start_afresh(self) -> None:
        """The players say that the box is ready for a round."""
        self._new_box()
        self._look_afresh()

    def advance(self) -> None:
        """Brings the game up to date. Call it after each input, after each change to the game, and as time passes."""
        box, game = self.box, self.game
        if self.is_spent and self.camera and box.is_empty and box.picture is not None and not self._lifted:
            self.start_afresh()
            return
        if not game:
            return
        if not box.record.closed:
            box.weights.compare(box.seen, self._clock(), camera=self.camera, looking=self.looking)
            self._report(game)
        self._score_if_due(game)

    def _report(self, game: Game) -> None:
        box, record, state = self.box, self.box.record, game.state
        if record.game == game.id and state.round < record.round:
            box.rewound = True
        elif box.rewound and self._is_live(game):
            # Redo brings the frogs back by itself. Any other way back into the round needs them sent again.
            record.sent, box.rewound = record.sent if game.can_redo else {}, False
        news = box.news()
        if not news:
            return
        if state.paused:
            if news.new or news.changed or news.gone:
                record.practice |= {frog.key for frog in news.new}
                record.ignored |= record.practice
                box.mark_sent(news.model_copy(update={"new": [], "unsure": None}))
                game.keep_record(record)
        elif record.round or (news.new and self._join_round(game)):
            is_late_throw = (
                news.new and state.phase == "result" and (record.game, record.round) == (game.id, state.round)
            )
            if self._is_live(game) or is_late_throw:
                self._send(game, news)

    def _join_round(self, game: Game) -> bool:
        # While the last round's frogs are still being fished out, one that seems new is no throw.
        if game.state.phase == "result" and self.box.left_over < _A_HANDFUL:
            game.submit({"type": "next_round"})
        if not self._is_open(game):
            return False
        if self.box.start is not None:
            game.keep_picture("start", self.box.start)
        self.box.record.game, self.box.record.round = game.id, game.state.round
        return True

    def _is_open(self, game: Game) -> bool:
        """After an undo, the game can be back in a round whose frogs were tipped out long ago. That takes no more."""
        state = game.state
        was_scored = state.round <= self._scored_rounds.get(game.id, 0) or (state.scene and not throws.to_come(state))
        return state.phase in _THROWING and not (state.frogs and was_scored)

    def _send(self, game: Game, news: See) -> None:
        if self.box.picture is not None and self.camera:
            game.keep_picture("end", self.box.picture)
        game.keep_record(self.box.record)
        game.submit(news.as_json())
        self.box.mark_sent(news)
        game.keep_record(self.box.record)
        if news.new:
            self._last_throw_is_in = throws.thrower(game.state) is None

    def _score_if_due(self, game: Game) -> None:
        state, record = game.state, self.box.record
        if record.game == game.id and record.round and (record.round < state.round or state.phase not in _THROWING):
            self._scored_rounds = {game.id: record.round}
        if self._is_live(game) and state.frogs and not state.paused:
            # A scale under the whole box cannot say where the frogs lie, so the players must.
            places_known = self.box.scene is not None or all(frog.placed for frog in state.frogs)
            is_complete = self._last_throw_is_in and throws.thrower(state) is None
            if is_complete and self.box.weights.waiting and not record.closed:
                return
            if places_known and (is_complete or self._lifted):
                early = len(state.frogs) < len(throws.to_come(state))
                game.submit({"type": "score", "early": early})
                self._scored_rounds = {game.id: record.round}
        if self._lifted:
            game.keep_record(record)
        self._last_throw_is_in = self._lifted = False

    def _is_live(self, game: Game) -> bool:
        record, state = self.box.record, game.state
        return (record.game, record.round) == (game.id, state.round) and state.phase in _THROWING

    def _close(self) -> None:
        record = self.box.record
        self._lifted, record.closed = not record.closed and self.game is not None, True

    def _new_box(self) -> None:
        self.box = Box()
        self.box.weights.start_from(self._zones, {})
        self._last_throw_is_in = self._lifted = False
