"""A workbook's number or date as its cell displays it, in an English-language spreadsheet."""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# Formats that each computer shows in its own way. The ISO form cannot be misread.
LOCAL_FORMATS = {"mm-dd-yy": "yyyy-mm-dd", "m/d/yy h:mm": "yyyy-mm-dd hh:mm"}
LITERAL = r'"[^"]*"|\\.|[_*].|\[[^\]]*\]'
DATE_TOKEN = re.compile(rf"{LITERAL}|am/pm|a/p|y+|m+|d+|h+|s+|\.0+|.", re.IGNORECASE)
NUMBER_TOKEN = re.compile(rf"{LITERAL}|general|e[+-]0+|.", re.IGNORECASE)
FRACTION = re.compile(r"(#+ +)?[?#0]+/([?#]+|\d+)")
ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)

Moment = datetime.date | datetime.time | datetime.timedelta


def displayed(value: bool | float | Moment, number_format: str) -> str:
    try:
        return _displayed(value, number_format)
    except ArithmeticError:
        # One absurd number or date is no reason to refuse a workbook.
        return str(value)


def _displayed(value: bool | float | Moment, number_format: str) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    number_format = LOCAL_FORMATS.get(number_format, number_format)
    sections = re.findall(rf"(?:^|;)((?:{LITERAL}|[^;])*)", number_format)
    if not isinstance(value, int | float):
        return _moment(value, sections[0])
    if re.search(r"\[[<>=]", number_format):
        return _general(value)
    if value < 0 and len(sections) > 1 and sections[1] != "@":
        return _number(-value, sections[1])
    if value == 0 and len(sections) > 2:
        # Accounting formats show zero as a dash or as nothing, but a quantity of 0 must stay 0.
        return "0" if not re.search(r"\w", shown := _number(0, sections[2])) else shown
    return ("-" if value < 0 else "") + _number(abs(value), sections[0])


def _general(value: float) -> str:
    if value == int(value) and abs(value) < 1e15:
        return str(int(value))
    digits = max(10, len(str(int(abs(value)))) + 2) if abs(value) < 1e13 else 6
    return f"{value:.{digits}G}"


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].split("-")[0]
    if token[0] in "[_*":
        return ""
    return token[1:-1] if token[0] == '"' else token[-1]


def _number(value: float, section: str) -> str:
    if fraction := FRACTION.fullmatch(section.replace("\\", "")):
        return _fraction(value, mixed=bool(fraction[1]), denominator=fraction[2])
    tokens = NUMBER_TOKEN.findall(section) or ["General"]
    places = [n for n, token in enumerate(tokens) if re.fullmatch("(?i)[0#?@]|general|e.0+", token)]
    if not places:
        return "".join(map(_literal, tokens))
    first, end = places[0], places[-1] + 1
    if first and tokens[first - 1] == ".":
        first -= 1
    exact = Decimal(f"{value:.15g}") * 100 ** tokens.count("%")
    while tokens[end : end + 1] == [","]:
        exact, tokens = exact / 1000, tokens[:end] + tokens[end + 1 :]
    before, after = ("".join(map(_literal, part)) for part in (tokens[:first], tokens[end:]))
    return before + _digits(exact, tokens[first:end]) + after


def _digits(value: Decimal, tokens: list[str]) -> str:
    pattern = "".join(tokens)
    if pattern.lower() in ("general", "@"):
        return _general(float(value))
    whole_pattern, _, decimals = re.split("[eE]", pattern)[0].partition(".")
    places = len(re.findall("[0#?]", decimals))
    if re.search("[eE][+-]", pattern):
        return f"{float(value):.{places}E}"
    rounded = ROUNDING.quantize(value, Decimal(1).scaleb(-places))
    whole, _, part = f"{rounded:f}".partition(".")
    whole = whole.lstrip("0").zfill(whole_pattern.count("0"))
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    if "," in whole_pattern:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    elif "." not in tokens:
        whole = _spread(whole, tokens)
    return f"{whole}.{part}" if part else whole or "0"


def _spread(digits: str, tokens: list[str]) -> str:
    """Digits placed from the right into a pattern such as 00-000."""
    shown = ""
    for token in reversed(tokens):
        if token in "0#?":
            digits, shown = digits[:-1], digits[-1:] + shown
        else:
            shown = _literal(token) + shown
    return digits + shown


def _fraction(value: float, *, mixed: bool, denominator: str) -> str:
    whole = int(value) if mixed else 0
    if denominator.isdigit():
        top, bottom = round((value - whole) * int(denominator)), int(denominator)
    else:
        nearest = Fraction(value - whole).limit_denominator(10 ** len(denominator) - 1)
        top, bottom = nearest.as_integer_ratio()
    if mixed and top in (0, bottom):
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}".strip()


def _moment(value: Moment, section: str) -> str:
    start = datetime.datetime(1899, 12, 30)
    if isinstance(value, datetime.timedelta):
        moment = start + value
    elif isinstance(value, datetime.time):
        moment = datetime.datetime.combine(start, value)
    else:
        moment = datetime.datetime.fromisoformat(value.isoformat())
    if section.lower() == "general":
        return moment.isoformat(" ").removesuffix(" 00:00:00")
    tokens = DATE_TOKEN.findall(section)
    codes = [token.lower() for token in tokens]
    hour = (moment.hour % 12 or 12) if {"am/pm", "a/p"} & set(codes) else moment.hour
    elapsed = int((moment - start).total_seconds())
    numbers = {"d": moment.day, "h": hour, "s": moment.second}
    names = {"yy": "%y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A"}
    shown = []
    for place, code in enumerate(codes):
        numbers["m"] = moment.minute if _means_minutes(codes, place) else moment.month
        if code in names:
            shown.append(moment.strftime(names[code]))
        elif code in ("am/pm", "a/p"):
            shown.append(code.upper().split("/")[moment.hour >= 12])
        elif code[0] in numbers:
            shown.append(str(numbers[code[0]]).zfill(min(len(code), 2)))
        elif re.fullmatch(r"\[(h+|m+|s+)\]", code):
            shown.append(str(elapsed // {"h": 3600, "m": 60, "s": 1}[code[1]]).zfill(len(code) - 2))
        elif code.startswith(".0"):
            shown.append(f".{moment.microsecond:06}"[: len(code)])
        else:
            shown.append(_literal(tokens[place]))
    return "".join(shown)


def _means_minutes(codes: list[str], place: int) -> bool:
    """`m` is the month, unless it follows hours or comes before seconds."""
    before, after = (
        [code.strip("[")[:1] for code in part if re.fullmatch(r"\[?[ymdhs]+\]?", code)]
        for part in (codes[:place], codes[place + 1 :])
    )
    return before[-1:] == ["h"] or after[:1] == ["s"]
