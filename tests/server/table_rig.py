"""A referee with a real stored game, driven by made-up readings and a clock of its own."""

from dataclasses import replace
from itertools import count

import numpy as np

from hardware.scales.landings import ScaleEvent
from server.games.nenuphar.sensors import THROWS
from server.table import inputs
from server.table.game_link import GameLink
from tests.core.nenuphar_table import setup
from vision.reading import Doubt, Frog, Pad, Reading

PICTURE = np.zeros((90, 160, 3), np.uint8)
BOX = ((2, 2), (158, 2), (158, 88), (2, 88))
PADS = tuple(
    Pad(name, ((x, 10), (x + 30, 10), (x + 15, 40))) for name, x in (("treble", 10), ("bass", 60), ("alto", 110))
)


class Rig:
    def __init__(self, app, camera=True, scale=(), **options):
        self.app, self.now, self.afresh = app, 0.0, []
        self.game = app.games.start("nenuphar", setup(2, **options), seed=1)
        self._moments, self.camera_shift = count(), 0
        self.restart(scale)
        self.frogs, self.doubts, self._ids = [], [], count(1)
        if options.get("way") == "drawn":
            self.tap("deal")
        if camera:
            self.ready()

    def restart(self, scale=()):
        """As a server that has just started."""
        app = self.app
        stores = (app.games, {"nenuphar": THROWS}, app.pictures, app.settings)
        self.link = GameLink(*stores, lambda: "table", lambda: self.afresh.append(self.now))
        self.referee, self.tell = self.link.referee, self.link.tell
        record, _ = self.link.interrupted_round() or (None, None)
        self.tell(inputs.WatcherReplaced(record))
        self.tell(inputs.ScaleChanged(scale))

    @property
    def position(self):
        return self.app.games.timeline(self.game).position

    @property
    def state(self):
        return self.position.state

    @property
    def counted(self):
        return [(frog.colour, frog.place) for frog in self.state.frogs]

    def wait(self, seconds=0.0):
        self.now += seconds
        self.link.settle(self.now)

    def tap(self, type, **fields):
        self.app.games.submit(self.game, {"type": type, **fields})
        self.wait()

    def ready(self, *left_in):
        self.frogs, self.doubts = [self._frog(*each) for each in left_in], []
        self.tell(inputs.PadsPlaced(self._reading(), PICTURE))
        self.wait()

    def throw(self, colour, place, *could_be, belief=None):
        self.frogs.append(replace(self._frog(colour, place), belief=belief or {}))
        if could_be:
            self.doubts.append(Doubt("edge", "It is on the edge", self.frogs[-1].id, None, could_be))
        self.show()

    def throw_all(self):
        for place in ("bass", "bottom", "bass", "alto"):
            self.throw("red", place)
            self.throw("blue", "bottom")

    def knock(self, index, place):
        self.frogs[index] = replace(self.frogs[index], place=place, xy=(150, 80))
        self.show()

    def take_out(self, *indexes):
        self.frogs = [frog for index, frog in enumerate(self.frogs) if index not in indexes]
        self.show()

    def show(self, after_a_pause=False):
        self.tell(inputs.FrogsSeen(self._reading(), PICTURE, after_a_pause))
        self.wait()

    def tip_out(self):
        self.tell(inputs.PadLifted())
        self.wait()
        self.ready()

    def feel(self, kind="landed", frogs=1, pad=None, t=None):
        self.tell(ScaleEvent(kind, frogs, pad, t=next(self._moments) if t is None else t))
        self.wait()

    def _frog(self, colour, place):
        id = next(self._ids)
        return Frog(colour, place, (5 + 4 * id, 50), id=id)

    def _reading(self):
        def shown(*points):
            return tuple((x + self.camera_shift, y) for x, y in points)

        frogs = tuple(replace(frog, xy=frog.xy and shown(frog.xy)[0]) for frog in self.frogs)
        pads = tuple(replace(pad, outline=shown(*pad.outline)) for pad in PADS)
        return Reading(frogs, pads, shown(*BOX), tuple(self.doubts), 4)
