"""Starts games and applies commands. A step is on disk before its sender or any screen hears of it."""

import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from core.commands import EarlierGames, Setup, parse
from core.edition import Edition
from core.errors import Malformed, RuleError
from core.game import Position, Rules
from core.messages import msg
from core.names import is_visible, name_key
from server.errors import NewerFormat, NotFound, Refusal
from server.play.amending import Mender, Preview
from server.play.editions import Editions
from server.play.following import changes_said, followed
from server.play.judging import Judged, judge
from server.play.taps import is_stale
from server.play.timeline import AMEND, FOLLOW_VALUES, Timeline
from server.storage.games import GameRows, Step

ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
_KEPT_OPEN = 16
_OPEN_GAMES_TOLD = 4
REPLAY_ERRORS = (ValueError, LookupError, TypeError, AttributeError, Refusal)
"""What replaying damaged steps can raise."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(msg("The game had already moved on. This is how it stands now."), status=409, code="stale")


@dataclass
class _Open:
    timeline: Timeline
    steps: list[Step]
    step_ids: set[str]
    values_version: int = -1
    """The version of the printed values that `timeline` has followed."""


def new_id() -> str:
    return secrets.token_hex(8)


class Games:
    def __init__(self, rows: GameRows, editions: Editions, rules: Mapping[str, Rules[Any]]) -> None:
        self.rows = rows
        self.on_change: Callable[[str], None] = lambda game: None
        self.on_start: Callable[[str, str], None] = lambda game, kind: None
        self._editions = editions
        self._rules = rules
        self._open: dict[str, _Open] = {}
        self.lock = threading.RLock()
        """Held while a game changes. Take it before the database's own, never inside a transaction."""

    def rules(self, kind: str) -> Rules[Any]:
        if kind not in self._rules:
            raise NotFound(
                msg("There is no game called “{kind}”. There are {kinds:and}.", kind=kind[:40], kinds=self._rules)
            )
        return self._rules[kind]

    def timeline(self, game: str) -> Timeline:
        entry = self._open.get(game)
        return (entry if entry and entry.values_version == self._editions.version else self._load(game)).timeline

    def earlier(self, kind: str, game: str | None = None) -> EarlierGames:
        """With a `game`, only those that were played before it began, so that it never meets itself."""
        if game is None:
            return lambda name: self.rows.finished_by(name, kind)
        return lambda name: self.rows.finished_by(self._present_name(game, name), kind, self.rows.listing(game).started)

    def start(self, kind: str, setup: Mapping[str, Any], game: str | None = None, seed: int | None = None) -> str:
        """Returns the game's id. Asking twice with one id starts one game."""
        rules, game = self.rules(kind), game or new_id()
        with self.lock:
            if self.rows.exists(game):
                return game
            self._begin(game, rules, setup, seed)
        self.on_start(game, kind)
        return game

    def rematch(self, game: str, new_game: str | None = None, *, takes_camera: bool = True) -> str:
        """Whoever asks while a rematch of this game is being played is given that one."""
        with self.lock:
            timeline, new_game = self.timeline(game), new_game or new_id()
            if started := new_game if self.rows.exists(new_game) else self.rows.rematch_of(game):
                return started
            rules = timeline.position.rules
            self._begin(new_game, rules, self._setup_again(game), None)
            self.rows.link_rematch(game, new_game)
        self.on_change(game)
        if takes_camera:
            self.on_start(new_game, rules.kind)
        return new_game

    def last_setup(self, kind: str) -> dict[str, Any] | None:
        """What a rematch of the last game of this kind would be set up with."""
        with suppress(Refusal, RuleError):  # A damaged game must not stand in the way of a new one.
            return next((self._setup_again(game.id) for game in self.rows.newest(1, kind=kind)), None)
        return None

    def store(self, game: str, rules: Rules[Any], steps: Sequence[Step], format: int, already_stored: int = 0) -> None:
        """Stores steps that are already judged: all of a new game, or those that follow the ones that are here."""
        timeline = Timeline.replay(rules, steps)
        with self.lock, self.rows.database.transaction():
            if not already_stored:
                self.rows.add(game, rules.kind, format, steps[0].at)
            for revision, step in enumerate(steps[already_stored:], already_stored + 1):
                self.rows.append(game, revision, step)
            self.rows.summarise(game, timeline.position.summary, steps[-1].at, format)
            self.rows.set_tallies(game, timeline.tallies())
            self._open.pop(game, None)
        self.on_change(game)

    def submit(self, game: str, command: Mapping[str, Any], id: str | None = None, seen: int | None = None) -> Timeline:
        """A repeat of `id` changes nothing. With `seen`, a command is refused if later steps bear on it."""
        with self.lock:
            entry = self._load(game)
            before, rules = entry.timeline, entry.timeline.position.rules
            if id in entry.step_ids:
                return before
            if seen is not None and (not 0 < seen <= before.revision or is_stale(rules, command, entry.steps[seen:])):
                raise Stale
            if command.get("type") in rules.command_types:
                before = self._caught_up(game, entry)
            version = self._editions.version
            judged = judge(before, command, id or new_id(), self._editions, self.earlier(rules.kind, game))
            self._store_step(game, entry, judged)
            if self._editions.version != version:
                self._spread_values([other for other in self._open_of(rules) if other != game])
            after = entry.timeline
        self.on_change(game)
        return after

    def try_out(self, game: str, command: Mapping[str, Any]) -> None:
        """Raises what `submit` would, and stores nothing."""
        timeline = self.timeline(game)
        judge(timeline, command, new_id(), self._editions, self.earlier(timeline.position.rules.kind, game))

    def preview(self, game: str, command: Mapping[str, Any]) -> Preview:
        """What an `amend`, or a correction of an earlier step, would do. Raises RuleError if it is itself refused."""
        timeline = self.timeline(game)
        rules = timeline.position.rules
        mender = Mender(timeline, self._editions, self.earlier(rules.kind, game), new_id())
        if command.get("type") == AMEND:
            return mender.amended(command)
        if preview := mender.corrected(rules.read_command(command)):
            return preview
        raise Refusal(msg("This command changes no earlier step, so there is nothing to preview."), status=409)

    def enter_values(self, kind: str, entries: Mapping[str, Any]) -> list[str]:
        """Changes printed values in their home. Returns what that changed in the open games."""
        rules = self.rules(kind)
        return self.change_values(kind, lambda edition: rules.edited(edition, entries))

    def change_values(self, kind: str, change: Callable[[Edition], Edition]) -> list[str]:
        rules = self.rules(kind)
        with self.lock:
            listings = self.rows.newest(_OPEN_GAMES_TOLD, unfinished=True, kind=kind)
            before = {}
            for game in dict.fromkeys([*(listing.id for listing in listings), *self._open_of(rules)]):
                with suppress(Refusal):  # A damaged game must not stand in the way. Its own page says what is wrong.
                    before[game] = self.timeline(game)
            with self.rows.database.transaction():
                self._editions.put(rules, change(self._editions.get(rules)))
            said = [line for game, old in before.items() for line in changes_said(old, self.timeline(game))]
            self._spread_values(list(before))
        return list(dict.fromkeys(said))

    def newer_values(self, game: str) -> list[str]:
        """For a finished game: what `follow_values` would change."""
        timeline = self.timeline(game)
        if timeline.pending or not timeline.position.summary.over:
            return []
        newest = followed(timeline, self._editions, even_if_over=True)
        return changes_said(timeline, newest) if newest.pending else []

    def renew_old_summaries(self, rules: Rules[Any]) -> None:
        for listing in self.rows.older_than(rules.kind, rules.summary_format) if rules.summary_format > 1 else ():
            with suppress(Refusal):  # A damaged game's own page says what is wrong.
                summary = self.timeline(listing.id).position.summary
                with self.rows.database.transaction():
                    self.rows.summarise(listing.id, summary, listing.played, rules.summary_format)

    def delete(self, game: str) -> None:
        """Moves the game to the bin."""
        with self.lock:
            self.rows.move_to_bin(game)
            self._open.pop(game, None)
        self.on_change(game)

    def _present_name(self, game: str, name: str) -> str:
        return self.rows.present_names(game).get(name_key(name), name)

    def _caught_up(self, game: str, entry: _Open) -> Timeline:
        """Tells an unfinished game of the games that were played while it waited."""
        position = entry.timeline.position
        if position.rules.setup.catch_up is Setup.catch_up:  # Only some games recall others, and the query is slow.
            return entry.timeline
        kind, past = position.rules.kind, self.earlier(position.rules.kind)
        others = (each for each in self.rows.newest(2, kind=kind) if each.id != game)
        if not position.summary.over and any(each.played > entry.steps[0].at for each in others):
            with suppress(RuleError):  # An earlier release may have taken a set-up that today's would refuse.
                setup = parse(position.rules.setup, entry.timeline.played_steps()[0].step.command)
                if command := setup.catch_up(position.state, lambda name: past(self._present_name(game, name))):
                    judged = judge(entry.timeline, command.as_json(), new_id(), self._editions, past)
                    self._store_step(game, entry, judged)
        return entry.timeline

    def _setup_again(self, game: str) -> dict[str, Any]:
        """With the players' present names, and with whatever the game carries over from its play."""
        timeline = self.timeline(game)
        position = timeline.position
        setup = parse(position.rules.setup, timeline.played_steps()[0].step.command).again().carry_over(position.state)
        again = setup.model_dump(mode="json", by_alias=True, exclude_unset=True)
        return _renamed(again, self.rows.present_names(game))

    def _begin(self, game: str, rules: Rules[Any], setup: Mapping[str, Any], seed: int | None) -> None:
        seed = secrets.randbits(48) if seed is None else seed
        events = rules.start(setup, self._editions.get(rules), seed, self.earlier(rules.kind))
        standings = Position(rules).after(events).summary.standings
        if not all(is_visible(standing.name) for standing in standings):
            raise Malformed(msg("A name is empty. Type at least one letter."))
        scores = [standing.score for standing in standings]
        first = Step(id=game, at=time.time(), command=dict(setup), events=events, scores=scores)
        self.store(game, rules, [first], rules.format)

    def _store_step(self, game: str, entry: _Open, judged: Judged) -> None:
        before, after, step = entry.timeline, judged.timeline, judged.timeline.last
        rules, step.scores = after.position.rules, _scores(after)
        with self.rows.database.transaction():
            self.rows.append(game, after.revision, step)
            if judged.value_keys:
                old, new = before.position.state.edition, after.position.state.edition
                self._editions.keep(rules, old, new, judged.value_keys)
            after, version = followed(after, self._editions), self._editions.version
            self.rows.summarise(game, after.position.summary, step.at, rules.format)
            is_plain = after.now.step is step and not step.rewrite
            if not is_plain or any("tally" in event.facts for event in after.last_events):
                self.rows.set_tallies(game, after.tallies())
        entry.timeline, entry.values_version = after, version
        entry.steps.append(step)
        entry.step_ids.add(step.id)

    def _open_of(self, rules: Rules[Any]) -> list[str]:
        return [game for game, entry in self._open.items() if entry.timeline.position.rules is rules]

    def _spread_values(self, games: Sequence[str]) -> None:
        """Shows changed printed values in these games' screens and in History. Any other follows when it is opened."""
        for game in games:
            entry = self._load(game)
            timeline = entry.timeline
            if timeline.pending and timeline.position.summary.over:
                # The values were all that it waited for. Stored, its result now stays as played.
                step = Step(id=new_id(), at=time.time(), command={"type": FOLLOW_VALUES}, events=list(timeline.pending))
                self._store_step(game, entry, Judged(timeline.then(step)))
            elif not timeline.position.summary.over:
                with self.rows.database.transaction():
                    listing = self.rows.listing(game)
                    if listing.summary != timeline.position.summary:
                        self.rows.summarise(game, timeline.position.summary, listing.played, listing.format)
            self.on_change(game)

    def _load(self, game: str) -> _Open:
        with self.lock:
            if game not in self._open:
                listing = self.rows.listing(game)
                rules, steps = self.rules(listing.kind), self.rows.steps(game)
                if listing.format > rules.format:
                    raise NewerFormat
                try:
                    timeline = Timeline.replay(rules, steps)
                    _scores(timeline)
                except REPLAY_ERRORS:
                    raise self.rows.database.damaged(game) from None
                if len(self._open) >= _KEPT_OPEN:
                    del self._open[min(self._open, key=lambda other: self._open[other].timeline.last.at)]
                self._open[game] = _Open(timeline, steps, {step.id for step in steps})
            entry, version = self._open[game], self._editions.version
            if entry.values_version != version:
                entry.timeline, entry.values_version = followed(entry.timeline, self._editions), version
            return entry


def _renamed(setup: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """A game lists its `players` as names, or as objects with a `name`."""

    def renamed(player: Any) -> Any:
        if isinstance(player, dict):
            return player | ({"name": renamed(player["name"])} if "name" in player else {})
        return names.get(name_key(player), player) if isinstance(player, str) else player

    return setup | ({"players": [*map(renamed, setup["players"])]} if isinstance(setup.get("players"), list) else {})


def _scores(timeline: Timeline) -> list[int]:
    return [standing.score for standing in timeline.position.summary.standings]
