"""Real data, against accuracy that is computed here without JetBench. The classifier is trained and quantised anew."""

import json
import os
import unittest

from running import Running

ONNX_PYTHON = os.environ["ONNX_PYTHON"]

CLASSIFIER = """
import torch.nn as nn

def classifier():
    return nn.Sequential(nn.Conv2d(3, 8, 3, 2), nn.ReLU(), nn.Flatten(), nn.Linear(8 * 7 * 7, 3))
"""

# Generated pictures of noisy stripes, in three directions. The noise keeps the accuracy well below 100%.
TRAIN = """
import json, os, numpy, torch, torchvision
from PIL import Image
from torchvision import transforms
from classifier import classifier

random = numpy.random.RandomState(1)
rows, columns = numpy.mgrid[:24, :30]
for part, count in ("train", 600), ("test", 101):
    for number in range(count):
        name = ["across", "down", "slanted"][number % 3]
        wave = numpy.sin([rows, columns, 0.7 * (rows + columns)][number % 3] + random.uniform(0, 6))
        picture = 128 + 16 * wave[..., None] + random.normal(0, 50, (24, 30, 3))
        os.makedirs(f"{part}/{name}", exist_ok=True)
        Image.fromarray(picture.clip(0, 255).astype("uint8")).save(f"{part}/{name}/{number}.png")
usual = transforms.Compose([transforms.Resize(18), transforms.CenterCrop(16), transforms.ToTensor(),
                            transforms.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))])
def read(part):
    return next(iter(torch.utils.data.DataLoader(torchvision.datasets.ImageFolder(part, usual), 1000)))

torch.manual_seed(0)
torch.set_num_threads(1)
model, (x, labels) = classifier(), read("train")
optimiser = torch.optim.Adam(model.parameters(), 0.01, weight_decay=0.003)
for _ in range(120):
    optimiser.zero_grad()
    torch.nn.functional.cross_entropy(model(x), labels).backward()
    optimiser.step()
x, labels = read("test")
numpy.savez_compressed("test.npz", x=x.numpy().astype("float64"), labels=labels.numpy())
numpy.savez("unlabelled.npz", x=x.numpy())
torch.save(model.eval(), "trained.pt")
settings = {"dynamo": False} if "dynamo" in torch.onnx.export.__code__.co_varnames else {}
settings.update(input_names=["x"], dynamic_axes={"x": {0: "n"}}, opset_version=13)
torch.onnx.export(model, x[:1], "fp32.onnx", **settings)
scores = model(x)
print(json.dumps([100 * float((scores.argmax(1) == labels).double().mean()), float(scores.max(1).values.mean())]))
"""

QUANTISE = """
import json, numpy, onnxruntime
from onnxruntime import quantization

x, labels = (numpy.load("test.npz")[name] for name in ("x", "labels"))
x = x.astype("float32")

class Reader(quantization.CalibrationDataReader):
    def __init__(self, batch):
        self.batches = iter([{"x": batch}])

    def get_next(self):
        return next(self.batches, None)

# The second is calibrated on values from 0 to 255, a usual mistake.
for name, calibration in ("int8", x), ("miscalibrated", 255 * abs(x)):
    quantization.quantize_static("fp32.onnx", name + ".onnx", Reader(calibration))
sessions = [onnxruntime.InferenceSession(name + ".onnx") for name in ("fp32", "int8", "miscalibrated")]
classes = [session.run(None, {"x": x})[0].argmax(1) for session in sessions]
print(json.dumps([[100 * (each == labels).mean(), 100 * (each == classes[0]).mean()] for each in classes]))
"""

