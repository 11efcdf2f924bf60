import abc
import signal
import threading
import time
from typing import List

from .options import Options
from .reporter import Reporter

REPORT_PERIOD_S = 0.1
STEPS_PER_RECORD = 4096


class Workload(abc.ABC):
    @abc.abstractmethod
    def step(self) -> None:
        """Returns when the device has finished."""

    @abc.abstractmethod
    def inspect(self, moment: str) -> None:
        """Reports on the result of the "first" or the "last" step."""

    def report_memory(self) -> None:  # noqa: B027 (only some runtimes can tell)
        pass


def measure(workload: Workload, options: Options, reporter: Reporter) -> None:
    stop = threading.Event()

    def run_phase(name: str, least_steps: int, least_s: float) -> None:
        """Steps until both the count and the time are reached. Reporting happens between steps."""
        if stop.is_set():
            return
        reporter.phase(name)
        clock, step = time.monotonic, workload.step
        starts_s: List[float] = []
        ends_s: List[float] = []
        count = 0
        phase_start_s = end_s = reported_s = clock()
        try:
            while (count < least_steps or end_s - phase_start_s < least_s) and not (count and stop.is_set()):
                start_s = clock()
                step()
                end_s = clock()
                starts_s.append(start_s)
                ends_s.append(end_s)
                count += 1
                if end_s - reported_s >= REPORT_PERIOD_S or len(ends_s) == STEPS_PER_RECORD:
                    reporter.steps(starts_s, ends_s)
                    workload.report_memory()
                    starts_s, ends_s, reported_s = [], [], end_s
        finally:
            reporter.steps(starts_s, ends_s)
        workload.report_memory()

    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    reporter.write("facts", timing="step")
    run_phase("first-step", 1, 0)
    if stop.is_set():
        return
    workload.inspect("first")
    run_phase("warm-up", options.warmup_steps, options.warmup_s)
    run_phase("measured", 1, options.duration_s)
    workload.inspect("last")
