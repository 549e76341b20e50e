"""The service that the installer sets up on Raspberry Pi OS: its name, config and games."""

from pathlib import Path

SERVICE = "dixit-scorekeeper"
SERVICE_CONFIG = Path("/boot/firmware/dixit-scorekeeper.yaml")
SERVICE_DATA = Path("/var/lib/dixit-scorekeeper")


def is_the_services(folder: Path) -> bool:
    """Whether this is the service's data folder, even when reached by a link or a mount."""
    try:
        return folder.samefile(SERVICE_DATA)
    except OSError:
        return False
