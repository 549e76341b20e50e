"""Where things are on the card image."""

from pathlib import Path

BOOT = Path("/boot/firmware")
CONFIG = BOOT / "dixit-scorekeeper.yaml"
OLD_CONFIG = BOOT / "dixit-scorekeeper.old"  # the one that the set-up replaced
REPORT = BOOT / "doctor.txt"
# Backups on the boot partition, of games that the card would not save. The init script names them.
RESCUES = "rescued-games*.json"
READY_CONFIGS = Path("/usr/share/dixit-scorekeeper/ready-configs")

GAMES = Path("/var/lib/dixit-scorekeeper")
# Marks a card that had no config under a release before 3.0, and still has none.
WITHOUT_CONFIG = GAMES / "without-config"
LOST_AND_FOUND = Path("/var/lib/lost+found")
SYSTEM = Path("/var/lib/system")
# The digests of the updates on the boot partition that have been dealt with.
SEEN = SYSTEM / "seen"
# Notices for the first start after an update, whether the new system or the old one starts.
AFTER_UPDATE = SYSTEM / "after-update"
# Exists while edits wait on the USB drive, so that the next start can say that they were lost.
EDITS_WAIT = SYSTEM / "edits-wait"
# What was in lost+found, once it has been searched for games.
STRAYS = SYSTEM / "strays"

RUNTIME = Path("/run/dixit-scorekeeper")
UNSAVED = RUNTIME / "unsaved.json"
RESCUE_LOADED = Path("/run/rescue-loaded")
# Left by one start of the program for the next: Settings asked for the set-up, or it has ended.
SET_UP_WANTED = RUNTIME / "set-up-wanted"
NEW_CONFIG = RUNTIME / "new-config.yaml"
SCRATCH = Path("/run/tmp")
CONFIG_TRIAL = SCRATCH / "config-trial"
LOG = Path("/run/program.log")
NOTIFY = Path("/run/notify")
# What the check of the games' partition leaves. The init script names these too.
GAMES_CHECK = Path("/run/check-games/log")
GAMES_NEWS = Path("/run/check-games/news")  # a notice's name and its words, one to a line
GAMES_FOUND = Path("/run/check-games/found")

# The program's user and group, as in the image's /etc/passwd.
USER = 900
