"""Killed writers and bad cards, each in a real process of its own."""

import os
import signal
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

from dixit_scorekeeper.store.disk.files import SAVE_FILE, journal_of
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import Store
from tests.support.paths import PROJECT
from tests.unit.store.samples import contents, game

PRELUDE = """
import os, resource, shutil, signal, subprocess, sys, tempfile
from pathlib import Path
from dixit_scorekeeper.store.reader import Reader
from dixit_scorekeeper.store.store import NotSaved, Store
from tests.unit.store.samples import game
folder = Path(sys.argv[1])
def cause(store, rounds):
    try:
        store.save(game("a", rounds), {})
    except NotSaved as error:
        return error.cause
    return "saved"
"""
EXHAUSTIVE = pytest.mark.exhaustive
OWN_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def command(code, folder):
    return [sys.executable, "-B", "-c", PRELUDE + textwrap.dedent(code), str(folder)]


def run(code, folder, prefix=(), status=0):
    done = subprocess.run(
        [*prefix, *command(code, folder)], cwd=PROJECT, capture_output=True, text=True
    )
    assert done.returncode == status, done.stderr
    return done.stdout.split()


def die_in_mid_commit(folder):
    """The kernel ends the writer when the file first grows, with other pages already changed."""
    code = """
        store = Store.open(folder)
        store.save(game("a", 1), {}, [game(n, 20) for n in range(20)])
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (store.path.stat().st_size,) * 2)
        store.save(game("a", 200), {})
    """
    run(code, folder, status=-signal.SIGXFSZ)
    assert journal_of(folder / SAVE_FILE).stat().st_size


@pytest.mark.parametrize(
    "saves", [2, *(pytest.param(n, marks=EXHAUSTIVE) for n in (1, 5, 9, 20, 45))]
)
def test_sigkill_loses_no_acknowledged_save_and_splits_none(tmp_path, saves):
    code = """
        store = Store.open(folder)
        for rounds in range(1, 10_000):
            store.save(game("a", rounds), {"rounds": rounds})
            print(rounds, flush=True)
            if rounds % 2:
                store.refresh_spare()
    """
    with subprocess.Popen(command(code, tmp_path), cwd=PROJECT, stdout=subprocess.PIPE) as writer:
        for _ in range(saves):
            acknowledged = int(writer.stdout.readline())
        with Reader.open(tmp_path) as reader:
            assert reader.load().session["rounds"] >= acknowledged
        writer.kill()
        acknowledged = int([acknowledged, *writer.stdout.read().split()][-1])
    for opener in (Reader, Store):
        with opener.open(tmp_path) as view:
            saved = view.load()
        assert saved.session["rounds"] in (acknowledged, acknowledged + 1)
        assert saved.game == game("a", saved.session["rounds"])
    assert not list(tmp_path.glob("*damaged*"))


def test_a_half_written_commit_is_rolled_back_and_only_by_the_writer(tmp_path):
    die_in_mid_commit(tmp_path)
    before = contents(tmp_path)
    with Reader.open(tmp_path) as reader:
        assert (reader.load().game, reader.count()) == (game("a", 1), 21)
        assert contents(tmp_path) == before
        with Store.open(tmp_path) as store:
            assert (store.load().game, store.recovery) == (game("a", 1), None)
            store.save(game("a", 2), {})
        assert reader.load().game == game("a", 2)


def test_a_user_who_may_only_read_sees_the_game_after_a_killed_writer():
    code = """
        if os.getuid() == 0:
            os.setuid(65534)
        with Reader.open(folder) as reader, Store.open(folder) as store:
            print(reader.count(), len(store.load().game.events), cause(store, 2))
    """
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory() as name:
        die_in_mid_commit(Path(name))
        for path in Path(name).iterdir():
            path.chmod(0o444)
        Path(name).chmod(0o555)
        assert run(code, name) == ["21", "1", "read-only"]


@pytest.fixture
def on_a_card(tmp_path):
    """Runs code with a small file system, which only that process can see, as its folder."""
    mount = ["mount", "-t", "tmpfs", "-o", "size=512k", "card", str(tmp_path)]
    if os.system(f"{subprocess.list2cmdline(OWN_MOUNTS + mount)} 2>/dev/null"):
        pytest.skip("needs user namespaces")
    card = f"""
        subprocess.run({mount}, check=True)
        def harm(how):
            if how == "read-only":
                subprocess.run(["mount", "-o", "remount,ro", sys.argv[1]], check=True)
            else:
                with open(Path(sys.argv[1], "filler"), "wb", buffering=0) as filler:
                    filler.write(bytes(600_000))
        def mend():
            subprocess.run(["mount", "-o", "remount,rw", sys.argv[1]], check=True)
            Path(sys.argv[1], "filler").unlink(missing_ok=True)
        folder /= "data"
    """
    return lambda code: run(textwrap.dedent(card) + textwrap.dedent(code), tmp_path, OWN_MOUNTS)


@pytest.mark.parametrize("how", ["full", pytest.param("read-only", marks=EXHAUSTIVE)])
def test_a_bad_card_opens_and_loads_and_saves_once_it_is_mended(on_a_card, how):
    code = f"""
        with Store.open(folder) as store:
            print(cause(store, 1))
            harm("{how}")
            print(cause(store, 2), store.refresh_spare())
        with Store.open(folder) as store:
            print(len(store.load().game.events), cause(store, 3))
            mend()
            print(cause(store, 4), store.refresh_spare(), store.recovery)
        print(len(Reader.open(folder).load().game.events))
    """
    assert on_a_card(code) == ["saved", how, "False", "1", how, "saved", "True", "None", "4"]


@pytest.mark.parametrize("how", ["full", pytest.param("read-only", marks=EXHAUSTIVE)])
def test_a_first_start_on_a_bad_card(on_a_card, how):
    code = f"""
        harm("{how}")
        with Store.open(folder) as store:
            print(store.load().game, cause(store, 1))
            mend()
            print(cause(store, 1), store.recovery)
    """
    assert on_a_card(code) == ["None", how, "saved", "None"]


@pytest.mark.parametrize("how", ["full", pytest.param("read-only", marks=EXHAUSTIVE)])
def test_damage_on_a_bad_card_is_read_round_and_repaired_later(on_a_card, how):
    code = f"""
        with Store.open(folder) as store:
            cause(store, 1), store.refresh_spare()
        store.path.write_bytes(b"")
        harm("{how}")
        with Store.open(folder) as store:
            print(len(store.load().game.events), cause(store, 2))
            mend()
            print(cause(store, 2), store.recovery.games)
    """
    assert on_a_card(code) == ["1", how, "saved", "1"]
