"""The calibration wizard, with the simulated table's pictures as photos."""

import base64
from contextlib import closing

import numpy as np
import pytest

from hardware.errors import DeviceError
from hardware.photos import encode_jpeg
from hardware.simulated.camera import SimulatedCamera
from hardware.simulated.table import SimulatedTable
from server.errors import Refusal
from server.services import Services
from server.wizard.colour_names import name_colours
from server.wizard.draft_store import DraftStore
from server.wizard.marks import Mark, MarkedPicture
from server.wizard.wizard import Wizard
from tests.core.nenuphar_table import setup
from tests.server.calibrating import calibrate, mark, photograph
from tests.site import until

BLANK = np.zeros((600, 1000, 3), np.uint8)


@pytest.fixture
def world():
    return SimulatedTable(seed=3)


def three_pads():
    return MarkedPicture("pads", b"", BLANK, (Mark((100, 100)), Mark((500, 100)), Mark((300, 400))))


def test_two_taps_name_three_pads():
    named = three_pads().tapped((510, 90)).tapped((290, 410))
    assert named.named == {"alto": (100, 100), "treble": (500, 100), "bass": (300, 400)}


def test_a_pad_that_is_tapped_twice_takes_the_second_name_and_keeps_its_one_mark():
    assert three_pads().tapped((510, 90)).tapped((430, 130)).marks == (
        Mark((100, 100)),
        Mark((500, 100), "bass"),
        Mark((300, 400)),
    )


def test_naming_the_pads_again_brings_the_proposed_marks_back(app, world):
    app.wizard.begin("Kitchen")
    mark(app, world, "empty")
    app.wizard.take("pads", photograph(world, "pads"))
    proposed = app.wizard.draft.shots["pads"].marks
    app.wizard.edit("pads", lambda shot: shot.tapped(proposed[0].xy).moved(1, proposed[0].xy))
    app.wizard.name_pads_again()
    assert app.wizard.draft.shots["pads"].marks == proposed


def test_with_every_colour_marked_a_stray_tap_moves_no_mark():
    frogs = MarkedPicture("frogs", b"", BLANK, tuple(Mark((100 * n, 100), f"colour {n}") for n in range(1, 6)))
    with pytest.raises(Refusal, match="All 5 colours are marked"):
        frogs.tapped((300, 300))
    assert frogs.tapped((305, 100)).points[2] == (305, 100)


def test_a_tap_far_from_every_mark_brings_the_nearest_one_there():
    assert three_pads().tapped((800, 200)).marks == (Mark((100, 100)), Mark((800, 200), "treble"), Mark((300, 400)))
    corners = MarkedPicture("empty", b"", BLANK, tuple(map(Mark, [(10, 10), (900, 10), (900, 500), (10, 500)])))
    assert corners.tapped((865, 500)).points == [(10, 10), (900, 10), (865, 500), (10, 500)]


def test_with_nothing_proposed_every_mark_can_be_tapped():
    corners, pads = MarkedPicture("empty", b"", BLANK), MarkedPicture("pads", b"", BLANK)
    for xy in [(10, 10), (900, 10), (900, 500), (10, 500)]:
        assert not corners.is_marked
        corners = corners.tapped(xy)
    pads = pads.tapped((100, 100)).tapped((500, 100)).tapped((300, 400))
    assert (corners.is_marked, pads.named) == (True, {"treble": (100, 100), "bass": (500, 100), "alto": (300, 400)})


def test_a_mark_cannot_leave_the_picture():
    with pytest.raises(Refusal, match="outside the picture"):
        three_pads().moved(0, (100, 600))


@pytest.mark.parametrize(
    ("colours", "names"),
    [
        ([(190, 140, 245), (190, 140, 245)], ["pink", "pink 2"]),
        ([(30, 75, 235), (40, 40, 220)], ["orange", "red"]),
        ([(240, 240, 240), (224, 120, 60)], ["white", "blue"]),
    ],
)
def test_each_colour_gets_a_name_that_fits_it(colours, names):
    picture = np.array(colours, np.uint8).repeat(20, axis=0)[None].repeat(20, axis=0)
    assert name_colours(picture, [(10, 10), (30, 10)]) == names