FUNCTIONS = """
import numpy

def whole():
    return tuple(numpy.load("test.npz")[name] for name in ("x", "labels"))

def single():
    return zip(*whole())

def batches():
    x, labels = whole()
    return ({"x": x[at : at + 7], "labels": numpy.eye(3)[labels[at : at + 7]]} for at in range(0, len(x), 7))

def shuffled():
    x, labels = whole()
    return ((x[at], labels[at]) for at in numpy.random.permutation(len(x)))

def unseeded():
    return iter(numpy.random.default_rng().permutation(whole()[0]))

def two_inputs():
    x, labels = whole()
    return (x, numpy.ones(len(x))), labels

def boxes():
    return ((x[None], numpy.zeros((1, 1 + label, 4))) for x, label in single())

def box_count(outputs, labels):
    return numpy.mean([len(each) for each in labels])

def large():
    return (numpy.full((1, 1 << 20), number, "float32") for number in range(400))

def confidence(outputs, labels):
    return outputs.max(1).mean()
"""

SEES = """
import torch

class Sees(torch.nn.Module):
    def forward(self, x):
        print("sees", int(x[0, 0]), flush=True)
        return x

class Scaled(torch.nn.Module):
    def forward(self, x):
        return 50 * x

class Views(torch.nn.Module):
    def forward(self, x):
        return x.view(len(x), -1)

class Two(torch.nn.Module):
    def forward(self, x, mask=None):
        return x.flatten(1)[:, :3] * mask[:, None]
"""


