"""A watcher over the simulated table, and the moves that the demo has no use for."""

from dataclasses import replace
from functools import cache

from calibration.learn import calibrate
from calibration.profile import Profile, save_profile
from calibration.taps import Taps
from hardware.photos import encode_jpeg
from hardware.simulated.look import Look
from hardware.simulated.table import SimulatedTable
from hardware.simulated.world import Piece
from vision.reading import BOTTOM, PADS
from vision.watch.watcher import Watcher

LOOK = Look(size=(640, 480))
RADIUS = LOOK.frog_radius
FPS = 12

# In pixels from the box's centre.
PAD_AT = {"treble": (-85, -80), "bass": (85, -75), "alto": (-10, 85)}
FLOOR = [(115, 60), (120, 125), (-125, 40), (-120, 120), (0, -20)]


@cache
def profile_of_the_table():
    table, pictures = SimulatedTable(look=LOOK), []
    for show in (table.show_empty, table.show_pads, table.show_all_frogs):
        show()
        pictures.append(table.render(0))
    taps = Taps.from_json(table.taps())
    files = dict(zip(("empty", "pads", "frogs"), map(encode_jpeg, pictures), strict=True))
    return Profile("Simulated", files, taps, calibrate(*pictures, taps).model)


def model_of_the_table():
    return profile_of_the_table().model


def save_the_profile(path):
    save_profile(profile_of_the_table(), path)
    return path


def on(pad, dx=0.0, dy=0.0):
    """A spot on a pad, in frogs' radii from its centre."""
    return PAD_AT[pad][0] + dx * RADIUS, PAD_AT[pad][1] + dy * RADIUS


def counts(reading):
    return {place: reading.counts(place) for place in (*PADS, BOTTOM) if reading.counts(place)}


class Rig:
    def __init__(self, order=(), begin=True):
        self.table = SimulatedTable(look=LOOK)
        self.optics = self.table.optics
        self.watcher = Watcher(model_of_the_table(), order)
        self.t = 0.0
        self.each_frame = lambda t: None
        self.camera = lambda picture: picture
        self.table.play(self._lay_out)
        self.table.render(0)
        if begin:
            (self.ready,) = self.run()
            assert self.ready.kind == "ready"

    def _lay_out(self, moves):
        self.world = moves.world
        self.world.pads = [Piece(name, xy, 40 * number) for number, (name, xy) in enumerate(PAD_AT.items())]
        yield from ()

    def step(self):
        self.t += 1 / FPS
        self.each_frame(self.t)
        return self.watcher.feed(self.camera(self.table.render(self.t)), self.t)

    def run(self, seconds=0.6):
        """The updates until every move is over, and `seconds` more."""
        updates = []
        while self.table.busy:
            updates.append(self.step())
        updates += [self.step() for _ in range(round(seconds * FPS))]
        return [update for update in updates if update]

    def fly(self, *frogs, then=lambda world: None):
        """Queues a throw of frogs to exact spots. `then` is what their landing does to the rest."""

        def script(moves):
            yield from moves.fly(frogs)
            then(moves.world)

        self.table.play(script)

    def throw(self, colour, xy, then=lambda world: None, **how):
        """The reading after one throw, which must give exactly one update."""
        self.fly(Piece(colour, xy, 30 + 50 * len(self.world.frogs), **how), then=then)
        return self.only("changed")

    def only(self, kind, seconds=0.6):
        updates = self.run(seconds)
        assert [update.kind for update in updates] == [kind]
        self.last = updates[0]
        return self.last.reading

    def truth(self):
        truth = self.table.truth()
        return {place: frogs for place, frogs in (truth["pads"] | {BOTTOM: truth["bottom"]}).items() if frogs}


def knock(index, **changes):
    def then(world):
        world.frogs = [replace(frog, **changes) if number == index else frog for number, frog in enumerate(world.frogs)]

    return then
