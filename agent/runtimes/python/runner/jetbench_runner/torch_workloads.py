import array
import math
from typing import Any, Dict, Iterator, List, Tuple

import torch

from .options import Options
from .reporter import Reporter, RunnerError
from .torch_model import REDUCED_TYPES, Call
from .workload import MOST_VALUES_KEPT, PROFILED_STEPS, Spans, Workload


def tensors_in(output: Any) -> Iterator[Any]:
    if isinstance(output, torch.Tensor):
        yield output
    elif isinstance(output, (dict, list, tuple)):
        for part in output.values() if isinstance(output, dict) else output:
            yield from tensors_in(part)


def outermost_operators(events: Any) -> Iterator[Any]:
    """Operators call others. Only the outermost count, so that no time counts twice."""
    busy_until_us: Dict[int, float] = {}
    for event in sorted(events, key=lambda event: (event.time_range.start, -event.time_range.end)):
        # PyTorch's own tree loses a call whose rounded end lies just past its caller's.
        middle_us = (event.time_range.start + event.time_range.end) / 2
        if event.name.startswith("aten::") and middle_us > busy_until_us.get(event.thread, -math.inf):
            busy_until_us[event.thread] = event.time_range.end
            yield event


class TorchWorkload(Workload):
    def __init__(self, options: Options, reporter: Reporter) -> None:
        self.device = "cuda" if options.on_gpu else "cpu"
        self.call = Call(options, reporter, self.device)
        super().__init__(self.call.options, reporter)
        self.model, self.inputs, self.data = self.call.model, self.call.tensors, self.call.data
        self.positional, self.named = self.call.arguments(self.inputs)
        reporter.write("facts", parameters=sum(parameter.numel() for parameter in self.model.parameters()))
        self.report_inputs(self.call.inputs)
        if "compile" in options.settings:
            if not hasattr(torch, "compile"):
                raise RunnerError("unsupported", f"PyTorch {torch.__version__} has no torch.compile", "It needs 2.0.")
            self.model = torch.compile(self.model)
        self.labels: Any = None
        self.output: Any = None
        self.host_inputs = [self.placed(tensor.cpu().clone()) for tensor in self.inputs if "copy" in options.settings]
        self.finish()

    def placed(self, tensor: Any) -> Any:
        """Where an input is at the start of a step."""
        copy = self.options.settings.get("copy")
        return tensor.pin_memory() if copy == "pinned" else tensor.to("cpu" if copy else self.device)

    def hold(self, batch: Any) -> Any:
        types = map(self.call.type_of, self.call.inputs)
        tensors = [self.placed(torch.from_numpy(array).to(dtype)) for array, dtype in zip(batch.arrays, types)]
        has_classes = self.options.trains and getattr(batch.labels, "ndim", 0) == 1
        return tensors, torch.from_numpy(batch.labels).long().to(self.device) if has_classes else None

    def use(self, held: Any) -> None:
        tensors, labels = held
        self.labels = self.labels if labels is None else labels
        if self.host_inputs:
            self.host_inputs = tensors
        else:
            self.positional, self.named = self.call.arguments(tensors + self.inputs[len(tensors) :])

    def outputs(self) -> List[Any]:
        tensors = tensors_in(self.output)
        return [(each.float() if each.is_floating_point() else each).cpu().numpy() for each in tensors]

    def copy_inputs(self) -> None:
        for tensor, host_tensor in zip(self.inputs, self.host_inputs):
            tensor.copy_(host_tensor, non_blocking=True)
        self.finish()

    def profile(self) -> Iterator[Tuple[str, Spans]]:
        """The agent makes kernel launches blocking, so an operator's time includes that of its kernels."""
        kinds = torch.profiler.ProfilerActivity
        operators = outermost_operators(self.events_of([kinds.CPU]))
        yield "operators", [(event.name, event.time_range.elapsed_us()) for event in operators]
        if self.options.on_gpu:  # Apart, since tracing the GPU without the right to can crash the process.
            events = self.events_of([kinds.CPU, kinds.CUDA])
            kernels = [event for event in events if event.device_type == torch.autograd.DeviceType.CUDA]
            yield "kernels", [(event.name, event.time_range.elapsed_us()) for event in kernels]

    def operators(self) -> List[Dict[str, Any]]:
        if tuple(map(int, torch.__version__.split(".")[:2])) < (1, 13):
            raise RunnerError("unsupported", "Counting a Python model's operations needs PyTorch 1.13")
        from .torch_operators import OperatorList

        listing = OperatorList()
        with listing:
            self.step()
        return listing.calls

    def events_of(self, activities: Any) -> Any:
        with torch.profiler.profile(activities=activities) as profiler:
            for _ in range(PROFILED_STEPS):
                self.step()
        return profiler.events()

    def finish(self) -> None:
        if self.options.on_gpu:
            torch.cuda.synchronize()

    def report_memory(self) -> None:
        if self.options.on_gpu:
            self.reporter.write(
                "gpu_memory",
                allocated_kib=torch.cuda.memory_allocated() // 1024,
                reserved_kib=torch.cuda.memory_reserved() // 1024,
                peak_kib=torch.cuda.max_memory_reserved() // 1024,
            )


