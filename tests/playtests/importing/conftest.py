import pytest


@pytest.fixture
def run(run_json, tmp_path):
    def run(command, data, *options):
        (tmp_path / "file").write_bytes(data)
        return run_json(command, tmp_path / "file", *options)

    return run


@pytest.fixture
def plays(run, game):
    return lambda text, *more: run("import_plays", text.encode(), "--game", game.slug, *more)


@pytest.fixture
def responses(run, game):
    return lambda text, *more: run("import_feedback", text.encode(), "--game", game.slug, *more)
