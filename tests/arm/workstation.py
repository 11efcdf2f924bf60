"""JetBench's programs on the host, as one check uses them against the board."""

from __future__ import annotations

import contextlib
import json
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from board import ALIAS, Board

TIMEOUT_S = 3600  # Only against a hang: a first build takes many minutes on a busy host.


class CheckFailedError(Exception):
    pass


class CheckSkippedError(Exception):
    pass


def require(condition: object, failure: str) -> None:
    if not condition:
        raise CheckFailedError(failure)


class Recording:
    """A .jbench file, which may still be growing."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def records(self, kind: str) -> list[dict[str, Any]]:
        lines = self.path.read_bytes().split(b"\n")[:-1] if self.path.exists() else []
        return [record for record in map(json.loads, lines) if record["k"] == kind]

    def sample_times_s(self, channel: str) -> list[float]:
        groups = [each["group"] for each in self.records("channels") if channel in names_of(each["channels"])]
        return [row[1] / 1e6 for each in self.records("samples") for row in each["rows"] if row[0] in groups]

    def sample_rate_hz(self, channel: str, start_s: float, end_s: float) -> float:
        return sum(start_s <= time_s < end_s for time_s in self.sample_times_s(channel)) / (end_s - start_s)

    def steps_ms(self) -> list[float]:
        return [step_ns / 1e6 for each in self.records("steps") for step_ns in each["ns"]]

    def elapsed_s(self) -> float:
        return float(self.records("samples")[-1]["rows"][-1][1]) / 1e6

    def is_measuring(self) -> bool:
        return any(each["phase"] == "measured" for each in self.records("phase")) and bool(self.steps_ms())

    def log(self) -> str:
        return "\n".join(each["text"] for each in self.records("log"))


def names_of(items: list[dict[str, Any]]) -> list[str]:
    return [item["name"] for item in items]


def require_picture(path: Path) -> None:
    require(path.exists() and path.read_bytes().startswith(b"\x89PNG"), f"{path} is not a PNG file.")


def require_memory_rate(rate_hz: float) -> None:
    # A busy host stops the whole board now and then, which costs a few samples.
    require(rate_hz >= 4.75, f"RAM is sampled at {rate_hz:.2f} Hz.")


def measured_case(report: dict[str, Any]) -> dict[str, Any]:
    """The report's first case, which has to have timed some steps."""
    case: dict[str, Any] = report["cases"][0]
    require(case["status"] == "ok", f"{case['id']} is {case['status']}: {case['reason']}")
    require(case["steps"] > 0 and case["latency_ms"]["p50"] > 0, f"{case['id']} has no step times.")
    return case


class Workstation:
    """Each program runs in the check's folder, and leaves what it printed there in NAME.out and NAME.log."""

    def __init__(self, board: Board, programs: Path, folder: Path) -> None:
        self.board = board
        self.programs = programs
        self.folder = folder
        self.login = ["--board", ALIAS, "--ssh-config", str(board.ssh_config)]
        home = folder / "home"
        home.mkdir(parents=True)
        # Nothing leads to the user's own settings, keychain or SSH agent.
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8"}

    def messages(self, name: str) -> str:
        return (self.folder / f"{name}.log").read_text(errors="replace")

    def attempt(self, name: str, *arguments: str, stdin: str = "") -> tuple[int, str]:
        """Returns its exit status and its standard output."""
        with self._started(name, arguments) as process:
            return self._wait(name, process, stdin)

    def jetbench(self, name: str, *arguments: str, stdin: str = "", status: int = 0) -> str:
        """Returns its standard output."""
        actual, output = self.attempt(name, *arguments, stdin=stdin)
        self.require_status(name, actual, status)
        return output

    def report(self, name: str) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(self.jetbench(f"{name}-report", "report", f"{name}.jbench", "--json"))
        return report

    def recording(self, name: str) -> Recording:
        return Recording(self.folder / f"{name}.jbench")

    def run(self, name: str, *arguments: str, stdin: str = "", status: int = 0) -> None:
        self.jetbench(name, *self._run_arguments(name, arguments), stdin=stdin, status=status)

    @contextlib.contextmanager
    def running(self, name: str, *arguments: str) -> Iterator[subprocess.Popen[str]]:
        """A run in the background, from its first measured steps on."""
        recording = self.recording(name)
        with self._started(name, self._run_arguments(name, arguments)) as process:
            deadline = time.monotonic() + TIMEOUT_S
            while not recording.is_measuring():
                require(process.poll() is None, f"The run ended before it measured: {self.messages(name)[-600:]}")
                require(time.monotonic() < deadline, "The run never came to its measured steps.")
                time.sleep(0.5)
            yield process

    def finish(self, name: str, process: subprocess.Popen[str]) -> None:
        self.require_status(name, self._wait(name, process)[0], 0)

    def require_status(self, name: str, actual: int, expected: int) -> None:
        last_words = (self.messages(name)[-500:] + (self.folder / f"{name}.out").read_text()[-500:]).strip()
        require(actual == expected, f"{name} exited with {actual}, not {expected}: {last_words}")

    def _run_arguments(self, name: str, arguments: tuple[str, ...]) -> tuple[str, ...]:
        return ("run", *self.login, "-o", f"{name}.jbench", *arguments)

    def _wait(self, name: str, process: subprocess.Popen[str], stdin: str = "") -> tuple[int, str]:
        output, _ = process.communicate(stdin, timeout=TIMEOUT_S)
        (self.folder / f"{name}.out").write_text(output)
        return process.returncode, output

    @contextlib.contextmanager
    def _started(self, name: str, arguments: tuple[str, ...]) -> Iterator[subprocess.Popen[str]]:
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(
                [self.programs / "jetbench", *arguments],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        try:
            yield process
        finally:
            # The first signal also stops the run on the board, which would otherwise refuse the next check.
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(timeout=60)
            process.kill()
            process.wait()
