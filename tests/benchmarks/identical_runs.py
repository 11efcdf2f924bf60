"""Records one plan again and again, and counts how often `compare` calls two of the recordings different."""

import argparse
import collections
import itertools
import json
import statistics
import subprocess
import tempfile
from pathlib import Path

MODELS = ["resnet18", "cifar-cnn"]


def record(program, folder, runs, repeats):
    cases = [{"model": model, "duration_s": 0.5, "warmup_s": 0.2, "repeats": repeats} for model in MODELS]
    plan = folder / "plan.json"
    plan.write_text(json.dumps({"version": 1, "idle_s": 0.2, "cases": cases}))
    paths = [folder / f"{repeats}-{number:02}.jbench" for number in range(runs)]
    for path in paths:
        if not path.exists():
            command = [program, "run", "--board", "local", "--plan", plan, "-o", path]
            subprocess.run(command, check=True, capture_output=True)
    return paths


def entries_of(program, pairs):
    for pair in pairs:
        printed = subprocess.run([program, "compare", *pair, "--json"], check=True, capture_output=True).stdout
        yield from (case["runs"][1] for case in json.loads(printed)["cases"])


def tell(title, entries):
    verdicts = collections.Counter(entry["verdict"] for entry in entries)
    different = verdicts["faster"] + verdicts["slower"]
    detectable = statistics.median(entry["detectable_percent"] for entry in entries)
    print(
        f"{title}: {different} of {len(entries)} different ({100 * different / len(entries):.1f}%), "
        f"{verdicts['same']} same, {verdicts['inconclusive']} inconclusive; detects from {detectable:.1f}% (median)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--runs", type=int, default=14, help="for each count of repeats")
    parser.add_argument("--keep", type=Path, help="a folder for the recordings; those in it are not made again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for repeats in (1, 3, 5):
            paths = record(arguments.program, folder, arguments.runs, repeats)
            tell(f"--repeats {repeats}", list(entries_of(arguments.program, itertools.combinations(paths, 2))))


if __name__ == "__main__":
    main()
