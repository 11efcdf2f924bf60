"""Stand-in for a workload that thrashes for three seconds under a limit of 160 MiB, and then outgrows it."""

import mmap
import random
import sys
import time
from pathlib import Path

MIB = 1 << 20

print("oom_score_adj", Path("/proc/self/oom_score_adj").read_text().strip())
with Path(sys.argv[1]).open("w+b") as file:
    file.truncate(2048 * MIB)
    pages = mmap.mmap(file.fileno(), 0)
    pages.madvise(mmap.MADV_RANDOM)
    held = [b"x" * (40 * MIB)]
    end_s = time.monotonic() + 3
    while time.monotonic() < end_s:
        pages.seek(random.randrange(len(pages)))
        pages.read_byte()
    held += [bytearray(b"x") * MIB for _ in range(1024)]
