"""What studies and tests conclude from made-up Jetson runs. Takes the build's folder bin."""

import json
import random
import re
import sys
import tempfile
import unittest
from pathlib import Path

from generated import BROWSER, CIFAR, GOVERNED, RESNET, SWAPPING, in_turns
from jetson import NANO, TX1, XAVIER, Jetson
from score import report_of

PROGRAMS = Path(sys.argv.pop(1))
STUDIES = Path(__file__).parents[2] / "resources/studies"


def study(name, board, state_of, resting=(), **facts):
    """Follows the study's own plan. `state_of` takes a case and its repeat."""
    plan = json.loads(re.sub("//.*", "", (STUDIES / f"{name}.json").read_text()))
    jetson = Jetson(random.Random(0), board, study=plan["study"])
    jetson.resting.update(resting)
    for repeat in range(3):
        for case in plan["cases"]:
            if repeat < case.get("repeats", 1):
                case = {"device": "gpu" if "runtime" in case else "cpu", **case}
                own = facts if case.get("largest_batch") else {}
                jetson.run(case, case["duration_s"], state_of(case, repeat), **own)
    return jetson


def paired(cause, cases, states, repeats=4):
    jetson = Jetson(random.Random(0), NANO, test=cause)
    for repeat in range(repeats):
        for case, state in zip(cases, states):
            jetson.run(case, 6, state[repeat] if isinstance(state, list) else state)
    return jetson


