"""Everything fits at each size. The screenshots are left in build/screenshots, to be looked at."""

import io
from itertools import combinations, product

import pytest
from PIL import Image

from tests.system.browser.harness import SITE

# What is left of each screen beside the browser's own bars, and the screen's density.
SIZES = {
    "phone": (390, 664, 3),
    "phone-sideways": (844, 340, 3),
    "large-phone": (412, 780, 2.625),
    "large-phone-sideways": (863, 360, 2.625),
    "small-phone": (320, 548, 2),
    "small-phone-sideways": (568, 320, 2),
    "older-phone-sideways": (667, 375, 2),
    "tablet": (820, 1106, 2),
    "tablet-sideways": (1180, 746, 2),
    "older-tablet-sideways": (1024, 698, 2),
    "laptop": (1366, 657, 1),
    "desktop": (1920, 970, 1),
}
# A capital of 4.7 mm can be read at a metre. At 264 dots an inch, this font size has that.
READ_AT_A_METRE = 33
TWELVE = " ".join(f"p{button}" for button in (*range(3, 13), 1)) + " click click p1"
# By players, density and whether it lies flat: how they sit down after Konstantin, and a round.
TABLES = {
    (3, 1, False): ("p3 p5 click click p2", "click p3 click p3"),
    (5, 2, False): ("p1 p3 p4 p5 click click p1", "click p4 p5 click p2 p4"),
    (12, 3, False): (TWELVE, "click p4 p5 click click p2 click click"),
    (12, 2.625, True): (TWELVE, "click p2 click click click click"),
}
MEASURE = """async () => {
    for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
    const seen = (selector) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }));
    const name = (part) => `${part.closest("[id]").id} ${part.className}`;
    const box = (part) => [name(part), part.getBoundingClientRect().toJSON()];
    const cut = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
    const size = (part) => [part.textContent, parseFloat(getComputedStyle(part).fontSize)];
    return {
        parts: seen("#gadget button:not(#rows *), #name, #glass, #rows").map(box),
        rows: seen("#rows button").map(box),
        rabbits: seen(".rabbit").map(box),
        cut: seen(".fitted").filter(cut).map(name),
        sizes: seen(".scored :is(bdi, .total, .place)").map(size),
    };
}"""


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return min(across, min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]))


def fits(tab, name):
    width, height, _density = SIZES[name]
    tab.page.set_viewport_size({"width": width, "height": height})
    found = tab.page.evaluate(MEASURE)
    assert found["cut"] == [], name
    for part, box in found["parts"] + found["rabbits"]:
        assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) > -3, (
            name,
            part,
        )
    for part, box in found["parts"] + found["rows"]:
        assert min(box["width"], box["height"]) >= 43.9, (name, part)
    for (one, box), (other, other_box) in combinations(found["parts"], 2):
        assert overlap(box, other_box) < 1, (name, one, other)
    return found


def is_pixel_for_pixel(tab, shot, density):
    panel = tab["#panel"].bounding_box()
    dots = round(panel["width"] * density / 128)
    assert panel["width"] * density == pytest.approx(128 * dots, abs=0.1)
    left, top = (round(panel[side] * density) for side in "xy")
    seen = Image.open(io.BytesIO(shot)).convert("L").load()
    middles = product(range(top + dots // 2, top + 64 * dots, dots), range(128))
    found = (seen[left + x * dots + dots // 2, y] > 128 for y, x in middles)
    return "".join(str(int(lit)) for lit in found) == tab.pixels()


@pytest.mark.parametrize(("players", "density", "flat"), TABLES)
def test_every_part_fits_and_the_panel_is_pixel_for_pixel(visit, players, density, flat):
    seating, a_round = TABLES[players, density, flat]
    tab = visit(device_scale_factor=density, reduced_motion="reduce")
    if flat:
        tab.tap("#flat")
    tab.name(2, "Konstantin")
    for name in SIZES if players == 12 else ():
        fits(tab, name)
    tab.page.keyboard.press("Enter")
    for name in SIZES if players == 12 else ():
        fits(tab, name)

    tab.play(seating)
    for name in ("small-phone", "tablet") if players == 12 else ():  # all stand on one stone
        for (one, box), (other, other_box) in combinations(fits(tab, name)["rabbits"], 2):
            assert overlap(box, other_box) < box["width"] / 2, (name, one, other)

    tab.play(f"{a_round} click").shows("Who found")
    assert tab[".seat:visible"].count() == tab[".gain b:not(:empty)"].count() == players
    for name, (_width, _height, own) in SIZES.items():
        found = fits(tab, name)
        assert len(found["rabbits"]) == players
        if name.startswith("tablet"):
            short = [(words, size) for words, size in found["sizes"] if len(words) <= 5]
            assert min(size for _words, size in short) >= READ_AT_A_METRE, (name, short)
        path = SITE.parent / "screenshots" / f"{players}{'-flat' * flat}-{name}.png"
        shot = tab.page.screenshot(path=path, scale="device" if own == density else "css")
        assert own != density or is_pixel_for_pixel(tab, shot, density), name

    tab.play("hold hold").shows("Menu")
    for name in SIZES if players == 12 else ():
        assert len(fits(tab, name)["rows"]) > 8
