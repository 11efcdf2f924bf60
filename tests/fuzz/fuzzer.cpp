#include "shared/base/problem.h"
#include "tests/fuzz/targets.h"

#include <cstdint>
#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count)
{
    static const char* const name = std::getenv("JETBENCH_FUZZ_TARGET");
    static const auto target = jetbench::test::fuzzTargets().at(name != nullptr ? name : "recording");
    try {
        target({reinterpret_cast<const char*>(bytes), count});
    } catch (const jetbench::Failure&) {
        return 0;
    }
    return 0;
}
