"""Sorts the files that a computer left on the drive into a config, backups and an update."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from dixit_scorekeeper.appliance.messages import Say, message
from dixit_scorekeeper.appliance.update import update

# What systems and editors leave unasked, by a file's or a folder's whole name.
_LITTER = re.compile(
    r"""\..* | ~[$].* | \#.*\# | .*~ | .*\.(tmp|swp|lnk|dat) | .*zone\.identifier
    | [$]recycle\.bin | recycle[dr] | system\ volume\ information | found\.\d+ | bootex\.log
    | (eh)?thumbs(_vista)?\.db | desktop\.ini | autorun\.inf | wmpinfo\.xml | albumart.*\.jpg
    | folder\.jpg | indexervolumeguid | fsck\d+\.rec | lost\.dir | android
    | icon\W? | __macosx | network\ trash\ folder | temporary\ items | .*\.sb-\w+-\w+""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_EDITORS_COPY = re.compile(r"\.(bak|old|orig|save|backup)(\.?\d+)?$", re.IGNORECASE)
# Changing these means nothing, and a spreadsheet program may save one without being asked.
_ONLY_TO_READ = re.compile(r"score-sheets|scores|doctor|readme", re.IGNORECASE)
# Editors and browsers add to the end of a name, as in "x.yaml.txt" or "x.json (1)".
_CONFIG, _BACKUP = (re.compile(rf"\.{ending}\b", re.IGNORECASE) for ending in ("ya?ml", "json"))
_NAMES_TO_A_NOTICE, _MOST_NOTICES = 3, 3

Marks = tuple[tuple[str, str], ...]


@message
class Offer:
    """The name of each file put on the drive, with a mark (usually a hash) to detect edits."""

    marks: Marks
    # What became of a computer's edits to the drive that this one replaces.
    has_edits: bool = False
    lost_edits: bool = False


@message
class Changes:
    """Paths of files that passed their checks, or else only the notice that says why not."""

    config: str | None = None
    needs_trial: bool = False
    backups: tuple[str, ...] = ()
    update: str | None = None
    unused: tuple[str, ...] = ()
    refusal: Say | None = None

    def why_nothing_changes(self) -> list[Say]:
        """Empty if there is something to apply."""
        if self.refusal:
            return [self.refusal]
        if self.config or self.backups or self.update:
            return []
        return unused(self.unused) or [Say("no change")]

    def without_its_update(self) -> "Changes":
        return replace(self, update=None, unused=(*self.unused, Path(self.update or "").name))


class Refused(Exception):
    def __init__(self, notice: Say) -> None:
        self.notice = notice


def sort(files: Path, offer: Offer) -> Changes:
    """One wrong file refuses them all, so that the panel's one notice tells the whole story."""
    found = Changes()
    # Ignore copies of the drive's own files, and duplicates among the new files.
    known = {mark for name, mark in offer.marks if "/" not in name}
    # But the drive's own backup counts, because one of its games may have been deleted since.
    own_backups = {mark for name, mark in offer.marks if _BACKUP.search(name)}
    try:
        for path, mark in changed(files, offer):
            inside = path.relative_to(files)
            if mark in known and _EDITORS_COPY.search(path.name):
                continue
            counts = path.parent == files and (mark not in known or mark in own_backups)
            taken = _with(path, found) if counts else None
            if taken:
                known.add(mark)
                own_backups.discard(mark)
            found = taken or replace(found, unused=(*found.unused, str(inside)))
    except Refused as refused:
        return Changes(refusal=refused.notice)
    return found


def changed(files: Path, offer: Offer) -> Iterator[tuple[Path, str]]:
    """Each file that is new or was edited, and is no litter, with its mark."""
    offered = {name.lower(): mark for name, mark in offer.marks}
    for path in sorted(files.rglob("*"), key=lambda path: (len(path.name), path)):
        inside = path.relative_to(files)
        if path.is_file() and not any(map(is_litter, inside.parts)):
            mark = mark_of(path)
            if mark != offered.get(str(inside).lower()):
                yield path, mark


def is_litter(name: str) -> bool:
    return bool(_LITTER.fullmatch(name))


def mark_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def unused(names: Sequence[str]) -> list[Say]:
    most = _NAMES_TO_A_NOTICE * _MOST_NOTICES
    if len(names) > most:
        names = [*names[: most - 1], f"+{len(names) - most + 1}"]
    starts = range(0, len(names), _NAMES_TO_A_NOTICE)
    return [Say("unused", tuple(names[at : at + _NAMES_TO_A_NOTICE])) for at in starts]


def refusal_of(error: update.BadUpdate | OSError) -> Say:
    match error:
        case update.NeedsFlashing():
            return Say("needs flashing")
        case update.TooOld():
            return Say("older update")
        case update.BadUpdate():
            return Say("bad update")
    return Say("cannot write")


def _with(path: Path, found: Changes) -> Changes | None:
    """`found` with this file added, or None for a harmless file that has no use."""
    name = path.name
    if update.is_meant(path):
        if found.update:
            raise Refused(Say("one at a time"))
        try:
            update.check(path)
        except update.BadUpdate as error:
            raise Refused(refusal_of(error)) from None
        return replace(found, update=str(path))
    if _EDITORS_COPY.search(name):
        return None
    if _CONFIG.search(name):
        if found.config:
            raise Refused(Say("one at a time"))
        return replace(found, config=str(path), needs_trial=_check_config(path))
    if _BACKUP.search(name):
        _check_backup(path)
        return replace(found, backups=(*found.backups, str(path)))
    if _ONLY_TO_READ.match(name):
        return None
    raise Refused(Say("unknown file", (name,)))


def _check_config(path: Path) -> bool:
    """Whether the config must be confirmed on the panel before it is kept. Raises Refused."""
    from dixit_scorekeeper.appliance.usb import new_config

    try:
        settings = new_config.read(path)
    except new_config.ConfigError as mistake:
        raise Refused(Say("bad config", (mistake.line, mistake.cause))) from None
    if settings is None:
        raise Refused(Say("empty file", (path.name,)))
    return new_config.needs_trial(settings)


def _check_backup(path: Path) -> None:
    from dixit_scorekeeper.appliance.usb.backups import BadBackup, check_backup

    try:
        check_backup(path)
    except BadBackup as bad:
        raise Refused(Say("bad backup", (bad.cause,))) from None
