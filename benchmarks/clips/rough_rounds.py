"""Random rounds on the demo's simulator, with other looks and as badly behaved as it can make them."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, takewhile

from benchmarks.score.clips import mark_updates
from benchmarks.score.marks import Marks
from benchmarks.score.truth import State, counts_in
from calibration.learn import calibrate
from calibration.taps import Taps
from hardware.simulated.look import Look
from hardware.simulated.moves import Moves, Script
from hardware.simulated.table import SimulatedTable
from hardware.simulated.world import Piece, World
from vision.model import TableModel
from vision.watch.watcher import Update, Watcher

FPS = 15
_PAUSE = 0.9


def model_of(table: SimulatedTable) -> TableModel:
    pictures = []
    for show in (table.show_empty, table.show_pads, table.show_all_frogs):
        show()
        pictures.append(table.render(0))
    empty, pads, frogs = pictures
    model = calibrate(empty, pads, frogs, Taps.from_json(table.taps())).model
    table.show_pads()
    return model


def play(seed: int) -> Marks:
    table = SimulatedTable(seed, Look.varied(seed, (960, 540)))
    order = [*table.colours[:4]] * 4 + ["white"] * 2
    watcher = Watcher(model_of(table), order)
    states: list[State] = []
    clock = count(step=1 / FPS)

    def watch(script: Callable[[Moves], Script]) -> list[Update]:
        table.play(script)
        moments = takewhile(lambda _: table.busy, clock)
        return [update for t in moments if (update := watcher.feed(table.render(t), t))]

    updates = watch(lambda moves: _round(table, moves, order, states))
    marks = mark_updates(f"seed {seed}", states, updates)
    ending = watch(lambda moves: _clearing_up(moves, lift_first=seed % 2 == 0))
    news = [(update.kind, update.reading.frogs) for update in ending if update.kind != "blind"]
    right = [kind for kind, _ in news] == ["lifted", "ready"] and not news[1][1]
    marks.tally.update({"endings": 1, "endings_right": right})
    if not right:
        marks.mistakes.append(f"seed {seed} ended with {', '.join(kind for kind, _ in news)}")
    return marks


def _clearing_up(moves: Moves, lift_first: bool) -> Script:
    if lift_first:
        yield from moves.lift_pad(None)
        yield from moves.pause(_PAUSE)
    yield from moves.new_round()
    yield from moves.pause(2.5)


def _round(table: SimulatedTable, moves: Moves, order: list[str], states: list[State]) -> Script:
    def hold(in_sight: bool = True) -> Script:
        since, counts = moves.done_until, counts_in(table.truth())
        yield from moves.pause(_PAUSE)
        if states and rng.random() < 0.45:
            yield from _disturbance(table, moves, rng)
            yield from moves.pause(_PAUSE)
        states.append(State(since, moves.done_until, counts, in_sight))

    world, rng = moves.world, moves.world.rng
    yield from hold()
    for colour in order:
        if rng.random() < 0.08:
            yield from moves.throw(colour, None)
            yield from hold()
            yield from moves.take_back(-1)
            yield from hold()
        hidden = rng.random() < 0.07
        spot = rng.choice(world.pads).xy if hidden else next(_spots(world, rng))
        yield from moves.fly([Piece(colour, spot, rng.uniform(0, 360), under=hidden)])
        if not hidden:
            _jostle(world, rng)
        yield from hold(not hidden)


def _spots(world: World, rng: random.Random) -> Iterator[tuple[float, float]]:
    """Anywhere but a pad's very edge, and often on or against another frog."""
    radius = world.look.frog_radius
    while True:
        spot = world.random_spot(world.look.floor_reach - radius)
        if world.frogs and rng.random() < 0.25:
            (x, y), angle, gap = rng.choice(world.frogs).xy, rng.uniform(0, 7), rng.uniform(0.6, 2) * radius
            spot = (x + gap * math.cos(angle), y + gap * math.sin(angle))
        on_an_edge = any(abs(math.dist(spot, pad.xy) - world.look.pad_radius) < 0.8 * radius for pad in world.pads)
        if not on_an_edge and max(map(abs, spot)) < world.look.floor_reach - radius:
            yield spot


def _jostle(world: World, rng: random.Random) -> None:
    """The frog that has just landed may knock a neighbour away, or nudge its pad."""
    *others, last = world.frogs
    for number, frog in enumerate(others):
        if not frog.under and math.dist(frog.xy, last.xy) < 2 * world.look.frog_radius and rng.random() < 0.3:
            world.frogs[number] = replace(frog, xy=world.clear_spot_near(frog.xy), angle=rng.uniform(0, 360))
    if rng.random() < 0.2:
        world.move_pad(world.place_of(last), (rng.uniform(-4, 4), rng.uniform(-4, 4)))


def _disturbance(table: SimulatedTable, moves: Moves, rng: random.Random) -> Script:
    world, optics, (width, height) = moves.world, table.optics, table.size
    match rng.choice(["arm", "miss", "lamp", "shadow", "box", "camera", "focus", "flicker"]):
        case "arm":
            yield from moves.reach(world.to_picture(world.random_spot(world.look.floor_reach)), rng.uniform(0, 2.5))
        case "miss":
            yield from moves.throw(rng.choice(table.colours), (rng.choice([0.15, 0.85]) * width, 0.2 * height))
        case "lamp":
            level = rng.uniform(0.6, 1.15)
            optics.gain = (level * rng.uniform(0.85, 1.1), level, level * rng.uniform(0.9, 1.15))
        case "shadow":
            for share in moves.during(1.5):
                optics.shadow = (share * width, height / 2)
                yield
            optics.shadow = None
        case "box":
            world.box_xy = (width / 2 + rng.uniform(-12, 12), height / 2 + rng.uniform(-8, 8))
            world.box_angle = rng.uniform(-4, 4)
        case "camera":
            optics.shift = (rng.uniform(-12, 12), rng.uniform(-8, 8))
        case "focus":
            for share in moves.during(1.2):
                optics.blur = 0.01 + 4 * math.sin(math.pi * share)
                yield
            optics.blur = 0
        case "flicker":
            optics.flicker = rng.uniform(0, 0.2)
