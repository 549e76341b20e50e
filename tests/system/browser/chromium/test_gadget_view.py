"""The gadget view fits at each size, with a panel that is pixel for pixel."""

import io
from itertools import combinations, product

import pytest
from PIL import Image

from tests.system.browser.chromium.test_type import MEASURE, SIZES

TWELVE = "1234567890-="
SETTLED = "async () => { for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame) }"
BOXES = "parts => parts.map((part) => part.getBoundingClientRect().toJSON())"


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return min(across, min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]))


def pixels_as_seen(tab, density):
    panel = tab["#panel"].bounding_box()
    dots = round(panel["width"] * density / 128)
    assert panel["width"] * density == pytest.approx(128 * dots, abs=0.1)
    left, top = (round(panel[side] * density) for side in "xy")
    seen = Image.open(io.BytesIO(tab.page.screenshot())).convert("L").load()
    middles = product(range(top + dots // 2, top + 64 * dots, dots), range(128))
    return "".join(str(int(seen[left + x * dots + dots // 2, y] > 128)) for y, x in middles)


@pytest.mark.parametrize("density", [1, 2.625])
def test_twelve_fit_with_every_rabbit_in_sight_and_the_panel_pixel_for_pixel(visit, density):
    tab = visit(device_scale_factor=density, reduced_motion="reduce").as_gadget()
    for key in TWELVE:
        tab.page.keyboard.press(key)
    tab.play("click click p1 click").shows("Who found")
    for name, (width, height) in SIZES.items():
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate(SETTLED)
        assert tab.page.evaluate(MEASURE) == [], name
        if name in ("small-phone", "tablet"):
            assert pixels_as_seen(tab, density) == tab.pixels(), name
            rabbits = tab[".rabbit:visible"].evaluate_all(BOXES)  # all stand on one stone
            assert len(rabbits) == 12
            for one, other in combinations(rabbits, 2):
                assert overlap(one, other) < one["width"] / 2, name
