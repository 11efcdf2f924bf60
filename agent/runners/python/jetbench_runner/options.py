from typing import Any, Dict, List, NamedTuple, Optional


class Options(NamedTuple):
    """One case, as the agent passes it."""

    task: str  # "time", "profile", "export" to ONNX, "place" to count each provider's nodes, or "reference".
    runtime: str
    location: str  # The file or the module as the user named it.
    file: Optional[str]  # Where that file is on the board.
    name: str  # Of the class or function; empty for TorchScript and ONNX.
    arguments: Dict[str, str]  # Each value as JSON.
    checkpoint: Optional[str]
    inputs: List[Dict[str, Any]]  # Each with name, shape and type.
    on_gpu: bool
    precision: str  # "fp32", "tf32", "fp16", "bf16" or "int8".
    trains: bool
    batch: int
    threads: int  # 0 leaves the runtime's own count.
    gpu_memory_mib: int  # 0 is no cap.
    copy: str  # "pageable", "pinned", or empty.
    autotunes: bool
    provider: str  # "cuda", "tensorrt", or empty.
    engine_folder: str  # Where ONNX Runtime keeps TensorRT's engines; empty for nowhere.
    opset: int  # Of an export. 0 is the newest that this PyTorch has, up to the next.
    newest_opset: int
    frame_period_ns: int  # 0 starts each step when the last has ended.
    outputs_file: str  # Where the last outputs or the export go; empty for nowhere.
    warmup_steps: int
    warmup_ns: int
    duration_ns: int
    origin_ns: int  # The monotonic time at which the recording began.
