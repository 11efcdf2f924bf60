#include "shared/plan/tuning.h"

#include "shared/base/text.h"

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
    auto rate = formatFixed(fps.value_or(0), 3);
    rate.resize(rate.find_last_not_of('0') + 1);
    rate.resize(rate.find_last_not_of('.') + 1);
    return {gpuMemoryMib ? std::to_string(*gpuMemoryMib) + " MiB cap" : "",
            copy ? std::string(nameOf(*copy)) + " copy" : "", autotunes ? "autotune" : "",
            provider ? std::string(nameOf(*provider)) + " provider" : "", fps ? rate + " fps" : ""};
}

} // namespace jetbench
