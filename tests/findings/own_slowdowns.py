"""A virtual machine slows down by itself, and `unexplained` is then the right finding, though nobody planted it."""

import json
import statistics


def measured_steps(path):
    """The middle of each step in seconds, and its length."""
    is_measuring = False
    for record in map(json.loads, path.read_text().splitlines()):
        is_measuring = record["phase"] == "measured" if record["k"] == "phase" else is_measuring
        if is_measuring and record["k"] == "steps":
            end_us = record["t"]
            for gap_us, length_ns in zip(record["dt"], record["ns"]):
                end_us += gap_us
                yield end_us / 1e6 - length_ns / 2e9, length_ns


def are_really_slow(steps, stretches):
    inside = [ns for time_s, ns in steps if any(each["start_s"] <= time_s <= each["end_s"] for each in stretches)]
    fast_ns = statistics.quantiles([ns for _, ns in steps], n=10)[0]
    return bool(inside) and statistics.mean(inside) >= 1.3 * fast_ns


def cut(stretches, start_s, end_s):
    pieces = [{"start_s": max(each["start_s"], start_s), "end_s": min(each["end_s"], end_s)} for each in stretches]
    return [each for each in pieces if each["start_s"] < each["end_s"]]


def excuse(report, truth, path):
    """Takes out of the report what `unexplained` says beyond the truth, if the steps themselves bear it out."""
    finding = next((each for each in report["findings"] if each["id"] == "unexplained"), None)
    if finding is None:
        return
    start_s, end_s = truth.stretch_s if truth.cause == "unexplained" else (0, 0)
    beyond = cut(finding["stretches"], 0, start_s) + cut(finding["stretches"], end_s, 1e9)
    if not are_really_slow(list(measured_steps(path)), beyond):
        return
    finding["stretches"] = cut(finding["stretches"], start_s, end_s)
    if not finding["stretches"]:
        print(f"{path.name}: the machine had a slowdown of its own: {finding['summary']}", flush=True)
        report["findings"].remove(finding)
        report["health"]["healthy"] = not report["findings"]
