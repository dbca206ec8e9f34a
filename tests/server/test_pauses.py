"""However players go on while the camera is away, each round ends with the frogs that were thrown in it."""

from random import Random

import pytest

from server.table import inputs
from tests.server.table_rig import Rig

TEAMS, PLACES = ("red", "blue"), ("treble", "bass", "alto", "bottom")


class Evening:
    """Plays the real box, the watcher and the players. The log is what a failure shows."""

    def __init__(self, app, seed):
        self.rig, self.random, self.log = Rig(app), Random(seed), []
        self.box, self.is_away, self.was_refilled, self.has_restarted = [], False, False, False

    def perhaps(self, chance, action):
        if self.random.random() < chance:
            self.log.append(action.__name__)
            action()

    def lose_the_camera(self):
        self.is_away = True
        self.rig.tell(inputs.CameraLost())

    def restart_the_server(self):
        self.rig.restart()
        self.is_away, self.has_restarted = True, self.rig.referee.record is None

    def regain_the_camera(self):
        if self.is_away:
            self.is_away = False
            self.look(after_a_pause=True)

    def look(self, after_a_pause=False):
        rig, starts_anew = self.rig, self.rig.afresh or self.has_restarted
        if self.was_refilled and rig.frogs and not starts_anew:
            rig.tell(inputs.PadLifted())
            rig.wait()
        if starts_anew or (self.was_refilled and rig.frogs):
            rig.afresh.clear()
            rig.ready(*self.box)
        else:
            rig.frogs += [rig._frog(*each) for each in self.box[len(rig.frogs) :]]
            rig.show(after_a_pause)
        self.was_refilled = self.has_restarted = False

    def open_the_round(self):
        if self.rig.state.round < self.number:
            self.rig.tap("next_round")

    def counted(self):
        return sorted(self.rig.counted) if self.rig.state.round == self.number else []

    def enter_the_throws(self):
        self.open_the_round()
        for colour, place in self.box[len(self.counted()) :]:
            self.rig.tap("add_frog", player=TEAMS.index(colour), place=place)

    def photograph(self):
        self.open_the_round()
        frogs = [{"key": f"photo-{n}", "colour": colour, "place": place} for n, (colour, place) in enumerate(self.box)]
        self.rig.tap("photo", frogs=frogs, scene={"height": 560, "frog_radius": 10, "pads": {}})

    def count_by_hand(self):
        self.enter_the_throws()
        self.rig.tap("score")

    def heed_the_notice(self):
        """The screen offers to count frogs that lay in the box when the camera first saw it."""
        if not self.is_away and self.rig.referee.filling.left_over and self.counted() != sorted(self.box):
            self.log.append("count_left_over")
            self.rig.tell(inputs.CountLeftOver())
            self.rig.wait()

    def is_counted(self):
        return (self.rig.state.round, self.rig.state.phase) == (self.number, "result")

    def play_round(self, number):
        self.number = number
        for colour in TEAMS[:: 1 if number % 2 else -1] * 4:
            self.perhaps(0.15, self.lose_the_camera)
            self.perhaps(0.04, self.restart_the_server)
            self.log.append("throw")
            self.box.append((colour, self.random.choice(PLACES)))
            self.perhaps(0.5, self.enter_the_throws) if self.is_away else self.look()
            self.perhaps(0.15, self.regain_the_camera)
            self.heed_the_notice()
        if self.is_away and not self.is_counted():
            self.perhaps(0.7, self.random.choice([self.photograph, self.count_by_hand]))
        self.perhaps(0.5 if self.is_counted() else 1, self.regain_the_camera)
        self.heed_the_notice()

    def tip_out(self):
        self.box, self.was_refilled = [], True
        if not self.is_away:
            self.look()


@pytest.mark.parametrize("seed", range(80))
def test_each_round_ends_with_its_own_frogs_once(app, seed):
    evening = Evening(app, seed)
    for number in (1, 2, 3):
        evening.play_round(number)
        assert (evening.counted(), evening.is_counted()) == (sorted(evening.box), True), " ".join(evening.log)
        evening.number += 1
        evening.perhaps(0.3, evening.open_the_round)
        evening.perhaps(0.2, evening.regain_the_camera)
        evening.perhaps(1, evening.tip_out)
