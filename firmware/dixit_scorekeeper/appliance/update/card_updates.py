"""Update files on the boot partition. They stay there, so each is noted and taken only once."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dixit_scorekeeper.appliance import places
from dixit_scorekeeper.appliance.caretaker import card
from dixit_scorekeeper.appliance.messages import Say
from dixit_scorekeeper.appliance.update import update
from dixit_scorekeeper.appliance.usb.changes import unused


class Found(NamedTuple):
    new: Path | None  # to be installed
    news: list[Say]  # notices about the other new files, which are not installed
    digests: set[str]


def look(running: str) -> Found:
    files = [path for path in places.BOOT.iterdir() if path.is_file() and path.name[0] != "."]
    digests = {path: update.digest_named_in(path) for path in files if update.is_meant(path)}
    seen = {running, *_seen(digests, running)}
    fresh = [path for path, digest in digests.items() if digest not in seen]
    damaged = [path for path in fresh if not digests[path]]
    older = [path for path in fresh if digests[path] and update.release_of(path) < update.RELEASE]
    usable = [path for path in fresh if path not in damaged + older]
    new = max(usable, key=_newness, default=None)
    news = [Say("bad update")] * bool(damaged) + [Say("older update")] * bool(older)
    passed_over = unused(sorted(path.name for path in fresh if path != new))
    # Both notices in `news` say "Nothing changed", which is untrue if an update is installed.
    return Found(new, passed_over if new else news, set(filter(None, digests.values())))


def remember(found: Found) -> None:
    """A file that was deleted is forgotten, so copying it again asks for it again."""
    text = "\n".join(sorted(found.digests)).encode()
    if text != (card.read(places.SEEN) or b""):
        with suppress(OSError):
            card.write(places.SEEN, text)


def _seen(digests: dict[Path, str | None], running: str) -> list[str | None]:
    if (noted := card.read(places.SEEN)) is not None:
        return [*noted.decode(errors="replace").split()]
    # Release 2.0.0 kept no such list. It took the latest file, and passed over the rest.
    taken = [path.stat().st_mtime for path, digest in digests.items() if digest == running]
    latest = max(taken, default=float("-inf"))
    return [digest for path, digest in digests.items() if digest and path.stat().st_mtime <= latest]


def _newness(path: Path) -> tuple[update.Release, float, int, str]:
    return update.release_of(path), path.stat().st_mtime, len(path.name), path.name
