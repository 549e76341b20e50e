"""A virtual machine, its disks, and the agent inside it."""

import base64
import json
import socket
import subprocess
import tarfile
import time

from tests.support.paths import PROJECT

SERVICE = "dixit-scorekeeper"
CONFIG = f"/boot/firmware/{SERVICE}.yaml"
DATA = f"/var/lib/{SERVICE}"
INSTALL = "/home/ada/dixit/systemd/install.sh"
AS_USER = "runuser -l ada -c"

# With programs always at the same addresses, QEMU can reuse what it has translated.
KERNEL_ARGUMENTS = "ro console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests norandmaps"
DISKS = ("root.img", "boot.img", "source.img", "data.img")


def wait_until(condition, seconds, what):
    end = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < end, f"{what}: not within {seconds} s"
        time.sleep(0.02)
    return found


def copy_disks(source, target):
    target.mkdir(exist_ok=True)
    disks = [source / name for name in DISKS if (source / name).exists()]
    subprocess.run(["cp", "--sparse=always", *disks, target], check=True)


class Machine:
    """`image` has the kernel. `folder` has this machine's own disks, and its console's log."""

    def __init__(self, image, folder, disks):
        self.image, self.folder = image, folder
        self.initrd = image / "initrd"
        self.tap = folder / "panel-bytes"
        self.process = None
        copy_disks(disks, folder)
        self._pack_source()

    def boot(self, writes_a_second=0):
        ours, theirs = socket.socketpair()
        cmdline = ["mtype", "-i", self.folder / "boot.img", "::cmdline.txt"]
        arguments = subprocess.check_output(cmdline, text=True).strip()
        command = [
            *("qemu-system-x86_64", "-M", "q35", "-accel", "tcg", "-cpu", "Nehalem", "-m", "512"),
            *("-nodefaults", "-display", "none", "-no-reboot"),
            *("-kernel", self.image / "vmlinux", "-initrd", self.initrd),
            *("-append", f"{arguments} {KERNEL_ARGUMENTS}"),
            *("-serial", f"file:{self.folder}/console.log", "-debugcon", f"file:{self.tap}"),
            *("-chardev", f"socket,id=agent,fd={theirs.fileno()}"),
            *("-device", "virtio-rng-pci"),
            *("-device", "virtio-serial", "-device", "virtserialport,chardev=agent"),
        ]
        for disk in (self.folder / name for name in DISKS):
            if disk.exists():
                limit = f"throttling.iops-write={writes_a_second}"
                # The host stays up, so its own syncs would only cost time.
                command += ["-drive", f"file={disk},format=raw,if=virtio,cache=unsafe,{limit}"]
        self.tap.write_bytes(b"")
        with theirs:
            self.process = subprocess.Popen(command, pass_fds=[theirs.fileno()])
        ours.settimeout(900)
        with ours:
            self._agent = ours.makefile("rwb")
        assert self.reply() == "ready"

    def cut_power(self):
        if self.process:
            self.process.kill()
            self.wait_for_halt()

    def shut_down(self):
        self.ask("shell", "systemctl poweroff")
        self.wait_for_halt()

    def wait_for_halt(self):
        status = self.process.wait(180)
        self.process = None
        self._agent.close()
        return status

    def reboot(self):
        self.shut_down()
        self.boot()

    def ask(self, action, argument):
        self._agent.write(json.dumps([action, argument]).encode() + b"\n")
        self._agent.flush()

    def reply(self):
        line = self._agent.readline()
        assert line, f"the VM has gone:\n{(self.folder / 'console.log').read_text()[-3000:]}"
        return json.loads(line)

    def sh(self, command, status=0):
        """Its output. `status` is the exit status that it must have, or None for any."""
        self.ask("shell", command)
        ended, output = self.reply()
        assert status in (None, ended), f"{command} ended with {ended}:\n{output}"
        return output.strip()

    def write(self, path, text):
        encoded = base64.b64encode(text.encode()).decode()
        self.sh(f"mkdir -p $(dirname {path}) && echo {encoded} | base64 -d > {path}")

    def read(self, path):
        return base64.b64decode(self.sh(f"base64 -w0 {path}"))

    def show(self, name):
        return self.sh(f"systemctl show --value --property {name} {SERVICE}")

    def journal(self):
        """Of the service's present run."""
        run = self.show("InvocationID")
        return self.sh(f"journalctl --quiet -o cat _SYSTEMD_INVOCATION_ID={run}")

    def wait_for_service(self):
        """Never starts it: that is systemd's job."""
        loop = f"until systemctl -q is-active {SERVICE}; do sleep 1; done"
        self.sh(f"timeout 240 sh -c '{loop}' 2> /dev/null || ! journalctl -b -n 40")

    def status(self):
        return json.loads(self.sh(f"{AS_USER} '{SERVICE} status --json'"))

    def unpack_source(self):
        home = "/home/ada/dixit"
        self.sh(
            f"rm -rf {home}; install -d -o ada {home}; < /dev/vdc runuser -u ada -- tar -xC {home}"
        )

    def _pack_source(self):
        def wanted(entry):
            return None if entry.name.endswith(("__pycache__", ".egg-info")) else entry

        with tarfile.open(self.folder / "source.img", "w") as archive:
            for name in ("pyproject.toml", "README.md", "LICENSE", "config", "firmware", "systemd"):
                archive.add(PROJECT / name, name, filter=wanted)
