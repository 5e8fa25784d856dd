from benchmarks.notebooks import Size, notebook_of
from benchmarks.pages import main_pages, queries_for


def test_no_main_page_needs_more_queries_for_a_longer_history(db):
    counts = []
    for size in (Size("short", 6, cards=12, words=750), Size("long", 9, cards=24, words=1_000)):
        game = notebook_of(size)
        counts.append({name: queries_for(game, page) for name, page in main_pages(game).items()})
    short, long = counts
    assert {name: count for name, count in long.items() if count > short[name]} == {}
