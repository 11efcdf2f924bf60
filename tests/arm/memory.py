"""Why training is sometimes 50 times slower: the whole board swaps, and then its kernel kills."""

from __future__ import annotations

from board import RAM_MIB
from workstation import Workstation, finding_of, require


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
    finding = finding_of(report, "out-of-memory")
    require("kernel" in " ".join(finding["evidence"]), f"The kernel's kill is not in: {finding['evidence']}")
    require(case["peak_rss_mib"] > RAM_MIB * 0.75, f"The command's peak is given as {case['peak_rss_mib']} MiB.")
    return f"killed at {case['peak_rss_mib']:.0f} MiB: {finding['summary']}"


def swapping(host: Workstation) -> str:
    """Another process takes the RAM during training, and the finding blames swapping."""
    return ""
