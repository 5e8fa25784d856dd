"""Replies as a tester's pack writes them. A browser test checks that the two agree."""

import base64
import json
import zlib

DAY = "2025-03-08"


def play(number=1, at=1, seats=(("Ana", "12"), ("Ben", "9")), **details):
    return {"id": f"{number:016x}", "at": at, "date": DAY, "seats": seats, **details}


def response(number=1, at=1, about=None, answers=None, **details):
    return {
        "id": f"f{number:015x}",
        "at": at,
        "date": DAY,
        "form": "quick-pulse",
        "play": f"{about:016x}" if about else "",
        "answers": answers or {"fun": ["Tense to the end", "4"]},
        **details,
    }


def reply(version, plays=(), responses=(), **details):
    game = version.game
    about = {"game": str(game.uuid), "version": str(version.uuid)}
    names = {"title": game.title, "label": version.label}
    return written({**about, **names, "plays": plays, "responses": responses, **details})


def written(document, edition=1):
    data = json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()
    payload = b"DesignlabReply:%d:%08x:%09d:%s" % (edition, zlib.crc32(data), len(data), data)
    coded = base64.b64encode(payload + b" " * (-len(payload) % 36)).decode()
    pieces = [f"={coded[start : start + 48]}" for start in range(0, len(coded), 48)]
    return "\n".join(["Designlab reply for a game.", *pieces, "End of the Designlab reply."])
