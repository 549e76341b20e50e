"""Counts ARM instructions. QEMU's debugger stops the guest at an exact point, and changes nothing.

Debian's Python is linked at a fixed address, so a breakpoint can go on its calls to libc.
"""

import re
from pathlib import Path

from tests.system.image.card import tools
from tests.system.image.pi import Pi

# 2 ns an instruction. With `sleep=off` the guest's clock skips ahead whenever it is idle.
EXACT, REAL_TIME = "shift=1,sleep=off", "shift=1,sleep=on"
_I2C_TRANSFERS = (0x0707, 0x0720)
_MOST_STEPS, _MOST_TRANSFERS = 100_000, 40
_STEP_INTO_INTERRUPTS, _STEP_PAST_INTERRUPTS = 1, 7


class Counter:
    def __init__(self, pi: Pi, system: Path):
        self._pi, self._received = pi, b""
        listing = tools()("aarch64-linux-gnu-objdump", "-dj.plt", system / "usr/bin/python3.13")
        self._calls = {name: at for at, name in re.findall(r"0*(\w+) <(\w+)@plt>:", listing)}

    def _send(self, packet: str):
        self._pi.gdb.sendall(f"+${packet}#{sum(packet.encode()) % 256:02x}".encode())

    def _ask(self, packet: str) -> str:
        self._send(packet)
        return self._answer()

    def _answer(self) -> str:
        while not (answer := re.search(rb"\$([^#]*)#..", self._received)):
            self._received += self._pi.gdb.recv(4096)
        self._received = self._received[answer.end() :]
        return answer[1].decode()

    def _run_to(self, call: str, wanted) -> int:
        while True:
            assert "the program ended" not in self._pi.console, self._pi.console
            self._ask(f"Z1,{self._calls[call]},4")
            core = re.search(r"thread:([^;]+)", self._ask("c"))[1]
            self._ask(f"z1,{self._calls[call]},4")
            self._ask(f"Hg{core}")
            second_argument = int.from_bytes(bytes.fromhex(self._ask("g")[16:32]), "little")
            found, count = wanted(second_argument), self.instructions
            self._ask(f"vCont;s:{core}")
            if found:
                return count

    @property
    def instructions(self) -> int:
        return self._pi.qmp("query-replay")["icount"]

    def to_first_picture(self) -> int:
        """The program says that it is ready as soon as its first picture is on the panel."""
        ready = b"READY=1".hex()
        return self._run_to("sendto", lambda text: self._ask(f"m{text:x},7") == ready)

    def let_run(self):
        self._send("c")

    def _stop_when_idle(self):
        """Idle cores all wait at the same instruction."""
        while True:
            self._pi.gdb.sendall(b"\x03")
            self._answer()
            if len({self._program_counter(core) for core in "1234"}) == 1:
                return
            self.let_run()
            self._pi.pause(0.1)

    def _program_counter(self, core: str) -> str:
        self._ask(f"Hg{core}")
        return self._ask("g")[512:528]

    def from_edge_to(self, pin: int, picture: bytes) -> int:
        """Up to the I2C transfer that completes the picture. The guest runs before and after."""
        self._stop_when_idle()
        began = sending = self.instructions
        # Step by step, so that the interrupt ends when the driver acknowledges it, as on a Pi.
        self._pi.raise_edge(pin)
        self._ask(f"Qqemu.sstep={_STEP_INTO_INTERRUPTS}")
        # The clock runs on between steps, so tick would follow tick, each ahead of the pin.
        with self._pi.timers_held_back():
            while not self._pi.edge_taken():
                self._ask("vCont;s:1")
                assert self.instructions < began + _MOST_STEPS, "the edge was never taken"
        self._ask(f"Qqemu.sstep={_STEP_PAST_INTERRUPTS}")
        for _ in range(_MOST_TRANSFERS):
            next_one = self._run_to("ioctl", lambda request: request in _I2C_TRANSFERS)
            if self._pi.wires.follow().oled.pixels() == picture:
                self.let_run()
                return sending - began
            sending = next_one
        raise AssertionError("the picture never came")
