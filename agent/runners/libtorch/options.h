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
    bool inHalf = false;
    bool trains = false;
    std::int64_t batch = 1;
    int threads = 0; ///< 0 leaves PyTorch's own count.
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
    options.onGpu = values.at("device") == "gpu";
    options.inHalf = values.at("precision") == "fp16";
    options.trains = values.at("mode") == "training";
    options.batch = std::stoll(values.at("batch"));
    options.threads = std::stoi(values.at("threads"));
    options.warmupSteps = std::stoll(values.at("warmup_steps"));
    options.warmupNs = std::stoll(values.at("warmup_ns"));
    options.durationNs = std::stoll(values.at("duration_ns"));
    options.originNs = std::stoll(values.at("origin_ns"));
    return options;
}

} // namespace runner
