import pytest

from hardware.simulated.world import Piece
from tests.vision.watch.rig import FLOOR, FPS, RADIUS, Rig, counts, knock, on
from vision import scene
from vision.segmentation.close_up import look_closer
from vision.segmentation.network import segment


@pytest.fixture
def rig():
    return Rig()


def test_each_throw_is_reported_once_and_promptly_with_rising_ids(rig):
    landed_at = []
    rig.table.on_landing = lambda colour: landed_at.append(rig.t)
    for colour, xy in [("red", on("bass")), ("blue", FLOOR[0]), ("yellow", on("alto")), ("red", on("treble", 1))]:
        reading = rig.throw(colour, xy)
        assert counts(reading) == rig.truth() and reading.sure
        assert 0 < rig.last.t - landed_at[-1] <= 0.5
    assert [(frog.id, frog.colour) for frog in reading.frogs] == [(1, "red"), (2, "blue"), (3, "yellow"), (4, "red")]


def test_a_throw_out_of_turn_keeps_its_own_colour():
    assert counts(Rig(order=["red", "blue"]).throw("blue", on("bass"))) == {"bass": {"blue": 1}}


def test_two_frogs_at_once_are_both_counted(rig):
    rig.fly(Piece("red", on("bass")), Piece("blue", FLOOR[0]))
    assert counts(rig.only("changed")) == {"bass": {"red": 1}, "bottom": {"blue": 1}}


@pytest.mark.parametrize("xy", [(250, -40), (0, -400), (205, 0)])
def test_a_miss_changes_nothing(rig, xy):
    rig.fly(Piece("red", xy))
    assert rig.run() == []


def test_a_frog_that_bounces_out_and_stays_beside_the_box_is_not_counted(rig):
    def script(moves):
        yield from moves.fly([Piece("red", FLOOR[0])])
        moves.world.frogs = []
        for share in moves.during(0.25):
            moves.world.flying = [Piece("red", (115 + 100 * share, 60), height=0.3)]
            yield
        moves.world.flying = [Piece("red", (215, 60))]

    rig.table.play(script)
    assert rig.run() == []


def test_a_frog_knocked_off_a_pad_keeps_its_id(rig):
    rig.throw("red", on("bass", 0, 2))
    reading = rig.throw("blue", on("bass", 0, 1), then=knock(0, xy=FLOOR[0]))
    assert [(frog.id, frog.colour, frog.place) for frog in reading.frogs] == [(1, "red", "bottom"), (2, "blue", "bass")]


def test_a_frog_knocked_out_of_the_box_is_no_longer_counted(rig):
    def out(world):
        world.frogs, world.flying = world.frogs[1:], [Piece("red", (215, -60))]

    rig.throw("red", on("bass", 2))
    assert counts(rig.throw("blue", on("bass", -1), then=out)) == {"bass": {"blue": 1}}


@pytest.mark.parametrize("by", [(6, 4), (-4, 34)])
def test_a_nudged_pad_keeps_its_frogs(rig, by):
    rig.throw("red", on("bass", 1))
    reading = rig.throw("blue", on("bass", -1.5), then=lambda world: world.move_pad("bass", by))
    assert counts(reading) == {"bass": {"red": 1, "blue": 1}} and reading.sure
    assert [frog.id for frog in reading.frogs] == [1, 2]


def test_a_frog_taken_back_and_thrown_again_gets_a_new_id(rig):
    rig.throw("blue", FLOOR[0])
    rig.throw("red", on("bass"))
    rig.table.take_back()
    reading = rig.only("changed")
    assert counts(reading) == {"bottom": {"blue": 1}} and reading.sure
    assert [frog.id for frog in rig.throw("red", on("alto")).frogs] == [1, 3]


@pytest.mark.parametrize("colour", ["red", "yellow", "purple", "white"])
def test_a_frog_that_slides_under_a_pad_is_counted_as_hidden(colour):
    reading = Rig(order=["blue"]).throw(colour, on("bass", 1), under=True)
    assert counts(reading) == {"bottom": {colour: 1}}
    assert reading.frogs[0].hidden and "hidden" in reading.doubts[0].text
    assert (colour, "bass") in reading.doubts[0].could_be


