import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="designlab-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["DESIGNLAB_DATA"] = _folder
os.environ.pop("DESIGNLAB_URL", None)
os.environ.pop("DESIGNLAB_BACKUPS", None)
os.environ.pop("DESIGNLAB_OPEN_SIGN_UP", None)
# Playwright keeps an event loop in the main thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from designlab.settings import *  # noqa: E402, F403
from designlab.settings import STATIC_ROOT, STORAGES  # noqa: E402

STATIC_ROOT.mkdir(exist_ok=True)
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
