#include "shared/recording/recording_file.h"

#include "shared/base/text.h"
#include "shared/recording/file_scanner.h"
#include "shared/recording/recording_reader.h"

#include <fstream>

namespace jetbench {
namespace {

using ShouldContinue = std::function<bool(RecordingReader&, std::size_t bytesRead)>;

Recording readFile(const std::filesystem::path& path, std::size_t chunkBytes, const ShouldContinue& shouldContinue)
{
    const auto cannotOpen = [&](const std::string& because) {
        return badInput({.what = "Cannot open the recording " + inQuotes(path.string()) + ".", .because = because});
    };
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw cannotOpen(systemErrorSentence(errno));
    }

    RecordingReader reader;
    std::size_t lineNumber = 1;
    std::optional<Problem> damage;
    try {
        for (FileScanner scanner(file, chunkBytes);
             !scanner.isAtEnd() && shouldContinue(reader, scanner.bytesTaken());) {
            const auto& lines = scanner.takeChunk();
            for (const auto& line : lines.lines()) {
                reader.readLine(lines, line);
                ++lineNumber;
            }
            scanner.throwIfFailed();
        }
    } catch (const Failure& failure) {
        if (!reader.hasHeader()) {
            throw cannotOpen(failure.problem().text());
        }
        damage = {.what = "The recording is damaged at line " + std::to_string(lineNumber) + ".",
                  .because = failure.problem().text(),
                  .remedy = "Everything before that line is shown."};
    }
    if (!reader.hasHeader()) {
        throw cannotOpen("The file is empty.");
    }

    auto recording = reader.recording();
    recording.label = readLastLabel(path).value_or(recording.label);
    recording.damage = damage ? damage : recording.damage;
    if (!recording.damage && !recording.end) {
        recording.damage = {.what = "The recording ends before its run did.",
                            .remedy = "Everything that arrived is shown. If its board still has the rest, collect it."};
    }
    return recording;
}

} // namespace

Recording loadRecording(const std::filesystem::path& path, const LoadProgress& progress)
{
    std::error_code hasNoSize; // A pipe, for instance; the fraction then stays at zero.
    const auto sizeBytes = static_cast<double>(std::filesystem::file_size(path, hasNoSize));
    std::size_t milestoneBytes = 4U << 20U;
    return readFile(path, 1U << 20U, [&](RecordingReader& reader, std::size_t bytesRead) {
        const double fraction = static_cast<double>(bytesRead) / sizeBytes;
        if (bytesRead >= milestoneBytes && !hasNoSize && reader.hasHeader()) {
            milestoneBytes *= 2;
            // An odd beginning must not reserve more than any computer has.
            reader.expectGrowth(std::min(1 / fraction, 256.0));
        }
        return !progress || !reader.hasHeader() || progress(fraction);
    });
}

Recording loadRecordingHead(const std::filesystem::path& path)
{
    return readFile(path, 4096, [](const RecordingReader& reader, std::size_t) {
        return reader.recording().groups.empty() && reader.recording().runs.empty();
    });
}

} // namespace jetbench
