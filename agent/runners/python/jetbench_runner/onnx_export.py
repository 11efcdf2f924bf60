import inspect

import torch

from .options import Options
from .torch_model import make_call


def export(options: Options) -> None:
    """At the case's fixed shapes, with this PyTorch's usual opset, which suits the TensorRT of its time."""
    model, positional, named = make_call(options, "cpu")
    # The newer exporter needs further packages, and keeps the weights in a second file.
    settings = {"dynamo": False} if "dynamo" in inspect.signature(torch.onnx.export).parameters else {}
    arguments = (*positional, named) if named else tuple(positional)
    with torch.no_grad():
        torch.onnx.export(model, arguments, options.outputs_file, **settings)
