"""Takes RAM that cannot be swapped, as a Jetson's GPU does, until others have to swap. It needs root.

It prints "swapping" once they do, and holds the memory until its input ends.
"""

import ctypes
import mmap
import select
import sys
import time
from pathlib import Path

MIB = 1 << 20
MCL_CURRENT, MCL_FUTURE = 1, 2
SWAPPING_PAGES_PER_S = 1000


def figure(file: str, name: str) -> int:
    words = Path(file).read_text().split()
    return int(words[words.index(name) + 1])


def is_input_open(wait_s: float) -> bool:
    return not select.select([sys.stdin], [], [], wait_s)[0] or bool(sys.stdin.readline())


def main() -> None:
    Path("/proc/self/comm").write_text("memory-holder")
    if ctypes.CDLL(None).mlockall(MCL_CURRENT | MCL_FUTURE) != 0:
        sys.exit("Memory cannot be locked.")
    held = [mmap.mmap(-1, figure("/proc/meminfo", "MemFree:") * 1024 - 100 * MIB, mmap.MAP_PRIVATE)]
    print("ready", flush=True)
    sys.stdin.readline()
    held.append(mmap.mmap(-1, figure("/proc/meminfo", "MemAvailable:") * 1024, mmap.MAP_PRIVATE))
    while True:
        pages, start = figure("/proc/vmstat", "pswpin"), time.monotonic()
        if not is_input_open(1):
            return
        if (figure("/proc/vmstat", "pswpin") - pages) / (time.monotonic() - start) >= SWAPPING_PAGES_PER_S:
            break
        held.append(mmap.mmap(-1, 8 * MIB, mmap.MAP_PRIVATE))
    print("swapping", flush=True)
    sys.stdin.read()


main()
