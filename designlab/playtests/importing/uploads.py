import datetime

from django.utils import timezone

from designlab.designs.models import Game
from designlab.playtests.models import Upload

UPLOADS_LAST = datetime.timedelta(days=1)


def keep_upload(game: Game, data: bytes, file_name: str) -> Upload:
    Upload.objects.filter(created_at__lt=timezone.now() - UPLOADS_LAST).delete()
    return Upload.objects.create(game=game, data=data, file_name=file_name[-255:])


def discard_upload(upload: Upload) -> None:
    upload.delete()
