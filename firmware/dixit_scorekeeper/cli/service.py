"""Changing the games from the command line, on a machine where the service may own them."""

import os
import pwd
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from dixit_scorekeeper.config.installed import SERVICE, is_the_services
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.faults import FolderInUse
from dixit_scorekeeper.store.store import NotSaved, Store

STOP_AND_RESTART = (
    f"stop the service with `sudo systemctl stop {SERVICE}`, run this command again with sudo, "
    f"and restart the service with `sudo systemctl start {SERVICE}`"
)


@contextmanager
def writing(folder: Path) -> Iterator[Store]:
    """The folder's one writer. A save that fails inside the block becomes a UserError.

    Root becomes the owner of the service's folder for good, so read any other file first.
    """
    of_service = is_the_services(folder)
    if of_service and os.geteuid() == 0:
        _become_owner_of(folder)
    if os.path.isdir(folder) and not os.access(folder, os.R_OK | os.W_OK | os.X_OK):  # noqa: PTH112
        raise UserError(_cannot_write(folder, of_service))
    try:
        with closing(Store.open(folder)) as store:
            yield store
    except FolderInUse as in_use:
        remedy = STOP_AND_RESTART
        if not of_service:
            remedy = f"quit that one first. If it is the service, {remedy}"
        raise UserError(f"{in_use}: {remedy}") from None
    except NotSaved as error:
        raise UserError(f"cannot save in {folder}: {error}. Nothing was changed") from None


def _become_owner_of(folder: Path) -> None:
    """Gives up root, because the service could not write a journal or spare that root made."""
    status = folder.stat()
    if status.st_uid == 0:
        return
    groups = [status.st_gid]
    with suppress(KeyError):
        groups = os.getgrouplist(pwd.getpwuid(status.st_uid).pw_name, status.st_gid)
    try:
        os.setgroups(groups)
        os.setgid(status.st_gid)
        os.setuid(status.st_uid)
    except OSError as error:
        raise UserError(f"cannot act as the owner of {folder}: {error.strerror}") from None


def _cannot_write(folder: Path, of_service: bool) -> str:
    if os.statvfs(folder).f_flag & os.ST_RDONLY:
        return f"cannot save in {folder}: the card is read-only. Nothing was changed"
    remedy = STOP_AND_RESTART if of_service else "run this command as its owner, or with sudo"
    return f"no permission to write to {folder}: {remedy}"
