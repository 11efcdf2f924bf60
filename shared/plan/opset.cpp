#include "shared/plan/opset.h"

#include "shared/base/text.h"

namespace jetbench {

int opsetForTensorRt(std::string_view version)
{
    constexpr int newestMajor = 99;
    const std::pair release(leadingNumber<int>(version).value_or(newestMajor),
                            leadingNumber<int>(textAfter(version, ".", "").value_or("")).value_or(0));
    if (release < std::pair(8, 0)) {
        return 11;
    }
    if (release < std::pair(8, 4)) {
        return 13;
    }
    return release < std::pair(8, 6) ? 16 : 17; // LayerNormalization comes with opset 17, and with TensorRT 8.6.
}

} // namespace jetbench
