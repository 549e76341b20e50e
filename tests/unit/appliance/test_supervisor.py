"""The supervisor's decisions, on a virtual clock."""

from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest

from dixit_scorekeeper import __version__
from dixit_scorekeeper.app.runtime import play as program
from dixit_scorekeeper.appliance import messages, places
from dixit_scorekeeper.appliance.messages import Pause, Paused, Resume, Say, State, Verdict
from dixit_scorekeeper.appliance.processes import Line
from dixit_scorekeeper.appliance.supervisor import supervisor
from dixit_scorekeeper.appliance.supervisor.process import news_at_the_start
from dixit_scorekeeper.appliance.usb.changes import Changes
from dixit_scorekeeper.config.settings import Settings
from dixit_scorekeeper.ui.screens import news
from dixit_scorekeeper.ui.screens.drive_news import NOTICES
from tests.support.paths import FIXTURES, PROJECT

TRIAL = Path("new.yaml")


class Watch:
    """A supervisor, and a machine that only notes what it is told to do."""

    def __init__(self, *news, on_trial=False):
        self.now, self.feeds, self._done = 0.0, [], []
        self.supervisor = supervisor.Supervisor(self, news, on_trial=on_trial)
        self.wait(0)

    def feed_watchdog(self):
        self.feeds.append(self.now)

    def __getattr__(self, deed):
        return lambda *details: self._done.append((deed, *details))

    def wait(self, seconds, *, alive=False):
        end = self.now + seconds
        while (due := self.supervisor.step(self.now)) <= end and not self.supervisor.ending:
            assert due > self.now
            self.now = due
            if alive:
                self.supervisor.notified("WATCHDOG=1", due)
        self.now = end
        return self.done()

    def done(self):
        done, self._done = self._done, []
        return done

    def after(self, event, *details):
        getattr(self.supervisor, event)(*details, self.now)
        return self.wait(0)

    def ready(self):
        return self.after("notified", "READY=1")


@pytest.fixture
def watch():
    watch = Watch()
    watch.ready()
    return watch


def test_the_caretaker_and_the_news_wait_for_the_first_picture():
    watch = Watch(repaired := Say("games repaired", ("4",)))
    assert watch.after("notified", "STATUS=Reading the pins through gpiod") == []
    assert watch.ready() == [
        ("start_caretaker",),
        ("tell_caretaker", State(True, 0, "Reading the pins through gpiod")),
        ("tell_program", repaired),
    ]
    assert watch.ready() == []


def test_the_caretaker_hears_of_a_key_that_sticks_during_play(watch):
    status = "GPIO 5 is stuck. Reading the pins through gpiod"
    told = watch.after("notified", f"STATUS={status}")
    assert told == [("tell_caretaker", State(True, 0, status))]


def test_the_watchdog_is_fed_in_time_whatever_happens(watch):
    assert watch.wait(100, alive=True) == []
    watch.after("from_caretaker", Pause())
    watch.wait(1000)
    assert max(b - a for a, b in pairwise([*watch.feeds, watch.now])) <= 5  # the Pi waits 15


def test_a_crash_and_a_freeze_both_end_in_a_restart(watch):
    assert watch.after("program_ended") == [("tell_caretaker", State(False, 1, ""))]
    assert watch.wait(1.9) == [] and watch.wait(0.2) == [("start_program", None)]
    watch.ready()
    assert watch.wait(29) == [] and watch.wait(2) == [("abort_program",)]


def test_a_proven_system_never_gives_way(watch):
    for _ in range(20):
        watch.after("program_ended")
        assert watch.wait(2) == [("start_program", None)]
    assert watch.supervisor.ending is None


def test_an_update_on_trial_ends_at_its_first_picture_and_has_no_caretaker():
    watch = Watch(on_trial=True)
    assert watch.after("program_ended") == [] and watch.wait(2) == [("start_program", None)]
    assert watch.ready() == [("stop_program",)] and watch.supervisor.ending == "proven"


def test_an_update_that_keeps_dying_or_freezes_fails():
    dying, frozen = Watch(on_trial=True), Watch(on_trial=True)
    for _ in range(7):
        assert dying.supervisor.ending is None
        dying.wait(2)
        dying.after("program_ended")
    frozen.wait(121)
    assert dying.supervisor.ending == frozen.supervisor.ending == "failed"


def test_an_upgrade_of_many_games_is_given_time_and_says_so(tmp_path, monkeypatch):
    watch, shown = Watch(on_trial=True), []
    monkeypatch.setattr(program.system, "notify", lambda words: watch.after("notified", words))
    monkeypatch.setattr(program, "show_only", lambda settings, picture: shown.append(picture))
    older = (FIXTURES / "format-2.db").read_bytes()
    (tmp_path / "games.db").write_bytes(older.ljust(20 * 2**20, b"\0"))
    program._allow_for_an_upgrade(Settings(), tmp_path)
    watch.wait(1200)
    assert watch.supervisor.ending is None and shown == [news.upgrading]
    watch.wait(100)
    assert watch.supervisor.ending == "failed"


