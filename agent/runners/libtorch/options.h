#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace runner {

/// One case, as the agent passes it: every setting as NAME=VALUE.
struct Options {
    std::string model;  ///< A built-in name, or with inputs, a TorchScript file.
    std::string inputs; ///< Such as "1x3x8x8:float32 1x4:int64".
    bool onGpu = false;
    std::string precision; ///< "fp32", "tf32", "fp16" or "bf16".
    bool trains = false;
    std::int64_t batch = 1;
    int threads = 0;               ///< 0 leaves PyTorch's own count.
    std::int64_t gpuMemoryMib = 0; ///< 0 is no cap.
    std::string copy;              ///< "pageable", "pinned", or empty.
    bool autotunes = false;
    std::int64_t framePeriodNs = 0; ///< 0 starts each step when the last has ended.
    bool profiles = false;          ///< Instead of timing.
    std::string outputsFile;        ///< Where the last outputs go, if anywhere.
    std::int64_t warmupSteps = 0;
    std::int64_t warmupNs = 0;
    std::int64_t durationNs = 0;
    std::int64_t originNs = 0; ///< The monotonic time at which the recording began.
};

inline Options parseOptions(const std::vector<std::string>& arguments)
{
    std::map<std::string, std::string> values;
    for (const auto& argument : arguments) {
        const auto equals = argument.find('=');
        values[argument.substr(0, equals)] = argument.substr(equals + 1);
    }
    Options options;
    options.model = values.at("model");
    options.inputs = values.at("inputs");
    options.onGpu = values.at("on_gpu") == "true";
    options.precision = values.at("precision");
    options.trains = values.at("trains") == "true";
    options.batch = std::stoll(values.at("batch"));
    options.threads = std::stoi(values.at("threads"));
    options.gpuMemoryMib = std::stoll(values.at("gpu_memory_mib"));
    options.copy = values.at("copy");
    options.autotunes = values.at("autotunes") == "true";
    options.framePeriodNs = std::stoll(values.at("frame_period_ns"));
    options.profiles = values.at("task") == "profile";
    options.outputsFile = values.at("outputs_file");
    options.warmupSteps = std::stoll(values.at("warmup_steps"));
    options.warmupNs = std::stoll(values.at("warmup_ns"));
    options.durationNs = std::stoll(values.at("duration_ns"));
    options.originNs = std::stoll(values.at("origin_ns"));
    return options;
}

} // namespace runner
