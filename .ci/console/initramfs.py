"""Packs the guest's whole file system."""

import lzma
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
MODULES = ["bochs", "evdev", "uinput"]
# The one rule that marks a device as a joystick.
UDEV_RULE = Path("/lib/udev/rules.d/60-input-id.rules")


def pack(archive: Path, kernel: Path, vitrine: Path, game: Path) -> None:
    """Writes `archive`. `kernel` is the folder of an unpacked kernel package."""
    with tempfile.TemporaryDirectory(dir=archive.parent) as folder:
        root = Path(folder)
        copy(HERE / "init", root / "init")
        copy(HERE / "play", root / "bin/play")
        copy(game, root / "game.wasm")
        copy(UDEV_RULE, root / "etc/udev/rules.d" / UDEV_RULE.name)
        copy(Path("/bin/busybox"), root / "bin/busybox")
        copy_program(vitrine, root, "bin/vitrine")
        copy_program(Path("/lib/systemd/systemd-udevd"), root, "bin/systemd-udevd")
        for tool in ["pads", "console-mode"]:
            flags = ["-static", "-O", "-Wall", "-Wextra", "-o", str(root / "bin" / tool)]
            subprocess.run(["cc", *flags, HERE / f"{tool}.c"], check=True)
        (root / "modules").mkdir()
        for index, (name, code) in enumerate(modules_in_order(kernel).items()):
            (root / f"modules/{index:02}-{name}.ko").write_bytes(code)

        names = "\n".join(str(path.relative_to(root)) for path in sorted(root.rglob("*")))
        with archive.open("wb") as out:
            cpio = ["cpio", "--create", "--format=newc", "--owner=0:0", "--quiet"]
            subprocess.run(cpio, input=names.encode(), stdout=out, cwd=root, check=True)


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def copy_program(program: Path, root: Path, place: str) -> None:
    """Copies a program with its shared libraries."""
    copy(program, root / place)
    for library in re.findall(r"/(\S+) \(0x", subprocess.check_output(["ldd", program], text=True)):
        copy(Path("/", library), root / library)


def modules_in_order(kernel: Path) -> dict[str, bytes]:
    """The code of `MODULES` by name, each after those that it depends on."""
    files = {path.name.split(".")[0].replace("-", "_"): path for path in kernel.rglob("*.ko*")}
    ordered: dict[str, bytes] = {}

    def add(name: str) -> None:
        path = files[name]
        code = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
        depends = re.findall(rb"\0depends=([^\0]*)", code)[0].decode()
        for dependency in filter(None, depends.replace("-", "_").split(",")):
            add(dependency)
        ordered[name] = code

    for name in MODULES:
        add(name)
    return ordered
