from designlab.designs.models import Game
from designlab.library import samples


def test_a_design_without_rules_is_a_page_with_a_note_and_nothing_invented(db, client, monkeypatch):
    folders = {k: v for k, v in samples.notebook_folders().items() if "/notebook_only/" in k}
    monkeypatch.setattr(samples, "notebook_folders", lambda: folders)
    assert samples.load_samples().failures == []
    assert Game.objects.count() == 7
    for game in Game.objects.all():
        assert not game.versions.exists()
        assert not game.playtests.exists()
        assert {note.date for note in game.notes.all()} == {None}
        assert game.pitch in client.get(game.get_absolute_url()).text
