import io

import pytest

from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.sim.script import LARGEST_SCRIPT, Word, parse_script, read_script
from tests.support.lone import hat_config

SCRIPT = "p1 P12\t# café, then p3\n\ncw ccw Click hold#now\nwait:1.5 down:p2 up:knob\n"
WORDS = [
    Word("press", 1, 1),
    Word("press", 12, 1),
    Word("turn", 1, 3),
    Word("turn", -1, 3),
    Word("click", None, 3),
    Word("hold", None, 3),
    Word("wait", 1.5, 4),
    Word("down", 2, 4),
    Word("up", "switch", 4),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_every_word_from_a_file_and_from_standard_input(tmp_path, monkeypatch, encoding, line_end):
    data = SCRIPT.replace("\n", line_end).encode(encoding)
    (tmp_path / "script").write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    assert read_script(str(tmp_path / "script")) == read_script("-") == WORDS


@pytest.mark.parametrize(
    ("word", "cause"),
    [
        ("clik", "did you mean 'click'?"),
        ("p13", "the buttons are p1 to p12"),
        ("p0", "the buttons are p1 to p12"),
        ("p1,p2", "only white space"),
        ("\x1b[2J", r"unknown word '\x1b[2J'"),
        *((f"wait{rest}", "needs seconds") for rest in ("", ":", ":-1", ":nan", ":inf", ":1e99")),
    ],
)
def test_a_wrong_word_is_reported_with_its_line(word, cause):
    with pytest.raises(UserError, match=r"^script, line 3: ") as refusal:
        parse_script(f"p1\n# fine so far\nclick {word}")
    assert cause in str(refusal.value)


def test_a_button_that_the_config_lacks_earns_one_warning(caplog):
    assert len(parse_script("p3\np4 p5", buttons=3)) == 3
    assert [message[:19] for message in caplog.messages] == ["script, line 2: p4 "]


def test_a_missing_or_huge_script_is_refused(tmp_path):
    (tmp_path / "huge").write_bytes(b" " * (LARGEST_SCRIPT + 1))
    for name, cause in (("missing", "no such file"), ("huge", "larger than"), (".", "a folder")):
        with pytest.raises(UserError, match=cause):
            read_script(str(tmp_path / name))


def test_a_script_in_a_code_page_is_told_how_to_be_saved(tmp_path):
    (tmp_path / "script").write_text("p1\np2  # Борис\n", "cp1251")
    with pytest.raises(UserError, match=r"line 2: .*save the file as UTF-8"):
        read_script(str(tmp_path / "script"))


def test_pick_goes_to_a_row_by_its_start_in_any_case(switch_on):
    device = switch_on().sit(4).play("hold pick:SETT pick:way_of")
    assert device.reading.title == "Way of entry"
    assert device.play("pick:secret").stage.table.settings.game.entry == "secret"


def test_pick_turns_back_to_an_earlier_row_and_lights_a_dark_panel(switch_on):
    device = switch_on().sit(4).play("hold " + "cw " * 12 + "wait:1000")
    assert not device.oled.on
    assert device.play("pick:players").reading.title == "Players"


def test_pick_answers_for_a_seat_with_no_button(switch_on):
    device = switch_on(hat_config()).play("pick:green pick:red pick:blue pick:start")
    assert device.play("pick:red").status["storyteller"] == 1
    assert [player["name"] for player in device.status["players"]] == ["Green", "Red", "Blue"]


def test_a_missing_row_is_an_error_that_lists_the_rows(switch_on):
    device = switch_on().sit(4)
    with pytest.raises(UserError, match=r"line 1: no row begins with 'undo'.*has no rows"):
        device.play("pick:undo")
    with pytest.raises(UserError, match=r"line 2: no row begins with 'no such'.*'Players', "):
        device.play("hold\npick:no_such")
    with pytest.raises(UserError, match="needs the start of a row"):
        parse_script("pick:")


def test_a_scripts_text_has_whole_names_and_every_row(switch_on):
    name = "Maximiliane-Sophie von محمد"
    device = switch_on(f"players: [{name}, Bo, Cy]").sit(3)
    assert name in device.status["text"] and name not in device.text
    assert "Power off" in device.play("hold").status["text"] and "Power off" not in device.text
