"""`make screens`: records every screen, and puts together the pictures in the docs."""

import tempfile
from pathlib import Path

from PIL import Image

from dixit_scorekeeper.ui.language import LANGUAGE_NAMES
from tests.play.screens import animation
from tests.play.screens.tour import config, folder_of, quick_round, walks
from tests.support.device import Device
from tests.support.paths import PROJECT

RECORDED = Path(__file__).with_name("recorded")
DOCS = PROJECT / "docs" / "images"
NAMES = ("Léa", "Blue", "Tom", "Yellow", "Pink", "Kai")
NAMES += ("Purple", "Orange", "Black", "Brown", "Grey", "Teal")
ZOOM = 2
# Six players go through every screen. The other tables add those whose layout depends on them.
BY_COUNT = ("seating", "home-first-round", "votes", "review", "home", "track", "reveal")
TABLES = {6: None, 3: BY_COUNT, 4: BY_COUNT, 8: BY_COUNT, 12: BY_COUNT}
SHEETS = {
    "reveal": "finders-empty fooled show-nobody",
    "together": "counts-empty counts votes-left",
    "show": "show-hop show-leader finale-confetti",
    "start": "seating first-storyteller home-first-round",
    "mending": "show-pay own-line mend-scored",
    "cards": "votes owners review",
    "quick": "quick secret-hidden reveal",
    "hat": "hat-seating hat-vote hat-vote-next",
    "home": "track large-standings spotlight",
    "boxes": "home-12 red-card story-or-decoy",
    "mishaps": "past-rounds points-by-hand player",
    "names": "name-menu spelling-by-buttons seating-pairs",
    "regulars": "same-players-guest seating-regulars roll-call",
    "person": "person person-rivals merge-question",
    "tonight": "record tonight set-date",
    "results": "final-standings qr-code",
    "records": "player-statistics-2 award hall-of-fame",
}


def zoomed(device):
    return device.oled.image().resize((128 * ZOOM, 64 * ZOOM), Image.NEAREST)


def pictures(count, folder, language="en", wanted=None):
    for walk, settings, players in walks(language, NAMES, count):
        device = Device(folder_of(walk, folder), settings, can_set_up=True)
        for name in filter(None, walk(device, players)):
            if wanted is None or name in wanted:
                yield (name if count == 6 else f"{name}-{count}"), zoomed(device)
        device.close()


def reviews(folder):
    """The same round in each language but English."""
    for language in list(LANGUAGE_NAMES)[1:]:
        device = Device(folder / language, config(language, entry="quick"))
        yield zoomed(quick_round(device.sit(6), 4))
        device.close()


def sheet(images, across=3, gap=8):
    width, height = images[0].width + gap, images[0].height + gap
    whole = Image.new("L", (across * width + gap, -(-len(images) // across) * height + gap), 70)
    for index, image in enumerate(images):
        whole.paste(image, (gap + index % across * width, gap + index // across * height))
    return whole


def main():
    recorded = {}
    for count, wanted in TABLES.items():
        with tempfile.TemporaryDirectory() as folder:
            recorded.update(pictures(count, Path(folder), wanted=wanted))
    RECORDED.mkdir(exist_ok=True)
    DOCS.mkdir(exist_ok=True)
    for old in RECORDED.glob("*.png"):
        old.unlink()
    for name, image in recorded.items():
        image.save(RECORDED / f"{name}.png")
    for name, parts in SHEETS.items():
        sheet([recorded[part] for part in parts.split()]).save(DOCS / f"{name}.png")
    with tempfile.TemporaryDirectory() as folder:
        sheet(list(reviews(Path(folder)))).save(DOCS / "languages.png")
        animation.record(Path(folder, "animation"), DOCS / "round.gif")
    print(f"{len(recorded)} screens recorded; `git status` shows those that changed")


if __name__ == "__main__":
    main()
