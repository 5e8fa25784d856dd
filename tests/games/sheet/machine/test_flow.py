from tests.games.sheet.machine.playing import said, started


def order(text, players=4):
    return " ".join(said(text, players))


def test_turns_go_left_skip_those_who_are_out_and_can_turn_round():
    text = """
        take turns from left(player) until turn = 6
          say "{player}"
          knock out left(player) if turn = 1
          reverse order if turn = 3
        say "{player}"
    """
    assert order(text) == "P2 P4 P1 P4 P2 P1 P1"


def test_being_knocked_out_does_not_end_the_turn_and_turns_end_with_nobody_in():
    assert order('take turns\n  knock out player\n  say "{player}"', 2) == "P1 P2"


def test_take_turns_goes_on_from_whoever_is_given_the_turn():
    text = """
        to pass_it
          give the turn to right(player)
        take turns until turn = 5
          say "{player}"
          go again if turn = 1
          do pass_it if turn = 2
    """
    assert order(text) == "P1 P1 P4 P1 P2"


def test_one_turn_each_goes_on_where_it_was():
    text = """
        reverse order
        one turn each from left(player)
          say "{player}"
          give the turn to top(everyone) if turn = 1
          knock out item(everyone, 3) if turn = 2
    """
    assert order(text) == "P2 P4 P1 P4"


def test_ending_a_turn_or_round_unwinds_do_and_brings_the_player_back():
    text = """
        to quit with what
          as left(player)
            end turn if what = 1
            end round
          say "never"
        end turn
        play 2 rounds
          say "{player}"
          one turn each
            do quit with Seat
            say "never"
        say "{round} {turn}"
    """
    assert order(text) == "P1 P1 2 4"


def test_until_is_tested_before_each_pass():
    text = """
        counter n
        repeat until yes
          say "never"
        repeat 5 times
          for each player
            add 1 to n
            stop repeating if n = 6
        play rounds until round = 2
          say "{round}"
        say "{n} {player}"
    """
    assert order(text) == "1 2 6 P1"


def test_whatever_none_does_is_nothing():
    text = """
        row shelf from Cards
        each player has
          counter gold
          hand
        as nobody
          say "never"
        let x be first(players where no)
        add 1 to x's gold
        move shelf to x's hand
        draw 1 from shelf to x's hand as got
        knock out x
        say "{count(shelf)} {got} {x's gold} {count(players)}"
    """
    assert order(text) == "5 none none 4"


def test_each_run_has_its_own_names_and_may_recurse():
    text = """
        to count_down with n
          say "{seen}"
          let seen be n
          do count_down with n - 1 if n > 1
          say "{seen}"
        do count_down with 2
    """
    assert order(text) == "none none 1 2"


def test_otherwise_takes_the_first_branch_that_holds_even_across_a_move():
    text = """
        for each n in list(1, 2, 3)
          if n = 1
            say "one"
          otherwise if n < 3
            ask for a x from 5 to 5
            say "{x}"
          otherwise
            say "many"
    """
    game = started(text)
    game.reply(5)
    assert game.said == ["one", "5", "many"]


def test_cards_keep_their_order_and_their_values():
    text = """
        row shelf from Cards
        row left_over
        each card has
          counter age
        each player has
          hand
        add 3 to first(shelf)'s age
        move shelf where Value > 2 to left_over
        move shelf under left_over
        say "{left_over}"
        deal 2 from left_over to hand
        pass hand to left(player)'s hand
        say "{hand}|{left(player)'s hand}|{first(hand)'s age}"
        gather shelf
        say "{shelf}|{owner(top(shelf))}"
    """
    assert said(text) == [
        "Ant, Bee, Bee, Cat and Dog",
        "Ant|Dog and Cat|3",
        "Ant, Bee, Bee, Cat and Dog|P2",
    ]


def test_an_empty_place_refills_only_when_a_card_is_needed():
    text = """
        pile deck from Cards, refills from used
        pile used
        row out
        draw 5 from deck to used
        say "{count(deck)}"
        draw 9 from deck to out as got
        say "{count(got)} {count(used)}"
    """
    assert said(text) == ["0", "5 0"]


def test_a_pawn_stops_at_the_ends_unless_on_a_loop():
    text = """
        track road from Cards
        track ring from Cards, a loop
        pawn walker on road
        pawn runner on ring
        advance walker by 9
        advance runner by -1
        say "{walker's Number} {runner's Number}"
        advance walker by -9
        advance runner by 2
        say "{walker's Number} {runner's Number}"
    """
    assert said(text) == ["5 5", "1 2"]


def test_ranking_shares_what_ties_leave_and_records_the_first_figure():
    text = """
        knock out player
        finish "Time", highest Seat mod 2 wins, ties to lowest Seat = 7
    """
    game = started(text, 7)
    assert (game.outcome.ending, game.winners) == ("time", [3, 5])
    assert game.outcome.scores == [None, 0, 1, 0, 1, 0, 1]


def test_a_team_wins_with_all_its_members_and_past_the_end_nobody_wins():
    assert started("teams A, B\nknock out player\nfinish, A wins").winners == [1, 3]
    assert started('say "bye"').winners == []


def test_whenever_is_tested_on_reaching_a_move_and_after_each_turn_and_round():
    text = """
        whenever yes
          say "?"
          end round
        play 2 rounds
          say "round"
          ask for a x from 1 to 2
          say "never"
        one turn each
          say "turn"
    """
    assert order(text, 2) == "round ? ? round ? ? turn ? turn ?"


def test_measures_have_the_names_of_the_first_release():
    text = """
        row shelf from Cards
        each player has
          counter Gold
          hand
        play 2 rounds
          one turn each
            choose
              "Buy"
                ask for a card from shelf
                move card to hand
                add 0.5 to Gold
        measure "Left over" as count(shelf)
        finish, player wins
    """
    game = started(text, 2)
    for name in ("Ant", "Bee", "Bee", "Cat"):
        game.take_option("Buy", name)
    seen = {(name, seat): value / per for name, value, seat, per in game.observations}
    assert seen == {
        ("rounds", None): 2,
        ("turns_passed", None): 4,
        ("left_over", None): 1,
        ("uses_of_buy", None): 4,
        **{(f"gold_{when}", s): 1 for when in ("at_the_end", "after_each_round") for s in (0, 1)},
        **{(f"plays:{n}", None): c for n, c in (("Ant", 1), ("Bee", 2), ("Cat", 1), ("Dog", 0))},
        ("user_wins:Ant", None): 1,
        ("user_wins:Bee", None): 0,
        ("user_wins:Cat", None): 0,
    }
