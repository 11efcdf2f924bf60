"""A small model for the tests, and ways in which a user's model goes wrong."""

import time

import torch


class Block(torch.nn.Module):
    def __init__(self, width):
        super().__init__()
        self.linear = torch.nn.Linear(4, width)

    def forward(self, x):
        return self.linear(x).relu()


class Raises(Block):
    def forward(self, x):
        raise ValueError("planted in the model")


class Hangs(Block):
    def forward(self, x):
        time.sleep(600)


class Overflows(Block):
    def forward(self, x):
        return x / 0


class FitsOnly37(Block):
    def forward(self, x):
        if len(x) > 37:
            raise RuntimeError("CUDA out of memory (planted)")
        return x


class Sleeps(Block):
    def forward(self, x):
        time.sleep(0.25)
        return x


class OverflowsWhenReduced(Block):
    def forward(self, x):
        return x if x.dtype == torch.float32 else x / 0


class Normalises(Block):
    def forward(self, x):
        return torch.nn.functional.layer_norm(x, [4], torch.ones(4), torch.zeros(4))


class Net(torch.nn.Module):
    """The table has 10 rows of `width`, and the block 5: 15 parameters for each unit of width."""

    def __init__(self, width=2):
        super().__init__()
        print("Net prints this", flush=True)
        self.block = Block(width)
        self.table = torch.nn.Embedding(10, width)

    def forward(self, x, tokens):
        return self.block(x) + self.table(tokens).mean(1), tokens
