"""The score sheet on a phone."""

import pytest

from tests.play.page.evening import evening
from tests.system.browser.harness import SITE

NAMES = ["Alexander", "محمد", "Maximiliane", "佐々木", "Bo"]
FAULTS = """() => {
    const faults = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        const boxes = (from, to) => {
            const range = new Range();
            range.setStart(node, from);
            range.setEnd(node, to);
            return [...range.getClientRects()];
        };
        for (const { 0: word, index } of node.data.matchAll(/[+\\w][\\w-]+/g)) {
            const pieces = boxes(index, index + word.length);
            if (new Set(pieces.map((piece) => piece.top)).size > 1) faults.push(`broken: ${word}`);
            const scrolls = node.parentElement.closest(".wide");
            if (!scrolls && pieces.some((piece) => piece.left < 0 || piece.right > innerWidth)) {
                faults.push(`off the screen: ${word}`);
            }
            const [first, second] = [0, 1].map((n) => boxes(index + n, index + n + 1)[0]);
            if (first && first.left > second.left) faults.push(`turned round: ${word}`);
        }
    }
    return faults;
}"""


@pytest.mark.parametrize("width", [320, 390])
def test_words_and_dates_are_whole_and_a_gain_reads_from_the_left(browser, tmp_path, width):
    *_, (_name, tab) = evening(tmp_path / "games", "en", 5, NAMES)
    with browser.new_page(viewport={"width": width, "height": 3000}) as page:
        page.set_content(tab.gadget.score_sheet(every_game=True))
        page.screenshot(path=SITE.parent / f"screenshots/sheet-{width}.png")
        assert all(name in page.locator("figure").text_content() for name in ("Alexander", "محمد"))
        assert page.locator("time").count() and page.locator("bdi").count()
        assert page.evaluate(FAULTS) == []