def test_a_calibration_outlasts_a_new_game_closing_the_page_and_a_restart(tmp_path, world):
    with closing(Services(tmp_path)) as app:
        app.wizard.begin("Kitchen")
        mark(app, world, "empty")
        app.games.start("nenuphar", setup(2))
        assert not app.devices.calibrating
        mark(app, world, "pads")
        app.wizard.leave()
        marks = app.wizard.draft.shots["pads"].marks
        with pytest.raises(Refusal, match="not finished teaching Kitchen"):
            app.wizard.begin("Attic")
    with closing(Services(tmp_path)) as app:
        assert (app.wizard.draft.shots["pads"].marks, app.devices.calibrating) == (marks, False)
        mark(app, world, "frogs")
        assert app.profiles.all() == []
        app.wizard.finish()
        assert set(app.devices.profile.model.colours) == set(world.colours)
    with closing(Services(tmp_path)) as app:
        assert app.wizard.draft is None


def test_a_draft_of_version_1_opens_and_a_damaged_one_stops_nothing(tmp_path):
    shot = {"marks": [{"xy": [1, 2], "name": ""}], "box": [], "advice": [], "problem": ""}
    draft = {"version": 1, "name": "Attic", "profile_id": None, "showing": "empty", "shots": {"empty": shot}}
    with closing(Services(tmp_path)) as app:
        app.settings.put("wizard", draft)
        app.settings.put("wizard:empty", base64.b64encode(encode_jpeg(BLANK)).decode())
    with closing(Services(tmp_path)) as app:
        assert app.wizard.draft.shots["empty"].points == [(1, 2)]
        app.settings.put("wizard:empty", "AAAA")
    with closing(Services(tmp_path)) as app:
        assert app.wizard.draft is None


def test_a_saved_table_keeps_its_name_and_is_saved_again_if_it_was_deleted_meanwhile(app, world):
    calibrate(app, world)
    with pytest.raises(Refusal, match="called kitchen already"):
        app.wizard.begin("kitchen")
    id = app.devices.profile_id
    app.wizard.reopen(id)
    app.profiles.delete(id)
    app.wizard.finish()
    assert [table.name for table in app.profiles.all()] == ["Kitchen"]


def test_a_wrong_corner_a_dark_picture_and_a_file_that_is_no_photo_are_explained(site, host, world):
    empty = photograph(world, "empty")
    host.post("/api/wizard/begin", json={"name": "Attic"})
    assert "not a picture" in host.post("/api/wizard/empty/photo", content=b"words").json()["message"]
    assert "no picture" in host.post("/api/wizard/empty/take").json()["message"]
    assert "earlier pictures" in host.post("/api/wizard/frogs/photo", content=encode_jpeg(empty)).json()["message"]
    host.post("/api/wizard/empty/photo", content=encode_jpeg(empty // 10))
    assert "dark" in host.get("/calibrate").text
    mark(site.app, world, "empty")
    corner = site.app.wizard.draft.shots["empty"].points[0]
    x, y = (1000 * value / world.size[0] for value in site.app.wizard.draft.shots["empty"].points[1])
    host.post("/api/wizard/empty/move", json={"mark": 0, "x": x, "y": y})
    assert site.app.wizard.draft.unfinished == "empty"
    assert 'role="alert"' in host.get("/calibrate").text
    host.post("/api/wizard/empty/move", json={"mark": 0, "x": corner[0] / 1.28, "y": corner[1] / 1.28})
    assert site.app.wizard.draft.unfinished == "pads"


def test_the_screens_hear_of_long_work_before_it_begins(app):
    heard = []
    wizard = Wizard(app.devices, app.profiles, DraftStore(app.database), lambda: heard.append(wizard.working))
    wizard.begin("Attic")
    heard.clear()
    wizard.take("empty", BLANK)
    assert (heard[0], heard[-1]) == ("Looking at the picture…", "")


def test_a_lost_camera_is_not_shown_as_live(site, host, world):
    class Unpluggable(SimulatedCamera):
        plugged_in = True

        def read(self):
            if not self.plugged_in:
                raise DeviceError("The camera is unplugged.")
            return super().read()

    site.app.devices.open(camera := Unpluggable(world), None, None)
    host.post("/api/wizard/begin", json={"name": "Attic"})
    until(lambda: "/api/camera.jpg" in host.get("/calibrate").text)
    camera.plugged_in = False
    until(lambda: "The camera is unplugged." in host.get("/calibrate").text)
    assert "/api/camera.jpg" not in host.get("/calibrate").text
