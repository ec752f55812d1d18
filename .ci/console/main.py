"""Boots Debian's Linux under qemu, and checks the player on its framebuffer."""

import argparse
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

import checks
import initramfs
from machine import Machine, boot
from player import CheckError, Player


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vitrine", type=Path, help="the binary, for x86-64 Linux")
    parser.add_argument("game", type=Path, help="the lane runner's .wasm")
    parser.add_argument("folder", type=Path, help="holds the unpacked kernel/, and gets run/")
    parser.add_argument("--emulate", action="store_true", help="do without KVM")
    names = [check.__name__ for check in checks.WITHOUT_UDEV]
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="some checks")
    return parser.parse_args()


def passes(check: Callable[[Player], None], name: str, player: Player) -> bool:
    began = time.monotonic()
    try:
        check(player)
    except CheckError as error:
        print(f"FAILED {name}: {error}", flush=True)
        return False
    finally:
        player.clean_up()
    print(f"ok     {name} ({time.monotonic() - began:.0f} s)", flush=True)
    return True


def start_udev(machine: Machine) -> None:
    # The player knows udev by this folder, which udev would only make at its first device.
    machine.run("mkdir -p /run/udev/data")
    machine.run("systemd-udevd --daemon </dev/null >/dev/console 2>&1")


def main() -> None:
    arguments = parse_arguments()
    vitrine = arguments.vitrine.resolve()
    kernel = arguments.folder / "kernel"
    out = arguments.folder.resolve() / "run"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    archive = out / "initramfs.cpio"
    initramfs.pack(archive, kernel, vitrine, arguments.game)

    results = []
    (image,) = kernel.glob("boot/vmlinuz-*")
    with boot(image, archive, out / "kernel.log", emulate=arguments.emulate) as machine:
        cpu = "KVM" if machine.uses_kvm() else "an emulated CPU"
        print(f"Linux {machine.run('uname -r')} on {cpu}", flush=True)
        for suffix, group in [("", checks.WITHOUT_UDEV), ("_with_udev", checks.WITH_UDEV)]:
            if suffix:
                start_udev(machine)
            for check in group:
                if check.__name__ in arguments.only:
                    name = check.__name__ + suffix
                    player = Player(machine, vitrine, arguments.game, out / name)
                    results.append(passes(check, name, player))
    if not all(results):
        sys.exit(f"{results.count(False)} of {len(results)} checks failed; see {out}")


if __name__ == "__main__":
    main()
