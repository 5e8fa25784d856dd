from django.urls import reverse


def open_edit(client, playtest):
    address = reverse("edit_playtest", args=[playtest.game.slug, playtest.pk])
    opened = client.get(address).context["form"].initial

    def send(**typed):
        answer = client.post(address, opened | typed)
        playtest.refresh_from_db()
        return answer

    return send


def seats(game):
    return [(str(seat), seat.score, seat.won) for seat in game.playtests.latest("id").seats.all()]
