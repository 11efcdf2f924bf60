#pragma once

// What a run can be for. The names are a public promise.

#include <array>
#include <string>
#include <string_view>

namespace jetbench {

/// The ids of findings.
namespace cause {
inline constexpr std::string_view memoryPressure = "memory-pressure";
inline constexpr std::string_view outOfMemory = "out-of-memory";
inline constexpr std::string_view slowStart = "slow-start";
inline constexpr std::string_view tooSmallForGpu = "too-small-for-gpu";
inline constexpr std::string_view clockScaling = "clock-scaling";
inline constexpr std::string_view powerMode = "power-mode";
inline constexpr std::string_view thermalThrottle = "thermal-throttle";
inline constexpr std::string_view overCurrent = "over-current";
inline constexpr std::string_view fp16NoGain = "fp16-no-gain";
inline constexpr std::string_view gpuUnused = "gpu-unused";
inline constexpr std::string_view cpuOnlyBuild = "cpu-only-build";
inline constexpr std::string_view otherLoad = "other-load";
inline constexpr std::string_view outsideNetwork = "outside-network";
inline constexpr std::string_view unexplained = "unexplained";

/// Those that a pair of cases can confirm.
inline constexpr std::array testable{memoryPressure,  outOfMemory, tooSmallForGpu, clockScaling, powerMode,
                                     thermalThrottle, overCurrent, fp16NoGain,     gpuUnused};
} // namespace cause

namespace study {
inline constexpr std::string_view slowTraining = "slow-training";
inline constexpr std::string_view cpuOrGpu = "cpu-or-gpu";
inline constexpr std::string_view gpuMemory = "gpu-memory";
inline constexpr std::string_view unstableLatency = "unstable-latency";
inline constexpr std::string_view gpuUsed = "gpu-used";

inline constexpr std::array all{slowTraining, cpuOrGpu, gpuMemory, unstableLatency, gpuUsed};
} // namespace study

/// The question of a study, or its id if it is not known here.
std::string questionOf(std::string_view studyId);

} // namespace jetbench
