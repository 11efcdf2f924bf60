"""Why training is sometimes 50 times slower: the whole board swaps, and then its kernel kills."""

from __future__ import annotations

import statistics
import time
from typing import Any

from board import RAM_MIB
from workstation import Workstation, require, require_memory_rate, require_picture

NORMAL_S = 20
SWAPPING_S = 30
SHORTFALL_MIB = 450  # Most of train.py's data set.
PAGES_PER_MIB = 256


def memory_finding(report: dict[str, Any], finding_id: str) -> dict[str, Any]:
    """It has to come first. Only a slow start may cost more, since emulation makes every start slow."""
    findings: list[dict[str, Any]] = [each for each in report["findings"] if each["id"] != "slow-start"]
    summaries = [f"{each['id']}: {each['summary']}" for each in findings]
    require(findings and findings[0]["id"] == finding_id, f"The first finding is not {finding_id}: {summaries}")
    for each in findings:
        require("kswapd" not in each["remedy"], f"The kernel's own swapping is blamed: {each['remedy']}")
    return findings[0]


def swapping(host: Workstation) -> str:
    """Another process takes the RAM during training, the board swaps, and the finding names both."""
    board, recording = host.board, host.recording("run")
    board.upload("train.py")
    board.upload("hold_memory.py")
    board.shell("rm -f stop-training")
    with host.running("run", "--step-pattern", r"took ([\d.]+) ms", "--", "python3", "train.py") as run:
        time.sleep(NORMAL_S)
        normal_ms = statistics.median(recording.steps_ms())
        pages_before = board.vmstat("pswpin")
        held_mib = board.meminfo_mib("MemAvailable") + SHORTFALL_MIB
        with board.sudo_in_background(f"python3 hold_memory.py {held_mib}") as answer:
            require(answer == "holding", f"{held_mib} MiB could not be locked.")
            start_s, first_slow_step = recording.elapsed_s(), len(recording.steps_ms())
            time.sleep(SWAPPING_S)
            end_s, slow_steps_ms = recording.elapsed_s(), recording.steps_ms()[first_slow_step:]
        time.sleep(NORMAL_S)
        board.shell("touch stop-training")
        host.finish("run", run)
    swapped_in_mib = (board.vmstat("pswpin") - pages_before) // PAGES_PER_MIB
    require(swapped_in_mib > 100, f"The kernel read only {swapped_in_mib} MiB from swap.")
    require(slow_steps_ms, "No step arrived while the board was swapping.")
    slow_ms = statistics.median(slow_steps_ms)
    require(slow_ms > 5 * normal_ms, f"Swapping only slowed the steps from {normal_ms:.0f} to {slow_ms:.0f} ms.")

    host.jetbench("export", "export", "run.jbench", "-o", "run.png")
    require_picture(host.folder / "run.png")
    finding = memory_finding(host.report("run"), "memory-pressure")
    require("swapping" in finding["summary"], f"Swapping is not named in: {finding['summary']}")
    require("memory-holder" in " ".join(finding["evidence"]), f"The holder is not named in: {finding['evidence']}")
    rate_hz = recording.sample_rate_hz("ram.used", start_s, end_s)
    require_memory_rate(rate_hz)
    return (
        f"steps went from {normal_ms:.0f} to {slow_ms:.0f} ms, with {swapped_in_mib} MiB read from swap and RAM "
        f"sampled at {rate_hz:.2f} Hz: {finding['summary']}"
    )


def out_of_memory(host: Workstation) -> str:
    """The kernel kills a command that leaks, and JetBench says so."""
    host.board.upload("leak.py")
    kills_before = host.board.vmstat("oom_kill")
    host.run("run", "--", "python3", "leak.py", status=1)
    kills = host.board.vmstat("oom_kill") - kills_before
    require(kills == 1, f"The kernel killed {kills} processes.")
    report = host.report("run")
    case = report["cases"][0]
    require(report["complete"], "The agent did not outlive the command.")
    require(case["status"] == "failed" and "memory" in case["reason"], f"It is {case['status']}: {case['reason']}")
    finding = memory_finding(report, "out-of-memory")
    require("kernel" in " ".join(finding["evidence"]), f"The kernel's kill is not in: {finding['evidence']}")
    require(case["peak_rss_mib"] > RAM_MIB * 0.75, f"The command's peak is given as {case['peak_rss_mib']} MiB.")
    return f"killed at {case['peak_rss_mib']:.0f} MiB: {finding['summary']}"
