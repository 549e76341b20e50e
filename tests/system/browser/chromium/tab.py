"""One tab of the site, played with fingers."""

import json
import time

from playwright.sync_api import expect

SEAT = "p1 p2 p3 p4 p5 click click p1"
ROUND = "click p4 p5 click p4 p2"
HOME = f"{SEAT} {ROUND} click hold"  # without waiting for the show
TARGETS = {"click": "#next:not([hidden]), #rows .chosen", "hold": "#back"}
ON_THE_GADGET = {"click": "#knob", "cw": "#right", "ccw": "#left", "hold": "#hold"}

OPEN_DATABASE = """await new Promise((resolve) => {
    const opening = indexedDB.open("dixit-scorekeeper");
    opening.onsuccess = () => resolve(opening.result);
})"""
# Transactions run in order, so these end after the page's own and after any that it leads to.
_SETTLE = f"""async () => {{
    for (let n = 0; n < 2; n++) {{
        const database = {OPEN_DATABASE};
        const transaction = database.transaction("state", "readonly");
        transaction.objectStore("state").count();
        await new Promise((resolve) => {{ transaction.oncomplete = resolve; }});
        database.close();
    }}
}}"""
_PIXELS = """() => {
    const { data } = document.getElementById("panel").getContext("2d").getImageData(0, 0, 128, 64);
    return data.filter((_, at) => at % 4 === 3).map((alpha) => alpha >> 7).join("");
}"""


class Tab:
    def __init__(self, page):
        self.page, self.has_storage, self._last_word = page, True, ""
        self.targets = TARGETS
        self.pause = time.sleep  # a test that stops the page's clock gives its own
        self.devtools = page.context.new_cdp_session(page)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def ready(self):
        expect(self["#curtain"]).to_be_hidden(timeout=60_000)
        return self.settle()

    def as_gadget(self):
        self.targets = ON_THE_GADGET
        return self.tap("#as-gadget")

    def reload(self):
        self.page.reload()
        return self.ready()

    def settle(self):
        if self.has_storage:
            self.page.evaluate(_SETTLE)
        return self

    def centre(self, selector):
        return self.page.evaluate(
            """(selector) => {
                const box = document.querySelector(selector).getBoundingClientRect();
                return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
            }""",
            selector,
        )

    def touch(self, kind, *points):
        fingers = [{**point, "id": n} for n, point in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def play(self, script):
        """The simulator's words. "p2+p3" is two fingers at once."""
        for word in script.split():
            if word[0] == "p" and self._last_word in ("click", "tap"):
                self.pause(0.7)  # or it would be late for the last question
            elif word in self._last_word.split("+") or word[0] + self._last_word[:1] != "pp":
                self.pause(0.35)  # or it could be a double tap
            self._last_word = word
            targets = [
                self.targets.get(each) or f"#seat-{each[1:]} .cap" for each in word.split("+")
            ]
            if len(targets) == 1:  # in one go, or a busy machine would make a hold of it
                self.page.touchscreen.tap(**self.centre(targets[0]))
            else:
                self.touch("touchStart", *map(self.centre, targets))
                self.touch("touchEnd")
            self.settle()
        return self

    def choose(self, *rows):
        for row in rows:
            self.tap(self.row(row))
        return self

    def tap(self, target):
        """A selector or a locator. The pause keeps it from being half of a double tap."""
        self.pause(0.35)
        (self[target] if isinstance(target, str) else target).tap()
        self._last_word = "tap"
        return self.settle()

    def name(self, button, name):
        """The name is left in the field."""
        self.tap(f"#seat-{button} .pencil")
        self.page.keyboard.type(name)
        return self

    def shows(self, text):
        expect(self["#text"]).to_contain_text(text, timeout=20_000)
        return self

    def warns(self):
        expect(self.page.get_by_role("alert")).to_contain_text("not saved", ignore_case=True)
        return self

    def lit(self):
        ids = self[".seat.lit"].evaluate_all("seats => seats.map((seat) => seat.id)")
        return sorted(int(each.removeprefix("seat-")) for each in ids)

    def totals(self):
        return [int(each) for each in self[".scored .total"].all_text_contents()]

    def double_tap(self, target):
        """The halves are 150 ms apart by the fingers' time, however slow the page is."""
        self.pause(0.35)
        part = self[target] if isinstance(target, str) else target
        part.first.scroll_into_view_if_needed()
        box, began = part.first.bounding_box(), time.time()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for half in (began, began + 0.15):
            for kind, fingers, at in (("touchStart", [spot], half), ("touchEnd", [], half + 0.05)):
                event = {"type": kind, "touchPoints": fingers, "timestamp": at}
                self.devtools.send("Input.dispatchTouchEvent", event)
            self.settle()
        self._last_word = "tap"
        self.pause(max(0, began + 0.2 - time.time()))
        return self

    def row(self, words):
        return self["#rows button"].filter(has_text=words).first

    def extra(self, words):
        return self["#extras button"].filter(has_text=words)

    def pixels(self):
        """A 0 or a 1 for each, row by row."""
        return self.page.evaluate(_PIXELS)

    def download(self, selector):
        with self.page.expect_download() as started:
            self[selector].click()
        return started.value.path()

    def backup(self):
        self.tap("#more")
        path = self.download("#save-backup")
        self.tap("#close")
        return path

    def rounds(self):
        """How many events each game has."""
        return [len(game["events"]) for game in json.loads(self.backup().read_text())["games"]]

    def load_backup(self, path):
        self.tap("#more")
        with self.page.expect_file_chooser() as chooser:
            self["#load-backup"].click()
        chooser.value.set_files(path)
        return self["#loaded"]
