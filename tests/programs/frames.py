"""Frames and stages from what real programs print."""

import unittest

from recording import Recording

BUFFERS = r"""
#include <stdio.h>
#include <unistd.h>
int main() {
    for (int frame = 0; frame < 30; ++frame) {
        usleep(20000);
        printf("read 0.004, net 0.006\n");
    }
    pause();
}
"""
# A stand-in for the two ways in which Ultralytics prints. scripts/check-models runs the real one.
PRINTS_LIKE_ULTRALYTICS = """
import sys, time
speed = "Speed: 2.0ms preprocess, 6.0ms inference, 1.0ms postprocess per image at shape (1, 3, 384, 640)"
for number in range(50):
    time.sleep(0.03)
    if sys.argv[1] == "stream":
        print(f"video 1/1 (frame {number + 1}/50) /a.mp4: 384x640 2 persons, 6.0ms")
    else:
        print("\\n0: 384x640 2 persons, 6.0ms\\n" + speed)
if sys.argv[1] == "stream":
    print(speed)
"""


STALLS = """
import time
for number in range(20):
    time.sleep(0.02)
    print("took 5 ms")
time.sleep({})
"""
TWO_MODELS_IN_A_FRAME = """
import nvtx, time
print("0: 384x640 (no detections), 6.0ms")
for number in range(20):
    with nvtx.annotate("frame"):
        for model in range(2):
            time.sleep(0.01)
            print("0: 384x640 2 persons, 6.0ms")
"""


class Frames(Recording):
    def test_a_c_program_that_never_flushes_loses_no_step(self):
        (self.folder / "buffers.c").write_text(BUFFERS)
        pattern = r"read (?<read>[\d.]+), net (?<net>[\d.]+)"
        options = ["--step-pattern", pattern, "--step-unit", "s", "--duration", 4]
        case = self.record([self.compiled(self.folder / "buffers.c")], *options)
        self.assertEqual((case["steps"], case["latency_ms"]["p50"]), (30, 10))
        self.assertEqual([(each["name"], each["p50_ms"]) for each in case["stages"][:2]], [("read", 4), ("net", 6)])
        self.assertLess(case["fps"], 60)

    def test_ultralytics_needs_no_pattern(self):
        for form in ("stream", "calls"):
            case = self.record([*self.script(PRINTS_LIKE_ULTRALYTICS), form])
            stages = {each["name"]: (each["count"], each["mean_ms"]) for each in case["stages"][:3]}
            self.assertEqual(stages, {"preprocess": (50, 2), "inference": (50, 6), "postprocess": (50, 1)})
            self.assertRegex(self.report["verdict"], r"runs at \S+ FPS.*the model takes (6\.0|5\.9)")
            self.assertRegex(self.summary("outside-network"), "Time in no stage limits the rate.*at most")

    def test_a_printed_rate_is_held_against_the_deadline(self):
        perf = ["printf", r"**PERF:  0.00 (0.00)\n**PERF:  29.97 (29.97)\n**PERF:  30.03 (30.00)\n"]
        case = self.record(perf, "--fps", 30)
        self.assertEqual((case["fps"], case["deadline"]["held"], case["missed_frames"]), (30, True, None))
        self.record(["printf", r"now 20\nnow 30\n"], "--step-pattern", r"now (\d+)", "--step-unit", "fps", "--fps", 30)
        self.assertIn(
            "runs at 25.0 FPS, as reported by the command itself. No, it does not sustain 30 FPS.",
            self.report["verdict"],
        )

    def test_a_program_that_stalls_does_not_hold_its_rate(self):
        options = ["--step-pattern", r"took (\d+)", "--fps", 2]
        self.assertFalse(self.record(self.script(STALLS.format(60)), *options, "--duration", 5)["deadline"]["held"])
        self.assertIn("No, it does not sustain 2 FPS: no frame came in its last", self.report["verdict"])
        # One that takes its time to end by itself has not stalled.
        self.assertTrue(self.record(self.script(STALLS.format(2)), *options)["deadline"]["held"])

    def test_deepstream_lines_of_zeros_count(self):
        lines = 'for rate in 30 30 30 0 0 0 30 30; do sleep 0.7; echo "**PERF:  $rate.00 (30.00)"; done'
        case = self.record(["sh", "-c", lines], "--fps", 30)
        self.assertFalse(case["deadline"]["held"])
        self.assertLess(case["fps"], 25)

    def test_a_marked_frame_counts_for_more_than_printed_lines(self):
        self.assertEqual(self.record(self.script(TWO_MODELS_IN_A_FRAME))["steps"], 20)

    def test_lines_that_come_all_at_once_give_no_rate(self):
        case = self.record(["printf", r"took 900 ms\n" * 20], "--step-pattern", r"took (\d+)", "--fps", 30)
        self.assertEqual((case["steps"], case["fps"]), (20, None))
        self.assertIn("Whether it sustains 30 FPS is not known", self.report["verdict"])

    def test_a_unit_without_a_pattern_is_refused(self):
        self.jetbench("run", "--board", "local", "-o", self.output, "--step-unit", "s", "--", "true", status=2)
        self.assertIn("A step unit can only be used with your own step pattern", self.errors)


if __name__ == "__main__":
    unittest.main()
