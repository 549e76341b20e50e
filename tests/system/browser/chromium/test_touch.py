"""Playing by the words on the glass alone, the rabbits, and what axe-core finds."""

import time

from playwright.sync_api import expect

from tests.system.browser.chromium.tab import ROUND, SEAT
from web.builder.site import WEB

AXE = WEB / "node_modules" / "axe-core" / "axe.min.js"
VIOLATIONS = """async () => (await axe.run({ rules: { "target-size": { enabled: true } } }))
    .violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`))"""
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"
WATCH_RABBITS = """
    window.hopped = new Set();
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, ...rest) {
        if (Array.isArray(frames)) hopped.add(this.id);
        return animate.call(this, frames, ...rest);
    };
"""
NEAREST_STONE = """(rabbit) => {
    const middle = (part) => {
        const box = part.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    };
    const away = (stone) => Math.hypot(...middle(stone).map((n, axis) => n - middle(rabbit)[axis]));
    const stones = [...document.querySelectorAll("#meadow text")].sort((a, b) => away(a) - away(b));
    return Number(stones[0].textContent);
}"""
TABLET = {"width": 1180, "height": 746}


def double_tap(tab, spot):
    """The page hears of the two halves far apart, as it does on a slow phone."""
    began = time.time()
    for n in range(2):
        for kind, fingers, after in (("touchStart", [spot], 0), ("touchEnd", [], 0.05)):
            event = {"type": kind, "touchPoints": fingers, "timestamp": began + n / 10 + after}
            tab.devtools.send("Input.dispatchTouchEvent", event)
        tab.settle().pause(0.4)


def test_five_are_named_in_few_taps_and_every_kind_of_screen_passes_axe(visit):
    tab = visit(viewport=TABLET)
    tab.page.evaluate(AXE.read_text("utf-8"))
    tab.page.evaluate(COUNT_TAPS)

    def passes_axe(text):
        assert tab.shows(text).page.evaluate(VIOLATIONS) == [], text

    passes_axe("Press, clockwise")
    tab["#more"].dispatch_event("click")
    expect(tab["#this-game"]).to_be_hidden()
    passes_axe("Press, clockwise")
    tab.page.keyboard.press("Escape")

    names = ["Ana", "Bo", "Priya", "محمد", "Eve"]
    for button, name in enumerate(names, 1):
        tab.name(button, name)
    passes_axe("Spell a name")
    tab.tap("#naming > button").tap("#next")
    passes_axe("Who tells first?")
    assert tab.page.evaluate("taps") == 7
    expect(tab[".seat:visible bdi"]).to_have_text(names)

    tab.play("p1").tap("text=enter votes").play("p4 p5").tap("#next").play("p4 p2")
    tab.tap("#next").tap("#back").tap("#back").choose("Game").choose("End game now")
    passes_axe("End the game?")
    tab.choose("No").tap("#back")
    passes_axe("Bo tells")
    said = tab.page.get_by_role("status").get_by_role("listitem")
    expect(said).to_have_text(["محمد: 4", "Ana: 3", "Eve: 3", "Bo: 1", "Priya: 0"])
    own = "محمد: 4 points, 1st. Round 1: +4, found it, fooled 1"
    expect(tab.page.get_by_role("button", name=own)).to_be_visible()

    tab.tap("#join").play("p7").choose("Eve")
    expect(tab[".seat:visible"]).to_have_count(6)


def test_the_panel_and_the_picker_are_tapped_and_a_double_tap_is_one(visit):
    tab = visit(viewport=TABLET)
    first = tab["#picked"].text_content()
    expect(tab.tap("#later")["#picked"]).not_to_have_text(first)
    expect(tab.tap("#earlier")["#picked"]).to_have_text(first)

    tab.name(1, "Ana").name(2, "Ana").name(3, "").shows("Someone here has that name")
    expect(tab["#name"]).to_have_value("Ana")
    tab.tap("#back").play("p3 click click p1 click")
    double_tap(tab, tab.centre("#seat-3 .cap"))
    assert tab.lit() == [3]
    tab.play("hold hold").shows("Menu")

    def at(x, y):
        box = tab["#panel"].bounding_box()
        return {"x": box["x"] + x * box["width"] / 128, "y": box["y"] + y * box["height"] / 64}

    double_tap(tab, at(94, 48))  # the second tap is on "Yes" by the time that it lands
    tab.shows("End the game?").page.touchscreen.tap(**at(94, 48))
    tab.shows("Drop the votes?")


def test_rabbits_hop_to_their_stones_and_are_still_at_rest_or_if_asked(visit):
    def before(tab):
        tab.page.clock.install(time=0)
        tab.page.add_init_script(WATCH_RABBITS)

    def stones():
        # This raises for an animation that has no end.
        tab.page.evaluate("document.getAnimations().forEach((each) => each.finish())")
        return [tab[f"#rabbit-{button}"].evaluate(NEAREST_STONE) for button in range(1, 6)]

    tab = visit(before=before, viewport=TABLET).play(f"{SEAT} {ROUND}")
    tab.page.clock.run_for(10_000)
    assert stones() == [3, 1, 0, 4, 3]
    assert tab.page.evaluate("[...hopped].sort()") == [f"rabbit-{n}" for n in (1, 2, 4, 5)]

    tab.page.emulate_media(reduced_motion="reduce")
    tab.page.evaluate("hopped.clear()")
    tab.play("click p1 p3 p4 p5 click").page.clock.run_for(10_000)
    assert stones() == [5, 1, 2, 6, 5] and tab.page.evaluate("hopped.size") == 0

    # A hold that began in the show is meant for it, however late the page hears its end.
    tab.play("click p1 p2 p4 p5 click").page.keyboard.down("Enter")
    tab.page.clock.fast_forward(10_000)
    tab.shows("Who found Green's card?")
