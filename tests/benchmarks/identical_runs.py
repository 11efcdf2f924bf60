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
REPEATS = [1, 3, 5]


def record(program, folder, number, repeats):
    cases = [{"model": model, "duration_s": 0.5, "warmup_s": 0.2, "repeats": repeats} for model in MODELS]
    plan = folder / "plan.json"
    plan.write_text(json.dumps({"version": 1, "idle_s": 0.2, "cases": cases}))
    path = folder / f"{repeats}-{number:02}.jbench"
    if not path.exists():
        subprocess.run(
            [program, "run", "--board", "local", "--plan", plan, "-o", path], check=True, capture_output=True
        )
    return path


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
    parser.add_argument("--runs", type=int, default=20, help="for each count of repeats")
    parser.add_argument("--keep", type=Path, help="a folder for the recordings; those in it are not made again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        # In turns, so that each count of repeats meets all of the machine's drift.
        rounds = [[record(arguments.program, folder, run, count) for count in REPEATS] for run in range(arguments.runs)]
        for repeats, paths in zip(REPEATS, zip(*rounds, strict=True), strict=True):
            tell(f"--repeats {repeats}", list(entries_of(arguments.program, itertools.combinations(paths, 2))))


if __name__ == "__main__":
    main()
