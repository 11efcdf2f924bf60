import inspect
import math
from typing import Any, Iterator

import torch

from .measurement import Workload
from .options import Options
from .reporter import Reporter
from .torch_model import make_input, make_model

SEED = 2015


def tensors_in(output: Any) -> Iterator[Any]:
    if isinstance(output, torch.Tensor):
        yield output
    elif isinstance(output, (dict, list, tuple)):
        for part in output.values() if isinstance(output, dict) else output:
            yield from tensors_in(part)


class TorchWorkload(Workload):
    def __init__(self, options: Options, reporter: Reporter) -> None:
        self.options, self.reporter = options, reporter
        self.device = "cuda" if options.on_gpu else "cpu"
        in_half = options.in_half and not options.trains  # Training leaves that to autocast.
        torch.manual_seed(SEED)
        model = make_model(options)
        self.model = (model.half() if in_half else model).to(self.device).train(options.trains)
        reporter.write("facts", parameters=sum(parameter.numel() for parameter in self.model.parameters()))

        # A name that forward does not know is only a label, as in a description copied from an ONNX export.
        scripted = isinstance(model, torch.jit.ScriptModule)
        known_names = () if scripted else inspect.signature(model.forward).parameters
        inputs = [(each["name"], make_input(each, in_half).to(self.device)) for each in options.inputs]
        self.positional = [tensor for name, tensor in inputs if name not in known_names]
        self.named = {name: tensor for name, tensor in inputs if name in known_names}
        self.finish()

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
        self.output: Any = None

    def step(self) -> None:
        self.output = self.model(*self.positional, **self.named)
        self.finish()

    def inspect(self, moment: str) -> None:
        if moment == "last" and not all(torch.isfinite(tensor.float()).all() for tensor in tensors_in(self.output)):
            self.reporter.note_outputs_not_finite()


class Training(TorchWorkload):
    def __init__(self, options: Options, reporter: Reporter) -> None:
        has_any_device_scaler = hasattr(getattr(torch, "amp", None), "GradScaler")
        if options.in_half and not options.on_gpu and not has_any_device_scaler:
            raise RuntimeError("Autocast on the CPU is not implemented for 'Half'")
        super().__init__(options, reporter)
        self.optimiser = torch.optim.Adam(self.model.parameters())
        self.labels: Any = None
        self.loss: Any = None
        if options.in_half:
            self.scaler = torch.amp.GradScaler(self.device) if has_any_device_scaler else torch.cuda.amp.GradScaler()

    def compute_loss(self) -> Any:
        """Rows of scores are trained towards random classes, and any other output towards zero."""
        output = next(tensors_in(self.model(*self.positional, **self.named)))
        if output.dim() != 2 or output.size(1) == 1:
            return output.float().square().mean()
        if self.labels is None:
            self.labels = torch.randint(output.size(1), (output.size(0),)).to(self.device)
        return torch.nn.functional.cross_entropy(output, self.labels)

    def step(self) -> None:
        self.optimiser.zero_grad(set_to_none=True)
        if self.options.in_half:
            with torch.autocast(self.device, dtype=torch.half):
                self.loss = self.compute_loss()
            self.scaler.scale(self.loss).backward()
            self.scaler.step(self.optimiser)
            self.scaler.update()
        else:
            self.loss = self.compute_loss()
            self.loss.backward()
            self.optimiser.step()
        self.finish()

    def inspect(self, moment: str) -> None:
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
            raise RuntimeError(f"Built without CUDA: {torch.__version__}")
        if not torch.cuda.is_available():
            raise RuntimeError("PyTorch sees no CUDA device")
        torch.ones(1, device="cuda").add_(1).item()  # Fails if the build has no code for this GPU.
    reporter.phase("model-load")
    return (Training if options.trains else Inference)(options, reporter)
