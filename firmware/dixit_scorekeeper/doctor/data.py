"""The data folder: can it be read, written and trusted to last?"""

import os
import pwd
from collections.abc import Iterator
from pathlib import Path

from dixit_scorekeeper.config.installed import SERVICE, is_the_services
from dixit_scorekeeper.doctor.finding import REINSTALL, Finding, failed, fine, noted
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.disk.room import is_nearly_full
from dixit_scorekeeper.store.disk.volatile import saves_would_vanish
from dixit_scorekeeper.store.reader import Reader

# Enough for a night's games, with their journals and the spare.
_LEAST_FREE_BYTES = 2**20


def check(folder: Path) -> Iterator[Finding]:
    try:
        with Reader.open(folder) as reader:
            games = sum(1 for _ in reader.bodies())  # by their checksums: a replay is slow
    except UserError as error:
        yield failed("data", str(error), "see 'Games and saving' in docs/troubleshooting.md")
        return
    troubles = list(_troubles(folder))
    yield from troubles or [fine("data", f"{folder}, {games} game{'s' * (games != 1)}")]
    if not troubles and is_nearly_full(folder):
        yield noted("data", "the card is nearly full", "save a backup, and delete old games")
    if reader.damage:
        fix = "it is repaired from the spare when the scorekeeper next reads that part"
        yield failed("data", f"{reader.path} is damaged: {reader.damage}", fix)
    if aside := sorted(path.name for path in folder.glob("*.damaged-*")):
        fix = "if this happens again, replace the card; the files may be deleted"
        yield noted("data", f"set aside after damage: {', '.join(aside)}", fix)


def _troubles(folder: Path) -> Iterator[Finding]:
    # The folder is made at the first save, so until then it is its parent that matters.
    existing = next(each for each in (folder, *folder.parents) if each.exists())
    card = os.statvfs(existing)
    if card.f_flag & os.ST_RDONLY:
        fix = "`export` the games, then reboot; a card that stays read-only is worn out"
        yield failed("data", f"{existing} is read-only", fix)
    elif is_the_services(folder):
        if strangers := [path for path in (folder, *folder.glob("games.*")) if not _ours(path)]:
            fix = f"sudo chown -R {SERVICE}: {folder}, or {REINSTALL}"
            yield failed("data", f"the service cannot write to {strangers[0]}", fix)
    elif not os.access(existing, os.W_OK | os.X_OK):
        fix = "run this as its owner, or choose another folder with --data"
        yield failed("data", f"no permission to write to {existing}", fix)
    if card.f_bavail * card.f_frsize < _LEAST_FREE_BYTES:
        fix = "make room: sudo apt clean; sudo journalctl --vacuum-size=20M"
        yield failed("data", f"the card that holds {folder} is full", fix)
    if saves_would_vanish(folder):
        fix = f"turn off raspi-config's overlay and use {REINSTALL} --read-only, with its partition"
        yield failed("data", f"{folder} is in memory, so games vanish at power off", fix)


def _ours(path: Path) -> bool:
    try:
        status = path.stat()
        return status.st_uid == pwd.getpwnam(SERVICE).pw_uid and bool(status.st_mode & 0o200)
    except FileNotFoundError:
        return True  # a draft that the service has just put in place
    except KeyError:
        return False
