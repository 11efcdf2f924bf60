"""A small convolutional network. As a program, it writes itself to the named ONNX file."""

import sys

import torch


def network() -> "torch.nn.Module":
    return torch.nn.Sequential(
        torch.nn.Conv2d(3, 8, 3),
        torch.nn.ReLU(),
        torch.nn.MaxPool2d(2),
        torch.nn.Flatten(),
        torch.nn.Linear(8 * 15 * 15, 10),
    )


if __name__ == "__main__":
    torch.onnx.export(network(), torch.zeros(1, 3, 32, 32), sys.argv[1])
