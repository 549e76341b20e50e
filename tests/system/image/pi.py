"""A Zero 2 W in QEMU. It boots the kernel, initramfs and device tree that config.txt picks."""

import json
import os
import re
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from image import boot
from image.common import CACHE, install
from image.kernel import Kernel
from tests.system.image.card import Card, emulators, tools
from tests.system.image.chips import PANEL, qemu_options
from tests.system.image.header import EDGES, LEVELS, MOVED_BLOCK, QEMUS_BLOCK, SIZE
from tests.system.image.wires import Wires

GUEST = Path(__file__).with_name("guest")
PATIENCE = 1800  # seconds; QEMU may have a tenth of a core
# Seconds with nothing to do, after which a guest will not do what is awaited either.
LONGEST_IDLE = 400
_LEVELS, _EDGES = MOVED_BLOCK + LEVELS, MOVED_BLOCK + EDGES
_MICROSECONDS = 0x3F003004
_FIRST_CORES_TIMERS = 0x40000040  # which of them may interrupt it
# The guest's clock follows its instructions, 8 ns each, so a busy host cannot stretch a press.
_PLAYING = "shift=3,sleep=on"
_NOT_TAKEN = 1 << 31
_REGISTER_EVENT = "memory_region_ops_write"
_EVENTS = ("i2c_event", "i2c_send", _REGISTER_EVENT, "sdcard_*_block")
_USB_HOST = ("dummy_hcd", "usb-storage", "sd_mod")


