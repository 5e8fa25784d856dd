from threading import Event, Thread

from designlab.web.tables import turns


def test_a_slow_table_holds_up_no_other(rf, monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    began, may_end = Event(), Event()

    def draw(request):
        if request.path == "/slow/":
            began.set()
            may_end.wait(60)
        return request.path

    answer = turns.one_at_a_time(draw)
    slow = Thread(target=answer, args=[rf.get("/slow/", headers={turns.LIVE: "1"})])
    slow.start()
    began.wait(60)
    assert answer(rf.get("/other/", headers={turns.LIVE: "1"})) == "/other/"
    assert slow.is_alive()
    may_end.set()
    slow.join()
