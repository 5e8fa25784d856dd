from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms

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


def saved(image, kind, **options):
    output = BytesIO()
    image.save(output, kind, **options)
    return output.getvalue()


GREY, RED = (128, 128, 128, 255), (255, 0, 0, 255)


@pytest.mark.parametrize(
    ("mode", "value", "kind", "shown"),
    [
        ("I;16", 32_896, "PNG", GREY),
        ("I;16", 200, "PNG", (1, 1, 1, 255)),
        ("I;16", 32_896, "TIFF", GREY),
        ("I;16B", 32_896, "TIFF", GREY),
        ("I", 32_896, "TIFF", GREY),
        ("I", 2**30, "TIFF", GREY),
        ("F", 0.502, "TIFF", GREY),
        ("F", 128, "TIFF", GREY),
        ("1", 0, "PNG", (0, 0, 0, 255)),
        ("L", 128, "JPEG", GREY),
        ("LA", (128, 64), "PNG", (128, 128, 128, 64)),
        ("P", (255, 0, 0), "GIF", RED),
        ("CMYK", (0, 255, 255, 0), "JPEG", RED),
        ("CMYK", (0, 255, 255, 0), "TIFF", RED),
        ("YCbCr", (76, 85, 255), "JPEG", RED),
        ("LAB", (137, 128, 128), "TIFF", GREY),
        ("RGBA", (255, 0, 0, 64), "WEBP", (255, 0, 0, 64)),
    ],
)
def test_every_kind_of_pixel_keeps_its_shade(mode, value, kind, shown):
    picture = clean_picture(saved(Image.new(mode, (8, 8), value), kind), "art")
    assert opened(picture).convert("RGBA").getpixel((4, 4)) == pytest.approx(shown, abs=2)


def test_a_deep_grey_picture_keeps_its_see_through_shade_only():
    image = Image.new("I;16", (2, 1), 32_896)
    image.putpixel((0, 0), 32_897)
    shown = opened(clean_picture(saved(image, "PNG", transparency=32_897), "art.png"))
    assert [shown.getpixel((x, 0)) for x in (0, 1)] == [(128, 128, 128, 0), GREY]


def test_colours_are_read_by_the_pictures_profile_unless_that_is_broken():
    usual = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = usual.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    red = Image.new("RGBA", (2, 2), (255, 0, 0, 64))
    for profile, shown in ((swapped, (0, 0, 255, 64)), (b"broken", (255, 0, 0, 64))):
        picture = opened(clean_picture(saved(red, "PNG", icc_profile=profile), "art.png"))
        assert picture.getpixel((0, 0)) == pytest.approx(shown, abs=2)
        assert "icc_profile" not in picture.info