class Inference(TorchWorkload):
    def __init__(self, options: Options, reporter: Reporter) -> None:
        super().__init__(options, reporter)
        torch.set_grad_enabled(False)

    def step(self) -> None:
        self.output = self.model(*self.positional, **self.named)
        self.finish()

    def inspect(self, moment: str, outputs_file: str = "") -> None:
        if moment != "last":
            return
        floating = [tensor for tensor in tensors_in(self.output) if tensor.is_floating_point()]
        outputs = torch.cat([torch.zeros(0), *(each.flatten()[:MOST_VALUES_KEPT].cpu().float() for each in floating)])
        if outputs_file:
            with open(outputs_file, "wb") as file:
                array.array("f", outputs.tolist()).tofile(file)
        if not torch.isfinite(outputs).all():
            self.reporter.note_outputs_not_finite()


class Training(TorchWorkload):
    def __init__(self, options: Options, reporter: Reporter) -> None:
        has_any_device_scaler = hasattr(getattr(torch, "amp", None), "GradScaler")
        self.scales_loss = options.precision == "fp16"  # BF16 has the range of FP32.
        if self.scales_loss and not options.on_gpu and not has_any_device_scaler:
            raise RuntimeError("Autocast on the CPU is not implemented for 'Half'")
        super().__init__(options, reporter)
        self.optimiser = torch.optim.Adam(self.call.model.parameters())
        self.loss: Any = None
        if self.scales_loss:
            self.scaler = torch.amp.GradScaler(self.device) if has_any_device_scaler else torch.cuda.amp.GradScaler()

    def compute_loss(self) -> Any:
        """Rows of scores are trained towards the data's classes or random ones, and any other output towards zero."""
        output = next(tensors_in(self.model(*self.positional, **self.named)))
        if output.dim() != 2 or output.size(1) == 1:
            return output.float().square().mean()
        if self.labels is None:
            self.labels = torch.randint(output.size(1), (output.size(0),)).to(self.device)
        return torch.nn.functional.cross_entropy(output, self.labels)

    def step(self) -> None:
        self.optimiser.zero_grad(set_to_none=True)
        if self.options.precision in REDUCED_TYPES:
            with torch.autocast(self.device, dtype=REDUCED_TYPES[self.options.precision]):
                self.loss = self.compute_loss()
        else:
            self.loss = self.compute_loss()
        if self.scales_loss:
            self.scaler.scale(self.loss).backward()
            self.scaler.step(self.optimiser)
            self.scaler.update()
        else:
            self.loss.backward()
            self.optimiser.step()
        self.finish()

    def inspect(self, moment: str, outputs_file: str = "") -> None:
        if not math.isfinite(self.loss.item()):
            raise RuntimeError("The loss is not finite")
        self.reporter.write("facts", None, **{moment + "_loss": self.loss.item()})


def load_torch_workload(options: Options, reporter: Reporter) -> Workload:
    reporter.phase("device-init")
    if options.threads:
        torch.set_num_threads(options.threads)
    reporter.write("facts", runtime=f"PyTorch {torch.__version__}", threads=torch.get_num_threads())
    if options.on_gpu:
        if torch.version.cuda is None:
            raise RunnerError("cpu-only-pytorch", str(torch.__version__))
        if not torch.cuda.is_available():
            raise RunnerError("no-cuda-device", "PyTorch sees no CUDA device")
        torch.ones(1, device="cuda").add_(1).item()  # Fails if the build has no code for this GPU.
        torch.backends.cudnn.benchmark = "autotune" in options.settings
        torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = options.precision == "tf32"
        if "gpu_memory_mib" in options.settings:
            total_mib = torch.cuda.get_device_properties(0).total_memory / 2**20
            torch.cuda.set_per_process_memory_fraction(min(1.0, options.settings["gpu_memory_mib"] / total_mib))
    reporter.phase("model-load")
    return (Training if options.trains else Inference)(options, reporter)
