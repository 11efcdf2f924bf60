import json
import os
import resource
import time
from typing import List, Optional


class Reporter:
    """Writes the runner's records to the original standard output. All else that is printed goes to the log."""

    def __init__(self, origin_ns: int) -> None:
        self._origin_s = origin_ns / 1e9
        self._out = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)

    def write(self, kind: str, time_s: Optional[float] = None, **fields: object) -> None:
        record = {"k": kind, "t": self._recording_us(time_s or time.monotonic()), **fields}
        self._out.write(json.dumps(record, separators=(",", ":")) + "\n")
        self._out.flush()

    def phase(self, name: str) -> None:
        self.write("phase", phase=name, disk_read_bytes=512 * resource.getrusage(resource.RUSAGE_SELF).ru_inblock)

    def steps(self, starts_s: List[float], ends_s: List[float]) -> None:
        if ends_s:
            ends_us = [self._recording_us(end_s) for end_s in ends_s]
            gaps_us = [end_us - before_us for before_us, end_us in zip(ends_us[:1] + ends_us, ends_us)]
            durations_ns = [max(1, round(1e9 * (end_s - start_s))) for start_s, end_s in zip(starts_s, ends_s)]
            self.write("steps", ends_s[0], dt=gaps_us, ns=durations_ns)

    def note_outputs_not_finite(self) -> None:
        self.write("notice", problem={"what": "A model's outputs are not finite on a random input."})

    def _recording_us(self, time_s: float) -> int:
        return int(1e6 * (time_s - self._origin_s))
