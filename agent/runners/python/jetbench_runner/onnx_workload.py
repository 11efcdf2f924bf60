from typing import Any, Dict, List, Optional

import numpy
import onnxruntime

from .measurement import Workload
from .options import Options
from .reporter import Reporter

NUMPY_TYPES = {"float": "float32", "double": "float64"}


def provider_for(options: Options) -> str:
    """Only TensorRT turns a model into FP16 by itself."""
    if options.on_gpu:
        return "TensorrtExecutionProvider" if options.in_half else "CUDAExecutionProvider"
    if options.in_half:
        raise RuntimeError("ONNX Runtime cannot convert a model to FP16 on the CPU")
    return "CPUExecutionProvider"


def open_session(options: Options) -> Any:
    provider = provider_for(options)
    refusal = RuntimeError(f"ONNX Runtime would fall back to another device: its {provider} is not usable")
    if provider not in onnxruntime.get_available_providers():
        raise refusal
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads
    # CUDA takes the layers that TensorRT cannot.
    providers = [(provider, {"trt_fp16_enable": True}), "CUDAExecutionProvider"] if options.in_half else [provider]
    session = onnxruntime.InferenceSession(options.file, settings, providers=providers)
    if session.get_providers()[0] != provider:
        raise refusal
    session.disable_fallback()
    return session


def make_input(declared: Any, given: Optional[Dict[str, Any]], batch: int) -> Any:
    """The type is always the file's own."""
    shape = given["shape"] if given else [size if isinstance(size, int) else None for size in declared.shape]
    if shape and shape[0] is None:
        shape[0] = batch
    if None in shape:
        raise ValueError(f"The input {declared.name} has dynamic axes, {declared.shape}; give its shape")
    element = declared.type[len("tensor(") : -1]
    dtype = numpy.dtype(NUMPY_TYPES.get(element, element))
    random = numpy.random.RandomState(2015)
    return numpy.asarray(random.standard_normal(shape) if dtype.kind == "f" else random.randint(2, size=shape), dtype)


def make_feed(session: Any, options: Options) -> Dict[str, Any]:
    names = [declared.name for declared in session.get_inputs()]
    given = {each["name"]: each for each in options.inputs if each["name"]}
    unnamed = [each for each in options.inputs if not each["name"]]
    given.update(zip([name for name in names if name not in given], unnamed))
    if len(given) < len(options.inputs) or not set(given) <= set(names):
        raise ValueError("The model's inputs are " + ", ".join(names))
    feed = {each.name: make_input(each, given.get(each.name), options.batch) for each in session.get_inputs()}
    for name, array in list(feed.items())[:1]:
        if array.ndim and array.shape[0] != options.batch:
            raise ValueError(f"The input {name} has a fixed batch of {array.shape[0]}; run it at that batch")
    return feed


class OnnxInference(Workload):
    """A step includes copying the inputs to the device and the outputs back, as `run` does."""

    def __init__(self, options: Options, reporter: Reporter) -> None:
        self.reporter = reporter
        reporter.write("facts", runtime=f"ONNX Runtime {onnxruntime.__version__}", threads=options.threads or None)
        reporter.phase("model-load")
        self.session = open_session(options)
        self.feed = make_feed(self.session, options)
        self.outputs: List[Any] = []

    def step(self) -> None:
        self.outputs = self.session.run(None, self.feed)

    def inspect(self, moment: str) -> None:
        arrays = [output for output in self.outputs if isinstance(output, numpy.ndarray) and output.dtype.kind == "f"]
        if moment == "last" and not all(numpy.isfinite(array).all() for array in arrays):
            self.reporter.note_outputs_not_finite()
