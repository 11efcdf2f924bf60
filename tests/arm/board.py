"""The emulated board: its image, its QEMU process, and OpenSSH's way onto it."""

from __future__ import annotations

import contextlib
import hashlib
import os
import shutil
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

PARTS = Path(__file__).resolve().parent
ALIAS = "emulated"
USER = "boarduser"
RAM_MIB = 2048
SWAP_MIB = 1024
# Swap is as fast as an SD card of class A1. At the speed of the host's page cache, swapping would cost little.
SWAP_THROTTLE = "throttling.bps-total=40000000,throttling.iops-read=1500,throttling.iops-write=500"
BOOT_TIMEOUT_S = 300


class BoardError(Exception):
    """The board did not do what a check needs of it."""


def recipe_hash() -> str:
    files = [PARTS / "make-image", PARTS / "initramfs-init", PARTS / "wheels.txt", *sorted(PARTS.glob("root/**/*"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files if file.is_file())).hexdigest()[:12]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Board:
    """All of its state is in files, so that a later invocation finds a board that was left running."""

    def __init__(self, cache: Path) -> None:
        self.cache = cache
        self.image = cache / f"image-{recipe_hash()}"
        self.ssh_config = cache / "ssh-config"
        self.password_file = self.image / "password"
        self.console = cache / "console.log"
        self._disk = self.image / "changes.qcow2"
        self._swap = self.image / "swap.raw"
        self._pid_file = cache / "qemu.pid"

    @property
    def password(self) -> str:
        return self.password_file.read_text().strip()

    def is_running(self) -> bool:
        return self._pid() is not None

    def provide_image(self) -> None:
        if self.image.exists():
            return
        self.cut_power()
        for outdated in self.cache.glob("image-" + "[0-9a-f]" * 12):
            shutil.rmtree(outdated)
        print("Making the board's image, this time only.", flush=True)
        sudo = ["sudo"] if os.geteuid() != 0 else []
        subprocess.run([*sudo, str(PARTS / "make-image"), str(self.image), str(os.geteuid())], check=True)

    def discard_changes(self) -> None:
        self._disk.unlink(missing_ok=True)

    def boot(self) -> None:
        if not self._disk.exists():
            subprocess.run(["qemu-img", "create", "-q", "-fqcow2", "-Fraw", "-bdisk.raw", self._disk], check=True)
        with self._swap.open("wb") as swap:
            swap.truncate(SWAP_MIB << 20)
        port = free_port()
        self._write_ssh_config(port)
        with self.console.open("w") as console:
            # In a process group of its own, so that Ctrl+C leaves time to shut the board down.
            qemu = subprocess.Popen(
                self._qemu_command(port),
                cwd=self.image,
                stdin=subprocess.DEVNULL,
                stdout=console,
                stderr=console,
                preexec_fn=os.setpgrp,
            )
        deadline = time.monotonic() + BOOT_TIMEOUT_S
        while "Server listening" not in self.console.read_text(errors="replace"):
            if qemu.poll() is not None or time.monotonic() > deadline:
                qemu.kill()
                raise BoardError(f"The board did not boot. See {self.console}.")
            time.sleep(0.5)

    def cut_power(self) -> None:
        pid = self._pid()
        if pid is not None:
            os.kill(pid, signal.SIGKILL)
        while self.is_running():
            time.sleep(0.1)

    def shut_down(self) -> None:
        try:
            if self.is_running():
                self.shell("sync")
        finally:
            self.cut_power()

    def ssh_command(self, script: str) -> list[str]:
        return ["ssh", "-F", str(self.ssh_config), ALIAS, script]

    def shell(self, script: str, stdin: str = "", timeout_s: float = 600) -> str:
        result = subprocess.run(
            self.ssh_command(script), input=stdin, capture_output=True, text=True, timeout=timeout_s, check=False
        )
        if result.returncode != 0:
            raise BoardError(f"{script!r} ended with status {result.returncode} on the board: {result.stderr.strip()}")
        return result.stdout.strip()

    def sudo(self, command: str) -> str:
        return self.shell(f"sudo --stdin --prompt= {command}", self.password + "\n")

    @contextlib.contextmanager
    def sudo_in_background(self, command: str) -> Iterator[str]:
        """Yields the command's first line. The command has to end when its input does."""
        words = self.ssh_command(f"sudo --stdin --prompt= {command}")
        with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as ssh:
            assert ssh.stdin and ssh.stdout
            print(self.password, file=ssh.stdin, flush=True)
            yield ssh.stdout.readline().strip()

    def upload(self, name: str) -> None:
        """Copies a file from on-board/ into the user's home."""
        self.shell(f"cat >{name}", (PARTS / "on-board" / name).read_text())

    def meminfo_mib(self, field: str) -> int:
        return int(self.shell(f"grep '^{field}:' /proc/meminfo").split()[1]) // 1024

    def vmstat(self, counter: str) -> int:
        return int(self.shell(f"grep '^{counter} ' /proc/vmstat").split()[1])

    def _pid(self) -> int | None:
        """A number left in the file may belong to another process by now."""
        try:
            pid = int(self._pid_file.read_text())
            words = Path(f"/proc/{pid}/cmdline").read_bytes().split(b"\0")
        except (OSError, ValueError):
            return None
        return pid if bytes(self._pid_file) in words else None

    def _qemu_command(self, port: int) -> list[str]:
        # The Cortex-A57 is the Nano's core: ARMv8.0, on which code for newer cores is an illegal instruction.
        return [
            *("nice", "-n", "5", "qemu-system-aarch64", "-nodefaults", "-display", "none", "-serial", "stdio"),
            *("-machine", "virt", "-cpu", "cortex-a57", "-smp", "2", "-m", str(RAM_MIB)),
            *("-kernel", "kernel", "-initrd", "initramfs", "-append", "console=ttyAMA0 loglevel=4"),
            *("-drive", f"if=virtio,format=qcow2,file={self._disk.name}"),
            *("-drive", f"if=virtio,format=raw,file={self._swap.name},{SWAP_THROTTLE}"),
            *("-netdev", f"user,id=net,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:{port}-:22"),
            *("-device", "virtio-net-pci,netdev=net,romfile=", "-device", "virtio-rng-pci"),
            *("-pidfile", str(self._pid_file)),
        ]

    def _write_ssh_config(self, port: int) -> None:
        known_hosts = self.cache / "known-hosts"
        known_hosts.write_text(f"[127.0.0.1]:{port} {(self.image / 'host-key.pub').read_text()}")
        self.ssh_config.write_text(
            f"Host {ALIAS}\n"
            "    HostName 127.0.0.1\n"
            f"    Port {port}\n"
            f"    User {USER}\n"
            f'    IdentityFile "{self.image / "user-key"}"\n'
            "    IdentitiesOnly yes\n"
            "    IdentityAgent none\n"
            f'    UserKnownHostsFile "{known_hosts}"\n'
            "    GlobalKnownHostsFile /dev/null\n"
            "    StrictHostKeyChecking yes\n"
        )
