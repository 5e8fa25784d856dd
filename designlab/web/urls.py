from django.urls import include, path

TOPICS = [
    # First, because they are asked for at every move and addresses are tried in order.
    "tables",
    "home",
    "accounts",
    "games",
    "pitch",
    "versions",
    "rules",
    "cards",
    "printing",
    "sheets",
    "diffs",
    "playtests",
    "testers",
    "feedback",
    "imports",
    "packs",
    "patches",
    "replay",
    "compare",
    "balance",
    "journal",
    "groups",
    "reviews",
    "nights",
    "offline",
    "library",
    "bin",
    "search",
]

urlpatterns = [path("", include(f"designlab.web.{topic}.urls")) for topic in TOPICS]
handler500 = "designlab.web.failures.server_error"
