"""Verdicts on generated recordings of Jetsons, against the ratings and published results that ship."""

import json
import random
import unittest
from pathlib import Path

from jetson import Jetson, board, with_caps
from recording import Recording

RATINGS = Path(__file__).resolve().parents[2] / "resources/ratings"
FP16 = {"model": "probe:gpu-matrix", "precision": "fp16"}
ALL_CORES = {"model": "probe:cpu-matrix", "device": "cpu"}


def identity(module, modes, caps, gpu_mhz):
    """In the first of its modes."""
    _, cap_mhz, cores, cpu_mhz = caps[next(iter(modes))]
    made = {**with_caps(board(module, 7600, gpu_mhz, modes, cap_mhz), caps), "module": module, "cpus": cores}
    made["clocks"][0].update(max_mhz=cpu_mhz, hardware_max_mhz=max(each[3] for each in caps.values()))
    return made


def orin_nano(mode):
    modes = {"15W": 0, "25W": 1, "MAXN_SUPER": 2}
    caps = {"15W": (240, 612, 6, 1498), "25W": (240, 918, 6, 1344), "MAXN_SUPER": (240, 1020, 6, 1728)}
    return identity("Orin Nano 8GB", {mode: modes[mode], **modes}, caps, 1020)


class Verdicts(Recording):
    def report_of(self, jetson, name="run"):
        self.output = self.folder / f"{name}.jbench"
        jetson.save(self.output)
        self.report = json.loads(self.jetbench("report", self.output, "--json"))
        return self.report

    def study(self, made, gflops, case=FP16, seconds=3, later=None):
        """A step of 100 GFLOP."""
        jetson = Jetson(random.Random(1), made, study="is-it-normal")
        state = {"step_ms": 1e5 / gflops}
        jetson.run(case, seconds, lambda t: later if later and t > 9 else state, work={"flops": 1e11})
        report = self.report_of(jetson)
        return report["conclusion"]["answer"], report["ceilings"][0]

    def test_a_mode_explains_all_of_it(self):
        answer, ceiling = self.study(orin_nano("15W"), 7000)
        self.assertEqual((ceiling["rated"], ceiling["mode_limit"]), (17000, 10200))
        self.assertRegex(
            answer, r"^GPU FP16 reaches 4\d% of this module's rating: the 15W mode allows 60%, which explains all"
        )
        self.assertIn("sudo nvpmodel -m 2 (MAXN_SUPER) lifts it.", answer)

    def test_gated_sms_count_and_lifting_them_takes_a_reboot(self):
        caps = {"MODE_30W": (240, 612, 8, 1728), "MAXN": (0, 1300.5, 12, 2201.6)}
        made = identity("AGX Orin 64GB", {"MODE_30W": 2, "MAXN": 0}, caps, 1300.5)
        answer, ceiling = self.study(made, 7500)
        self.assertAlmostEqual(ceiling["mode_limit"], 42500 * 612 / 1300.5 / 2, delta=1)
        self.assertIn("nvpmodel -m 0 (MAXN) lifts it, after a reboot.", answer)
        self.assertAlmostEqual(self.study(made, 200, ALL_CORES)[1]["mode_limit"], 8 * 1.728 * 16, delta=0.1)

    def test_normal_slow_and_impossible_figures(self):
        self.assertRegex(self.study(orin_nano("MAXN_SUPER"), 10000)[0], r"^Normal\. GPU FP16 reaches [56]\d%")
        self.assertRegex(self.study(orin_nano("MAXN_SUPER"), 2000)[0], r"^Not normal\. .* at least 30% here\.")
        self.assertRegex(self.study(orin_nano("15W"), 2000)[0], r"^Not normal\. .* explains a part: it allows 60%")
        self.assertIn("There is no verdict", self.study(orin_nano("15W"), 30000)[0])
        self.assertIn("no rating", self.study({**orin_nano("15W"), "module": "TX2i"}, 300)[0])

    def test_the_mode_is_blamed_for_no_more_than_it_does(self):
        for mode, allowed in (("MAXN_SUPER", 100), ("25W", 90)):
            held = orin_nano(mode)
            held["clocks"][1]["max_mhz"] = 306
            self.assertRegex(
                self.study(held, 3500)[0],
                rf"^Not normal\. .* limited to 30%, although the {mode} mode allows {allowed}%",
            )
        self.assertIn("allows 90%. The rest is low", self.study(orin_nano("25W"), 5000)[0])
        self.assertRegex(
            self.study(orin_nano("MAXN_SUPER"), 150, ALL_CORES)[0], r"^The GPU was not measured\. The CPU is normal"
        )

    def test_the_remedy_keeps_the_cores_and_a_nanos_fp16_is_not_judged(self):
        caps = {"10W": (1, 510, 4, 1190), "20W_2CORE": (1, 1109, 2, 1907), "20W_6CORE": (1, 1109, 6, 1420)}
        made = identity("Xavier NX", {"10W": 5, "20W_2CORE": 6, "20W_6CORE": 8}, caps, 1109)
        self.assertIn("nvpmodel -m 8", self.study(made, 2200)[0])
        self.assertIn("no verdict", self.study(identity("Nano", {"MAXN": 0}, {"MAXN": (0, 921, 4, 1479)}, 921), 120)[0])

    def test_speed_that_does_not_hold(self):
        hot = {"step_ms": 16, "gpu.clock": 612, "temp.gpu": 99.5, "throttle.gpu-balanced": 3}
        answer, ceiling = self.study(orin_nano("MAXN_SUPER"), 10000, seconds=20, later=hot)
        self.assertAlmostEqual(ceiling["sustained"] / ceiling["measured"], 10 / 16, delta=0.04)
        self.assertRegex(
            answer, r"^Normal at first\. .* falls to 6\d% of its first speed\. Likely cause: (heat|thermal)"
        )

    def case_of(self, made, case, step_ms=10):
        jetson = Jetson(random.Random(1), made)
        jetson.run(case, 4, {"step_ms": step_ms})
        return self.report_of(jetson)["cases"][0]

    def test_published_results_match_by_model_module_and_precision(self):
        yolo = {"model": "models/yolo26n.onnx", "runtime": "tensorrt", "precision": "fp16", "inputs": ["1x3x320x320"]}
        (match,) = self.case_of(orin_nano("15W"), yolo)["published"]
        self.assertEqual((match["value"], match["unit"]), (4.57, "ms"))
        self.assertEqual(match["differences"], ["input (640x640 there, 320x320 here)"])
        self.assertIn("power mode (here 15W)", match["unknown"])
        self.assertIn("only a guide, not a requirement", self.text())
        for change, values in (
            ({"model": "YOLO26n_fp16.engine", "precision": "as-built", "inputs": []}, [4.57]),
            ({"model": "yolo26n.engine", "precision": "as-built", "inputs": []}, []),
            ({"model": "yolo26n-seg.onnx"}, []),
            ({"model": "yolo26n-p2.onnx"}, []),
            ({"model": "yolo26n_int8.onnx"}, []),
            ({"model": "yolo26n_640x640_b1.onnx"}, [4.57]),
            ({"precision": "bf16"}, []),
            ({"precision": "fp32"}, [7.53, 15.6, 12.6]),
            ({"precision": "fp32", "runtime": "onnxruntime", "device": "cpu"}, []),
        ):
            published = self.case_of(orin_nano("15W"), {**yolo, **change})["published"]
            self.assertEqual([each["value"] for each in published], values, change)

    def test_a_gap_is_divided_among_the_findings(self):
        expectation = self.case_of(orin_nano("15W"), {"model": "resnet50", "expect": "200fps"})["expectation"]
        (part,) = expectation["explained"]
        self.assertEqual((expectation["expected_ms"], part["finding"]), (5, "power-mode"))
        self.assertAlmostEqual(part["ms"], 10 * 0.92 * (1 - 612 / 1020), delta=0.2)
        self.assertAlmostEqual(part["ms"] + expectation["left_ms"], expectation["gap_ms"], places=4)
        self.assertRegex(self.text(), r"Power mode explains 3\.\d+ ms \(7\d%\)\. 1\.\d+ ms \(2\d%\) is unexplained\.")
        self.assertEqual(
            self.case_of(orin_nano("15W"), {"model": "resnet50", "expect": "9ms"})["expectation"]["left_ms"], 0
        )
        self.case_of(orin_nano("15W"), {"model": "resnet50", "expect": "0.02 s"})
        self.assertIn("which meets the expected speed", self.text())

    def test_an_outlier_is_held_against_its_own_module_and_told_apart(self):
        usual = {**orin_nano("MAXN_SUPER"), "jetpack": "6.2"}
        boards = {f"nano{number}": (usual, {"step_ms": 10 + number / 10}) for number in range(4)}
        boards["odd"] = ({**orin_nano("15W"), "jetpack": "6.1"}, {"step_ms": 16, "temp.gpu": 80})
        boards["other"] = ({**usual, "module": "Orin NX 16GB"}, {"step_ms": 5})
        for name, (made, state) in boards.items():
            jetson = Jetson(random.Random(name), made)
            jetson.run({"model": "resnet50"}, 8, state)
            jetson.save(self.folder / f"{name}.jbench")
        summary = json.loads(self.jetbench("fleet", *self.folder.glob("*.jbench"), "--json"))
        (odd,) = (each for each in summary["boards"] if each["outlier"])
        self.assertEqual(odd["name"], "odd")
        self.assertRegex(
            "; ".join(odd["differences"]),
            r"^Temperature: \S+ °C, against 5\S+; Power mode: 15W, against MAXN_SUPER; "
            r"JetPack: 6.1, against 6.2; Finding: Power mode$",
        )

    def test_every_shipped_figure_has_a_source_and_a_known_module(self):
        modules = json.loads((RATINGS / "modules.json").read_text())
        self.assertTrue(
            all(
                each["sources"] and each["fp16_gflops"] > each["cuda_cores"] * each["gpu_mhz"] / 500 for each in modules
            )
        )
        for source in json.loads((RATINGS / "published.json").read_text()):
            self.assertTrue(source["url"].startswith("https://") and source["conditions"])
            for result in source["results"]:
                self.assertIn(result["module"], [each["name"] for each in modules])
                self.assertEqual(len(result.keys() & {"ms", "decode_per_s"}), 1, result)


if __name__ == "__main__":
    unittest.main()
