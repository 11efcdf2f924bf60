#include "agent/sensors/memory_limit.h"

#include "shared/base/text.h"

namespace jetbench::agent {

std::optional<MemoryLimit> memoryLimitOf(std::string_view membership, const Path& mounts)
{
    constexpr std::int64_t unlimitedBytes = 1LL << 60; // Version 1 has a huge number for "max".
    const auto firstVersion = textAfter(membership, ":memory:", "\n");
    const auto root = mounts.string() + (firstVersion ? "/memory" : "");
    std::string group(firstVersion ? *firstVersion : textAfter(membership, "0::", "\n").value_or(""));
    std::optional<MemoryLimit> tightest;
    // Up to the root, which in a container is the container's own group.
    for (group += '/'; !group.empty(); group.resize(group.rfind('/') + 1)) {
        const auto folder = root + group;
        const auto bytes = readNumber(folder + (firstVersion ? "memory.limit_in_bytes" : "memory.max"));
        if (bytes && *bytes < (tightest ? tightest->limitBytes : unlimitedBytes)) {
            tightest = {*bytes, readNumber(folder + (firstVersion ? "memory.usage_in_bytes" : "memory.current"))};
        }
        group.pop_back();
    }
    return tightest;
}

} // namespace jetbench::agent
