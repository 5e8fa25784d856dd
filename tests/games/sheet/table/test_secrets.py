from games.engine import TABLE, WATCHER
from tests.games.sheet.table.played import Played, cards, design_for

PETS = cards(("Ant", 1), ("Bee", 2), ("Cat", 1), ("Dog", 1))


def test_a_secret_counter_is_shown_and_told_only_to_its_owner():
    table = Played(
        """
        players 2
        counter fate, secret
        each player has
          counter gold, secret
        take turns
          choose
            "Dig"
              add 7 to gold
              add 1 to fate
    """,
        2,
    )
    table.tap("Dig")
    assert (table.counters("gold", 0), table.counters("gold", 1)) == (["7", "–"], ["–", "0"])
    assert table.log(0) == ["Ann chooses “Dig”, and their gold rises to 7."]
    assert table.log(1) == ["Ann chooses “Dig”."]
    assert "fate" not in " ".join(table.log(WATCHER))


def test_a_teams_secrets_follow_its_members():
    table = Played(
        design_for(
            """
        players 3
        secret teams Red, Blue
        each team has
          hand from Pets
          counter plots, secret
        ask for n from 1 to 2
        set team to Blue
        add 2 to plots
        ask for n from 1 to 2
        finish, Blue wins
    """,
            Pets=PETS,
        )
    )
    assert [table.game.view(seat).sees("hand.t1") for seat in range(3)] == [False, True, False]
    table.answer("1")
    table.reopen()
    assert [table.game.view(seat).get("plots.t1") for seat in range(3)] == [2000, 2000, None]
    assert not table.game.view(0).sees("hand.t0")
    assert table.log(2) == ["Ann chooses 1 as the n."]
    table.answer("1")
    result = table.game.result
    assert (result.winners, result.roles) == ([0, 1], ["Blue", "Blue", "Red"])
    assert result.measures["wins_for_blue"] == 1


def test_a_hand_that_is_face_up_is_seen_by_all():
    text = "players 2\neach player has\n  hand from Pets, face up\nask for n"
    assert len(Played(design_for(text, Pets=PETS), 2).names_in("hand.0", TABLE)) == 5


def test_a_secret_pick_is_told_to_nobody():
    table = Played("players 3\nsecretly\n  pick a spy from players\nask for n")
    assert table.log(WATCHER) == []


SHOWING = """
    players 3
    pile discards, face up
    each player has
      hand from Pets
    show hand where Name <> "Dog" to left(player)
    repeat
      ask for a card from hand
      move card to discards
"""


def test_a_shown_card_stays_shown_until_it_or_its_twin_moves():
    table = Played(design_for(SHOWING, Pets=PETS))
    assert table.log(1) == table.log(0) == ["Ann shows Ant, Bee ×2 and Cat to Bo."]
    assert table.log(2) == table.names_in("hand.0", 2) == []
    table.answer("Ant")
    assert table.names_in("hand.0", 1) == ["Bee", "Bee", "Cat"]
    table.answer("Bee")
    assert table.names_in("hand.0", 1) == ["Cat"]


def test_a_label_that_reads_a_secret_is_whole_only_for_its_chooser():
    table = Played(
        """
        players 2
        each player has
          counter gold = 8, secret
        take turns
          choose
            "Boast of {gold}"
    """,
        2,
    )
    table.tap("Boast of 8")
    assert (table.log(0), table.log(1)) == (
        ["Ann chooses “Boast of 8”."],
        ["Ann chooses “Boast of …”."],
    )


def test_a_value_on_a_card_is_told_only_to_those_who_see_the_card():
    table = Played(
        design_for(
            """
        players 2
        each player has
          hand from Pets
        each card has
          counter damage = 1
        ask for a card from hand
        add 2 to card's damage
        ask for n
    """,
            Pets=PETS,
        ),
        2,
    )
    table.answer("Cat")
    assert table.log(0) == ["Ann chooses Cat, and Ann’s Cat now has 3 damage."]
    assert table.log(1) == ["Ann chooses a card."]


def test_undoing_a_secret_draw_does_not_name_who_drew():
    table = Played(
        design_for(
            """
        players 3
        pile deck from Pets
        each player has
          hand
        secretly
          as left(player)
            choose
              "Rummage"
                draw 1 from deck to hand
        ask for n
    """,
            Pets=PETS,
        )
    )
    table.tap("Rummage")
    table.game.undo(TABLE)
    assert table.log(2) == ["The table takes back the last move."]


def test_a_tap_in_which_very_much_happens_has_a_short_log():
    table = Played('players 1\nask for n\nrepeat 9000 times\n  say "Again"\nfinish, player wins', 1)
    table.answer("1")
    assert len(table.log()) == 60
    assert table.log()[-2:] == [
        "More happens here than the log can tell.",
        "The game is over. Ann wins.",
    ]


def test_dice_that_were_rolled_secretly_are_not_in_the_prompt():
    text = 'players 2\nsecretly\n  roll 2 d6 as dice\nask for n\nsay "{sum(dice)}"'
    assert "Dice" in Played(text.replace("secretly", "if yes"), 2).prompt(1)
    assert "Dice" not in Played(text, 2).prompt(1)


def test_the_log_does_not_name_a_secret_row_whose_cell_is_run():
    text = """
        players 2
        counter doom
        note villain, secret
        set villain to first(Villains)
        do villain's Effect
        ask for n
    """
    villains = cards(("Witch", 1, {"Effect": "add 1 to doom"}))
    assert Played(design_for(text, Villains=villains), 2).log() == ["The doom rises to 1."]
    told = Played(design_for(text.replace(", secret", ""), Villains=villains), 2).log()
    assert told == ["The villain is now Witch.", "Witch: the doom rises to 1."]