class Pi:
    """`shell` adds one on a serial port, and a USB host. `counted` waits for a Counter.

    On QEMU's own `gpio_block` every input reads low, and there are no edges.
    """

    def __init__(
        self,
        card: Card,
        *,
        chips=(PANEL,),
        shell=False,
        counted=None,
        log_writes=False,
        gpio_block=MOVED_BLOCK,
    ):
        self.card, self.folder = card, card.path.parent
        self._levels = 0xFFFFFFFF
        self._instruction_seconds = 2 ** int(re.match(r"shift=(\d)", counted or _PLAYING)[1]) / 1e9
        for name in ("console", "trace", "writes"):
            (self.folder / name).write_bytes(b"")
        self.wires = Wires(self.folder / "trace", gpio_block)
        drive = f"if=sd,driver=raw,file.filename={card.path},cache=unsafe"
        if log_writes:
            drive = drive.replace("raw", "blklogwrites") + f",log.filename={self.folder}/writes"
        command = [
            *emulators().command("qemu-system-aarch64"),
            *("-M", "raspi3b", "-accel", "tcg", "-nodefaults", "-display", "none", "-S"),
            *self._boot_files(shell, gpio_block),
            *("-drive", drive, "-D", self.folder / "trace"),
            *(part for event in (*_EVENTS, "sdcard_normal_command") for part in ("-trace", event)),
        ]
        self._ends = {}
        theirs = []
        for name in ("qmp", "qtest", "shell", "gdb"):
            self._ends[name], end = socket.socketpair()
            self._ends[name].settimeout(PATIENCE)
            theirs.append(end)
            command += ("-chardev", f"socket,id=to-{name},fd={end.fileno()}")
        command += (
            "-mon",
            "to-qmp,mode=control",
            "-object",
            "qtest,id=pins,chardev=to-qtest,log=none",
        )
        command += ("-serial", "chardev:to-shell", "-serial", f"file:{self.folder}/console")
        for address in chips:
            command += qemu_options(address, self.folder)
        command += ("-icount", counted or _PLAYING, "-seed", "1")
        if counted:
            command += ("-gdb", "chardev:to-gdb")
        self._qemu = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            env={**os.environ, **emulators().environment},
            pass_fds=[end.fileno() for end in theirs],
        )
        for end in theirs:
            end.close()
        self._lines = {name: end.makefile("rwb") for name, end in self._ends.items()}
        self.gdb = self._ends["gdb"]
        self.qmp("qmp_capabilities")
        self._qtest(f"writel {_LEVELS} {self._levels}")
        # The firmware would have given GPIO 48 to 53 to the card's controller.
        self._qtest(f"writel {QEMUS_BLOCK + 0x10} {0o4400000000}")
        self._qtest(f"writel {QEMUS_BLOCK + 0x14} {0o4444}")
        if not counted:
            self.qmp("cont")

    def _boot_files(self, shell, gpio_block):
        kernel, initrd, tree = (self.folder / name for name in ("kernel", "initrd", "tree"))
        loaded = {key: self.card.get(name) for key, name in self.card.boot_files().items()}
        kernel.write_bytes(loaded["kernel"])
        tree.write_bytes(loaded["device_tree"])
        on_the_bus = gpio_block - 0x3F000000 + 0x7E000000
        source = (GUEST / "qemu.dts").read_text() + f"&gpio {{ reg = <{on_the_bus} {SIZE}>; }};"
        tools()("dtc", "-q", "-@", "-O", "dtb", "-o", self.folder / "overlay", "-", stdin=source)
        tools()("fdtoverlay", "-i", tree, "-o", tree, self.folder / "overlay")
        initrd.write_bytes(loaded["initramfs"] + (self._shell_archive() if shell else b""))
        line = loaded["cmdline"].decode().strip() + " rdinit=/test/init" * shell
        return "-kernel", kernel, "-initrd", initrd, "-dtb", tree, "-append", line

    def _shell_archive(self):
        folder = self.folder / "with-shell"
        for name in ("init", "shell"):
            install(GUEST / name, folder / "test" / name, 0o755)
        kernel = Kernel(CACHE / f"kernel-{self.card.flavour()}", tools())
        kernel.copy_modules(kernel.modules(_USB_HOST), folder / "test/modules")
        boot.pack(tools(), folder, self.folder / "shell.cpio")
        return (self.folder / "shell.cpio").read_bytes()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """Cuts the power."""
        self._qemu.kill()
        self._qemu.wait()
        for each in (*self._lines.values(), *self._ends.values()):
            each.close()
        self.wires.follow()

    def _send(self, name, line):
        self._lines[name].write(line.encode() + b"\n")
        self._lines[name].flush()

    def qmp(self, command, **arguments):
        self._send("qmp", json.dumps({"execute": command, "arguments": arguments}))
        while "return" not in (answer := json.loads(self._lines["qmp"].readline())):
            assert "error" not in answer, answer
        return answer["return"]

    def _qtest(self, line):
        self._send("qtest", line)
        status, *value = self._lines["qtest"].readline().split()
        assert status == b"OK", (line, status, value)
        return int(value[0], 16) if value else None

    def shell(self, line: str) -> str:
        self._send("shell", line)
        said = b""
        while not (end := re.search(rb"@@ (\d+)\n", said)):
            more = self._lines["shell"].readline()
            assert more, "QEMU has ended"
            said += more
        assert end[1] == b"0", (line, said)
        return said[: end.start()].decode().strip()

    @property
    def console(self) -> str:
        """Without the kernel's messages, which can land in the middle of a line."""
        return re.sub(r"\[ *\d+\.\d{6}\] .*\n", "", self._printed)

    @property
    def _printed(self) -> str:
        return (self.folder / "console").read_text(errors="replace")

    def until(self, condition, what, seconds=LONGEST_IDLE):
        end, most_idle = time.monotonic() + PATIENCE, self._idle + seconds
        while self.wires.follow() and not condition():
            is_over = self.wires.ending or self._qemu.poll() is not None
            if is_over or time.monotonic() > end or self._idle > most_idle:
                self.wires.oled.image().save(self.folder / "panel.png")
                raise AssertionError(
                    f"never saw {what}; see {self.folder}\n{self._printed[-3000:]}"
                )
            time.sleep(0.05)

    def says(self, words: str, times=1):
        self.until(lambda: self.console.count(f"dixit: {words}") >= times, f"'{words}'")

    def writes(self, size: int):
        """Waits until that much is written in all. Each word in the trace would be slow."""
        self.qmp("trace-event-set-state", name=_REGISTER_EVENT, enable=False)
        self.until(lambda: len(self.wires.written) * 512 >= size, f"{size} bytes written")
        self.qmp("trace-event-set-state", name=_REGISTER_EVENT, enable=True)

    def ends(self) -> str:
        self.until(lambda: self.wires.ending, "a halt or a restart")
        self.qmp("stop")  # or it would spin, waiting for the watchdog's reset
        return self.wires.ending

    @property
    def now(self) -> float:
        return self._qtest(f"readl {_MICROSECONDS}") / 1e6

    @property
    def _idle(self) -> float:
        return self.now - self.qmp("query-replay")["icount"] * self._instruction_seconds

    def pause(self, seconds: float):
        """By the guest's clock."""
        end = self.now + seconds
        while (left := end - self.now) > 0:
            time.sleep(max(left, 0.01))

    def settles(self):
        """Waits until the guest has next to nothing to do."""
        for _ in range(600):
            began, idle = self.now, self._idle
            self.pause(0.1)
            if self._idle - idle > (self.now - began) * 0.6:
                return
        raise AssertionError(f"the guest stays busy\n{self._printed[-3000:]}")

    @contextmanager
    def timers_held_back(self):
        """A timer that falls due meanwhile interrupts the first core afterwards."""
        allowed = self._qtest(f"readl {_FIRST_CORES_TIMERS}")
        self._qtest(f"writel {_FIRST_CORES_TIMERS} 0")
        yield
        self._qtest(f"writel {_FIRST_CORES_TIMERS} {allowed}")

    def register(self, address: int) -> int:
        return self._qtest(f"readl {address}")

    def raise_edge(self, pin: int):
        assert self.wires.follow().header.can_read_a_switch(pin), f"GPIO {pin} has no pull-up"
        self._levels ^= 1 << pin
        self._qtest(f"writel {_LEVELS} {self._levels}")
        self._qtest(f"writel {_EDGES} {1 << pin | _NOT_TAKEN}")
        self._interrupt(1)

    def edge_taken(self) -> bool:
        """The driver acknowledges by writing the pin's bit, which wipes out our mark."""
        if self._qtest(f"readl {_EDGES}") & _NOT_TAKEN:
            return False
        self._interrupt(0)
        self._qtest(f"writel {_EDGES} 0")
        return True

    def _interrupt(self, level):
        self._qtest(f"set_irq_in /machine/soc/peripherals/ic gpu-irq 49 {level}")

    def is_closed(self, pin: int) -> bool:
        return not self._levels >> pin & 1

    def drive(self, pin: int, closed: bool):
        if closed != self.is_closed(pin):
            self.edge(pin)

    def edge(self, pin: int):
        self.raise_edge(pin)
        end = time.monotonic() + PATIENCE / 10
        while not self.edge_taken():
            assert time.monotonic() < end, f"nothing listens to GPIO {pin}"
            time.sleep(0.002)
