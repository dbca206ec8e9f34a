import av
import numpy as np
import pytest

from hardware.cameras.video import VideoFile

FPS, FRAMES = 25, 75


@pytest.mark.parametrize(("name", "skips"), [("round.mp4", True), ("round.h264", False)])
def test_frames_are_skipped_only_while_none_is_wanted_and_the_rest_keep_their_times(tmp_path, name, skips):
    with av.open(tmp_path / name, "w") as container:
        stream = container.add_stream("libx264", FPS, options={"x264-params": "bframes=3:b-adapt=0:scenecut=0"})
        stream.width, stream.height = 64, 48
        for number in range(FRAMES):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.full((48, 64, 3), 3 * number, np.uint8))))
        container.mux(stream.encode())
    asked = []
    frames = list(VideoFile(tmp_path / name).frames(lambda t: asked.append(t) or t > 1.99))
    assert (len(asked) < FRAMES) == skips
    assert [frame.t for frame in frames[-12:]] == pytest.approx([n / FPS for n in range(FRAMES - 12, FRAMES)])
    assert [frame.image.mean() for frame in frames] == pytest.approx([3 * FPS * frame.t for frame in frames], abs=2.9)
