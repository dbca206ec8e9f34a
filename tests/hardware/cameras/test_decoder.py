import av
import numpy as np
import pytest

from hardware.cameras.video import VideoFile
from hardware.photos import encode_jpeg
from tests.hardware.cameras.helpers import numbered, write_video


def test_frames_take_their_new_size_when_the_camera_turns(tmp_path):
    sizes = [(160, 90)] * 3 + [(90, 160)] * 3
    (tmp_path / "turns.mjpeg").write_bytes(b"".join(encode_jpeg(numbered(9, size)) for size in sizes))
    assert [frame.image.shape[1::-1] for frame in VideoFile(tmp_path / "turns.mjpeg").frames()] == sizes


def test_a_video_that_is_stored_sideways_is_set_upright(tmp_path):
    stored = np.zeros((64, 96, 3), np.uint8)
    stored[:16, :16] = 255
    with av.open(tmp_path / "phone.mp4", "w") as file:
        video = file.add_stream("mpeg4", rate=30, width=96, height=64)
        video.set_display_rotation(-90)
        file.mux([*video.encode(av.VideoFrame.from_ndarray(stored, "bgr24")), *video.encode()])
    (frame,) = VideoFile(tmp_path / "phone.mp4").frames()
    assert frame.image.shape == (96, 64, 3) and frame.image[:12, -12:].min() > 200


def test_frames_that_are_not_wanted_are_left_out(tmp_path):
    video = write_video(tmp_path / "clip.avi", map(numbered, range(10)), fps=10)
    frames = list(VideoFile(video).frames(lambda t: t > 0.75))
    assert [frame.t for frame in frames] == pytest.approx([0.8, 0.9])
    assert [round(frame.image.mean() / 8) for frame in frames] == [8, 9]


def test_an_mp4_that_was_trimmed_without_loss_is_whole(tmp_path):
    with av.open(tmp_path / "trimmed.mp4", "w") as file:
        video = file.add_stream("mpeg4", rate=10, width=160, height=120)
        video.codec_context.gop_size = 100
        for number in range(60):
            frame = av.VideoFrame.from_ndarray(numbered(number // 8), "bgr24")
            frame.pts = number - 45  # The muxer hides what comes before zero, with an edit list.
            file.mux(video.encode(frame))
        file.mux(video.encode())
    assert len(list(VideoFile(tmp_path / "trimmed.mp4").frames())) == 15


def test_a_title_that_is_not_utf8_does_no_harm(tmp_path):
    with av.open(tmp_path / "titled.avi", "w") as file:
        file.metadata["title"] = "cafe night"
        video = file.add_stream("mpeg4", rate=10, width=160, height=120)
        file.mux([*video.encode(av.VideoFrame.from_ndarray(numbered(1), "bgr24")), *video.encode()])
    (tmp_path / "titled.avi").write_bytes((tmp_path / "titled.avi").read_bytes().replace(b"cafe", b"caf\xe9"))
    assert len(list(VideoFile(tmp_path / "titled.avi").frames())) == 1