def test_a_pause_lasts_until_it_is_ended_or_the_caretaker_dies(watch):
    for end in (("from_caretaker", Resume()), ("caretaker_ended",)):
        paused = watch.after("from_caretaker", Pause())
        assert paused == [("stop_program",), ("tell_caretaker", Paused())]
        assert watch.wait(1000) == [] and watch.after(*end) == [("start_program", None)]
    assert ("start_caretaker",) in watch.wait(2)


def test_power_off_stops_the_program_first_and_knows_its_pin(watch):
    wire = messages.Wire(0, None, 26)
    assert watch.after("from_program", wire) == [("wire", wire), ("tell_program", messages.Wired())]
    assert watch.after("from_program", messages.PowerOff())[:2] == [
        ("stop_program",),
        ("power_off", 26),
    ]


@pytest.fixture
def trying(watch):
    done = watch.after("from_caretaker", messages.TryConfig(str(TRIAL)))
    assert done == [("stop_program",), ("start_program", TRIAL)]
    return watch


@pytest.mark.parametrize(
    "end",
    [
        lambda watch: watch.wait(61, alive=True),
        lambda watch: watch.after("from_program", Verdict(keep=False)),
        lambda watch: watch.after("from_program", messages.PowerOff()),
        lambda watch: watch.after("program_ended"),
    ],
)
def test_the_old_config_returns_unless_the_new_one_is_confirmed(trying, end):
    trying.wait(20)
    trying.ready()
    done = end(trying)
    assert done[0] == ("tell_caretaker", Verdict(keep=False))
    assert done[-1] == ("start_program", None) and ("power_off", None) not in done


def test_it_returns_too_with_no_first_picture(trying):
    assert trying.wait(121)[-1] == ("start_program", None)


def test_a_slow_start_with_many_games_still_leaves_the_whole_minute(trying):
    trying.after("notified", f"EXTEND_TIMEOUT_USEC={600 * 10**6}")
    assert trying.wait(500) == trying.ready() == trying.wait(59, alive=True) == []
    assert trying.wait(2, alive=True)[-1] == ("start_program", None)


def test_it_returns_too_if_the_caretaker_dies(trying):
    assert trying.after("caretaker_ended") == [("stop_program",), ("start_program", None)]


def test_a_confirmed_config_stays(trying):
    trying.wait(100)
    trying.ready()
    assert trying.wait(59, alive=True) == []
    assert trying.after("from_program", Verdict(True)) == [("tell_caretaker", Verdict(True))]
    assert trying.wait(200, alive=True) == []


def test_a_message_crosses_a_line_whole():
    one, other = Line.pair()
    taken = Say("games taken", (1, (), ((1234, 5678),) * 5000))
    sent = Changes("Zoë\udcff.yaml", backups=("a",), refusal=taken)
    with one.socket, other.socket:
        one.send(sent)
        one.socket.close()
        assert [other.receive(), other.receive()] == [sent, None]


def test_every_topic_has_a_notice():
    assert set(get_args(messages.Topic)) == NOTICES.keys()


def test_the_news_at_a_start(tmp_path, monkeypatch):
    monkeypatch.setattr(places, "GAMES_NEWS", tmp_path / "news")
    monkeypatch.setattr(places, "AFTER_UPDATE", tmp_path / "after")
    left, updated = Say("config in use"), Say("updated", (__version__,))
    # In the second, the power went just after the update had proved itself.
    starts = ("new", True, updated), ("new", False, updated), ("old", False, Say("went back"))
    for digest, just_proved, first in starts:
        places.AFTER_UPDATE.write_bytes(messages.encode(["old", left]))
        assert news_at_the_start(digest, just_proved=just_proved) == [first, left]
    assert news_at_the_start("new", just_proved=True) == [updated]  # release 2.0.0 leaves nothing
    places.GAMES_NEWS.write_text("games repaired\n4\n")
    assert news_at_the_start("new", just_proved=False) == [Say("games repaired", ("4",))]


def test_the_init_script_and_the_program_agree():
    script = (PROJECT / "image/init/init").read_text()
    script = script.replace("$check", "/run/check-games")
    assert f'echo "games not found" > {places.GAMES_NEWS}' in script and NOTICES["games not found"]
    assert f"in_memory {places.GAMES_FOUND}" in script and f"> {places.GAMES_CHECK} " in script
    assert f"{places.LOST_AND_FOUND}/*" in script
