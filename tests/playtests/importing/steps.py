import csv
import io

from django.urls import reverse

from designlab.library.erasure import erase_tester, traces_of
from designlab.playtests.models import Tester


def results(game):
    return [
        [(seat.tester and seat.tester.name, seat.score, seat.won) for seat in one.seats.all()]
        for one in game.playtests.order_by("pk")
    ]


def winners(game):
    return [[name for name, _, won in seats if won] for seats in results(game)]


def words(game):
    return [
        {answer.question: answer.text for answer in one.answers.all()}
        for one in game.responses.order_by("pk")
    ]


def erase(owner, name):
    tester = Tester.objects.get(name=name)
    keys = [mention.key for mention in traces_of(tester, owner).mentions]
    erase_tester(tester, owner, mention_keys=keys, photo_ids=())


def as_0_1_0_left_it(game):
    game.imports.all().delete()
    game.erased_names.all().delete()


def download(client, game, what):
    data = client.get(reverse(f"export_{what}", args=[game.slug])).content
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def as_csv(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
