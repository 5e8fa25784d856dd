from designlab.pitch.record import record_of_testing
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from tests.factories import make_version


def says(game, choice, **details):
    return record_response(game, {"play_again": Given(value=choice)}, **details)


def test_a_game_that_nobody_has_played_has_no_record(game):
    assert record_of_testing(game) == (0, 0, {}, [])


def test_only_finished_plays_by_people_count_and_each_figure_gives_its_base(game, version):
    second, _ = make_version(game, "2.0"), make_version(game, "3.0")
    first = create_playtest(game, version, ["Ada", "Bo"], minutes=20)
    blind = create_playtest(game, second, ["", ""], minutes=45, kind="blind")
    create_playtest(game, second, ["Ada", "Bo"], minutes=30)
    create_playtest(game, None, ["Ada"])
    gave_up = create_playtest(game, second, ["Eve"], minutes=1, kind="blind", state="abandoned")
    others = [
        create_playtest(game, second, [f"Other {number}", ""], minutes=999, **details)
        for number, details in enumerate([{}, {}, {}, {"kind": "self"}, {"state": "playing"}])
    ]
    others[0].seats.filter(number=2).update(is_bot=True)
    others[1].seats.filter(number=2).update(bot_moves=3)
    others[2].move_to_bin()
    create_playtest(game, second, ["Hearsay"], source="reported")
    for playtest in others:
        says(game, "yes", playtest=playtest)
    says(game, "yes", playtest=first).move_to_bin()
    says(game, "no", playtest=first, name="Ada")
    says(game, "yes", version=second, name="Ada")
    says(game, "maybe", playtest=first, name="Bo under another name")
    says(game, "yes", playtest=blind, name="Cy")
    says(game, "yes", playtest=blind)
    says(game, "no", playtest=gave_up)
    record = record_of_testing(game, second)
    assert list(record.figures.values()) == [
        ("4", "Plays", "finished, over 2 versions; 1 play with no version noted"),
        ("3", "Testers", "named in finished plays, besides any unnamed"),
        ("1", "Blind play", "of 4 plays, learned from the rules alone; 1 more abandoned"),
        ("30 min", "Length", "median of 3 timed plays, from 20 to 45"),
        (
            "60%",
            "Would play again",
            "3 of 5 answers said yes, 1 maybe; only a tester’s latest counts",
        ),
    ]
    assert record.notes == [
        "Version 2.0 has had 2 of the 4 plays.",
        "Not counted as plays: 1 abandoned play, 1 self-test, 2 plays with bots, "
        "1 play that was reported but not logged.",
    ]


def test_names_on_forms_add_no_more_testers_than_a_play_had_unnamed_seats(game, version):
    def testers_after(playtest, *names, **details):
        for name in names:
            says(game, "yes", playtest=playtest, name=name, **details)
        return int(record_of_testing(game).figures["testers"].value)

    first = create_playtest(game, version, ["Priya Shah", "Tom", ""])
    assert testers_after(first, "Tom B", "priya") == 2
    assert testers_after(first, "Tommo", seat=first.seated[1]) == 2
    assert testers_after(first, "Cy", "Cyril", "An onlooker") == 3
    assert testers_after(create_playtest(game, version, ["Cy", ""]), "Thomas", "Tom") == 3
    assert testers_after(create_playtest(game, version), "Di", "Ed") == 5


def test_the_overview_gives_the_figures_to_the_team_alone(game, version, as_owner, client):
    create_playtest(game, version, ["Ada"], minutes=37)
    game.visibility = "public"
    game.save()
    assert "37 min" in as_owner.get(game.get_absolute_url()).text
    assert "37 min" not in client.get(game.get_absolute_url()).text
