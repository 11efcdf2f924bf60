"""The baseline of the agent's cost: reads a board's tree at the agent's rates, and writes JSON lines as often.

Usage: psutil_sampler.py TREE FAST_HZ OUTPUT
"""

import itertools
import json
import sys
import time
from pathlib import Path

import psutil

TREE = Path(sys.argv[1])
FAST_HZ = int(sys.argv[2])
psutil.PROCFS_PATH = str(TREE / "proc")


def reader(*patterns):
    files = [path.open("rb", buffering=0) for pattern in patterns for path in sorted(TREE.glob(pattern))]

    def read():
        for file in files:
            file.seek(0)
        return [[int(word) for word in file.read(8192).split() if word.isdigit()] for file in files]

    return read


def largest_processes():
    uses = [process.info for process in psutil.process_iter(["pid", "name", "cpu_percent", "memory_info"])]
    return [sorted(uses, key=lambda use, key=key: use[key])[-5:] for key in ("cpu_percent", "memory_info")]


def main():
    fast = reader(
        "sys/devices/system/cpu/cpu*/cpufreq/scaling_cur_freq",
        "sys/class/devfreq/*.gpu/cur_freq",
        "sys/class/devfreq/*.gpu/device/load",
        "sys/kernel/debug/bpmp/debug/clk/emc/rate",
    )
    normal = reader("proc/meminfo", "sys/kernel/debug/cactmon/mc_all", "sys/class/hwmon/*/*[1-3]_input")
    slow = reader(
        "proc/vmstat",
        "proc/buddyinfo",
        "proc/pressure/*",
        "sys/class/thermal/*/temp",
        "sys/class/thermal/*/cur_state",
        "sys/class/hwmon/*/oc*",
        "sys/class/hwmon/*/pwm1",
        "sys/class/hwmon/*/rpm",
    )
    rates_hz = {fast: FAST_HZ, normal: 5, lambda: psutil.cpu_percent(percpu=True): 5, slow: 1, largest_processes: 0.5}
    start_s = time.monotonic()
    rows = []
    with Path(sys.argv[3]).open("w") as output:
        for tick in itertools.count():
            time.sleep(max(start_s + tick / FAST_HZ - time.monotonic(), 0))
            rows += [[time.monotonic(), read()] for read, hz in rates_hz.items() if tick % round(FAST_HZ / hz) == 0]
            if tick % (FAST_HZ // 10) == 0:
                print(json.dumps(rows), file=output, flush=True)
                rows = []


main()
