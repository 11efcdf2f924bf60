#include "agent/sensors/sensor.h"
#include "shared/base/text.h"

#include <algorithm>
#include <unistd.h>

namespace jetbench::agent {

/// What tegrastats calls lfb: the largest size of which the page allocator has a free block, and how many of those.
void findLargestFreeBlock(SensorHub& hub)
{
    const SensorFile file(hub.tree().path("proc/buddyinfo"));
    if (file.openError() != 0) {
        return;
    }
    hub.add({{{"ram.lfb_size", "MiB", 1024}, {"ram.lfb_count", "blocks"}},
             period::slow,
             [file](std::span<Reading> readings) {
                 constexpr std::size_t wordsBeforeCounts = 4; // "Node 0, zone Normal"
                 constexpr std::int64_t largestKib =
                     4096; // Like tegrastats, count larger blocks in pieces of this size.
                 const std::int64_t pageKib = sysconf(_SC_PAGESIZE) / 1024;
                 for (const auto zone : split(file.text(), "\n")) {
                     const auto words = split(zone, " ");
                     for (std::size_t column = wordsBeforeCounts; column < std::min<std::size_t>(words.size(), 32);
                          ++column) {
                         const auto blockKib = pageKib << (column - wordsBeforeCounts);
                         const auto sizeKib = std::min(blockKib, largestKib);
                         const auto count =
                             leadingNumber<std::int64_t>(words[column]).value_or(0) * (blockKib / sizeKib);
                         if (count > 0 && sizeKib >= readings[0]) {
                             readings[1] = count + (sizeKib == readings[0] ? readings[1].value_or(0) : 0);
                             readings[0] = sizeKib;
                         }
                     }
                 }
                 return true;
             }});
}

} // namespace jetbench::agent
