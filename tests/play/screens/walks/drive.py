"""What the card image says about its USB drive and updates."""

from functools import partial

from dixit_scorekeeper.app.core.messages import Tell
from dixit_scorekeeper.appliance.messages import AskToApply
from dixit_scorekeeper.appliance.supervisor.program import asked, question
from dixit_scorekeeper.ui.screens.drive_news import NOTICES

WORDS = {
    "games taken": (12, (3, 5, 8), ((7, 21),)),
    "unused": ("scores.csv", "dixit-scorekeeper - Copy.yaml", "photos/us.jpeg"),
    "bad config": (14, "unknown key 'edtion' in game; did you mean 'edition'?"),
    "bad backup": ("this is a save file, not an export",),
    "unknown file": ("Holiday photos of the whole family.jpeg",),
    "empty file": ("table-8.yaml",),
    "games repaired": ("12",),
    "rescue loaded": ("2",),
    "updated": ("2.1.0",),
}


def notices(device, count):
    device.sit(count)
    for name, notice in NOTICES.items():
        device.send(Tell(partial(notice, *WORDS.get(name, ()))))
        yield "drive-" + name.replace(" ", "-")
        device.play("cw ccw")
    device.send(asked(AskToApply("dixit-scorekeeper.yaml", 2), lambda answer: None))
    yield "drive-apply-edits"
    device.play("hold")
    device.send(question(lambda keep: None))
    yield "drive-keep-config"
