"""A scratch root for the installer. Its PATH has only file tools and stand-ins."""

import os
import shutil
import subprocess
import sys

from tests.support.paths import PROJECT

NAME = "dixit-scorekeeper"
CONFIG_TXT = "dtparam=audio=on\ndtoverlay=vc4-kms-v3d\n[cm4]\notg_mode=1\n"

_FILE_TOOLS = "cat chmod cmp cp dirname flock grep ln mkdir mktemp mv realpath rm rmdir sed tr"
_QUIET = (
    "apt-get chown groupadd useradd userdel usermod journalctl mount sleep sync "
    "dpkg-query findmnt lsblk update-initramfs"
)
# Each logs its call, fails if that matches $FAILING, and prints what `answer` gave it.
_STAND_IN = """#!/bin/sh
call="${0##*/} $*"
echo "$call" >> "$STAND_INS/calls"
[ -n "$FAILING" ] && echo "$call" | grep -Eq -- "$FAILING" && exit 1
[ -f "$STAND_INS/${0##*/}.answer" ] && cat "$STAND_INS/${0##*/}.answer"
"""
_BODIES = {
    **dict.fromkeys(_QUIET.split(), "exit 0"),
    "id": "exit 0",
    "getent": "exit 2",
    "umount": 'case $1 in *.partition) rm -f "$1"/* ;; esac',
    "mountpoint": "exit 1",
    "systemctl": """
case "$*" in
    *is-active*) [ -e "$STAND_INS/running" ] ;;
    "is-enabled apt-daily.timer") [ -e "$STAND_INS/masked" ] && echo masked || echo enabled ;;
    *is-enabled*) exit 1 ;;
    *" mask "*) : > "$STAND_INS/masked" ;;
    *" unmask "*) rm "$STAND_INS/masked" ;;
    show*) echo 4242 ;;
esac""",
    "python3": f"""
if [ "$3" = dixit_scorekeeper.config.overlays ] && [ -e "$STAND_INS/real-overlays" ]; then
    PYTHONPATH='{PROJECT}/firmware' exec '{sys.executable}' "$2" "$3" "$4"
fi
[ "$2" = venv ] || exit 0
mkdir "$4/bin" && cp "$0" "$4/bin/python" && cp "$0" "$4/bin/{NAME}"
""",
}


class Scratch:
    def __init__(self, folder):
        self.root, self._tools = folder / "root", folder / "tools"
        self.boot = self.root / "boot/firmware"
        self.config = self.boot / f"{NAME}.yaml"
        self.data = self.root / "var/lib" / NAME
        self.current = self.root / "opt" / NAME / "current"
        self._tools.mkdir()
        for tool in _FILE_TOOLS.split():
            (self._tools / tool).symlink_to(shutil.which(tool))
        for tool, body in _BODIES.items():
            (self._tools / tool).write_text(_STAND_IN + body)
            (self._tools / tool).chmod(0o755)
        self.answer("id", "0")
        self.write("etc/rpi-issue", "Raspberry Pi reference\n")
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        self.write("etc/fstab", "proc /proc proc defaults 0 0\n")
        self.write("boot/firmware/config.txt", CONFIG_TXT)
        self.write("boot/firmware/cmdline.txt", "console=tty1 rootwait\n")
        for path in ("run/systemd/system", "usr/bin"):
            (self.root / path).mkdir(parents=True)
        shutil.copy(self._tools / "python3", self.root / "usr/bin")

    def write(self, path, text):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def answer(self, tool, text):
        (self._tools / f"{tool}.answer").write_text(f"{text}\n")

    def service_runs(self):
        (self._tools / "running").touch()

    def reads_the_config(self):
        """For the lines that its parts need. Optional, because it starts a real Python."""
        (self._tools / "real-overlays").touch()

    def install(self, *options, failing="", status=0):
        """What it printed. `calls` is then what it ran."""
        (self._tools / "calls").write_text("")
        environment = {
            "PATH": self._tools,
            "TMPDIR": self.root.parent,
            "STAND_INS": self._tools,
            "FAILING": failing,
            "DIXIT_SCRATCH_ROOT": self.root,
        }
        done = subprocess.run(
            [PROJECT / "systemd/install.sh", *options],
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        self.calls = (self._tools / "calls").read_text()
        assert done.returncode == status, done.stdout + done.stderr
        assert "not found" not in done.stderr
        return done.stdout + done.stderr

    def files(self):
        return {
            str(path.relative_to(self.root)): (
                os.fspath(path.readlink()) if path.is_symlink() else path.read_bytes()
            )
            for path in self.root.rglob("*")
            if (path.is_symlink() or path.is_file()) and path.parent.name != "lock"
        }
