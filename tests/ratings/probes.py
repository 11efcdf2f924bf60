"""The probes and the roofline, really run on this computer's CPU."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from recording import JETBENCH, Recording

ONNX_PYTHON = JETBENCH.parent.parent / "tests/onnxruntime/bin/python"
SHORT = ["--on", "cpu", "--threads", 1, "--duration", 0.2]
NETS = """
from torch import nn
def mixed():
    return nn.Sequential(nn.Conv2d(3, 8, 3, padding=1), nn.ReLU(), nn.Conv2d(8, 8, 3, padding=1, groups=8),
                         nn.ConvTranspose2d(8, 4, 2, stride=2), nn.Flatten(), nn.Linear(4 * 32 * 32, 10)).eval()
def wide():
    return nn.Linear(4096, 4096)
def light():
    class Net(nn.Module):
        def forward(self, x):
            return x.relu()
    return Net()
"""
MIXED_FLOPS = 2 * (8 * 256 * 27 + 8 * 256 * 9 + 8 * 256 * 4 * 4 + 4096 * 10)
EXPORT = """
import sys, torch
from nets import mixed
x = torch.zeros(1, 3, 16, 16)
torch.jit.trace(mixed(), x).save("mixed.pt")
torch.onnx.export(mixed(), x, "mixed.onnx", **({"dynamo": False} if torch.__version__ >= "2.5" else {}))
"""


class Probes(Recording):
    def test_a_board_without_a_rating_gets_figures_and_no_verdict_with_nothing_installed(self):
        self.environment["PATH"] = str(self.folder / "bin")
        (self.folder / "bin").mkdir()
        for program in ("sh", "uname", "cat", "wc", "sync", "chmod", "mv", "mkdir", "sleep", "rm", "sha256sum"):
            (self.folder / "bin" / program).symlink_to(Path("/bin") / program)
        self.run_cases("is-it-normal", "--duration", 0.2, subcommand="study")
        ceilings = {each["name"]: each for each in self.report["ceilings"]}
        self.assertEqual(len(ceilings), 8)
        for name, unit in (("cpu.bandwidth", "GB/s"), ("cpu.single_core", "GFLOPS"), ("cpu.all_cores", "GFLOPS")):
            self.assertGreater(ceilings[name]["measured"], 0)
            self.assertEqual([ceilings[name][field] for field in ("unit", "mode_limit", "rated")], [unit, None, None])
        self.assertIn("no rating for this board, so there is no verdict", self.report["conclusion"]["answer"])
        self.assertEqual((self.report["verdict"], self.report["bottleneck"]), (None, None))
        self.assertTrue(self.output.with_suffix(".png").exists())
        self.assertEqual(list((self.folder / ".jetbench/runs").iterdir()), [])

    def test_the_storage_probe_reads_from_the_disk_and_not_from_the_cache(self):
        home = self.enterContext(tempfile.TemporaryDirectory(dir=JETBENCH.parent))
        agent = JETBENCH.parent / f"jetbench-agent-{os.uname().machine}"
        command = [agent, "probe", "probe:storage-read", "0", "0"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={"HOME": home}) as probe:
            probe.stdin.write(b"run measured 8 0\n")
            probe.stdin.close()
            printed = probe.stdout.read()
            usage = os.wait4(probe.pid, 0)[2]
        if b"cannot be measured" in printed:
            self.skipTest("The build folder's file system has no direct reads.")
        self.assertGreaterEqual(512 * usage.ru_inblock, 8 * 16 << 20)

    def test_the_arm_kernels_compute_the_right_results(self):
        emulator = [] if os.uname().machine == "aarch64" else ["qemu-aarch64-static", "-cpu", "cortex-a57"]
        for name in ("probe:cpu-matrix", "probe:cpu-bandwidth"):
            command = [*emulator, JETBENCH.parent / "jetbench-agent-aarch64", "probe", name, "2", "0"]
            printed = subprocess.run(command, input="run measured 1 0\n", capture_output=True, text=True, check=True)
            self.assertEqual(json.loads(printed.stdout.splitlines()[-1])["steps"], 1)

    def test_the_gpu_probes_models_run_on_a_cpu(self):
        for name, shape in (("Multiply", "1x8x8"), ("Negate", "1x8")):
            options = ["--model", f"jetbench_runner.probes:{name}", "--arg", "passes=3", "--input", shape]
            (case,) = self.run_cases(*options, *SHORT, *(["--roofline"] if name == "Multiply" else []))
            self.assertEqual(case["status"], "ok")
            self.assertEqual(
                case["roofline"] and case["roofline"]["per_step"]["flops"], 3 * 2 * 8**3 if name == "Multiply" else None
            )

    def test_every_runtime_counts_the_same_operations(self):
        self.script(NETS, "nets.py")
        subprocess.run([sys.executable, "-B", "-c", EXPORT], cwd=self.folder, check=True)
        cases = [
            {"model": "nets.py:mixed", "inputs": ["1x3x16x16"]},
            {"model": "mixed.pt", "inputs": ["1x3x16x16"]},
            {"model": "mixed.onnx", "python": str(ONNX_PYTHON)},
            {"model": "resnet18"},
            {"model": "tiny-mlp"},
            {"model": "nets.py:wide", "inputs": ["1x4096"]},
            {"model": "nets.py:light", "inputs": ["1x4"]},
        ]
        common = {"roofline": True, "threads": 1, "duration_s": 0.3, "warmup_s": 0.1}
        plan = self.folder / "plan.json"
        plan.write_text(json.dumps({"version": 1, "idle_s": 0, "cases": [{**case, **common} for case in cases]}))
        *mixed, resnet, tiny, wide, none = (case["roofline"] for case in self.run_cases("--plan", plan))
        self.assertEqual([each["per_step"]["flops"] for each in mixed], 3 * [MIXED_FLOPS])
        self.assertEqual([each["per_step"]["launches"] for each in mixed], [5, 5, 4])  # ONNX Runtime fuses the ReLU.
        # torchvision's documentation gives 1.81 G multiply-adds.
        self.assertAlmostEqual(resnet["per_step"]["flops"] / 2e9, 1.81, delta=0.01)
        self.assertAlmostEqual(wide["per_step"]["bytes"], 4 * (4096 * 4096 + 3 * 4096), delta=10)
        self.assertEqual((wide["bound"], tiny["bound"], none), ("memory", "launches", None))
        self.assertIn("no convolution or matrix product", self.text())
        self.jetbench("export", self.output, "--plot", "roofline", "-o", self.folder / "roofline.svg")
        self.assertIn("bound by memory", (self.folder / "roofline.svg").read_text())

    def test_what_cannot_be_is_refused(self):
        for options, words in (
            (["--model", "resnet18", "--expect", "4,5ms"], "is not a valid expected speed"),
            (["--model", "resnet18", "--expect", "220"], "is not a valid expected speed"),
            (["--model", "resnet18", "--expect", "0fps"], "is not a valid expected speed"),
            (["--model", "resnet18", "--roofline", "--train"], "can only be used for inference"),
            (["--model", "probe:cpu-matrix", "--batch", 2], "work is fixed"),
        ):
            self.jetbench("run", "--board", "local", "-o", self.output, *options, status=2)
            self.assertIn(words, self.errors)

    def test_a_commands_rate_is_held_against_an_expected_one(self):
        loop = self.script("import time\nfor _ in range(12):\n    time.sleep(0.05)\n    print('step 1 ms', flush=True)")
        expectation = self.record(loop, "--expect", " 100 FPS", "--step-pattern", r"step (\S+) ms")["expectation"]
        self.assertEqual(expectation["expected_ms"], 10)
        self.assertAlmostEqual(expectation["measured_ms"], 1000 / self.report["cases"][0]["fps"], places=2)


if __name__ == "__main__":
    unittest.main()