def test_a_hidden_frog_that_comes_out_is_not_counted_twice(rig):
    rig.throw("red", on("bass", 0, 2), under=True)
    reading = rig.throw("blue", on("bass"), then=knock(0, xy=FLOOR[0], under=False))
    assert [(frog.id, frog.colour, frog.hidden) for frog in reading.frogs] == [(1, "red", False), (2, "blue", False)]
    assert reading.sure


def test_a_hidden_frog_stays_hidden_when_another_of_its_colour_lands(rig):
    rig.throw("red", on("bass", 0, 2), under=True)
    assert counts(rig.throw("red", FLOOR[0])) == {"bottom": {"red": 2}}


@pytest.mark.parametrize("colour", ["blue", "red"])
def test_a_frog_under_another_is_still_there(rig, colour):
    rig.throw("red", on("bass"))
    reading = rig.throw(colour, on("bass", 0.1))
    assert sorted(frog.colour for frog in reading.frogs) == sorted(["red", colour])
    assert counts(reading) == rig.truth()


def test_a_frog_knocked_out_of_sight_is_in_doubt(rig):
    rig.throw("red", on("bass", 0, 5.2))
    reading = rig.throw("blue", FLOOR[0], then=knock(0, xy=on("bass"), under=True))
    assert counts(reading) == {"bottom": {"red": 1, "blue": 1}}
    assert [doubt.frog for doubt in reading.doubts] == [1]


def test_two_white_frogs_are_followed_by_their_throws(rig):
    rig.throw("white", on("bass", 0, 2))
    rig.throw("white", on("treble"))
    reading = rig.throw("red", on("bass"), then=knock(0, xy=FLOOR[0]))
    assert [(frog.id, frog.place) for frog in reading.frogs] == [(1, "bottom"), (2, "treble"), (3, "bass")]
    assert reading.sure


def test_a_white_frog_that_knocks_the_other_away_is_a_question(rig):
    rig.throw("white", on("bass", 0, 2))
    reading = rig.throw("white", on("bass", 0.3, 1.8), then=knock(0, xy=(85, 4 * RADIUS)))
    assert counts(reading) == {"bass": {"white": 1}, "bottom": {"white": 1}}
    assert {doubt.frog for doubt in reading.doubts if "white frogs" in doubt.text} == {1, 2}


def test_a_throw_is_surveyed_once_and_before_its_rest_with_no_comparison_of_clefs(rig, monkeypatch):
    surveyed_at = []
    monkeypatch.setattr(scene, "name_pads", None)
    monkeypatch.setattr(scene, "segment", lambda *pictures: surveyed_at.append(rig.t) or segment(*pictures))
    assert counts(rig.throw("blue", on("alto"))) == rig.truth()
    assert len(surveyed_at) == 1 and surveyed_at[0] < rig.last.t


def test_no_network_is_left_to_run_at_the_rest_though_compression_leaves_specks(rig, monkeypatch):
    def with_a_speck(picture):
        left = 8 * (round(rig.t * FPS) % 60)
        picture = picture.copy()
        picture[8:12, left : left + 4] ^= 64
        return picture

    ran_at, rig.camera = [], with_a_speck
    monkeypatch.setattr(scene, "segment", lambda *pictures: ran_at.append(rig.t) or segment(*pictures))
    monkeypatch.setattr(scene, "look_closer", lambda *pieces: ran_at.append(rig.t) or look_closer(*pieces))
    assert counts(rig.throw("blue", on("alto"))) == rig.truth()
    assert len(ran_at) == 2 and max(ran_at) < rig.last.t


def test_a_frog_that_halts_and_then_slides_off_is_read_where_it_ends(rig):
    def script(moves):
        yield from moves.fly([Piece("red", on("bass"))])
        yield from (None for _ in moves.during(0.15))
        knock(0, xy=FLOOR[0])(moves.world)

    rig.table.play(script)
    assert counts(rig.only("changed")) == {"bottom": {"red": 1}}
