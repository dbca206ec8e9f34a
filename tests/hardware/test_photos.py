import io
import struct
import subprocess
import sys
import warnings
import zlib

import numpy as np
import PIL.Image
import PIL.ImageCms
import pillow_heif
import pytest

from hardware import photos
from hardware.errors import DeviceError
from hardware.photos import decode_photo, encode_jpeg, load_photo, without_metadata

ORIENTATION = 0x0112


def flag():
    """64 x 32, blue with a red top left quarter."""
    picture = PIL.Image.new("RGB", (64, 32), (0, 0, 255))
    picture.paste((255, 0, 0), (0, 0, 32, 16))
    return picture


def saved(picture, kind, **options):
    buffer = io.BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()


def is_red(pixel):
    return pixel[2] > 200 and pixel[0] < 60


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("PNG", "RGB"),
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("WEBP", "RGB"),
        ("BMP", "RGB"),
        ("AVIF", "RGB"),
    ],
)
def test_every_format_gives_blue_green_red(kind, mode):
    image = decode_photo(saved(flag().convert(mode), kind))
    assert (image.shape, image.dtype) == ((32, 64, 3), np.uint8)
    assert is_red(image[4, 4])
    assert not is_red(image[28, 60])


@pytest.mark.parametrize(("orientation", "corner"), [(3, (-4, -4)), (6, (4, -4)), (8, (-4, 4))])
def test_exif_rotation_is_applied(orientation, corner):
    exif = PIL.Image.Exif()
    exif[ORIENTATION] = orientation
    image = decode_photo(saved(flag(), "JPEG", exif=exif))
    assert image.shape[:2] == ((32, 64) if orientation == 3 else (64, 32))
    assert is_red(image[corner])


def test_heic_is_known_by_its_bytes_and_turned_once(tmp_path):
    exif = PIL.Image.Exif()
    exif[ORIENTATION] = 6
    buffer = io.BytesIO()
    pillow_heif.from_pillow(flag()).save(buffer, exif=exif.tobytes())
    (tmp_path / "misnamed.JPG").write_bytes(buffer.getvalue())
    image = load_photo(tmp_path / "misnamed.JPG")
    assert image.shape == (64, 32, 3)
    assert is_red(image[4, -4])


def test_sixteen_bit_grey_is_scaled():
    picture = PIL.Image.fromarray(np.full((8, 8), 0x4000, np.uint16))
    assert decode_photo(saved(picture, "PNG"))[0, 0].tolist() == [64, 64, 64]


def test_transparent_parts_are_white():
    assert decode_photo(saved(PIL.Image.new("RGBA", (8, 8), (9, 9, 9, 0)), "PNG")).min() == 255


def test_48_megapixels():
    assert decode_photo(saved(PIL.Image.new("L", (8000, 6000), 90), "JPEG")).shape == (6000, 8000, 3)


