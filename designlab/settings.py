import os
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from designlab import environment, limits
from designlab.databases import database

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_FOLDER = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_FOLDER)
DEBUG = False
OPEN_SIGN_UP = environment.switched_on("DESIGNLAB_OPEN_SIGN_UP")
BOT_SECONDS = environment.seconds("DESIGNLAB_BOT_SECONDS", 1.2)

# Where other devices reach the site. `serve --lan` fills it in when the host has not.
PUBLIC_URL = environment.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
# Only these are believed about a visitor's address and whether the visitor came by HTTPS.
TRUSTED_PROXIES = environment.trusted_proxies()
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # Browsers' preload lists ask for a year, so a host can still go back on this in a month.
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "designlab",
    "designlab.web",
    "designlab.library",
    "designlab.pitch",
    "designlab.groups",
    "designlab.offline",
    "designlab.journal",
    "designlab.tables",
    "designlab.simulations",
    "designlab.playtests",
    "designlab.printing",
    "designlab.designs",
    "designlab.accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
]

MIDDLEWARE = [
    "designlab.web.proxy.refuse_unknown_proxies",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "designlab.web.middleware.content_policy",
    "designlab.web.middleware.bounded_requests",
    # Above those that set cookies, which a repeat needs too if the first answer was lost.
    "designlab.web.once.counted_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "designlab.web.middleware.no_null_characters",
    "designlab.web.middleware.pictures_first",
    "designlab.web.offline.entries.delivered_once",
    "designlab.web.held_forms.hold_over_sign_in",
    "designlab.web.middleware.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "designlab.web.urls"
FORM_RENDERER = "designlab.web.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "designlab.web.access.permissions",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "designlab.web.templatetags.site",
            ],
        },
    }
]


DATABASES = {"default": database(DATA_FOLDER, os.environ.get("DATABASE_URL", ""))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_IN_FILES = "django.core.cache.backends.filebased.FileBasedCache"
_DAY = 24 * 60 * 60
# In files, which every process of a site sees, and which backups leave out.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "receipts": {
        "BACKEND": _IN_FILES,
        "LOCATION": DATA_FOLDER / "cache" / "receipts",
        "TIMEOUT": 7 * _DAY,
        "OPTIONS": {"MAX_ENTRIES": 2_000, "CULL_FREQUENCY": 20},
    },
    "held_forms": {
        "BACKEND": _IN_FILES,
        "LOCATION": DATA_FOLDER / "cache" / "held-forms",
        "TIMEOUT": _DAY,
        "OPTIONS": {"MAX_ENTRIES": 40, "CULL_FREQUENCY": 40},
    },
}

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

# A club shares one address, so one member's mistakes must not lock out the others.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "designlab.accounts.sign_up.name_being_tried"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"

# Cookies ignore ports, so the usual names would clash with other sites on this computer.
SESSION_COOKIE_NAME = "designlab_session"
CSRF_COOKIE_NAME = "designlab_csrf"
CSRF_FAILURE_VIEW = "designlab.web.held_forms.csrf_failure"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

DATA_UPLOAD_MAX_MEMORY_SIZE = limits.UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5_000
DATA_UPLOAD_MAX_NUMBER_FILES = 4 * limits.ART_FILES_AT_ONCE
MEDIA_ROOT = DATA_FOLDER / "media"


def _plotly_scripts() -> Path:
    # Found without importing plotly, which would slow every start.
    return Path(str(distribution("plotly").locate_file("plotly/package_data")))


STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [ASSETS / "static", ("plotly", _plotly_scripts())]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

USE_I18N = False
TIME_ZONE = environment.time_zone()
# For dates such as 3 Feb 2026, which nobody can misread.
LANGUAGE_CODE = "en-gb"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "axes": {"level": "ERROR"}},
}
