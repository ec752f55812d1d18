"""A virtual machine: its shell, its keyboard and its screen."""

import json
import os
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

# Small, so that an emulated CPU keeps up, and wider than the game, so that there are bars.
WIDTH = 416
HEIGHT = 240
SILENCE_SECONDS = 180


class Machine:
    def __init__(self, shell: TextIO, qmp: TextIO) -> None:
        self._shell = shell
        self._qmp = qmp
        self._ask_qemu("qmp_capabilities")
        self._read_answer("booting")

    def run(self, command: str) -> str:
        """Runs a line in the guest's shell, and returns its output. It must succeed."""
        print(command, file=self._shell, flush=True)
        return self._read_answer(command)

    def key(self, name: str, *, down: bool) -> None:
        """Presses or releases a key of the PS/2 keyboard, by qemu's name for it."""
        event = {"type": "key", "data": {"down": down, "key": {"type": "qcode", "data": name}}}
        self._ask_qemu("input-send-event", events=[event])

    def tap(self, *names: str) -> None:
        for name in names:
            self.key(name, down=True)
            self.key(name, down=False)

    def screen(self, path: Path) -> bytes:
        """Writes the screen to a PPM file, and returns its RGB bytes."""
        self._ask_qemu("screendump", filename=str(path))
        _, size, _, pixels = path.read_bytes().split(b"\n", 3)
        if size.decode() != f"{WIDTH} {HEIGHT}":
            raise RuntimeError(f"the screen is {size.decode()}, not {WIDTH} {HEIGHT}")
        return pixels

    def uses_kvm(self) -> bool:
        return self._ask_qemu("query-kvm") == {"enabled": True, "present": True}

    def _read_answer(self, command: str) -> str:
        output = ""
        for line in self._shell:
            if line == "@status 0\n":
                return output.strip()
            if line.startswith("@status "):
                raise RuntimeError(f"`{command}` failed in the guest: {output.strip()}")
            output += line
        raise RuntimeError(f"the guest stopped during `{command}`; see kernel.log")

    def _ask_qemu(self, command: str, **arguments: object) -> object:
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._qmp, flush=True)
        # The greeting and any events come before the reply.
        for reply in map(json.loads, self._qmp):
            if "error" in reply:
                raise RuntimeError(f"qemu refused {command}: {reply['error']['desc']}")
            if "return" in reply:
                return reply["return"]
        raise RuntimeError(f"qemu ended during {command}")


def has_kvm() -> bool:
    # Some clouds offer a /dev/kvm without the CPU's help, on which an ordinary kernel hangs.
    flags = Path("/proc/cpuinfo").read_text().split()
    return os.access("/dev/kvm", os.R_OK | os.W_OK) and ("vmx" in flags or "svm" in flags)


@contextmanager
def boot(image: Path, initramfs: Path, log: Path, *, emulate: bool) -> Iterator[Machine]:
    """Boots a kernel, on KVM if qemu can use it and `emulate` is false."""
    shell, its_shell = socket.socketpair()
    qmp, its_qmp = socket.socketpair()
    # A blinking cursor would make two pictures of one console differ.
    options = "console=ttyS0 quiet panic=-1 vt.global_cursor_default=0"
    command = [
        "qemu-system-x86_64",
        *(["-accel", "kvm"] if has_kvm() and not emulate else []),
        # This CPU has no AVX2. qemu 7.2 emulates that wrongly, which spoils the colours.
        *["-accel", "tcg", "-cpu", "Nehalem", "-smp", "2", "-m", "1024", "-no-reboot"],
        *["-nodefaults", "-nic", "none", "-display", "none"],
        *["-device", f"VGA,xres={WIDTH},yres={HEIGHT}"],
        *["-kernel", str(image), "-initrd", str(initramfs), "-append", options],
        *["-serial", f"file:{log}"],
        *["-chardev", f"socket,id=shell,fd={its_shell.fileno()}", "-serial", "chardev:shell"],
        *["-chardev", f"socket,id=qmp,fd={its_qmp.fileno()}", "-mon", "qmp,mode=control"],
    ]
    with its_shell, its_qmp:
        qemu = subprocess.Popen(command, pass_fds=[its_shell.fileno(), its_qmp.fileno()])
    with qemu, shell, qmp:
        shell.settimeout(SILENCE_SECONDS)
        qmp.settimeout(SILENCE_SECONDS)
        try:
            yield Machine(shell.makefile("rw"), qmp.makefile("rw"))
        finally:
            qemu.kill()
