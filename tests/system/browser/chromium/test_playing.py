"""The controls, and a whole game."""

import math
import re
import time
from contextlib import closing

from playwright.sync_api import expect

from dixit_scorekeeper.app.core.tunes import TUNES
from dixit_scorekeeper.browser.settings import browser_settings
from dixit_scorekeeper.sim.headless import Headless
from dixit_scorekeeper.sim.script import parse_script
from dixit_scorekeeper.store.store import Store
from tests.system.browser.chromium.tab import HOME, ROUND, SEAT

SPIES = """
    window.spied = { hertz: [], locks: [], persisted: 0 };
    const setValue = AudioParam.prototype.setValueAtTime;
    AudioParam.prototype.setValueAtTime = function (value, time) {
        spied.hertz.push(value);
        return setValue.call(this, value, time);
    };
    navigator.wakeLock.request = async () => {
        const lock = { released: false, release: async () => { lock.released = true; } };
        spied.locks.push(lock);
        return lock;
    };
    navigator.storage.persist = async () => Boolean(++spied.persisted);
"""
# Long enough for the page to be styled as pushed, however busy the machine is.
SHORT_PUSH = """() => {
    dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    getComputedStyle(document.getElementById("knob")).backgroundImage;
    dispatchEvent(new KeyboardEvent("keyup", { key: "Enter" }));
}"""
AWAKE = "spied.locks.some((lock) => !lock.released)"


def keys(tab, names):
    for key in names.split():
        tab.page.keyboard.press(key)
        # The next key would be half of a double tap, or late for the last question.
        tab.settle().pause(0.7 * (key in ("Enter", "Space")))
    return tab


def words_of_a_round(teller, number):
    """Some find the card, then nobody, then everyone."""
    a, b, c, d = (f"p{(teller + n) % 5 + 1}" for n in range(4))
    ways = (f"{a} click {a} {a} {b}", f"click {b} {a} {a} {a}", f"{a} {b} {c} {d} click")
    return f"click {ways[number % 3]}".split()


def test_a_whole_game_by_touch_has_the_simulators_pictures_lights_and_tunes(visit, tmp_path):
    def before(tab):
        tab.page.clock.install(time=0)
        tab.page.add_init_script(SPIES)

    tab = visit(before=before).as_gadget()
    tab.page.clock.pause_at(600)
    seen = set()
    with (
        Store.open(tmp_path / "sim") as store,
        closing(Headless(browser_settings("en"), store, asks_for_the_box=True)) as sim,
    ):

        def pause(seconds):
            sim.wait(seconds)
            time.sleep(min(seconds, 0.35))  # a finger's time is the real one
            tab.page.clock.run_for(round(1000 * seconds))

        def play(words):
            tab.pause = pause
            for word in words:
                tab.play(word)
                began = sim.now
                sim.play(parse_script(word))
                tab.page.clock.run_for(round(1000 * (sim.now - began)))
                wanted = "".join(
                    str(int(bool(dot))) for dot in sim.oled.image().convert("L").tobytes()
                )
                assert tab.pixels() == wanted, (word, sim.report()["text"])
                assert tab.lit() == sim.report()["lit"]
                seen.add(wanted)

        play(SEAT.split())
        while not (status := sim.report())["over"]:
            play(words_of_a_round(status["storyteller"], status["rounds"]))
        play(["cw", "ccw"])
    assert len(seen) > 50 and {"win", "nobody", "everyone", "some"} <= set(sim.sounds)
    heard = iter(tab.page.evaluate("spied.hertz"))
    tunes = (TUNES[name] for name in sim.sounds if name != "press")  # a verdict cuts that short
    assert all(hertz in heard for tune in tunes for hertz, _seconds in tune if hertz)

    assert tab.page.evaluate(AWAKE) and tab.page.evaluate("spied.persisted") == 1
    tab.page.clock.fast_forward("01:01:00")
    expect(tab["#off"]).to_be_visible()
    assert not tab.page.evaluate(AWAKE) and tab.lit() == []


