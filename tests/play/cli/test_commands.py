import json
import subprocess
import sys

import pytest
from PIL import Image

from dixit_scorekeeper import __version__
from dixit_scorekeeper.cli import main
from tests.play.screens.record import RECORDED


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, script="", config=""):
        (tmp_path / "script").write_text(script)
        (tmp_path / "config").write_text(config, encoding="utf-8")
        name, *rest = line.split()
        return main([name, "--data", "data", "--config", "config", *rest]), *capsys.readouterr()

    return run


def test_a_script_enters_a_round_as_the_gadget_does(command):
    script = "p1 p2 p3 p4 p5 click p1  click p3 p5 click  p3 p2"
    played = json.loads(command("sim --script script", script)[1])
    assert [player["score"] for player in played["players"]] == [3, 1, 4, 0, 3]


def test_a_second_script_continues_the_first(command):
    cards = "game: {entry: cards}"
    command("sim --script script", "p2 p5 p1 p3 click p5 click p1 cw cw", cards)
    played = json.loads(command("sim --script script", "p2 p3 click p5 p1 click", cards)[1])
    assert [player["score"] for player in played["players"]] == [0, 3, 5, 0]
    assert "R2  Red tells" in played["text"]
    assert json.loads(command("status --json")[1]).items() <= played.items()
    assert command("status")[1].splitlines()[:2] == [
        "dixit, 1 round played",
        "  1.   5  Red  (tells next)",
    ]


def test_status_before_the_first_game_creates_nothing(command, tmp_path):
    assert json.loads(command("status --json")[1])["players"] == []
    assert not (tmp_path / "data").exists()


def test_the_screenshot_is_the_panel(command):
    command("sim --script script --screenshot shot.png")
    with Image.open("shot.png") as shot, Image.open(RECORDED / "seating-empty.png") as recorded:
        assert shot.tobytes() == recorded.resize((128, 64), Image.NEAREST).tobytes()


def test_a_name_is_kept_whole_and_cannot_command_the_terminal(command):
    config = 'players: ["\\e[2Jمحمد", Bo, Cy]'
    played = json.loads(command("sim --script script", "p1 p2 p3 click p1", config)[1])
    assert played["players"][0]["name"] == "\x1b[2Jمحمد"
    assert "\\x1b[2Jمحمد" in command("status")[1]


@pytest.mark.parametrize(
    ("line", "script", "config", "cause"),
    [
        ("sim --script script", "p1 p2\nclik", "", "line 2: unknown word 'clik'"),
        ("sim --script nowhere", "", "", "no such file"),
        ("sim --script script", "p1", "game: {edtion: party}", "did you mean 'edition'"),
        ("sim --script script --screenshot no/shot.png", "p1", "", "screenshot"),
        ("sim --script script --data script", "p1", "", "not a folder"),
        ("sim --screenshot shot.png", "", "", "needs --script"),
        ("status", "", "\tgame:", "line 1"),
        ("status --jason", "", "", "--jason"),
    ],
)
def test_a_mistake_gets_one_line_and_nothing_is_played(
    command, tmp_path, line, script, config, cause
):
    status, out, err = command(line, script, config)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("{gpio: {pin_factory: mock}, display: {i2c_bus: 251}}", "/dev/i2c-251"),
        ("{gpio: {pin_factory: mock}, display: {i2c_bus: 251, adress: 1}}", "adress"),
    ],
)
def test_run_with_no_bus_points_to_sim_and_never_loads_the_terminal(tmp_path, config, cause):
    (tmp_path / "config").write_text(config)
    line = "-X importtime -m dixit_scorekeeper run --config config --data data"
    done = subprocess.run(
        [sys.executable, *line.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 2
    assert cause in done.stderr and "dixit-scorekeeper sim" in done.stderr
    assert "gpiozero" in done.stderr and "prompt_toolkit" not in done.stderr


def test_version_needs_no_command(capsys):
    with pytest.raises(SystemExit) as ended:
        main(["--version"])
    assert (ended.value.code, capsys.readouterr().out) == (0, f"dixit-scorekeeper {__version__}\n")
