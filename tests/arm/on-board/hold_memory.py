"""Locks the given MiB of RAM until its input ends. As with a Jetson's GPU, swap cannot take them. It needs root."""

import ctypes
import mmap
import sys
from pathlib import Path

MCL_FUTURE = 2

Path("/proc/self/comm").write_text("memory-holder")
if ctypes.CDLL(None).mlockall(MCL_FUTURE) != 0:
    sys.exit("Memory cannot be locked.")
with mmap.mmap(-1, int(sys.argv[1]) << 20, mmap.MAP_PRIVATE):
    print("holding", flush=True)
    sys.stdin.read()
