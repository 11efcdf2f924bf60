"""PyPI's aarch64 wheels, which are in the board's ~/wheels."""

from __future__ import annotations

import re
from typing import Any

from board import PARTS
from main_job import build_cost
from workstation import Workstation, measured_case, require


def run_with_wheel(host: Workstation, package: str, runtime: str, *model: str) -> tuple[dict[str, Any], str]:
    host.run("run", "--python", "~/wheels/bin/python3", "--on", "cpu", "--duration", "2", "--model", *model)
    report = host.report("run")
    case = measured_case(report)
    pinned = re.findall(rf"^{package}==(.*)", (PARTS / "wheels.txt").read_text(), re.MULTILINE)[0]
    used = f"PyTorch {report['pytorch']['version']}" if runtime == "libtorch" else case["runtime_version"]
    require(case["runtime"] == runtime and pinned in used, f"It ran in {case['runtime']}, {used}, and not the wheel.")
    return report, f"{used}: {case['steps']} steps of {case['latency_ms']['p50']:.1f} ms"


def wheel_built_in(host: Workstation) -> str:
    """The runner builds against PyTorch's wheel, and runs a built-in model."""
    report, steps = run_with_wheel(host, "torch", "libtorch", "cifar-cnn")
    return f"{steps}; {build_cost(report)}"


def wheel_python(host: Workstation) -> str:
    """A Python model runs in PyTorch's wheel."""
    model = f"{PARTS / 'on-board/small_net.py'}:network"
    return run_with_wheel(host, "torch", "python", model, "--input", "1x3x32x32")[1]


def wheel_onnx(host: Workstation) -> str:
    """An ONNX model runs in ONNX Runtime's wheel."""
    host.board.upload("small_net.py")
    host.board.shell("python3 small_net.py small_net.onnx")
    return run_with_wheel(host, "onnxruntime", "onnxruntime", "board:~/small_net.onnx")[1]
