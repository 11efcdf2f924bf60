#include "shared/recording/overview.h"

#include "shared/base/line_splitter.h"
#include "shared/recording/recording_reader.h"

#include <algorithm>
#include <fstream>

namespace jetbench {
namespace {

constexpr std::uintmax_t leastFileBytes = 64U << 20U;
constexpr std::uintmax_t burstCount = 2000;   // About one for each pixel.
constexpr std::uintmax_t burstBytes = 12'000; // Over a second, so that slow sensors are in it.

/// As the agent spells such a record.
bool isFrequent(std::string_view line)
{
    constexpr std::string_view key = R"(,"k":")";
    constexpr std::array<std::string_view, 6> kinds{"samples", "steps", "processes", "ranges", "stacks", "log"};
    const auto start = line.substr(0, 32).find(key);
    const auto rest = start == std::string_view::npos ? std::string_view() : line.substr(start + key.size());
    return std::ranges::count(kinds, rest.substr(0, rest.find('"'))) > 0;
}

} // namespace

std::optional<Recording> overviewOf(const std::filesystem::path& path, const LoadProgress& progress)
{
    std::error_code hasNoSize;
    const auto sizeBytes = std::filesystem::file_size(path, hasNoSize);
    if (hasNoSize || sizeBytes < leastFileBytes) {
        return std::nullopt;
    }
    RecordingReader reader;
    std::uintmax_t offset = 0;
    const auto take = [&](std::string_view line) {
        const bool isInBurst = std::exchange(offset, offset + line.size() + 1) % (sizeBytes / burstCount) < burstBytes;
        try {
            if (isInBurst || !isFrequent(line)) {
                reader.readLine(line);
            }
        } catch (const Failure&) { // A record may need one that was left out.
            if (!reader.hasHeader() || !isFrequent(line)) {
                throw;
            }
        }
    };
    try {
        std::ifstream file(path, std::ios::binary);
        LineSplitter splitter;
        for (std::string bytes(1U << 18U, '\0'); file && progress(0);) {
            file.read(bytes.data(), std::ssize(bytes));
            splitter.feed(std::string_view(bytes).substr(0, file.gcount()), take);
        }
    } catch (const Failure&) {
        return std::nullopt; // Reading the whole will name the damage.
    }
    return reader.hasHeader() ? std::optional(reader.recording()) : std::nullopt;
}

} // namespace jetbench
