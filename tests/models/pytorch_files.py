"""PyTorch models and checkpoints as people save them."""

import json
import unittest

from running import NET, Running

SAVE = """
import argparse, collections, numpy, torch, net
from torch import nn
model = net.Net().eval()
weights = model.state_dict()
torch.save(nn.Sequential(nn.Linear(5, 2)), "whole.pt")
torch.save(model, "whole-net.pth")
torch.save(model, "old-form.bin", _use_new_zipfile_serialization=False)
torch.save({"model": model, "epoch": 3}, "in-dict.pt", pickle_protocol=4)
torch.save(weights, "weights.pth")
extras = {"args": argparse.Namespace(lr=0.1), "best": numpy.float64(0.9)}
torch.save({"state_dict": weights, **extras}, "model_best.pth.tar")
torch.save({"module._orig_mod." + key: value for key, value in weights.items()}, "compiled.pth")

class Settings(dict):
    pass

class Net(net.Net):
    pass

wrapped = {"loss.weight": torch.ones(4), **{"model." + key: value for key, value in weights.items()}}
torch.save({"state_dict": wrapped, "hyper_parameters": Settings(a=1)}, "lit.ckpt")
own = Net()
own.load_state_dict(weights)
torch.save(own, "from-script.pt")
x = torch.randn(3, 3, 8, 8)
numpy.savez("data.npz", x=x.numpy())
print(float(model(x).sum()))
"""

WRAPPER = """
import torch.nn as nn

class Wrapper(nn.Module):
    def __init__(self):
        super().__init__()
        self.model = nn.Conv2d(3, 4, 3)

    def forward(self, x):
        assert not self.model.training
        return self.model(x)

    def train(self, *args, **kwargs):
        raise RuntimeError("a training job was started")

class WithEval(Wrapper):
    def eval(self):
        self.model.eval()
        return self

def nested():
    return nn.Sequential(Wrapper())
"""


class PyTorchFiles(Running):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.write("net.py", NET)
        cls.write("total.py", "def total(outputs, labels):\n    return outputs.sum()\n")
        cls.expected_sum = float(cls.in_python(SAVE))

    def test_whole_modules_run_with_an_input_that_fits(self):
        models = ["whole.pt", "whole-net.pth", "old-form.bin", "in-dict.pt"]
        report = self.report(*(word for model in models for word in ("--model", model)))
        self.assertEqual([case["inputs"] for case in report["cases"]], [["1x5"], *[["1x3x224x224"]] * 3])
        self.assertEqual(report["cases"][0]["id"], "whole.pt-cpu-fp32-b1")
        self.assertRegex(report["verdict"], r"^whole\.pt is fastest.* The models differ")

    def test_the_board_recognises_its_own_files(self):
        case = self.case("--model", f"board:{self.folder}/whole.pt", "--batch", "3")
        self.assertEqual((case["id"], case["runtime"], case["inputs"]), ("whole.pt-cpu-fp32-b3", "python", ["3x5"]))

    def test_checkpoints_give_their_weights(self):
        names = ["model_best.pth.tar", "compiled.pth", "lit.ckpt", "whole-net.pth", "from-script.pt"]
        shared = {"model": "net.py:Net", "data": "data.npz", "metric": "total.py:total", "duration_s": 0.01}
        cases = [{**shared, "id": name, "checkpoint": name, "warmup_s": 0} for name in names]
        self.write("plan.json", json.dumps({"version": 1, "idle_s": 0, "cases": cases}))
        place = ["--board", "local", "--python", self.python]
        outcome = self.jetbench("run", *place, "--plan", "plan.json", "-o", "plan.jbench")
        self.assertRegex(outcome.stderr, "runs its code .*lit.ckpt")
        for case in json.loads(self.jetbench("report", "--json", "plan.jbench").stdout)["cases"]:
            self.assertEqual(case["status"], "ok", case["reason"])
            self.assertAlmostEqual(case["accuracy"]["metric"], self.expected_sum, 4, case["id"])

    def test_what_cannot_run_gets_the_step_that_will(self):
        self.assertIn("--model net.py:Net --checkpoint weights.pth", self.refusal("--model", "weights.pth"))
        self.assertIn("SCRIPT.py:Net --checkpoint from-script.pt", self.refusal("--model", "from-script.pt"))
        self.assertFalse((self.folder / "run.jbench").exists())
        self.assertIn("would download", self.refusal("--model", "ultralytics:YOLO"))

    def test_a_plan_loads_no_pickle_under_another_name(self):
        (self.folder / "harmless.onnx").write_bytes((self.folder / "whole.pt").read_bytes())
        self.write("hidden.json", json.dumps({"version": 1, "idle_s": 0, "cases": [{"model": "harmless.onnx"}]}))
        outcome = self.jetbench("run", "--board", "local", "--plan", "hidden.json", "-o", "hidden.jbench")
        self.assertIn("is not in the format that its name suggests", outcome.stdout)

    def test_timing_starts_no_training(self):
        self.write("wrapper.py", WRAPPER)
        models = [word for name in ("Wrapper", "WithEval", "nested") for word in ("--model", "wrapper.py:" + name)]
        self.assertEqual(len(self.report(*models, "--input", "1x3x8x8")["cases"]), 3)
        self.write("script.py", NET + "import torch\nwhile True:\n    Net()(torch.ones(2, 3, 8, 8)).sum().backward()")
        self.assertIn("starts to train", self.refusal("--model", "script.py:Net"))

    def test_one_picture_is_batch_1(self):
        case = self.case("--model", "torch.nn:ReLU", "--input", "3x80x80")
        self.assertEqual((case["batch"], case["inputs"]), (1, ["3x80x80"]))
        self.assertEqual(case["id"], "torch.nn:ReLU-3x80x80-cpu-fp32-b1")

    def test_files_of_one_name_are_told_apart(self):
        self.write("other/net.py", NET)
        cases = self.report("--model", "net.py:Net", "--model", "other/net.py:Net", "--input", "1x3x8x8")["cases"]
        self.assertEqual([case["id"].partition("-")[0] for case in cases], ["net.py:Net", "other/net.py:Net"])

    def test_compile_runs_or_names_the_version(self):
        options = ["--model", "torch.nn:ReLU", "--input", "1x4", "--compile"]
        if self.in_python("import torch; print(hasattr(torch, 'compile'))") == "True":
            self.assertEqual(self.case(*options)["id"], "torch.nn:ReLU-4-cpu-fp32-b1-compiled")
        else:
            self.assertIn("has no torch.compile", self.refusal(*options))

    def test_inspect_names_the_python_and_what_to_install(self):
        outcome = self.jetbench(
            "inspect", "--board", "local", "--python", self.python, "--json", "--model", "whole-net.pth"
        )
        model = json.loads(outcome.stdout)["models"][0]
        self.assertEqual((outcome.returncode, model["format"], model["files"]), (0, "pickled-module", 2))
        self.assertEqual(model["runtimes"][0], {"runtime": "python", "program": self.python, "problem": None})
        lacking = self.jetbench("inspect", "--board", "local", "--python", self.python, "--model", "timm:resnet18")
        self.assertEqual(lacking.returncode, 1)
        self.assertIn(f"{self.python} -m pip install timm", lacking.stdout)


if __name__ == "__main__":
    unittest.main()
