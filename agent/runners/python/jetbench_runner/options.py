from typing import Any, Dict, List, NamedTuple, Optional


class Options(NamedTuple):
    """One case, as the agent passes it."""

    runtime: str
    location: str  # The file or the module as the user named it.
    file: Optional[str]  # Where that file is on the board.
    name: str  # Of the class or function; empty for TorchScript and ONNX.
    arguments: Dict[str, str]  # Each value as JSON.
    checkpoint: Optional[str]
    inputs: List[Dict[str, Any]]  # Each with name, shape and type.
    on_gpu: bool
    in_half: bool
    trains: bool
    batch: int
    threads: int  # 0 leaves the runtime's own count.
    warmup_steps: int
    warmup_s: float
    duration_s: float
    origin_ns: int  # The monotonic time at which the recording began.
