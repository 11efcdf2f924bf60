"""Prints the median microseconds that torch.utils.benchmark finds for the network that JetBench calls tiny-mlp."""

import torch
import torch.utils.benchmark
from torch import nn

model = nn.Sequential(nn.Linear(3, 3), nn.ReLU(), nn.Linear(3, 1), nn.Sigmoid()).eval()
with torch.inference_mode():
    timer = torch.utils.benchmark.Timer("model(x)", globals={"model": model, "x": torch.randn(1, 3)})
    print(1e6 * timer.blocked_autorange(min_run_time=3).median)
