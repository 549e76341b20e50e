"""Installs the committed code outside the checkout. It downloads packages: `make test-install`."""

import json
import subprocess
import sys

import pytest

from tests.support.paths import PROJECT

CHECKOUT = PROJECT
CONFIG = "{language: ja, game: {entry: quick, target: 5}, players: [Léa, 민준, Green]}"
GAME = "p1 p2 p3 click p1 click p1 p2 click click p2 p3 click"


def run(*command, cwd, text=None):
    done = subprocess.run(command, cwd=cwd, input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_plays_a_game_with_no_extras(tmp_path, source):
    package = f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        run("git", "clone", CHECKOUT, "clone", cwd=tmp_path)
        run(sys.executable, "-m", "build", "--outdir", "dist", "clone", cwd=tmp_path)
        (package,) = tmp_path.glob("dist/*.whl")
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    run(tmp_path / "venv/bin/pip", "install", package, cwd=tmp_path)
    (tmp_path / "config.yaml").write_text(CONFIG, encoding="utf-8")
    flags = ["--config", "config.yaml", "--data", "data"]
    program = tmp_path / "venv/bin/dixit-scorekeeper"
    status = json.loads(run(program, "sim", "--script", "-", *flags, cwd=tmp_path, text=GAME))
    assert [player["score"] for player in status["players"]] == [3, 7, 4]
    assert (status["winners"], "민준" in status["text"]) == ([2], True)
    assert any("\u3040" <= char <= "\u9fff" for char in "".join(status["text"]))