class Accuracy(Running):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.write("classifier.py", CLASSIFIER)
        cls.write("functions.py", FUNCTIONS)
        cls.write("sees.py", SEES)
        cls.top1, cls.confidence = json.loads(cls.in_python(TRAIN))
        cls.quantised = json.loads(cls.in_python(QUANTISE, ONNX_PYTHON))

    def assert_scores(self, case):
        self.assertEqual(case["accuracy"]["samples"], 101, case["accuracy"])
        self.assertAlmostEqual(case["accuracy"]["top1_percent"], self.top1, 3)

    def test_quantised_models_against_the_first(self):
        self.assertTrue(60 < self.top1 < 100 and self.quantised[2][0] < self.top1 - 10, self.quantised)
        models = ["--model", "fp32.onnx", "--model", "int8.onnx", "--model", "miscalibrated.onnx"]
        report = self.report(*models, "--data", "test.npz", "--batch", "8", python=ONNX_PYTHON)
        for case, (top1, agreement) in zip(report["cases"], self.quantised, strict=True):
            self.assertAlmostEqual(case["accuracy"]["top1_percent"], top1, 3)
            self.assertAlmostEqual(case["accuracy"]["agreement_percent"], agreement, 3)
        self.assertRegex(report["verdict"], r"Warning: miscalibrated\.onnx is (faster, but )?less accurate")
        self.assertEqual(self.jetbench("export", "run.jbench", "--plot", "accuracy", "-o", "plot.svg").returncode, 0)
        self.assertIn("Top-1 accuracy", (self.folder / "plot.svg").read_text())

    def test_without_labels_only_agreement_warns(self):
        models = ["--model", "fp32.onnx", "--model", "miscalibrated.onnx"]
        report = self.report(*models, "--data", "unlabelled.npz", python=ONNX_PYTHON)
        self.assertIsNone(report["cases"][1]["accuracy"].get("top1_percent"))
        self.assertIn(f"agrees with fp32.onnx on only {self.quantised[2][1]:.1f}%", report["verdict"])

    def test_pictures_are_prepared_as_torchvision_does(self):
        self.write("test/down/.hidden.png", "")
        self.write("test/down/Thumbs.db", "")
        options = ["--data", "test", "--input", "4x3x16x16", "--metric", "functions.py:confidence"]
        case = self.case("--model", "trained.pt", *options)
        self.assert_scores(case)
        self.assertAlmostEqual(case["accuracy"]["metric"], self.confidence, 4)

    def test_a_function_gives_everything_or_samples_or_batches(self):
        for name in "whole", "single", "batches":
            self.assert_scores(self.case("--model", "fp32.onnx", "--data", "functions.py:" + name, python=ONNX_PYTHON))

    def test_shuffled_data_is_seeded_or_named(self):
        for name, agreement in ("shuffled", 100), ("unseeded", None):
            options = ["--model", "fp32.onnx", "--batch", "1,2", "--data", "functions.py:" + name]
            accuracy = self.report(*options, python=ONNX_PYTHON)["cases"][1]["accuracy"]
            self.assertEqual((accuracy["agreement_percent"], bool(accuracy["problem"])), (agreement, not agreement))

    def test_a_regression_is_compared_by_its_values(self):
        self.in_python("import numpy; x = numpy.random.rand(9, 4) + 1; numpy.savez('values.npz', x=x, labels=x)")
        cases = self.report("--model", "torch.nn:Identity", "--model", "sees.py:Scaled", "--data", "values.npz")[
            "cases"
        ]
        self.assertEqual(cases[1]["accuracy"]["agreement_percent"], 0)
        self.assertIn("top-1 accuracy cannot be measured", cases[0]["accuracy"]["problem"]["what"])

    def test_other_forms_of_data(self):
        self.assertEqual(len(self.case("--model", "sees.py:Two", "--data", "functions.py:two_inputs")["inputs"]), 2)
        self.case("--model", "sees.py:Views", "--data", "test", "--input", "2x3x8x8")
        options = ["--data", "functions.py:boxes", "--metric", "functions.py:box_count", "--batch", "4"]
        self.assertAlmostEqual(
            self.case("--model", "fp32.onnx", *options, python=ONNX_PYTHON)["accuracy"]["metric"], 2, 1
        )

    def test_a_data_file_starts_no_training(self):
        self.write("trains.py", "import torch\ntorch.ones(1, requires_grad=True).backward()")
        self.assertIn("starts to train", self.refusal("--model", "torch.nn:ReLU", "--data", "trains.py:data"))

    def test_training_learns_the_labels(self):
        case = self.case("--model", "classifier.py:classifier", "--data", "test.npz", "--train", "--batch", "101")
        self.assertLess(case["last_loss"], case["first_loss"] / 2)

    def test_steps_cycle_through_the_data(self):
        self.in_python("import numpy; numpy.savez('three.npz', x=numpy.arange(3.0).repeat(2).reshape(3, 2))")
        self.case("--model", "sees.py:Sees", "--data", "three.npz", "--fps", "50")
        records = [json.loads(line) for line in (self.folder / "run.jbench").read_text().splitlines()]
        self.assertEqual([each["text"][-1] for each in records if each["k"] == "log"][:7], list("0120120"))

    def test_data_is_evaluated_in_parts(self):
        """It is 1600 MiB in all."""
        self.write("peak.py", "import resource\ndef mib(*_):\n    return resource.getrusage(0).ru_maxrss / 1024")
        case = self.case("--model", "torch.nn:Identity", "--data", "functions.py:large", "--metric", "peak.py:mib")
        accuracy = case["accuracy"]
        self.assertTrue(accuracy["samples"] == 400 and accuracy["metric_parts"] > 1, accuracy)
        self.assertLess(max(case["peak_rss_mib"], accuracy["metric"]), 1200)

    def test_bad_data_is_named(self):
        self.in_python(
            "import numpy; x = numpy.zeros((2, 3, 16, 16)); numpy.savez('names.npz', x, x);"
            "numpy.savez('short.npz', x=x, labels=[1]); numpy.savez('small.npz', x=x[..., :8])"
        )
        self.write("text.npz", "no archive")
        expected = {
            "names.npz": "has the arrays arr_0, arr_1, and the model's inputs are x=1x3x16x16",
            "short.npz": "x has 2, labels has 1",
            "small.npz": "a batch of the data is x=1x3x16x8",
            "text.npz": "is not an .npz file",
            "functions.py": "does not name a function",
            "absent": "no such file",
        }
        for data, words in expected.items():
            self.assertIn(words, self.refusal("--model", "fp32.onnx", "--data", data, python=ONNX_PYTHON))


if __name__ == "__main__":
    unittest.main()
