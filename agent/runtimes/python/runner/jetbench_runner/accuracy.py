"""Runs a case on all of the data, and scores its answers."""

import contextlib
import zlib
from typing import Any, BinaryIO, Callable, List, Optional

import numpy

from .data_set import DataSet, budget_bytes, rows_or_list
from .options import Source
from .reporter import RunnerError
from .samples import Sample
from .users_code import function_in
from .workload import Workload

MOST_VALUES_COMPARED = 2048
LARGEST_RELATIVE_ERROR = 0.05
NO_CLASS = -1


def answer_in(output: Any, is_class: bool) -> Any:
    """The class, if the output is one or is a row of scores; or else some of its values."""
    if is_class and output.size == 1 and output.dtype.kind in "iu":
        return numpy.int64(output.item())
    if is_class and output.size > 1 and output.size in output.shape:
        return numpy.int64(NO_CLASS if numpy.isnan(output).any() else output.argmax())
    places = numpy.linspace(0, output.size - 1, min(output.size, MOST_VALUES_COMPARED)).astype("int64")
    return output.ravel()[places].astype("float32")


def class_in(label: Any) -> Optional[int]:
    if label.size == 1:
        return int(label.item()) if label.item() == int(label.item()) else None
    return int(label.argmax()) if label.ndim == 1 and label.max() == 1 == label.sum() else None  # One-hot.


class Top1:
    def __init__(self, class_count: Optional[int]) -> None:
        self.class_count = class_count
        self.right: Optional[int] = 0  # None without labels, or with some that cannot be scored.
        self.why_none = ""

    def take(self, output: Any, answer: Any, label: Any) -> None:
        wanted = None if label is None else class_in(label)
        if label is None:
            self.right = None
        elif wanted is None or answer.ndim:
            self.right, self.why_none = None, "That needs a row of scores, and a class as the label."
        elif output.size > 1 and self.class_count not in (None, output.size):
            self.right = None
            self.why_none = f"The model scores {output.size} classes, and the folder has {self.class_count}."
        elif output.size > 1 and wanted >= output.size:
            self.right, self.why_none = None, f"A label is {wanted}, and the classes are 0 to {output.size - 1}."
        elif self.right is not None:
            self.right += bool(wanted == answer)


class Agreement:
    """Saves a case's answers, and compares them with the first case's."""

    def __init__(self, own: BinaryIO, baseline: Optional[BinaryIO]) -> None:
        self.own, self.baseline = own, baseline
        self.count = 0
        self.why_none = ""

    def take(self, answer: Any, checksum: int) -> None:
        mark = checksum.to_bytes(4, "little")
        self.own.write(mark)
        numpy.save(self.own, answer)
        if not self.baseline or self.why_none:
            self.count += 1
        elif self.baseline.read(4) != mark:
            self.why_none = "The function gave other samples than in the first case. Turn off its shuffling."
        else:
            self.compare(answer, numpy.load(self.baseline))

    def compare(self, answer: Any, theirs: Any) -> None:
        if theirs.ndim != answer.ndim:
            self.why_none = "The outputs are of another kind in the first case."
        elif answer.ndim == 0:
            self.count += bool(answer == theirs and answer != NO_CLASS)
        elif theirs.shape == answer.shape:
            self.count += bool(numpy.linalg.norm(answer - theirs) <= LARGEST_RELATIVE_ERROR * numpy.linalg.norm(theirs))


class Metric:
    """Calls the user's function with as many samples as fit in memory, and weights the parts by their sizes."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.outputs: List[Any] = []
        self.labels: List[Any] = []
        self.limit_bytes = budget_bytes()
        self.weighted_sum = 0.0
        self.parts = 0

    def take(self, output: Any, label: Any) -> None:
        self.outputs.append(output.copy())
        self.labels += [] if label is None else [label]
        if len(self.outputs) * output.nbytes >= self.limit_bytes:
            self.finish_part()

    def finish_part(self) -> None:
        if self.outputs:
            outputs, labels = rows_or_list(self.outputs), rows_or_list(self.labels) if self.labels else None
            self.outputs, self.labels = [], []
            self.weighted_sum += len(outputs) * float(self.function(outputs, labels))
            self.parts += 1


def checksum_of(sample: Sample) -> int:
    return zlib.crc32(b"".join(array.tobytes() for array in sample.arrays.values()))


def rows_of(outputs: List[Any], batch: int, has_batch_axis: bool) -> Any:
    if not outputs:
        raise RunnerError("bad-data", "The model returns no tensor")
    if has_batch_axis and outputs[0].shape[:1] == (batch,):
        return outputs[0]
    if batch > 1:
        raise RunnerError("bad-data", "The model's first output has no row for each sample. Run it at batch 1")
    return outputs[0][None]


def evaluate(workload: Workload, data: DataSet) -> None:
    options = workload.options
    metric = Metric(function_in(Source(*options.metric))) if options.metric else None
    top1 = Top1(data.class_count)
    count = 0
    with contextlib.ExitStack() as files:
        baseline = files.enter_context(open(options.baseline_file, "rb")) if options.baseline_file else None
        agreement = Agreement(files.enter_context(open(options.outputs_file, "wb")), baseline)
        for batch in data.batches():
            workload.run_once(workload.hold(batch))
            for sample, output in zip(
                batch.samples, rows_of(workload.outputs(), options.batch, options.has_batch_axis)
            ):
                answer = answer_in(output, is_class=sample.label is None or class_in(sample.label) is not None)
                agreement.take(answer, checksum_of(sample) if data.may_vary else 0)
                top1.take(output, answer, sample.label)
                if metric:
                    metric.take(output, sample.label)
                count += 1
    if metric:
        metric.finish_part()

    problem = None
    if agreement.why_none:
        problem = {"what": "The agreement cannot be measured.", "because": agreement.why_none}
    elif top1.why_none and not metric:
        problem = {"what": "The top-1 accuracy cannot be measured.", "because": top1.why_none}
    workload.reporter.write(
        "accuracy",
        samples=count,
        top1_percent=None if top1.right is None else 100 * top1.right / count,
        agreement_percent=None if agreement.why_none else 100 * agreement.count / count,
        metric=metric.weighted_sum / count if metric and numpy.isfinite(metric.weighted_sum) else None,
        metric_parts=metric.parts if metric else None,
        output=workload.output_names[0] if len(workload.output_names) > 1 else None,
        preprocessing=data.preprocessing,
        problem=problem,
    )
