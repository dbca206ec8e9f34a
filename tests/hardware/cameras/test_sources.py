import cv2
import numpy as np
import pytest

from hardware.cameras import devices
from hardware.cameras.discover import check_source, is_local_camera, list_cameras, preview, source_for
from hardware.cameras.stream import without_secrets
from hardware.cameras.video import VideoFile
from hardware.errors import DeviceError
from hardware.photos import encode_jpeg
from tests.hardware.cameras.helpers import numbered, write_video


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    """A Linux of our own, with no cameras until one is plugged in."""
    monkeypatch.setattr(devices, "SYSTEM", "linux")
    monkeypatch.setattr(devices, "DEVICES", tmp_path / "dev")
    monkeypatch.setattr(devices, "DESCRIPTIONS", tmp_path / "sys")
    (tmp_path / "dev/v4l/by-id").mkdir(parents=True)

    def plug(number, name, index=0, serial=None):
        node, facts = tmp_path / f"dev/video{number}", tmp_path / f"sys/video{number}"
        node.touch()
        facts.mkdir(parents=True)
        (facts / "name").write_text(name + "\n")
        (facts / "index").write_text(f"{index}\n")
        if serial:
            (tmp_path / "dev/v4l/by-id" / serial).symlink_to(node)

    return plug


@pytest.fixture
def driver(monkeypatch):
    class Driver:
        calls, settings = [], []
        opens = staticmethod(lambda source: True)
        delivers = staticmethod(lambda asked: True)

        def __init__(self, *arguments):
            self.calls.append(arguments)
            self.source, self.asked = arguments[0], False

        def isOpened(self):
            return self.opens(self.source)

        def set(self, key, value):
            self.asked = True
            self.settings.append((key, value))

        def get(self, key):
            return dict(self.settings).get(key, 0)

        def read(self):
            return (True, numbered(5)) if self.delivers(self.asked) else (False, None)

        def release(self):
            pass

    monkeypatch.setattr(cv2, "VideoCapture", Driver)
    return Driver


def test_linux_cameras_are_listed_once_under_a_lasting_name(plug_in):
    plug_in(0, "Integrated Camera")
    plug_in(2, "HD Webcam C270", serial="usb-C270-video-index0")
    plug_in(3, "HD Webcam C270", index=1)
    plug_in(10, "bcm2835-codec-decode")
    cameras = list_cameras()
    assert [camera.name for camera in cameras] == ["Integrated Camera", "HD Webcam C270"]
    assert cameras[1].source.endswith("by-id/usb-C270-video-index0")
    for source in (cameras[1].source, "2", " c270 ", "HD WEBCAM C270"):
        assert is_local_camera(source)
        assert source_for(source).name == "HD Webcam C270"
    with pytest.raises(DeviceError, match="More than one"):
        source_for("cam")


def test_the_format_is_asked_for_before_the_size(plug_in, driver):
    plug_in(0, "Webcam")
    preview("0")
    assert driver.settings[:2] == [
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, 1280),
    ]


def test_a_camera_that_cannot_deliver_the_format_keeps_its_own(plug_in, driver):
    plug_in(0, "Webcam")
    driver.delivers = staticmethod(lambda asked: not asked)
    assert np.array_equal(preview("0"), numbered(5))


def test_a_camera_that_opens_and_gives_nothing_is_a_failure(plug_in, driver):
    plug_in(0, "unicam-image")
    driver.delivers = staticmethod(lambda asked: False)
    with pytest.raises(DeviceError, match="gives no picture.*ribbon"):
        preview("0")


def test_a_padded_jpeg_is_decoded_without_a_word(plug_in, driver, capfd):
    plug_in(0, "C270")
    padded = encode_jpeg(numbered(5))[:-2] + bytes(40) + b"\xff\xd9"

    def read(self):
        raw = np.frombuffer(padded, np.uint8).reshape(1, -1)
        return True, raw if (cv2.CAP_PROP_CONVERT_RGB, 0) in self.settings else cv2.imdecode(raw, cv2.IMREAD_COLOR)

    cv2.imdecode(np.frombuffer(padded, np.uint8), cv2.IMREAD_COLOR)
    assert "Corrupt JPEG" in capfd.readouterr().err
    driver.read = read
    assert np.array_equal(preview("0"), numbered(5))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("7", "not plugged in"),
        ("", "Name a camera"),
        ("x" * 5000, "Name a camera"),
        ("x" * 500, "No camera or video"),
        ("~nobody-at-all/clip.mp4", "no video at"),
        ("Logitech", "swampside doctor"),
        ("²", "swampside doctor"),
        ("gone.mp4", "no video at"),
        ("127.0.0.1:8080", "starts with http"),
        ("127.0.0.1", "starts with http"),
        ("ftp://127.0.0.1/video", "starts with http"),
        ("http://", "starts with http"),
        ("http://127.0.0.1:port/video", "starts with http"),
    ],
)
def test_a_bad_source_gets_advice(plug_in, source, advice):
    with pytest.raises(DeviceError, match=advice):
        check_source(source)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [("a.mp4", b"", "not a video"), ("a.txt", b"some notes\n" * 500, "not a video"), ("a.JPG", b"x", "is a photo")],
)
def test_a_file_that_is_no_video_gets_advice(tmp_path, name, content, advice):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(DeviceError, match=advice):
        check_source(str(tmp_path / name))
    with pytest.raises(DeviceError, match="is a folder"):
        check_source(str(tmp_path))


def test_files_and_streams_are_not_local_cameras(plug_in, tmp_path):
    video = write_video(tmp_path / "clip.avi", map(numbered, range(3)))
    for source in (str(video), "http://127.0.0.1/video", f"{devices.DEVICES}/v4l/by-id/../../../clip.avi", "nothing"):
        assert not is_local_camera(source)


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("rtsp://ann:p@ss/w#rd@camera:554/live", "rtsp://camera:554/live"),
        ("http://camera/video.cgi?user=ann&pwd=secret", "http://camera/video.cgi"),
        ("http://camera/video.cgi?user=ann&pwd=se@cret", "http://camera/video.cgi"),
        ("rtsp://camera/user=ann_password=secret_channel=1", "rtsp://camera/"),
    ],
)
def test_names_hold_no_password(url, shown):
    assert without_secrets(url) == shown


def test_a_video_gives_every_frame_on_its_own_clock(tmp_path):
    video = write_video(tmp_path / "a clip.avi", map(numbered, range(10)), fps=25).rename(tmp_path / "été 100%d.AVI")
    frames = list(VideoFile(video).frames())
    assert [frame.t for frame in frames] == pytest.approx([number / 25 for number in range(10)])
    assert [round(frame.image.mean() / 8) for frame in frames] == list(range(10))


def test_a_video_that_was_cut_short_says_where(tmp_path):
    video = write_video(tmp_path / "clip.avi", map(numbered, range(200)))
    video.write_bytes(video.read_bytes()[: video.stat().st_size // 2])
    with pytest.raises(DeviceError, match="breaks off at .* of 10.0 s"):
        list(VideoFile(video).frames())
