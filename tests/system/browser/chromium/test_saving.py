"""No game is lost: reloads, tabs, storage that fails, and backups."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from dixit_scorekeeper.browser.mirror import Mirror
from dixit_scorekeeper.store.disk.files import SAVE_FILE
from dixit_scorekeeper.store.format.rows import FORMAT
from dixit_scorekeeper.store.store import Store
from tests.support.paths import FIXTURES
from tests.system.browser.chromium.tab import HOME, OPEN_DATABASE, ROUND, SEAT

BLOCK_STORAGE = f"""async () => {{
    const state = ({OPEN_DATABASE}).transaction("state", "readwrite").objectStore("state");
    window.blocking = true;
    const spin = () => {{ if (window.blocking) state.count().onsuccess = spin; }};
    spin();
}}"""
REFUSE_STORAGE = """(times) => {
    indexedDB.open = () => {
        if (--times === 0) delete indexedDB.open;
        throw new DOMException("refused", "UnknownError");
    };
}"""
PUT_BLOCKS = f"""async (blocks) => {{
    const transaction = ({OPEN_DATABASE}).transaction("blocks", "readwrite");
    transaction.objectStore("blocks").clear();
    for (const [key, bytes] of Object.entries(blocks)) {{
        transaction.objectStore("blocks").put(new Uint8Array(bytes), key);
    }}
    await new Promise((resolve) => {{ transaction.oncomplete = resolve; }});
}}"""


def store_folder(tab, folder):
    blocks = Mirror(folder, {}).changes()
    tab.page.evaluate(PUT_BLOCKS, {key: list(block) for key, block in blocks.items()})


def refused_storage(times):
    """For the next page that the tab loads, and not after a reload."""

    def before(tab):
        tab.has_storage = False
        first_load = "performance.getEntriesByType('navigation')[0].type === 'navigate'"
        tab.page.add_init_script(f"if ({first_load}) ({REFUSE_STORAGE})({times})")

    return before


def device(*words):
    subprocess.run([sys.executable, "-m", "dixit_scorekeeper", *map(str, words)], check=True)


def test_a_reload_or_a_closed_tab_returns_to_the_same_question(visit):
    tab = visit().play(f"{SEAT} click p4 p5 click p4").shows("Who fooled Green?")
    expect(tab.reload()["#heading"]).to_have_text("Who fooled Green?")
    tab.play("hold").page.close()
    assert visit(tab).shows("Who fooled Blue?").play("p4 p2").rounds() == [1]


def test_a_round_is_stored_before_it_is_shown(visit):
    tab = visit().play(f"{SEAT} click p4 p5 click p4")
    tab.page.evaluate(BLOCK_STORAGE)
    tab.has_storage = False
    tab.play("p2").shows("Saving…").shows("Who fooled Green?")
    tab.page.evaluate("window.blocking = false")
    expect(tab["#heading"]).not_to_contain_text("Who fooled Green?")
    assert tab.reload().rounds() == [1]


def test_a_second_tab_waits_or_takes_over(visit):
    first = visit().play(SEAT)
    second = visit(first, wait=False)
    expect(second["#news"]).to_contain_text("open in another tab")
    second.page.keyboard.press("2")
    first.play(f"{ROUND} click p1")

    second["#go-on"].click()
    assert second.ready().shows("Who found Blue's card?").lit() == [1]
    expect(first["#news"]).to_contain_text("open in another tab")
    second.play("p3")

    first["#go-on"].click()
    assert first.ready().lit() == [1, 3]
    third = visit(first, wait=False)
    expect(third["#news"]).to_contain_text("open in another tab")
    first.page.close()
    assert third.ready().rounds() == [1]


def test_the_game_stays_in_a_tab_that_is_reloaded_while_another_waits(visit):
    first = visit().play(f"{SEAT} {ROUND}")
    second = visit(first, wait=False)
    expect(second["#news"]).to_contain_text("open in another tab")
    first.reload().play("click").shows("Who found Blue's card?")
    expect(second["#news"]).to_contain_text("open in another tab")
    second.page.reload()
    expect(second["#news"]).to_contain_text("open in another tab")
    assert first.play("p1").lit() == [1]


def test_taking_over_from_a_tab_with_unsaved_rounds_warns_and_leaves_it_their_backup(visit):
    first = visit().play(SEAT)
    first.page.evaluate(REFUSE_STORAGE, 1e9)
    first.has_storage = False
    first.play(ROUND).warns()
    second = visit(first, wait=False)
    second.page.get_by_role("button", name="Play here").click()
    expect(second["#news"]).to_contain_text("could not save its game")
    expect(first["#curtain"]).to_be_hidden()

    second.page.get_by_role("button", name="Play here anyway").click()
    assert second.ready().rounds() == [0]
    expect(first["#news"]).to_contain_text("open in another tab")
    (game,) = json.loads(first.download("#rescue").read_text())["games"]
    assert len(game["events"]) == 1


def test_with_no_locks_a_tab_that_has_fallen_behind_writes_nothing(visit):
    def before(tab):
        tab.page.add_init_script("delete Navigator.prototype.locks")

    first = visit(before=before).play(SEAT)
    second = visit(first, before=before).play(ROUND)
    first.play("click")
    expect(first["#news"]).to_contain_text("open in another tab")
    assert second.reload().rounds() == [1]


def test_full_storage_says_not_saved_and_catches_up(visit, server):
    origin = {"origin": server.address.rstrip("/")}

    def before(tab):
        tab.devtools.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
        tab.has_storage = False

    tab = visit(before=before)
    expect(tab["#not-saved"]).to_be_visible()
    tab.play(f"{SEAT} {ROUND}").warns()
    tab.devtools.send("Storage.overrideQuotaForOrigin", origin)
    expect(tab["#not-saved"]).to_be_hidden()
    assert tab.reload().rounds() == [1]


def test_storage_that_fails_at_the_start_is_read_again(visit):
    first = visit().play(f"{SEAT} {ROUND}")
    first.page.close()
    tab = visit(first, before=refused_storage(1))
    assert tab["#not-saved"].is_hidden() and tab.rounds() == [1]
    tab.page.close()

    tab = visit(first, before=refused_storage(1e9))
    expect(tab["#not-saved"]).to_be_visible()
    with tab.page.expect_navigation():
        tab.page.evaluate("delete indexedDB.open")
    assert tab.ready().rounds() == [1]


def test_refused_storage_says_not_saved_and_loses_neither_the_new_game_nor_the_old(visit):
    first = visit().play(f"{SEAT} {ROUND}")
    first.page.close()
    tab = visit(first, before=refused_storage(1e9)).play(SEAT).warns()
    tab.page.evaluate("delete indexedDB.open")
    tab.has_storage = True
    tab.play(f"{ROUND} click p1 p3 p4 p5 click").warns()
    (game,) = json.loads(tab.download("#rescue").read_text())["games"]
    assert len(game["events"]) == 2
    tab.page.close()
    assert visit(first).rounds() == [1]


def test_storage_that_keeps_silent_at_the_start_offers_a_way_on_and_keeps_its_games(visit):
    def silent(tab):
        tab.has_storage = False
        tab.page.add_init_script("indexedDB.open = () => ({})")

    first = visit().play(f"{SEAT} {ROUND}")
    first.page.close()
    tab = visit(first, before=silent, wait=False)
    tab.page.get_by_role("button", name="Play here anyway").click(timeout=60_000)
    tab.ready().play("p1 p2 p3")
    expect(tab[".taken"]).to_have_count(3)
    expect(tab["#not-saved"]).to_be_visible()
    tab.page.close()
    assert visit(first).rounds() == [1]


def test_the_rescue_backup_has_the_rounds_after_a_rename_that_storage_never_answered(visit):
    tab = visit().name(1, "Ana").play(f"{HOME} hold")
    tab.choose("Statistics", "People", "Ana").play("click click").choose("Spell a name")
    tab["#name"].fill("Anna")
    tab["#name"].press("Enter")
    tab.shows("Rename?").settle().page.evaluate(BLOCK_STORAGE)
    tab.has_storage = False
    tab.choose("Yes")
    expect(tab["#heading"]).to_have_text("Blue tells")
    tab.play("click p1 p3 p4 p5 click").warns()
    backup = tab.download("#rescue").read_text()
    (game,) = json.loads(backup)["games"]
    assert len(game["events"]) == 2 and "Anna" in backup


def test_storage_that_is_cleared_during_a_game_is_filled_again(visit, server):
    tab = visit().play(f"{SEAT} {ROUND}")
    cleared = {"origin": server.address.rstrip("/"), "storageTypes": "indexeddb"}
    tab.devtools.send("Storage.clearDataForOrigin", cleared)
    tab.play("click").settle().reload().shows("Who found Blue's card?")
    assert tab.rounds() == [1]


def test_a_backup_goes_to_the_device_and_back(visit, tmp_path):
    data, export = tmp_path / "device", tmp_path / "export.json"
    backup = visit(timezone_id="Asia/Tokyo").play(f"{SEAT} {ROUND}").backup()
    started = datetime.fromisoformat(json.loads(backup.read_text())["games"][0]["started"])
    assert started.utcoffset() == timedelta(hours=9)
    assert abs(datetime.now(UTC) - started) < timedelta(minutes=10)
    device("import", backup, "--data", data)
    device("import", FIXTURES / "export-1.json", "--data", data)
    device("export", export, "--data", data)

    tab = visit()
    loaded = tab.load_backup(export)
    expect(loaded).to_contain_text("Games added: 4. Already here: 0.")
    expect(loaded).to_contain_text("unfinished. Open it under Statistics, Past games")
    assert tab.reload().backup().read_bytes() == export.read_bytes()
    expect(tab.load_backup(FIXTURES / "export-1.json")).to_contain_text("Already here: 3")
    tab.tap("#close")
    expect(tab.load_backup(FIXTURES / "format-1.db")).to_contain_text("cannot be loaded")

    tab.page.evaluate("navigator.share = async ({ files }) => { window.shared = files[0] }; 0")
    tab["#share-all"].click()
    sheet = tab.page.evaluate("shared.text()")
    assert "Борис" in sheet
    tab.page.evaluate("navigator.share = undefined")
    tab.pause(0.35)  # or it would be a double tap
    assert tab.download("#share-all").read_text("utf-8") == sheet


def test_on_an_iphone_s_home_screen_files_go_to_the_share_sheet(visit):
    def installed(tab):
        tab.page.add_init_script("""
            navigator.standalone = true;
            window.shared = [];
            navigator.share = async ({ files }) => { shared.push(...files) };""")

    # With this name Pyodide also takes the slower way of calling that it keeps for iOS.
    tab = visit(before=installed, user_agent="iPhone").play(f"{SEAT} {ROUND}")
    for control in ("#more", "#save-backup", "#open-game"):
        tab[control].click()
    backup, sheet = tab.page.evaluate("Promise.all(shared.map((file) => file.text()))")
    assert len(json.loads(backup)["games"][0]["events"]) == 1
    assert "Blue" in sheet


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("format-*.db")), ids=lambda p: p.name)
def test_games_of_every_format_open(visit, tmp_path, fixture):
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / SAVE_FILE).write_bytes(fixture.read_bytes())
    tab = visit()
    store_folder(tab, tmp_path / "old")
    with Store.open(tmp_path / "old") as store:
        wanted = [len(game.events) for game in store.games()]
    assert wanted and tab.reload().rounds() == wanted
    expect(tab["#not-saved"]).to_be_hidden()


def test_games_from_a_newer_release_are_left_alone(visit, tmp_path):
    with Store.open(tmp_path / "new") as store, closing(sqlite3.connect(store.path)) as db:
        db.executescript(f"PRAGMA user_version = {FORMAT + 1}; ALTER TABLE games RENAME TO plays")
    tab = visit()
    store_folder(tab, tmp_path / "new")
    for _ in range(2):
        tab.page.reload()
        expect(tab["#news"]).to_contain_text("A newer version saved these games")
