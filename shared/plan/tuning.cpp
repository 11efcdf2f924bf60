#include "shared/plan/tuning.h"

#include <cmath>

namespace jetbench {

std::string_view nameOf(Copy copy)
{
    return copy == Copy::Pageable ? "pageable" : "pinned";
}

std::string_view nameOf(Provider provider)
{
    return provider == Provider::Cuda ? "cuda" : "tensorrt";
}

std::vector<std::string> Tuning::phrases() const
{
    const auto millihertz = std::llround(fps.value_or(0) * 1000);
    auto rate = std::to_string(millihertz / 1000) + '.' + std::to_string(1000 + (millihertz % 1000)).substr(1);
    rate.resize(rate.find_last_not_of('0') + 1);
    rate.resize(rate.find_last_not_of('.') + 1);
    return {gpuMemoryMib ? std::to_string(*gpuMemoryMib) + " MiB cap" : "",
            copy ? std::string(nameOf(*copy)) + " copy" : "",
            autotunes ? "autotune" : "",
            provider ? std::string(nameOf(*provider)) + " provider" : "",
            fps ? rate + " fps" : "",
            opset ? "opset " + std::to_string(*opset) : ""};
}

} // namespace jetbench