def test_several_fingers_press_at_once(visit):
    tab = visit().play("p1+p2").shows("Let go")
    assert tab.lit() == [1]  # the order of seats matters
    tab.play("p2 p3 p4 p5 click click p1 click p2+p3+p5")
    assert tab.lit() == [2, 3, 5]
    expect(tab[".seat.down"]).to_have_count(0)

    resting = [tab.centre(f"#seat-{button} .cap") for button in (2, 3)]
    tab.page.wait_for_timeout(350)
    tab.touch("touchStart", *resting)
    assert tab.settle().lit() == [5]
    tab.touch("touchStart", *resting, tab.centre("#back"))
    lifted = {**tab.centre("#back"), "id": 2}
    tab.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [lifted]})
    expect(tab.settle()["#heading"]).not_to_contain_text("Who found")
    expect(tab[".seat.down"]).to_have_count(2)


def test_the_knob_turns_by_drag_wheel_arrows_and_keys_and_shows_a_hold(visit):
    tab = visit().as_gadget()
    middle, radius = tab.centre("#knob"), 0.4 * tab["#knob"].bounding_box()["width"]

    def on_the_rim(degrees):
        x, y = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return {"x": middle["x"] + radius * x, "y": middle["y"] + radius * y}

    first = tab.pixels()
    second = tab.play("cw").pixels()
    third = tab.play("cw").pixels()
    assert len({first, second, third}) == 3

    tab.touch("touchStart", on_the_rim(200))
    for degrees in (180, 160, 130):
        tab.touch("touchMove", on_the_rim(degrees))
    tab.page.wait_for_timeout(1000)  # a drag is neither a hold nor a click
    tab.touch("touchEnd")
    assert tab.pixels() == first

    tab.pause(0.35)
    tab.page.mouse.move(**middle)
    tab.page.mouse.down()
    tab.page.mouse.move(middle["x"] + 40, middle["y"])
    tab.page.mouse.up()
    assert tab.pixels() == second
    tab.page.mouse.wheel(0, 120)
    tab.page.wait_for_timeout(300)
    assert tab.pixels() == third
    tab.page.keyboard.press("ArrowLeft")
    assert tab.pixels() == second
    assert tab.play("ccw").pixels() == first

    tab.page.evaluate("addEventListener('animationstart', (e) => { e.target.dataset.moved = 1; })")
    tab.page.evaluate(SHORT_PUSH)
    tab.page.wait_for_timeout(600)
    assert tab["#knob"].evaluate("e => getComputedStyle(e).getPropertyValue('--held')") == "0%"
    assert tab["[data-moved]"].count() == 0
    tab.touch("touchStart", middle)
    tab.shows("Menu")
    tab.touch("touchEnd")
    expect(tab["#hold-bar"]).to_have_attribute("data-moved", "1")
    assert "Selected" in tab.settle()["#text"].text_content()


def test_it_all_works_by_keyboard_and_reaches_a_screen_reader(visit):
    tab = visit(has_touch=False)
    page = tab.page
    keys(tab, "1 2 3 4 5 Enter Enter 1 Space 4")
    page.get_by_role("button", name="Pink: ").press("Enter")
    expect(page.get_by_role("button", name="Pink: 0 points, =1st. found it, lit")).to_be_focused()
    page.get_by_role("button", name="that's all").dispatch_event("click")  # a screen reader
    expect(page.get_by_role("log")).to_contain_text("Who fooled Blue?")
    keys(tab, "Backspace").shows("Who found")

    reached = set()
    for _ in range(20):
        page.keyboard.press("Tab")
        reached.add(page.evaluate("document.activeElement.closest('[id]')?.id"))
    assert reached >= {"more", "as-gadget", "next", "back", "seat-1", "seat-5"}
    for _ in range(2):
        nodes = tab.devtools.send("Accessibility.getFullAXTree")["nodes"]
        controls = [n for n in nodes if n["role"]["value"] in ("button", "checkbox", "link")]
        assert len(controls) > 7 and all(n["name"]["value"] for n in controls)
        tab["#more"].focus()
        tab["#more"].dispatch_event("click")
    page.keyboard.press("Escape")
    expect(tab["#tools"]).to_be_hidden()
    assert tab.lit() == [4, 5]
    expect(tab["#heading"]).to_be_focused()
    keys(tab, "Enter").shows("Who fooled Blue?")


