from io import BytesIO

from PIL import Image


def picture_bytes(size=(40, 20), colour="teal", kind="PNG", **options):
    output = BytesIO()
    Image.new("RGB", size, colour).save(output, kind, **options)
    return output.getvalue()
