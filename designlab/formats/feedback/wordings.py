"""The usual ways of asking the built-in questions.

A wrong match would pool unlike answers, so these err towards not recognising.
"""

import re

_IT = r"(?:it|this|(?:the|this) (?:game|playtest|prototype|session|experience))"
_TAIL = r"(?: (?:overall|today|to play|for you))?(?: (?:and )?why(?: or why not)?)?"
_WORDINGS = {
    "magic_wand": r".*\bmagic wand\b.*|wand|if you could change (?:one thing|anything)\b.*"
    r"|what (?:one thing )?would you change(?: add or remove| about the game)?",
    "frustration": r"(?:what|which)\b.*\b(?:most frustrating|frustrated you)\b.*"
    r"|(?:most )?frustrating(?: moment| part| aspect)?(?: or aspect)?|frustration",
    "favorite": r"(?:(?:what|which) (?:was|is) your )?favou?rite"
    r"(?: (?:moment|part|aspect|thing)\b.*)?|which moment was your favou?rite",
    "blocked_wish": r"(?:was|is|did)\b.*\bwant(?:ed)? to do\b.*"
    r"\b(?:(?:could|would|did|were|can) ?(?:not|nt)|cant|unable)\b.*"
    r"|anything you wanted to do\b.*|wanted but could not|blocked wish",
    "play_again": rf"(?:would|will|do) you (?:want to |like to )?play(?: {_IT})? again{_TAIL}"
    rf"|is (?:this|it) a game (?:that )?you would play again{_TAIL}|(?:would )?play again",
    "learn_time": r"how (?:long|many minutes) did (?:it take(?: you)? to learn|learning)\b.*"
    r"|(?:learn(?:ing)? time|(?:time|minutes|how long) to learn)(?: in)?(?: min(?:ute)?s?)?",
    "interaction": r"(?:what|how|describe)\b.*\b(?:player interactions?|players interact)"
    r"(?: like| with each other| in the game)?|(?:player )?interactions?",
    "three_acts": r".*\b(?:three|3) acts?\b.*",
    "coop_compete": r".*\b(?:collaborat|co ?operat)\w+ .*\bcompet\w+.*"
    r"|.*\bcompet\w+ .*\b(?:collaborat|co ?operat)\w+.*|coop compete",
    "metaphor": r".*\bmetaphor\b.*|what is the game about and which mechanics stand out",
    "length_feel": r"how (?:did|was) the (?:game )?length(?: of the game)?(?: feel)?|length feel",
    "rules_clarity": r"how (?:clear|easy to understand) (?:were|are|was) the rule(?:s|book)"
    r"|were the rules clear|rules? clarity|clarity(?: of (?:the )?rules)?",
    "setup_ok": r"could you set up from the rules alone|could set up|setup ok",
    "explain_turn": r"(?:in your own words )?what happens on a turn|explain turn",
    "explain_win": r"how does the game end and who wins|explain win",
    "rule_lookups": r"how (?:often|many times) did you (?:go back to|check) the rules"
    r"|rule look ?ups",
    "rules_gap": r"did anything come up that the rules did not cover|rules gap",
    "misplayed": r"did you find you had played a rule wrongly|misplayed",
    "finished": r"did you reach the end without outside help|finished",
    "unclear_rule": r"which passage most needs rewriting|unclear rule",
    "fun": rf"(?:(?:was|is) {_IT} fun|did you (?:have fun|enjoy {_IT})"
    rf"|how (?:much )?(?:fun|enjoyable) (?:was|is) {_IT}|how much fun did you have"
    rf"|how much did you enjoy {_IT}|(?:overall )?(?:fun|enjoyment)(?: rating| factor)?)"
    rf"(?: playing(?: {_IT})?)?{_TAIL}",
}
RATINGS = ("fun", "rules_clarity")
# As `playtests` titles them, and in its order.
TITLES = {
    "fun": "Fun",
    "interaction": "Interaction",
    "learn_time": "Learning time",
    "frustration": "Most frustrating",
    "favorite": "Favorite moment",
    "blocked_wish": "Wanted but could not",
    "magic_wand": "Magic wand",
    "play_again": "Play again",
    "three_acts": "Three acts",
    "coop_compete": "Cooperation and competition",
    "metaphor": "Metaphor",
    "length_feel": "Length",
    "rules_clarity": "Rules clarity",
    "setup_ok": "Could set up",
    "explain_turn": "A turn",
    "explain_win": "Winning",
    "rule_lookups": "Rule look-ups",
    "rules_gap": "Gap in the rules",
    "misplayed": "Misplayed",
    "finished": "Finished unaided",
    "unclear_rule": "Unclear passage",
}
NUMBERING = r"(?:(?:q|question) ?\d{1,2}[.):]?|\(?\d{1,2}[.):](?!\d)|\d{1,2} ?[-\u2013] )\s*"
_RANGE = r"(?:on a scale )?(?:of |from )?\b(\d{1,2}) ?(?:-|\u2013|to) ?(\d{1,3})\b|out of (\d+)"


def key_asked_by(question: str) -> str | None:
    text = re.sub(rf"^{NUMBERING}", "", question[:600].strip().casefold())
    # One row of a grid, as in "Rate the game [Fun]", asks only what its row says.
    if row := re.search(r"\[([^\[\]]+)\]$", text):
        text = row[1]
    if re.search(r"\bleast\b(?!\))|\bhours\b|\bseconds\b", re.sub(r"\d ?= ?least", "", text)):
        return None
    text = re.sub(rf"\([^()]*\)|{_RANGE}|['\u2019]", "", text.partition("?")[0])
    words = " ".join(re.findall(r"[^\W_]+", text))
    return next((key for key, pattern in _WORDINGS.items() if re.fullmatch(pattern, words)), None)
