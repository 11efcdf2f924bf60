#include "shared/report/glossary.h"

#include "shared/base/text.h"

#include <algorithm>
#include <array>

namespace jetbench {
namespace {

constexpr auto terms = std::to_array<Term>({
    {"Batch", "How many samples one step works on."},
    {"BF16", "16-bit floats with the range of FP32 but less precision. BF16 needs an Orin or later."},
    {"Case GPU", "The GPU memory that the running case has reserved. On a Jetson, this is also part of the RAM."},
    {"Case RAM", "The resident memory of the running case's process, libraries included."},
    {"Clocks", "Free clocks rise and fall with the load. Locked clocks stay at their maximum, as after jetson_clocks."},
    {"cuDNN", "NVIDIA's library of GPU kernels for neural networks, which PyTorch calls."},
    {"DLA", "The deep learning accelerator beside the GPU of a Xavier or an Orin. Only TensorRT uses it."},
    {"EMC", "The external memory controller. Its clock sets how fast the CPU and the GPU can access their shared RAM."},
    {"FP16", "16-bit floats: half the memory of FP32, and often faster on the GPU."},
    {"INT8", "8-bit integers, in TensorRT. Without calibration the speed is valid, but the outputs are not."},
    {"JetPack", "NVIDIA's bundle for a Jetson: L4T with CUDA, cuDNN and TensorRT."},
    {"Junction", "The hottest spot on the chip."},
    {"L4T", "Linux for Tegra: a Jetson's kernel and drivers."},
    {"Latency",
     "How long one step takes, until the device has finished it. Warm-up steps are drawn in a lighter colour."},
    {"Load", "The percentage of time that a processor was busy, whatever its clock was."},
    {"Major faults", "Memory accesses that had to wait for the disk. Many major faults mean that the RAM is too full."},
    {"Over-current", "The board drew more current than its limit, and briefly lowered its clocks."},
    {"p50", "The median: half of the measured steps were faster."},
    {"p95", "The 95th percentile: one step in 20 was slower than this. It needs at least 60 steps."},
    {"p99", "The 99th percentile: one step in 100 was slower than this. It needs at least 300 steps."},
    {"Power mode", "An nvpmodel setting, which caps the clocks and the cores to fit a power budget."},
    {"Repeats", "Runs of one case, each in a new process. Times vary more between processes than within one, so "
                "verdicts are based on repeats."},
    {"Swap", "Memory that was moved to the disk, or compressed. The GPU cannot use it."},
    {"TensorRT", "NVIDIA's inference runtime, which compiles a model into an engine for one GPU."},
    {"TF32", "FP32 with less precision inside matrix products. TF32 needs an Orin or later."},
    {"Throttling", "The board lowers its clocks to cool down, or to stay within its current limit."},
});

} // namespace

std::span<const Term> glossary()
{
    return terms;
}

std::string explanationOf(std::string_view name)
{
    const auto* found = std::ranges::find(terms, name, &Term::name);
    return std::string(found == terms.end() ? "" : found->explanation);
}

std::string explainTermsIn(std::string_view text)
{
    const auto words = ' ' + std::string(text) + ' ';
    std::vector<std::string> lines;
    for (const auto& [name, explanation] : terms) {
        if (contains(words, ' ' + std::string(name) + ' ')) {
            lines.push_back(std::string(name).append(": ").append(explanation));
        }
    }
    return joinNonEmpty(lines, "\n");
}

} // namespace jetbench
