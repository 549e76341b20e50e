"""A round, a reload and a backup in WebKit, which is Safari's engine, and in Firefox."""

import json
import time
from base64 import b64decode

import pytest

from tests.system.browser.chromium.tab import ROUND, SEAT, TARGETS
from tests.system.browser.engines.drivers import eventually, firefox, webkit
from tests.system.browser.harness import SITE, serving

SCREENSHOTS = SITE.parent / "screenshots"
TABLET = (1024, 768)
TOTALS = ["3", "1", "0", "4", "3"]


class Window:
    """Played with the mouse."""

    def __init__(self, send):
        self.send = send

    def value(self, expression):
        return self.send("ExecuteScript", script=f"return {expression}", args=[])

    def of(self, selector, expression):
        return self.value(f"document.querySelector({json.dumps(selector)}).{expression}")

    def resize(self, width, height):
        frame = self.value("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.send("SetWindowRect", width=width + frame[0], height=height + frame[1])

    def ready(self):
        eventually(lambda: self.of("#curtain", "hidden"))

    def shows(self, text, selector="#text"):
        eventually(lambda: text in self.of(selector, "textContent"))

    def click(self, selector):
        time.sleep(0.7)  # or it could be half of a double tap, or late for the last question
        box = self.of(selector, "getBoundingClientRect().toJSON()")
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [
            {"type": "pointerMove", "x": x, "y": y, "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def play(self, script):
        for word in script.split():
            self.click(TARGETS.get(word) or f"#seat-{word[1:]} .cap")

    def totals(self):
        return self.value(
            "[...document.querySelectorAll('.taken .total')].map((total) => total.textContent)"
        )


@pytest.mark.parametrize("engine", [webkit, firefox])
def test_a_round_a_reload_and_a_backup(engine, tmp_path):
    with serving(SITE) as host, serving(SITE) as other_host, engine(tmp_path) as send:
        window = Window(send)
        send("Navigate", url=host.address)
        window.resize(*TABLET)
        window.ready()
        window.play(f"{SEAT} {ROUND}")
        eventually(lambda: window.totals() == TOTALS)

        eventually(lambda: not window.of("#offline", "hidden"))
        send("Refresh")
        window.ready()
        assert window.totals() == TOTALS

        host.shutdown()
        host.server_close()
        send("Navigate", url=f"{host.address}index.html")
        window.ready()
        assert window.totals() == TOTALS
        assert window.of("#not-saved", "hidden")
        SCREENSHOTS.mkdir(exist_ok=True)
        (SCREENSHOTS / f"{engine.__name__}.png").write_bytes(b64decode(send("TakeScreenshot")))

        window.click("#more")
        window.click("#save-backup")
        downloads = tmp_path / "Downloads"
        (backup,) = eventually(lambda: [p for p in downloads.glob("*.json") if p.stat().st_size])
        assert [len(game["events"]) for game in json.loads(backup.read_bytes())["games"]] == [1]

        send("Navigate", url=other_host.address)
        window.ready()
        window.click("#more")
        (chooser,) = window.value("document.getElementById('backup-file')").values()
        send("ElementSendKeys", id=chooser, text=str(backup))
        window.shows("Games added: 1.", "#loaded")
