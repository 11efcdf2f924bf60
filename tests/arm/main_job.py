"""The main job, from the command line and from the window."""

from __future__ import annotations

import re
import subprocess
from typing import Any

from board import ALIAS, USER
from workstation import TIMEOUT_S, CheckSkippedError, Workstation, measured_case, names_of, require, require_picture


def build_cost(report: dict[str, Any]) -> str:
    cost = report["pytorch"].get("runner_build")
    if not cost:
        return "the runner was built already"
    return f"the runner's build took {cost['duration_s']:.0f} s and {cost['peak_mib']:.0f} MiB"


def first_build(host: Workstation) -> str:
    """The runner's first build shows its progress, with an estimate."""
    had_runners = bool(host.board.shell("compgen -G '.jetbench/runners/*/runner' || true"))
    host.run("run", "--model", "tiny-mlp", "--on", "cpu", "--duration", "1")
    report = host.report("run")
    measured_case(report)
    if had_runners and not report["pytorch"].get("runner_build"):
        raise CheckSkippedError("The board has kept this runner from an earlier invocation.")
    cost = f"PyTorch {report['pytorch']['version']}: {build_cost(report)}"
    estimates = re.findall(r"^Building the runner.*?(\d+)%\W+(.* left)", host.messages("run"), re.MULTILINE)
    percents = [int(percent) for percent, _ in estimates]
    require(len(set(percents)) >= 3, f"{len(set(percents))} steps of progress came with an estimate. {cost}.")
    require(percents == sorted(percents), f"The progress went backwards: {percents}")
    stages = [each for each in host.recording("run").records("stage") if each["stage"] == "build"]
    first_estimate = next(each for each in stages if estimates[0][1] in each["text"])
    left_s = (stages[-1]["t"] - first_estimate["t"]) / 1e6
    return f"{cost}; it first showed {estimates[0][1]!r} when {left_s:.0f} s were left"


def command_line(host: Workstation) -> str:
    """ResNet-18 is compared and plotted by an ordinary user, with sudo and its password."""
    with_root = ("--model", "resnet18", "--duration", "5", "--sudo", "--password-stdin")
    host.run("wrong-password", *with_root, stdin="wrong\n", status=3)
    host.run("run", *with_root, stdin=host.board.password + "\n")
    report = host.report("run")
    case = measured_case(report)
    require(report["board"]["architecture"] == "aarch64", f"The board is {report['board']['architecture']}.")
    statuses = [each["status"] for each in report["cases"][1:]]
    require(statuses == ["unavailable"] * 2, f"Without a GPU, the GPU cases are {statuses}.")
    require("agent.root.rss" in names_of(report["channels"]), "The agent had no root process.")
    require(host.board.password not in host.recording("run").path.read_text(), "The password is in the recording.")
    foreign_files = host.board.shell(f"find .jetbench ! -user {USER}")
    require(not foreign_files, f"Root left files in the user's home: {foreign_files}")
    host.jetbench("export", "export", "run.jbench", "-o", "run.png")
    require_picture(host.folder / "run.png")
    return (
        f"{case['steps']} steps of {case['latency_ms']['p50']:.0f} ms; "
        f"the agent with its root process had {report['agent']['rss_mib']:.1f} MiB"
    )


def window(host: Workstation) -> str:
    """The window connects, answers sudo and runs the comparison."""
    picture = host.folder / "window.png"
    result = subprocess.run(
        [host.programs / "jetbench-tests", "real_board"],
        env={
            **host.environment,
            "QT_QPA_PLATFORM": "offscreen",
            "QTEST_FUNCTION_TIMEOUT": str(TIMEOUT_S * 1000),
            "JETBENCH_TEST_BOARD": ALIAS,
            "JETBENCH_TEST_SSH_CONFIG": str(host.board.ssh_config),
            "JETBENCH_TEST_SUDO_PASSWORD": host.board.password,
            "JETBENCH_TEST_PICTURE": str(picture),
        },
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=TIMEOUT_S,
        check=False,
    )
    (host.folder / "window.log").write_text(result.stdout)
    require(result.returncode == 0, f"The suite real_board exited with {result.returncode}: {result.stdout[-800:]}")
    require_picture(picture)  # A suite that skipped itself leaves none.
    return f"the window is in {picture}"