class Conclusions(unittest.TestCase):
    def expect(self, jetson, outcome, *parts):
        with tempfile.TemporaryDirectory() as folder:
            jetson.save(Path(folder, "generated.jbench"))
            conclusion = report_of(PROGRAMS, Path(folder, "generated.jbench"))["conclusion"]
        text = " ".join([conclusion["answer"], *conclusion["details"], *conclusion["left_open"]])
        self.assertEqual(conclusion["outcome"], outcome, text)
        for part in parts:
            self.assertRegex(text, part)

    def test_slow_training(self):
        def state_of(case, repeat):
            thrashes = repeat == 1 and case["device"] == "gpu"
            return {**SWAPPING, "step_ms": 105} if thrashes else {"step_ms": 2.1}

        jetson = study("slow-training", NANO, state_of, {"processes": BROWSER})
        self.expect(
            jetson, "answered", r"^It slowed down here too, on the GPU. Steps took (4|5)\d.* swapping", "chromium"
        )
        jetson = study("slow-training", NANO, lambda *_: {"step_ms": 2.1})
        self.expect(jetson, "answered", "^It did not slow down this time: a step on the GPU", "first start took 2.50 s")

    def test_cpu_or_gpu(self):
        def state_of(case, _):
            if case["model"] == "resnet18":
                return {"step_ms": 190 if case["device"] == "cpu" else 9.5}
            on_gpu = {"step_ms": 5.62, "copy_ms": 0.56, "gpu.load": 10}
            return {"step_ms": 3.25 + case["batch"] / 1500} if case["device"] == "cpu" else on_gpu

        self.expect(
            study("cpu-or-gpu", XAVIER, state_of),
            "answered",
            r"^On tiny-mlp at batch 32, the CPU is 1\.[67]\d. as fast",
            "between batch 512 and 8192",
            "Copying takes 10%",
            r"On resnet18 at batch 1, the GPU is (19|20)\.\d. as fast",
        )

    def test_gpu_memory(self):
        resting = {"ram.available": 1900, "processes": BROWSER}
        jetson = study("gpu-memory", NANO, lambda *_: {"step_ms": 85}, resting, batch=12, peak_gpu_kib=459 * 1024)
        parts = ["^The GPU got 459 MiB: resnet50 fits up to batch 12", "cannot use swap", "chromium 1660 MiB"]
        self.expect(jetson, "answered", *parts, "Under a cap of 400 MiB", r"TensorRT FP16.* 5\d\d MiB of the board's")

    def test_unstable_latency(self):
        def state_of(case, _):
            if case["model"] == "mnist-lenet":
                return {"step_ms": 0.73 if "precision" in case else 0.58}
            is_free = case["device"] == "gpu" and "clocks" not in case
            return in_turns(random.Random(1), GOVERNED, 0.4) if is_free else {"step_ms": 30}

        jetson = study("unstable-latency", TX1, state_of)
        parts = [
            r"to (19|2\d)\d ms \(p95 \S+\) with the clocks as they are, and \S+ to 3\d",
            "lowered the GPU clock",
            "gains nothing",
        ]
        self.expect(jetson, "partly answered", *parts, "The layers' times")
        jetson.profile(2, {"conv": 0.3, "ip1": 0.28})
        jetson.profile(3, {"conv": 0.2, "ip1": 0.53})
        self.expect(jetson, "answered", "ip1: 0.530 ms in FP16, 0.280 ms in FP32")

    def test_gpu_used(self):
        def state_of(case, _):
            return {"step_ms": 30} if case["device"] == "gpu" else {"step_ms": 300, "gpu.load": 12}

        jetson = study("gpu-used", NANO, state_of)
        self.expect(jetson, "partly answered", "^Yes", r"load is 9\d%, against 0%", '"Xorg"', "kernels' names")
        jetson.profile(0, {"aten::conv2d": 28}, {"maxwell_scudnn": 27, "relu": 1})
        self.expect(jetson, "answered", "27.0 ms, is maxwell_scudnn")
        self.expect(study("gpu-used", NANO, lambda *_: {"step_ms": 300, "gpu.load": 0}), "partly answered", "^It seems")

    def test_a_gain(self):
        cases = [{**RESNET, "clocks": "free"}, {**RESNET, "clocks": "pinned"}]
        fast = {"step_ms": 30}
        self.expect(paired("clock-scaling", cases, [{"step_ms": 60}, fast]), "confirmed", r"is (1\.9|2\.0)\d. as fast")
        self.expect(paired("clock-scaling", cases, [fast, fast]), "refuted")
        uneven = [{"step_ms": step_ms} for step_ms in (25, 60, 28, 40)]
        self.expect(paired("clock-scaling", cases, [uneven, fast]), "inconclusive", "Over 4 pairs")
        self.expect(paired("clock-scaling", cases, [{"step_ms": 60}, fast], 2), "inconclusive", "three finished")

    def test_a_larger_batch_counts_per_sample(self):
        cases = [{**RESNET, "batch": 1}, {**RESNET, "batch": 16}]
        self.expect(paired("too-small-for-gpu", cases, [{"step_ms": 5}, {"step_ms": 6}]), "confirmed", "per sample")
        self.expect(paired("too-small-for-gpu", cases, [{"step_ms": 5}, {"step_ms": 60}]), "refuted")

    def test_no_gain(self):
        cases = [{**RESNET, "precision": "fp16"}, RESNET]
        self.expect(paired("fp16-no-gain", cases, [{"step_ms": 30}, {"step_ms": 30}]), "confirmed")
        self.expect(paired("fp16-no-gain", cases, [{"step_ms": 20}, {"step_ms": 30}]), "refuted")

    def test_trouble_that_comes_back(self):
        cases = [CIFAR, {**CIFAR, "batch": 32}]
        well, swapping = {"step_ms": 20}, {**SWAPPING, "step_ms": 100}
        self.expect(paired("memory-pressure", cases, [swapping, well], 2), "confirmed", r"did 2\.\d\d. as many")
        self.expect(paired("memory-pressure", cases, [well, well], 2), "inconclusive", "did not come back")
        self.expect(paired("memory-pressure", cases, [swapping, swapping], 2), "inconclusive", "did not run free")
        self.expect(paired("memory-pressure", cases, [swapping, [well, {"step_ms": 100}]], 2), "refuted")


if __name__ == "__main__":
    unittest.main()
