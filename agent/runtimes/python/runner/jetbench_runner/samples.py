"""Samples from an .npz file and from a user's function, one at a time, so that no more is ever in memory."""

import zipfile
from typing import Any, Dict, Iterator, NamedTuple, Optional

import numpy

from .reporter import RunnerError

LABELS = "labels"


class Sample(NamedTuple):
    arrays: Dict[str, Any]
    label: Any = None


def bad_data(text: str) -> RunnerError:
    return RunnerError("bad-data", text)


class StoredArray:
    """numpy.load would unpack it whole."""

    def __init__(self, archive: zipfile.ZipFile, member: str) -> None:
        self.file = archive.open(member)
        reader = numpy.lib.format
        is_first_version = reader.read_magic(self.file) == (1, 0)
        read_header = reader.read_array_header_1_0 if is_first_version else reader.read_array_header_2_0
        self.shape, self.is_fortran, self.dtype = read_header(self.file)
        if self.dtype.kind not in "biuf" or not self.shape:
            raise bad_data(f"The array {member[:-4]} does not hold numbers with a row for each sample")

    def __len__(self) -> int:
        return int(self.shape[0])

    def __iter__(self) -> Iterator[Any]:
        if self.is_fortran:  # Its rows are spread over the whole file.
            yield from numpy.frombuffer(self.file.read(), self.dtype).reshape(self.shape, order="F")
            return
        row_bytes = self.dtype.itemsize * int(numpy.prod(self.shape[1:]))
        for _ in range(len(self)):
            yield numpy.frombuffer(self.file.read(row_bytes), self.dtype).reshape(self.shape[1:])


def rows_of(arrays: Dict[str, Any]) -> Iterator[Sample]:
    if len({len(each) for each in arrays.values()}) > 1:
        lengths = ", ".join(f"{name or 'the input'} has {len(each)}" for name, each in arrays.items())
        raise bad_data(f"The arrays have different numbers of samples: {lengths}")
    for row in zip(*arrays.values()):
        yield sample_of(dict(zip(arrays, row)))


def sample_of(arrays: Dict[str, Any]) -> Sample:
    return Sample({name: each for name, each in arrays.items() if name != LABELS}, arrays.get(LABELS))


def samples_in_npz(path: str) -> Iterator[Sample]:
    if not zipfile.is_zipfile(path):
        raise bad_data("The data is not an .npz file, or it is truncated. Save it with numpy.savez")
    with zipfile.ZipFile(path) as archive:
        members = [name for name in archive.namelist() if name.endswith(".npy")]
        yield from rows_of({member[:-4]: StoredArray(archive, member) for member in members})


def arrays_in(item: Any) -> Dict[str, Any]:
    """Of a dict, of inputs that are followed by their labels, or of the input alone."""
    if isinstance(item, (tuple, list)) and len(item) > 1:
        return {**inputs_in(item[0] if len(item) == 2 else item[:-1]), LABELS: as_array(item[-1])}
    return inputs_in(item)


def inputs_in(item: Any) -> Dict[str, Any]:
    """Several without names are called by their places."""
    if isinstance(item, (tuple, list)) and all(hasattr(each, "shape") for each in item):
        return {str(place) if len(item) > 1 else "": as_array(each) for place, each in enumerate(item)}
    return {name: as_array(each) for name, each in (item.items() if hasattr(item, "items") else [("", item)])}


def as_array(value: Any) -> Any:
    return numpy.asarray(value.detach().cpu() if hasattr(value, "detach") else value)


def samples_given(given: Any, sample_rank: Optional[int]) -> Iterator[Sample]:
    """A function gives all its data at once, or an iterable of batches or of single samples."""
    is_whole = isinstance(given, tuple) or hasattr(given, "items") or hasattr(given, "shape")
    for item in [given] if is_whole else given:
        arrays = arrays_in(item)
        sample = sample_of(arrays)
        first = next(iter(sample.arrays.values()))
        is_picture = sample_rank is None and first.ndim == 3 and len(first) == 3
        is_single = (
            (sample.label is not None and sample.label.ndim == 0) or first.ndim in (1, sample_rank) or is_picture
        )
        yield from [sample] if is_single and not is_whole else rows_of(arrays)
