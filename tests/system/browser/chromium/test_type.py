"""No text is clipped, broken, overlapping or tiny, in any language or at any size.

The firmware runs here, and the page is handed its views. Screenshots go to build/screenshots.
"""

import json
from collections import defaultdict
from copy import deepcopy
from pathlib import Path

import pytest

from dixit_scorekeeper.config.settings import LANGUAGES
from tests.play.page.evening import evening
from tests.system.browser.harness import SITE

MEASURE = Path(__file__).with_name("measure.js").read_text()
# What is left of each screen beside the browser's own bars.
SIZES = {
    "small-phone": (320, 548),
    "phone": (390, 664),
    "small-phone-sideways": (568, 320),
    "phone-sideways": (844, 340),
    "tablet": (768, 954),
    "tablet-sideways": (1024, 698),
    "laptop": (1366, 657),
}
FIVE = ["Alexandra", "Konstantin", "محمد", "佐々木", "Bo"]
SHOW_AND_MEASURE = f"""async (views) => {{
    const main = document.querySelector("script[type=module]").src;
    const {{ show, view: shown }} = await import(main.replace("main.js", "show.js"));
    document.getElementById("curtain").hidden = true;
    document.getElementById("gadget").inert = false;
    const measure = (
        {MEASURE}
    );
    const faults = [];
    for (const [name, view] of Object.entries(JSON.parse(views))) {{
        const isNew = ([key, part]) => JSON.stringify(part) !== JSON.stringify(shown[key]);
        show({{ view: Object.fromEntries(Object.entries(view).filter(isNew)) }});
        // Words are fitted to their boxes during the next frame.
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        if (!document.querySelector(".seat:not([hidden])")) throw new Error("Nothing is shown");
        faults.push(...measure().map((fault) => [fault, name]));
    }}
    return faults;
}}"""
# These take most of the time to paint, and move no word.
UNPAINTED = (
    "#track { display: none } * { box-shadow: none !important; background: none !important }"
)
# A capital of 4.7 mm can be read at a metre. At 264 dots an inch, this font size has that.
READ_AT_A_METRE = 33


@pytest.fixture
def page(visit):
    def without_pyodide(tab):
        tab.page.route("**/main.js", lambda route: route.fulfill(content_type="text/javascript"))

    return visit(before=without_pyodide, wait=False, reduced_motion="reduce").page


def faults_of(page, views, sizes):
    """A line for each fault at each size, with the screens that have it."""
    screens = defaultdict(list)
    for size in sizes:
        page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        for fault, name in page.evaluate(SHOW_AND_MEASURE, json.dumps(views)):
            screens[size, fault].append(name)
    return "\n".join(f"{size}: {fault} ({' '.join(on)})" for (size, fault), on in screens.items())


def assert_no_faults(page, views, sizes):
    if faults := faults_of(page, views, sizes):
        pytest.fail(faults, pytrace=False)


def views_of(folder, *table, **options):
    return {name: deepcopy(tab.view) for name, tab in evening(folder, *table, **options)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_twelve_in_every_language(page, tmp_path, language):
    page.add_style_tag(content=UNPAINTED)
    sizes = ("small-phone", "small-phone-sideways", "tablet", "tablet-sideways")
    views = views_of(tmp_path / "games", language, 12)
    for like_another in ("empty", "finders", "race", "code"):
        del views[like_another]
    assert_no_faults(page, views, sizes)


@pytest.mark.parametrize(("players", "flat"), [(3, False), (5, False), (5, True), (12, True)])
def test_named_players_at_every_size(page, tmp_path, players, flat):
    views = views_of(tmp_path / "games", "en", players, FIVE, flat=flat)
    for size in ("phone", "tablet-sideways"):
        assert_no_faults(page, {"home": views["home"]}, [size])
        page.screenshot(path=SITE.parent / f"screenshots/{players}{'-flat' * flat}-{size}.png")
    page.add_style_tag(content=UNPAINTED)
    assert_no_faults(page, views, SIZES)


def test_a_tablet_can_be_read_from_a_chair(page, tmp_path):
    home = views_of(tmp_path / "games", "en", 5)["home"]
    assert_no_faults(page, {"home": home}, ["tablet-sideways"])
    size = "parts => parts.map((part) => parseFloat(getComputedStyle(part).fontSize))"
    assert min(page.locator(".scored .total").evaluate_all(size)) >= READ_AT_A_METRE


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ("#lines p { font-size: 11px }", "tiny"),
        ("#screen #heading { width: 2em; overflow: hidden; white-space: nowrap }", "clipped"),
        ("#heading { width: 2em }", "broken"),
        ("#lines p { line-height: 0; width: 5em }", "overlap"),
    ],
)
def test_the_check_sees_each_kind_of_fault(page, tmp_path, style, fault):
    name, tab = next(evening(tmp_path / "games", "en", 5))
    assert_no_faults(page, {name: tab.view}, ["phone"])
    page.add_style_tag(content=style)
    assert fault in faults_of(page, {name: tab.view}, ["phone"])
