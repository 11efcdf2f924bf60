"""A folder of pictures as samples. Its subfolders are the classes."""

import os
import random
from typing import Any, Iterator, List, Tuple

import numpy

from .options import Input
from .preprocessing import Preprocessing
from .reporter import RunnerError

ENDINGS = (".jpg", ".jpeg", ".png", ".bmp", ".ppm", ".pgm", ".tif", ".tiff", ".webp")
LETTERBOX_GREY = 114


def visible(names: List[str]) -> List[str]:
    return sorted(name for name in names if not name.startswith((".", "__MACOSX")))


def pictures_below(folder: str) -> List[str]:
    paths = []
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        subfolders[:] = visible(subfolders)
        paths += [os.path.join(parent, name) for name in visible(names) if name.lower().endswith(ENDINGS)]
    return paths


def fitted(picture: Any, width: int, height: int, how: Preprocessing) -> Any:
    from PIL import Image

    method = Image.BICUBIC if how.is_bicubic else Image.BILINEAR
    if how.fit == "stretch":
        return picture.resize((width, height), method)
    if how.fit == "letterbox":
        scale = min(width / picture.width, height / picture.height)
        inner = picture.resize([max(1, round(side * scale)) for side in picture.size], method)
        frame = Image.new(picture.mode, (width, height), (LETTERBOX_GREY,) * len(picture.mode))
        frame.paste(inner, ((width - inner.width) // 2, (height - inner.height) // 2))
        return frame
    scale = max(int(width / how.crop_share) / picture.width, int(height / how.crop_share) / picture.height)
    whole = picture.resize([int(side * scale + 1e-6) for side in picture.size], method)
    left, top = (
        rest // 2 if how.rounds_down else round(rest / 2) for rest in (whole.width - width, whole.height - height)
    )
    return whole.crop((left, top, left + width, top + height))


class Pictures:
    def __init__(self, folder: str, target: Input, has_batch_axis: bool, how: Preprocessing) -> None:
        self.folder, self.target, self.how = folder, target, how
        shape = target.shape[has_batch_axis:]
        self.has_channels = len(shape) != 2
        shape = shape if self.has_channels else [1, *shape]
        if len(shape) != 3 or not {shape[0], shape[2]} & {1, 3}:
            raise RunnerError("bad-data", f"Pictures do not fit the input {target.text()}")
        self.has_channels_first = shape[0] in (1, 3)
        self.channels, self.height, self.width = shape if self.has_channels_first else (shape[2], *shape[:2])

        paths = pictures_below(folder)
        if not paths:
            raise RunnerError("bad-data", "The folder has no pictures. The known extensions are " + ", ".join(ENDINGS))
        classes = [os.path.relpath(path, folder).rpartition("/")[0].partition("/")[0] for path in paths]
        names = sorted(set(classes))
        are_numbers = all(name.isdecimal() for name in names)
        numbers = {name: int(name) if are_numbers else place for place, name in enumerate(names)}
        has_classes = "" not in names and (are_numbers or len(names) > 1)
        # Only a model with as many scores can mean the same classes by them.
        self.class_count = len(names) if has_classes and not are_numbers else None
        self.entries = [(path, numbers[name] if has_classes else None) for path, name in zip(paths, classes)]
        random.Random(2015).shuffle(self.entries)  # The timed steps may see only the first few.

    def __iter__(self) -> Iterator[Tuple[Any, Any]]:
        return ((self.array_of(path), None if label is None else numpy.int64(label)) for path, label in self.entries)

    def array_of(self, path: str) -> Any:
        from PIL import Image

        try:
            with Image.open(path) as stored:
                picture = stored.convert("RGB" if self.channels == 3 else "L")
        except OSError as error:
            name = os.path.relpath(path, self.folder)
            raise RunnerError("bad-data", f"The picture {name} is damaged, or is not a picture") from error
        values = numpy.atleast_3d(numpy.asarray(fitted(picture, self.width, self.height, self.how)))
        if self.target.type.startswith("float"):
            mean, deviation = (numpy.float32(each[: self.channels]) for each in (self.how.mean, self.how.deviation))
            values = (values.astype("float32") / 255 - mean) / deviation
        values = values[..., ::-1] if self.how.is_bgr else values
        if not self.has_channels:
            return values[..., 0]
        return values.transpose(2, 0, 1) if self.has_channels_first else values
