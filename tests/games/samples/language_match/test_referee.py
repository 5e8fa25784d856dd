import pytest
from msgspec.structs import replace

from games.engine import TABLE, Action, Game, Refused, Simulation, design_problems
from games.samples.language_match import PLUGIN
from tests.games.notebooks import notebook_design, with_cells

PAIRS = [("perro", "chien"), ("gato", "chat"), ("caballo", "cheval")]


def design(label, **params):
    return notebook_design("games.samples.language_match", label, **params)


def start(label, mode="digital", players=2, cards=50, **params):
    version = design(label, **params)
    version = replace(version, lists={**version.lists, "Stack": version.lists["Stack"][:cards]})
    return Game.start(PLUGIN, mode, version, players, seed="1")


def tap(game, verb, **values):
    game.submit(game.awaited[0], Action(verb, values))


def flip(game, *names, verb="flip"):
    keys = {card.name: card.key for cards in game.rules.lists.values() for card in cards}
    for name in names:
        tap(game, verb, word=keys[name])


def scores(game):
    return [game.view(TABLE).get(f"score.{seat}") for seat in range(game.rules.players)]


def drawn(game):
    return " ".join(mark.text for mark in game.screen(0).board.marks).split()


def english(game):
    key = game.view(TABLE).get("asked")
    return next(card.values["English"] for card in game.rules.lists["Stack"] if card.key == key)


@pytest.mark.parametrize(("label", "up"), [("1.0", 1), ("2.0", 0)])
def test_a_match_earns_another_turn_only_in_the_final_game(label, up):
    game = start(label)
    flip(game, "perro", "chien")
    assert (scores(game), game.awaited) == ([1, 0], (up,))


def test_a_miss_leaves_the_grid_as_it_was_and_passes_the_turn():
    game = start("2.0")
    before = game.view(TABLE).get("layout")
    flip(game, "perro", "chat")
    assert (game.view(TABLE).get("layout"), game.awaited) == (before, (1,))


def test_the_board_shows_the_english_of_the_latest_flips_only():
    game = start("2.0")
    meanings = {card.values["English"] for card in game.rules.lists["Stack"]}
    assert not meanings & {*drawn(game)}
    flip(game, "perro", "chat")
    assert meanings & {*drawn(game)} == {"dog", "cat"}
    flip(game, "vaca")
    assert meanings & {*drawn(game)} == {"cow"}


def test_the_turn_passes_after_three_matches():
    game = start("2.0")
    for pair in PAIRS:
        flip(game, *pair)
    assert (scores(game), game.awaited) == ([3, 0], (1,))


@pytest.mark.parametrize("word", ["gato", "perro"])
def test_a_card_that_is_up_or_taken_cannot_be_flipped(word):
    game = start("2.0")
    flip(game, "perro", "chien", "gato")
    with pytest.raises(Refused):
        flip(game, word)


def test_a_hard_word_stays_until_it_is_guessed_and_nobody_guesses_twice_running():
    game = start("1.0", hard_words="on")
    for guess in ("rat", " Bat "):
        flip(game, "murciélago", verb="hard")
        tap(game, "answer", english=guess)
    assert scores(game) == [0, 1]
    assert [offer.verb for offer in game.offers(0)] == ["flip"]


def test_the_table_quiz_starts_one_seat_later_for_each_card():
    game = start("2.0", cards=4, players=3, quiz="always")
    flip(game, *PAIRS[0], *PAIRS[1])
    asked = []
    while not game.result:
        asked += game.awaited
        tap(game, "answer", english=english(game) if game.awaited == (1,) else "eel")
    assert (asked, game.result.winners) == ([0, 1, 1, 2, 0, 1, 0, 1], [1])


def test_tied_leaders_recall_their_own_cards():
    game = start("1.0", cards=4, players=3)
    flip(game, *PAIRS[0], *PAIRS[1])
    for _ in range(4):
        tap(game, "answer", english="cat")
    assert (game.result.scores, game.result.winners) == ([1, 2, 0], [1])


@pytest.mark.parametrize(("way", "final"), [("one_point", [11, 10, 5]), ("per_card", [24, 22, 5])])
def test_recall_points_add_to_matches(way, final):
    game = start("1.0", "scorepad", 3, recall_scoring=way)
    tap(game, "totals", pairs_0=10, pairs_1=10, pairs_2=5)
    with pytest.raises(Refused, match="0 to 20"):
        tap(game, "quiz", right_0=21, right_1=12)
    tap(game, "quiz", right_0=14, right_1=12)
    assert game.result.scores == final
    assert "attempts" not in game.result.measures


@pytest.mark.parametrize(("quiz", "winner"), [("on_tie", 0), ("always", 1)])
def test_the_table_quiz_decides_the_game_when_it_is_held(quiz, winner):
    game = start("2.0", "scorepad", quiz=quiz)
    with pytest.raises(Refused, match="add up to 24"):
        tap(game, "totals", pairs_0=12, pairs_1=12)
    for _ in range(25):
        tap(game, "match")
    assert scores(game) == [13, 12]
    if quiz == "always":
        tap(game, "quiz", right_0=20, right_1=26)
    assert (game.result.winners, game.result.measures["attempts"]) == ([winner], 25)


def test_a_word_without_a_partner_is_named():
    problems = design_problems(PLUGIN, with_cells(design("2.0"), "Stack", "chat", English="dog"))
    assert problems[0] == "Stack needs two cards that mean “dog”, but has 3."


def test_a_bot_that_knows_every_word_never_misses():
    summary = Simulation(PLUGIN, design("1.0"), 2, 1, overrides={"vocabulary": "1"}).run(3)
    assert summary.measures["attempts"] == 25


def test_a_live_bot_knows_the_same_words_from_move_to_move():
    game = start("1.0")
    for _ in range(6):
        for _ in range(2):
            game.submit(0, game.bot_action(0, settings={"vocabulary": "0.7", "memory": "0"}))
        names = game.offers(1)[0].fields["word"].options
        for key in list(names)[:2]:
            tap(game, "flip", word=key)
    assert scores(game)[0] == 6
