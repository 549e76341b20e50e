"""Playing by the words on the screen alone, the rabbits, and what axe-core finds."""

from playwright.sync_api import expect

from dixit_scorekeeper.ui.screens.home.game_over import DEAF_SECONDS
from tests.system.browser.chromium.tab import HOME, ROUND, SEAT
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
PHONE = {"width": 390, "height": 664}
TABLET = {"width": 1180, "height": 746}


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
    passes_axe("Pink")
    tab.tap("#naming > button").tap("#next")
    passes_axe("What is in your box?")
    tab.play("click")
    passes_axe("Who tells first?")
    assert tab.page.evaluate("taps") == 8
    expect(tab[".seat:visible .name"]).to_have_text(names)

    tab.play("p1").tap("text=enter votes").play("p4 p5").tap("#next").play("p4")
    passes_axe("Who fooled Priya?")
    tab.tap("#seat-4 .pencil")
    passes_axe("Votes on your card?")
    tab.tap("#back").play("p2 click hold")
    passes_axe("Bo tells")
    expect(tab["#values li"]).to_have_text(["محمد 4", "Ana 3", "Eve 3", "Bo 1", "Priya 0"])
    own = "محمد: 4 points, 1st. Round 1: +4, found it, fooled 1"
    expect(tab.page.get_by_role("button", name=own)).to_be_visible()
    tab.tap(tab.extra("more"))
    passes_axe("The race")

    tab.tap("#back").choose("Game", "End game now")
    passes_axe("End the game?")
    tab.choose("Yes")
    passes_axe("محمد")
    tab.tap(tab.extra("Share"))
    expect(tab["#code"]).to_be_visible()
    assert tab.page.evaluate(VIOLATIONS) == []
    tab.tap("#back").tap("#back").choose("Statistics", "Hall of fame")
    passes_axe("محمد")
    tab.as_gadget()
    passes_axe("Wins / games")


def test_a_whole_game_in_which_every_tap_is_doubled(visit):
    tab = visit(viewport=PHONE)

    def taps(*targets):
        for target in targets:
            tab.double_tap(f"#seat-{target} .cap" if isinstance(target, int) else target)
            if target == "#next":
                tab.pause(0.3)  # or a press would be late for the last question

    def heading(words):
        expect(tab["#heading"]).to_contain_text(words)

    taps(1, 2, 3, "#seat-4 .pencil")
    tab.page.keyboard.type("Priya")
    taps(4, "#later", "#earlier")
    expect(tab[".taken .name"]).to_have_text(["Red", "Blue", "Green", "Priya"])
    taps("#next", "#rows .chosen", 1, "#back")
    for row in ("Game", "House rules", "Target"):
        taps(tab.row(row))
    tab["#number"].fill("8")
    taps("#next")
    heading("Red tells")

    taps("#next", 4, "#next", 4, 2)  # Priya finds Red's card, and fools Blue. Blue fools Green
    taps("#next", "#back")
    heading("Blue tells")
    assert tab.totals() == [3, 1, 0, 4]
    taps(tab.extra("Someone joins"), 5)
    taps(tab.row("Red"))
    expect(tab[".scored"]).to_have_count(5)

    taps("#next", 3, "#next", "#back", 4, "#next", 4, tab.extra("no vote"))
    expect(tab.extra("Share")).to_be_visible(timeout=30_000)
    assert tab.shows("The winner is").totals() == [3, 4, 3, 8, 0]
    tab.pause(DEAF_SECONDS)  # the winner is not wiped off the screen at once
    taps("#next")
    heading("Same players?")
    taps("#rows .chosen")
    heading("Who tells first?")
    expect(tab[".taken"]).to_have_count(5)
    assert len(tab.rounds()) == 1


def test_a_name_that_is_refused_stays_in_its_field(visit):
    tab = visit(viewport=TABLET)
    tab.name(1, "Ana").name(2, "Ana").name(3, "").shows("Someone here has that name")
    expect(tab["#name"]).to_have_value("Ana")


def test_the_panel_itself_is_tapped_and_a_double_tap_is_one(visit):
    tab = visit(viewport=TABLET).as_gadget().play(f"{SEAT} click")
    assert tab.double_tap("#seat-3 .cap").lit() == [3]
    tab.play("p3 hold hold").shows("Menu").double_tap("#panel")
    assert "Menu" not in tab["#text"].text_content()
    once = tab.pixels()
    tab.play("hold").shows("Menu")
    assert tab.tap("#panel").pixels() == once


def test_a_past_games_date_is_typed_and_the_list_comes_back(visit):
    tab = visit().play(f"{HOME} hold")
    tab.choose("Game", "End game now", "Yes")
    expect(tab["#back"]).to_have_text("menu")
    tab.tap("#back").choose("Statistics", "Past games")
    tab.choose("#1", "Date")
    for number in ("2025", "3", "14"):
        tab["#number"].fill(number)
        tab.tap("#next")
    expect(tab["#heading"]).to_have_text("Past games")
    expect(tab.choose("#1")["#heading"]).to_contain_text("2025-03-14")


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
