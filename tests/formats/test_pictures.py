from io import BytesIO

import pytest
from PIL import ExifTags, Image

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.pictures import LONGEST_SIDE, clean_picture, size_if_redrawn
from tests.pictures import phone_photo, picture_bytes


def opened(picture):
    return Image.open(BytesIO(picture.data))


def test_a_photo_taken_sideways_is_turned_upright():
    picture = clean_picture(phone_photo(), "photo.jpg")
    assert (picture.width, picture.height, picture.extension) == (40, 80, "jpg")
    top, bottom = (opened(picture).getpixel((20, y)) for y in (5, 75))
    assert top[0] > 200 > bottom[0]


def test_the_location_and_the_cameras_other_data_are_gone():
    assert Image.open(BytesIO(phone_photo())).getexif().get_ifd(ExifTags.IFD.GPSInfo)
    picture = clean_picture(phone_photo(), "photo.jpg")
    assert not opened(picture).getexif()
    assert b"Kitchen" not in picture.data


def test_a_large_picture_shrinks_and_keeps_its_shape():
    picture = clean_picture(picture_bytes((2 * LONGEST_SIDE, 100)), "wide.png")
    assert opened(picture).size == (picture.width, picture.height) == (LONGEST_SIDE, 50)


def test_transparency_is_kept():
    output = BytesIO()
    Image.new("RGBA", (4, 4), (9, 9, 9, 0)).save(output, "WEBP", lossless=True)
    assert opened(clean_picture(output.getvalue(), "icon.webp")).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("data", [b"", b"<svg/>", picture_bytes((99, 99))[:70]])
def test_what_is_no_picture_is_refused_by_name(data):
    with pytest.raises(Refusal, match=r"odd\.png is not a picture"):
        clean_picture(data, "odd.png")


def test_too_many_pixels_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "IMAGE_PIXELS", 799)
    with pytest.raises(Refusal, match="megapixels"):
        clean_picture(picture_bytes((40, 20)), "big.png")


def test_only_a_clean_picture_of_the_named_type_counts_as_redrawn():
    clean = clean_picture(phone_photo(), "photo.jpg").data
    assert size_if_redrawn(clean, "jpg") == (40, 80)
    assert size_if_redrawn(clean, "html") is None
    assert size_if_redrawn(phone_photo(), "jpg") is None
