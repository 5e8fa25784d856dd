"""The uses and reasons that many fields share. If people type into a field, it is `WORDS`."""

from designlab.library.registry.declaration import Erase, Search, Use


def neither(reason: str) -> Use:
    return Use(reason, reason)


WORDS = Use(Search.TEAM, Erase.NAME)
PUBLISHED_WORDS = Use(Search.READERS, Erase.NAME)

CODE = neither("A key, a hash or one of a fixed set of choices, which nobody types.")
SECRET = neither("A secret that the site made up.")
ACCOUNT = neither("It describes an account, which no tester has.")
FROM_CONTENT = neither("It is worked out from a version's rules and cards, which are searched.")
CARD_FILE = Use("It only tells one imported file from another.", Erase.NAME)
SETTINGS = neither("Settings and numbers, with no prose.")

IN_THE_VERSION = "A played version never changes. The erasure's page lists those that name them."
A_COPY = "It repeats what is searched elsewhere."
QUESTION = "Every answer to a question would be found by its wording."
PASSING = "It is kept only for a while, and no page lists it."

# Why something is not exported.
SITES_OWN = "Accounts belong to a site."
LINK = "A link is a secret, and it opens only the site that made it."
