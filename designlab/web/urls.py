from django.urls import include, path

TOPICS = [
    "home",
    "accounts",
    "games",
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
    "tables",
    "patches",
    "replay",
    "compare",
    "journal",
    "library",
    "bin",
    "search",
]

urlpatterns = [path("", include(f"designlab.web.{topic}.urls")) for topic in TOPICS]
