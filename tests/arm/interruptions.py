"""What happens to boards in the middle of a run: the power goes, and the clock is set."""

from __future__ import annotations

import json
import time

from workstation import Workstation, measured_case, require

SMALL_CASE = ("--model", "cifar-cnn", "--on", "cpu", "--threads", "1")


def power_cut(host: Workstation) -> str:
    """After a power cut, the run is collected from the board's disk and reported as a restart."""
    recording = host.recording("run")
    with host.running("run", *SMALL_CASE, "--duration", "600") as run:
        # With nobody following it, the last steps can only come from the disk.
        run.kill()
        run.wait()
        time.sleep(8)
        host.board.cut_power()
    received = len(recording.steps_ms())
    host.board.boot()
    host.jetbench("collect", "collect", "run.jbench", *host.login, status=1)
    require("restarted" in host.messages("collect"), f"The restart is not told: {host.messages('collect')}")
    report = host.report("run")
    require(not report["complete"] and report["interruption"] == "reboot", f"The cause is {report['interruption']}.")
    collected = len(recording.steps_ms()) - received
    require(collected > 0, "No step was collected from the board's disk.")
    host.run("next", *SMALL_CASE, "--duration", "1")
    measured_case(host.report("next"))
    return f"{received} steps had arrived, and {collected} more came from the disk; the next run works"


def clock_jump(host: Workstation) -> str:
    """A run begins in 1970, as without a clock battery, and the date is set while it measures."""
    duration_s = 20
    # Not 0: the kernel refuses a date that would put its boot before 1970.
    host.board.sudo("date --set 1970-02-01")
    try:
        start = time.monotonic()
        with host.running("run", *SMALL_CASE, "--duration", str(duration_s)) as run:
            year = host.board.shell("date +%Y")
            host.board.sudo(f"date --set @{time.time():.0f}")
            require(year == "1970", f"The run began in {year}.")
            require(not host.recording("run").records("case_end"), "The case was over before the clock was set.")
            host.finish("run", run)
        wall_s = time.monotonic() - start
    finally:
        host.board.sudo(f"date --set @{time.time():.0f}")
    report = host.report("run")
    case = measured_case(report)
    measured_s = next(phase["duration_ms"] for phase in case["phases"] if phase["name"] == "measured") / 1000
    require(duration_s <= measured_s <= report["duration_s"] <= wall_s, f"Times are off: {json.dumps(case['phases'])}")
    require(not report["date"].startswith("1970"), f"The recording is dated {report['date']}.")
    times_s = host.recording("run").sample_times_s("ram.used")
    require(times_s == sorted(times_s) and times_s[-1] <= wall_s, "The samples' times jump.")
    require(report["duration_s"] - times_s[-1] < 5, f"Sampling ended at {times_s[-1]:.0f} s.")
    longest_ms = case["latency_ms"]["max"]
    require(longest_ms < wall_s * 1000, f"A step took {longest_ms:.0f} ms.")
    return f"{duration_s} s asked for and {measured_s:.1f} s measured; the longest step took {longest_ms:.0f} ms"
