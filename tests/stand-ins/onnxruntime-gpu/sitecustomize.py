"""Stand-in for ONNX Runtime's GPU providers. On PYTHONPATH, it patches the real package, which computes on the CPU.

The CUDA libraries are pip's, so no provider loads before preload_dlls(). The GPU's provider takes all operators but
those in STAND_IN_CPU_OPERATORS, and fails with STAND_IN_SESSION_ERROR if that is set. TensorRT's adds a line to
~/engine-builds for each engine that it does not find in its cache.
"""

import json
import os
from pathlib import Path

import onnxruntime

CPU = "CPUExecutionProvider"
TENSORRT = "TensorrtExecutionProvider"
Session = onnxruntime.InferenceSession
real_create, real_end_profiling = Session._create_inference_session, Session.end_profiling
real_bind_output = onnxruntime.IOBinding.bind_output
preloaded = []


def provide_engine(model_path, settings):
    """The engine's name follows from the model's name and precision, and not from its weights."""
    name = f"{Path(model_path).name}-{settings['trt_fp16_enable']}.engine"
    engine = Path(settings["trt_engine_cache_path"], name) if settings.get("trt_engine_cache_enable") else None
    if engine and engine.exists():
        return
    with open(Path.home() / "engine-builds", "a") as builds:
        print(name, file=builds)
    if engine:
        engine.parent.mkdir(exist_ok=True)
        engine.touch()


def create(session, providers, *rest):
    real_create(session, [CPU], *rest)
    name, settings = providers[0] if isinstance(providers[0], tuple) else (providers[0], {})
    if name == CPU or not preloaded:
        return
    if "STAND_IN_SESSION_ERROR" in os.environ:
        raise RuntimeError(os.environ["STAND_IN_SESSION_ERROR"])
    if name == TENSORRT:
        provide_engine(session._model_path, settings)
    session._providers = [name, CPU]


def end_profiling(session):
    path = Path(real_end_profiling(session))
    events = json.loads(path.read_text())
    for node in (event["args"] for event in events if "provider" in event.get("args", {})):
        if node["op_name"] not in os.environ.get("STAND_IN_CPU_OPERATORS", "").split():
            node["provider"] = session.get_providers()[0]
    path.write_text(json.dumps(events))
    return str(path)


Session._create_inference_session, Session.end_profiling = create, end_profiling
onnxruntime.IOBinding.bind_output = lambda binding, name, device: real_bind_output(binding, name, "cpu")
onnxruntime.get_available_providers = lambda: [TENSORRT, "CUDAExecutionProvider", CPU]
onnxruntime.preload_dlls = lambda: preloaded.append(True)
