from io import BytesIO

from PIL import ExifTags, Image


def picture_bytes(size=(40, 20), colour="teal", kind="PNG", **options):
    output = BytesIO()
    Image.new("RGB", size, colour).save(output, kind, **options)
    return output.getvalue()


def phone_photo():
    """Stored on its side, with a location. Upright, it is 40 by 80 and red at the top."""
    image = Image.new("RGB", (80, 40), "blue")
    image.paste("red", (0, 0, 40, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (51.0, 30.0, 0.0)}
    output = BytesIO()
    image.save(output, "JPEG", exif=exif, comment="Kitchen")
    return output.getvalue()
