"""A training script that keeps every batch, until the kernel kills it."""

import mmap

batches = []
while True:
    batches.append(mmap.mmap(-1, 64 << 20, mmap.MAP_PRIVATE | mmap.MAP_POPULATE))