@pytest.mark.parametrize("side", [9_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = saved(flag(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(DeviceError, match="megapixels"):
        decode_photo(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_pillows_warnings_stay_out_of_the_terminal_and_a_size_that_it_only_warns_of_is_refused(tmp_path):
    odd, huge, data = tmp_path / "odd.jpg", tmp_path / "huge.jpg", saved(flag(), "JPEG")
    odd.write_bytes(saved(flag(), "JPEG", exif=b"Exif\0\0II*\0\x08\0\0\0\x05\0"))
    with pytest.warns(UserWarning, match="Corrupt EXIF"), PIL.Image.open(odd) as picture:
        picture.getexif()
    size = data.index(b"\xff\xc0") + 5
    huge.write_bytes(data[:size] + struct.pack(">HH", 16_000, 16_000) + data[size + 4 :])
    script = f"""
from hardware.errors import DeviceError
from hardware.photos import load_photo
print(load_photo({str(odd)!r}).shape)
try:
    load_photo({str(huge)!r})
except DeviceError as fault:
    print(fault)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("(32, 64, 3)") and "megapixels" in done.stdout and not done.stderr


def test_reading_a_photo_does_not_swap_the_warning_filters_that_other_threads_use(monkeypatch):
    meanwhile = []
    monkeypatch.setattr(photos, "_in_srgb", lambda picture: meanwhile.append(warnings.filters) or picture)
    decode_photo(saved(flag(), "JPEG"))
    assert meanwhile[0] is warnings.filters


def test_too_many_bytes_are_refused(monkeypatch):
    monkeypatch.setattr(photos, "MAX_BYTES", 100)
    with pytest.raises(DeviceError, match="larger than"):
        decode_photo(saved(flag(), "BMP"))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"not a picture", "JPEG, PNG or HEIC"),
        (saved(flag(), "JPEG")[:-40], "cut short"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "picture"),
    ],
    ids=["empty", "text", "cut", "heic"],
)
def test_bad_bytes_get_a_message(data, message):
    with pytest.raises(DeviceError, match=message):
        decode_photo(data)


def test_missing_file_and_folder_get_a_message(tmp_path):
    with pytest.raises(DeviceError, match="no picture at"):
        load_photo(tmp_path / "gone.jpg")
    with pytest.raises(DeviceError, match="folder"):
        load_photo(tmp_path)


def test_jpeg_is_shrunk_but_never_enlarged():
    image = decode_photo(saved(flag(), "PNG"))
    assert decode_photo(encode_jpeg(image, max_width=24)).shape == (12, 24, 3)
    assert decode_photo(encode_jpeg(image, max_width=500)).shape == (32, 64, 3)


def gradient():
    """No turn or mirror image of it is like it, and it does not fill whole tiles."""
    across, down = np.meshgrid(np.linspace(0, 255, 600), np.linspace(0, 255, 340))
    return PIL.Image.fromarray(np.dstack([across, down, np.full_like(down, 90)]).astype(np.uint8))


def assert_shrinks_to_the_same_picture(data):
    whole, small = decode_photo(data), decode_photo(data, within=150)
    assert small.shape[:2] == ((85, 150) if whole.shape[1] == 600 else (150, 85))
    assert np.abs(small.astype(int) - photos.shrink(whole, small.shape[1::-1])).max() < 12


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "L"), ("PNG", "RGBA"), ("PNG", "LA"), ("WEBP", "RGB"), ("TIFF", "RGB"), ("BMP", "RGB")],
)
def test_shrinking_while_reading_gives_the_same_picture(kind, mode):
    assert_shrinks_to_the_same_picture(saved(gradient().convert(mode), kind))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_shrinking_while_reading_turns_the_picture_upright(orientation):
    exif = PIL.Image.Exif()
    exif[ORIENTATION] = orientation
    assert_shrinks_to_the_same_picture(saved(gradient(), "JPEG", exif=exif))
    for tile_size in (0, 256):
        buffer = io.BytesIO()
        options = {"exif": exif.tobytes(), "tile_size": tile_size, "enc_params": {"preset": "ultrafast"}}
        pillow_heif.from_pillow(gradient()).save(buffer, quality=90, **options)
        assert_shrinks_to_the_same_picture(buffer.getvalue())


def test_shrinking_while_reading_scales_sixteen_bit_grey():
    picture = PIL.Image.fromarray(np.full((80, 80), 0x4000, np.uint16))
    assert decode_photo(saved(picture, "PNG"), within=8)[0, 0].tolist() == [64, 64, 64]


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_shrinking_while_reading_notices_a_cut_file(kind):
    data = saved(gradient(), kind)
    with pytest.raises(DeviceError, match="cut short"):
        decode_photo(data[: len(data) * 2 // 3], within=150)


def test_a_jpeg_from_a_108_megapixel_mode_is_read_at_a_smaller_size():
    assert decode_photo(saved(PIL.Image.new("L", (12000, 9000), 90), "JPEG"), within=1920).shape == (1440, 1920, 3)


def profile_with_red_and_blue_swapped():
    """A colour space whose "red" primary is sRGB's blue, and the other way round."""
    srgb = PIL.ImageCms.ImageCmsProfile(PIL.ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"-XYZ").replace(b"bXYZ", b"rXYZ").replace(b"-XYZ", b"bXYZ")


@pytest.mark.parametrize("within", [None, 32])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_colour_profile_is_honoured(kind, within):
    image = decode_photo(saved(flag(), kind, icc_profile=profile_with_red_and_blue_swapped()), within=within)
    assert is_red(image[-3, -3]) and not is_red(image[2, 2])


def test_a_damaged_colour_profile_is_ignored():
    assert is_red(decode_photo(saved(flag(), "JPEG", icc_profile=b"no profile"))[4, 4])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
def test_a_photos_position_is_dropped_and_its_picture_kept(kind):
    exif = PIL.Image.Exif()
    exif[ORIENTATION] = 6
    exif.get_ifd(0x8825).update({1: "N", 2: (48.0, 51.0, 30.0)})
    data = saved(gradient(), kind, exif=exif.tobytes())
    bare = without_metadata(data)
    assert not PIL.Image.open(io.BytesIO(bare)).getexif()
    assert np.abs(decode_photo(bare).astype(int) - decode_photo(data)).mean() < 2
    assert without_metadata(bare) == bare


def test_a_position_in_xmp_is_dropped():
    assert b"GPSLatitude" not in without_metadata(
        saved(flag(), "JPEG", xmp=b"<exif:GPSLatitude>48,51N</exif:GPSLatitude>")
    )