def test_the_focus_is_on_the_row_that_enter_takes(visit):
    tab = visit().play(f"{HOME} hold")
    tab.row("Undo").focus()
    keys(tab, "ArrowDown ArrowDown ArrowDown Shift+Tab Shift+Tab")
    expect(tab.row("Players")).to_be_focused()
    keys(tab, "ArrowDown")
    expect(tab.row("Corrections")).to_be_focused()
    expect(keys(tab, "Enter")["#heading"]).to_have_text("Corrections")
    expect(tab["#rows button"].first).to_be_focused()


def test_a_screen_reader_hears_the_whole_result_of_ten(visit):
    tab = visit(has_touch=False)
    keys(tab, "1 2 3 4 5 6 7 8 9 0 Enter Enter 1 Enter 2 3 4 5 6 7 8 9 0 Enter Enter")
    heard = tab.shows("Blue tells")["#text p"].all_text_contents()
    names = tab[".scored .name"].all_text_contents()
    assert len(names) == 10
    for name in names:
        did, total = ("too easy: 0", 0) if name == "Red" else ("found it: +3", 3)
        assert {f"{name}: {did}\n", f"{name}: {total}\n"} <= set(heard)
    assert "Everyone found it" in heard[0]


def test_the_gadget_view_is_remembered_and_the_keys_work_in_both(visit):
    tab = keys(visit(), "1 2 3")
    expect(tab["#panel"]).to_be_hidden()
    expect(tab["#knob"]).to_be_hidden()
    tab.as_gadget().reload()
    expect(tab["#as-gadget"]).to_have_attribute("aria-pressed", "true")
    expect(tab["#screen"]).to_be_hidden()
    expect(tab["#next"]).to_be_hidden()
    before = tab.pixels()
    assert keys(tab, "Enter Enter 1").shows("Red tells").pixels() != before and "1" in before

    tab.tap("#as-gadget").reload()
    expect(keys(tab, "Enter")["#heading"]).to_have_text("Who found Red's card?")
    expect(tab["#panel"]).to_be_hidden()


def test_names_are_typed_in_any_script_and_stay_text(visit):
    names = ["<img src=x onerror=a>", "محمد", "佐々木 12"]
    tab = visit().play("p1 p2 p3 p4 p5")
    for button, name in enumerate(names, 1):
        expect(tab.name(button, name)["#name"]).to_be_focused()
        if button == 1:
            tab.tap("#next")
        else:
            tab.page.keyboard.press("Enter")
        expect(tab[f"#seat-{button} .press"]).to_have_accessible_name(re.compile(re.escape(name)))
        expect(tab["#naming"]).to_be_hidden()
        expect(tab["#heading"]).to_be_focused()
    tab.play(f"click click p1 {ROUND}")["#more"].click()
    with tab.page.expect_popup() as opened:
        tab["#open-game"].click()
    for name in names:
        expect(opened.value.locator("body")).to_contain_text(name)
    assert opened.value.locator("img").count() == tab["#gadget img"].count() == 0


def test_the_page_starts_in_the_browsers_language_and_follows_the_table(visit):
    tab = visit(locale="fr-CA")
    expect(tab["#seat-1 .name"]).to_have_text("Rouge")
    tab.play("hold").choose("Lang", "Lang", "Deutsch")
    expect(tab["#seat-1 .name"]).to_have_text("Rot")
    expect(tab.page.get_by_role("group", name="Spieler")).to_be_attached()
    expect(tab["html"]).to_have_attribute("lang", "de")


def test_a_tap_stays_a_click_when_the_page_stalls(visit):
    tab = visit().as_gadget().play(SEAT)
    tab.pause(0.35)
    tab.page.evaluate("""async () => {
        const knob = document.getElementById("knob");
        knob.setPointerCapture = () => {};
        knob.dispatchEvent(new PointerEvent("pointerdown"));
        for (const end = performance.now() + 1200; performance.now() < end; );
        await new Promise((resolve) => setTimeout(resolve, 50));
        knob.dispatchEvent(new PointerEvent("pointerup"));
    }""")
    tab.shows("Who found Red's card?")
