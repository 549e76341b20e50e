"""The USB port as a card reader, whose card is a file in memory."""

from pathlib import Path

from dixit_scorekeeper.appliance.supervisor.header import command, load_modules

_CONTROLLERS = Path("/sys/class/udc")
_ROLE = "soc/usb@7e980000/dr_mode"
_CONFIGFS = Path("/sys/kernel/config")
_GADGET = _CONFIGFS / "usb_gadget/dixit"
_UNIT = _GADGET / "functions/mass_storage.drive/lun.0"
_DESCRIPTION = {
    # The numbers that were given to Linux for its file-backed storage gadget.
    "idVendor": "0x0525",
    "idProduct": "0xa4a5",
    "strings/0x409/manufacturer": "Unofficial",
    "strings/0x409/product": "Dixit scorekeeper",
    "strings/0x409/serialnumber": "000000000001",
    "configs/c.1/MaxPower": "500",
    "functions/mass_storage.drive/stall": "0",
    "functions/mass_storage.drive/lun.0/removable": "1",
    "functions/mass_storage.drive/lun.0/inquiry_string": "Dixit   Scorekeeper     0001",
}


class Port:
    """`select` reports an exceptional condition on it when the host's state changes."""

    def __init__(self, controller: Path) -> None:
        self._state = (controller / "state").open("rb", buffering=0)

    @classmethod
    def open(cls) -> "Port | None":
        """None on a Pi 3, whose ports can only be hosts."""
        if not Path("/sys/firmware/devicetree/base", _ROLE).read_text().startswith("peripheral"):
            return None
        load_modules("usb")
        if not (controller := next(_CONTROLLERS.glob("*"), None)):
            return None
        if not _GADGET.exists():
            command("mount", "-t", "configfs", "config", _CONFIGFS)
            for name, value in _DESCRIPTION.items():
                (_GADGET / name).parent.mkdir(parents=True, exist_ok=True)
                (_GADGET / name).write_text(value)
            (_GADGET / "configs/c.1/drive").symlink_to(_UNIT.parent)
            (_GADGET / "UDC").write_text(controller.name)
        return cls(controller)

    def fileno(self) -> int:
        return self._state.fileno()

    def state(self) -> str:
        """The kernel's word, such as "configured", "suspended" or "not attached"."""
        self._state.seek(0)
        return self._state.read(64).decode().strip()

    def insert(self, image: Path) -> None:
        (_UNIT / "file").write_text(str(image))

    def take_out(self) -> None:
        (_UNIT / "forced_eject").write_text("1")

    @property
    def empty(self) -> bool:
        """The host's eject command empties it. A pulled cable does not."""
        return not (_UNIT / "file").read_text().strip()
