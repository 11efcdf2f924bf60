"""Trains on random batches of a data set in RAM, as large as CIFAR-10 in FP32, until the file stop-training exists."""

import time
from pathlib import Path

import torch

IMAGE_COUNT = 50_000
BATCH = 256

torch.set_num_threads(1)
images = torch.rand(1, 3, 32, 32).repeat(IMAGE_COUNT, 1, 1, 1)
labels = torch.randint(10, (IMAGE_COUNT,))
# Very small, because emulation slows arithmetic far more than it slows the disk.
network = torch.nn.Sequential(torch.nn.MaxPool2d(1, stride=8), torch.nn.Flatten(), torch.nn.Linear(3 * 4 * 4, 10))
optimizer = torch.optim.SGD(network.parameters(), lr=0.01)

while not Path("stop-training").exists():
    start = time.perf_counter()
    chosen = torch.randint(IMAGE_COUNT, (BATCH,))
    optimizer.zero_grad()
    torch.nn.functional.cross_entropy(network(images.index_select(0, chosen)), labels[chosen]).backward()
    optimizer.step()
    print(f"took {(time.perf_counter() - start) * 1000:.1f} ms", flush=True)
