"""Checks JetBench on an emulated Arm board: a real aarch64 kernel and Debian under QEMU."""

from __future__ import annotations

import argparse
import fcntl
import os
import shutil
import signal
import subprocess
import sys
import time
import traceback
from pathlib import Path

import interruptions
import main_job
import memory
import slow_board
import verification
import wheels
from board import ALIAS, PARTS, Board, BoardError
from workstation import CheckFailedError, CheckSkippedError, Workstation

PROJECT = PARTS.parent.parent
CHECKS = {
    check.__name__.replace("_", "-"): check
    for check in (
        slow_board.memory_rate,
        slow_board.agent_size,
        slow_board.login_shell,
        main_job.first_build,
        main_job.command_line,
        main_job.window,
        verification.verify,
        interruptions.clock_jump,
        interruptions.power_cut,
        memory.swapping,
        memory.out_of_memory,
        wheels.wheel_python,
        wheels.wheel_onnx,
        wheels.wheel_built_in,
    )
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/check-arm",
        description=__doc__,
        epilog="checks:\n" + "\n".join(f"  {name:16}{check.__doc__}" for name, check in CHECKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("checks", nargs="*", metavar="CHECK", help="by default, all")
    parser.add_argument("--bin", type=Path, metavar="FOLDER", help="take the programs from here, and build nothing")
    parser.add_argument(
        "--cache",
        type=Path,
        metavar="FOLDER",
        default=os.environ.get("JETBENCH_ARM_CACHE", PROJECT / "build/arm"),
        help="holds the image and the results; by default JETBENCH_ARM_CACHE, or build/arm",
    )
    parser.add_argument("--keep-disk", action="store_true", help="boot from the last disk, with its built runners")
    parser.add_argument("--leave-running", action="store_true", help="leave the board running after the checks")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--start", action="store_true", help="only start the board, and leave it running")
    action.add_argument("--stop", action="store_true", help="only stop a board that was left running")
    arguments = parser.parse_args()
    for name in arguments.checks:
        if name not in CHECKS:
            parser.error(f"there is no check {name!r}; the checks are {', '.join(CHECKS)}")
    if arguments.checks and (arguments.start or arguments.stop):
        parser.error("--start and --stop run no checks")
    if arguments.bin and not (arguments.bin / "jetbench").is_file():
        parser.error(f"there is no jetbench in {arguments.bin}")
    return arguments


def provide_programs(chosen: Path | None) -> Path:
    if chosen:
        return chosen.resolve()
    subprocess.run([PROJECT / "scripts/build"], check=True)
    return PROJECT / "build/bin"


def lock_cache(cache: Path) -> None:
    """The lock lasts as long as this process."""
    cache.mkdir(parents=True, exist_ok=True)
    try:
        fcntl.flock(os.open(cache, os.O_RDONLY), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise BoardError(f"Another scripts/check-arm is using the board in {cache}.") from None


def print_result(status: str, name: str, start: float, detail: str) -> None:
    print(f"{status:8}{name:16}{time.monotonic() - start:5.0f} s  {detail}", flush=True)


def run_check(name: str, board: Board, programs: Path) -> bool:
    """Returns whether it failed."""
    folder = board.cache / "results" / name
    shutil.rmtree(folder, ignore_errors=True)
    start = time.monotonic()
    try:
        if not board.is_running():  # A check that cuts the power may have failed.
            board.boot()
        status, detail = "passed", CHECKS[name](Workstation(board, programs, folder))
    except CheckSkippedError as reason:
        status, detail = "skipped", str(reason)
    except (CheckFailedError, BoardError, subprocess.TimeoutExpired) as reason:
        status, detail = "FAILED", str(reason)
    except Exception as error:  # Output of an unexpected shape fails its own check, and the others still run.
        traceback.print_exc()
        status, detail = "FAILED", repr(error)
    print_result(status, name, start, detail)
    return status == "FAILED"


def print_directions(board: Board) -> None:
    print(
        f"The board is running, until scripts/check-arm --cache {board.cache} --stop\n"
        f"    ssh -F {board.ssh_config} {ALIAS}\n"
        f"    jetbench check --board {ALIAS} --ssh-config {board.ssh_config}\n"
        f"The password for sudo is in {board.password_file}"
    )


def main() -> int:
    arguments = parse_arguments()
    board = Board(arguments.cache.resolve())
    lock_cache(board.cache)
    if arguments.stop:
        board.shut_down()
        return 0
    names = [] if arguments.start else arguments.checks or list(CHECKS)
    programs = provide_programs(arguments.bin) if names else Path()
    board.provide_image()
    was_running = board.is_running()
    start = time.monotonic()
    try:
        if not was_running:
            if not arguments.keep_disk:
                board.discard_changes()
            board.boot()
            print_result("", "boot", start, board.shell("uname -srm"))
        failed = [name for name in names if run_check(name, board, programs)]
    finally:
        if was_running or arguments.start or arguments.leave_running:
            if board.is_running():
                print_directions(board)
        else:
            board.shut_down()
    if names:
        outcome = f"Failed: {' '.join(failed)}" if failed else "No check failed"
        print(f"{outcome}. {(time.monotonic() - start) / 60:.1f} min; the files are in {board.cache / 'results'}")
    return 1 if failed else 0


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except (BoardError, subprocess.SubprocessError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
