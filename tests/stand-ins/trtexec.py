#!/usr/bin/python3
"""Stand-in for trtexec, with the flags, forms and traps of the version in STAND_IN_TENSORRT. It computes nothing.

A step takes 4 ms in FP32, 2 in FP16 and 1 in INT8, and copies add 0.5. The outputs are the first four values of the
first input: 1% larger in FP16, and with a NaN in INT8. Each call is added to ~/trtexec-calls.
"""

import json
import os
import struct
import sys
from pathlib import Path

VERSION = int(os.environ["STAND_IN_TENSORRT"])
TAG = {7: "", 8: " [TensorRT v8201]", 10: " [TensorRT v100300]", 11: " [TensorRT v110100] [b1]"}[VERSION]
FLAGS = "help onnx saveEngine loadEngine noTF32 shapes minShapes optShapes maxShapes warmUp duration iterations "
FLAGS += "avgRuns exportTimes exportProfile exportOutput loadInputs useDLACore allowGPUFallback "
FLAGS += {
    7: "fp16 int8 workspace buildOnly explicitBatch",
    8: "fp16 int8 workspace buildOnly explicitBatch noDataTransfers",
    10: "fp16 int8 bf16 memPoolSize skipInference noDataTransfers",
    11: "memPoolSize skipInference includeDataTransfers",
}[VERSION]
given = dict([*word[2:].split("=", 1), ""][:2] for word in sys.argv[1:])


def say(text, level="I"):
    print(f"[01/02/2026-03:04:05] [{level}] {text}", file=sys.stderr if level == "E" else sys.stdout, flush=True)


def end(error=None):
    if error:
        say(error, "E")
    print(f"&&&& {'FAILED' if error else 'PASSED'} TensorRT.trtexec{TAG} # {' '.join(sys.argv)}")
    sys.exit(1 if error else 0)


def export(flag, rows):
    if flag in given:
        Path(given[flag]).write_text("[\n  " + "\n, ".join(rows) + "\n]\n")


def build():
    model = Path(given["onnx"]).read_bytes()
    if "minShapes" in given and b"length" not in model:
        end("Static model does not take explicit shapes since the shape of inference tensors will be determined")
    if "useDLACore" in given:
        end("Cannot create DLA engine, 0 not available")
    say("Error[4]: Device memory is insufficient to use tactic.", "E")
    precision = next((name for name in ("int8", "fp16") if name in given), "fp32")
    Path(given["saveEngine"]).write_text("ftrt" + precision)


def run():
    engine = Path(given["loadEngine"]).read_bytes()
    if not engine.startswith(b"ftrt"):
        end("Trying to load an engine created with incompatible serialization version.")
    precision = engine[4:].decode()
    compute_ms = {"fp32": 4, "fp16": 2, "int8": 1}[precision]
    copies = "includeDataTransfers" in given if VERSION == 11 else "noDataTransfers" not in given
    copy_ms = 0.25 if copies else 0
    if VERSION > 7:
        say(f"Created input binding for x with dimensions {given.get('shapes', 'x:2x4').split(':')[1].split(',')[0]}")
    say("Starting inference")

    warmup_ms = int(given.get("warmUp", 200))
    starts_ms = [warmup_ms + 5 * index for index in range(-3 if VERSION <= 8 else 0, 20 * int(given["duration"]))]
    copy_keys = ("inMs", "outMs") if VERSION == 7 else ("h2dMs", "d2hMs")
    row = {"computeMs": compute_ms, **dict.fromkeys(copy_keys, copy_ms), "latencyMs": compute_ms + 2 * copy_ms}
    export("exportTimes", [json.dumps({"startComputeMs": at, **row}, separators=(", ", " : ")) for at in starts_ms])
    layer = f'{{ "name" : "conv "1" + relu", "timeMs" : 30, "averageMs" : {compute_ms}, "percentage" : 100 }}'
    export("exportProfile", ['{ "count" : 10 }', layer])
    if "loadInputs" in given:
        first_input = Path(given["loadInputs"].split(",")[0].split(":")[1]).read_bytes()
        values = struct.unpack_from("4f", first_input) if copies else [0] * 4
        texts = [f"{value * (1.01 if precision == 'fp16' else 1):g}" for value in values]
        texts[0] = "-nan" if precision == "int8" else texts[0]
        export("exportOutput", [f'{{ "name" : "y"\n  , "dimensions" : "1x4"\n  , "values" : [ {", ".join(texts)} ]}}'])


with open(Path.home() / "trtexec-calls", "a") as calls:
    print(*sys.argv[1:], file=calls)
print(f"&&&& RUNNING TensorRT.trtexec{TAG} # {' '.join(sys.argv)}", flush=True)
for flag in given.keys() - FLAGS.split():
    end(f"Unknown option: --{flag}")
if "help" in given:
    print(*(f"  --{flag}=<value>    Replaces --workspace and --fp16 in some way" for flag in FLAGS.split()), sep="\n")
    sys.exit()
build() if "onnx" in given else run()
end()
