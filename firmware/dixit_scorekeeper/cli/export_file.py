"""Writing an export: the whole of it or nothing, and never over saved games."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from dixit_scorekeeper.config.problems import printable
from dixit_scorekeeper.errors import UserError
from dixit_scorekeeper.store.disk.files import SAVE_FILE, SPARE_FILE, sync_folder

_SQLITE = b"SQLite format 3\0"


def write_whole(path: Path, chunks: Iterable[bytes], data_folder: Path) -> None:
    name = printable(str(path))
    try:
        try:
            old = path.stat()
        except FileNotFoundError:
            old = None
        if old and not stat.S_ISREG(old.st_mode):
            with path.open("wb") as pipe:  # or a device, which must not be replaced by a file
                pipe.writelines(chunks)
            return
        target = Path(os.path.realpath(path))
        if _holds_saves(target, data_folder):
            raise UserError(f"{name} belongs to the saved games: choose another name")
        if old and not os.access(target, os.W_OK):
            raise UserError(f"cannot write {name}: it is read-only")
        _replace(target, chunks, old)
    except BrokenPipeError:
        raise
    except FileNotFoundError:
        raise UserError(f"cannot write {name}: its folder does not exist") from None
    except OSError as error:
        raise UserError(f"cannot write {name}: {error.strerror}") from None


def _holds_saves(target: Path, data_folder: Path) -> bool:
    """Whether `target` is a save file: by name in this data folder, and by content elsewhere."""
    with suppress(OSError):
        if target.name.startswith((SAVE_FILE, SPARE_FILE)) and target.parent.samefile(data_folder):
            return True
    with suppress(OSError), target.open("rb") as file:
        return file.read(len(_SQLITE)) == _SQLITE
    return False


def _replace(target: Path, chunks: Iterable[bytes], old: os.stat_result | None) -> None:
    draft = target.with_name(f".dixit-export-{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if old:
                with suppress(OSError):  # a USB stick's FAT has neither modes nor owners
                    os.fchmod(file.fileno(), stat.S_IMODE(old.st_mode))
                    os.fchown(file.fileno(), old.st_uid, old.st_gid)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    with suppress(OSError):
        sync_folder(target.parent)
