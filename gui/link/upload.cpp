#include "gui/link/upload.h"

#include "gui/link/agent_deployment.h"
#include "shared/base/text.h"
#include "shared/models/content_hash.h"
#include "shared/models/mapped_file.h"

#include <QString>

#include <span>

namespace jetbench {
namespace {

constexpr std::int64_t pieceBytes = 8 << 20;

struct Content {
    std::filesystem::path path;
    std::string hash;
    std::int64_t sizeBytes = 0;
    std::int64_t sentBytes = 0; ///< Below the size while anything is left to do, so -1 for an empty file.

    std::int64_t offset() const { return std::max<std::int64_t>(sentBytes, 0); }
};

/// The job is JSON, which cannot hold a name that is not UTF-8.
std::string nameInTree(const std::filesystem::path& path, const FileSet& set)
{
    return QString::fromStdString(path.lexically_relative(set.root)).toStdString();
}

std::string mibText(std::int64_t bytes)
{
    return formatNumber(static_cast<double>(bytes) / (1 << 20));
}

class Upload {
public:
    Upload(const FileSet& set, const CallAgent& callAgent, const ShouldStop& shouldStop, const ReportProgress& progress)
        : m_set(set), m_callAgent(callAgent), m_shouldStop(shouldStop), m_progress(progress)
    {
    }

    std::string run()
    {
        constexpr int mostTries = 2; // The second is for the rest of an earlier upload that a power cut has spoilt.
        const auto entries = readFiles();
        for (int tries = 0; keepWhatBoardLacks(); ++tries) {
            if (tries == mostTries) {
                throw badInput({.what = inQuotes(m_contents.front().path.string()) + " changed during the upload.",
                                .remedy = "Wait until the file is completely written, or use a copy."});
            }
            send();
        }
        ContentHash hash;
        hash.add(entries);
        const auto tree = "tree-" + hash.text();
        call("link " + tree, entries);
        return tree + '/' + nameInTree(m_set.entry, m_set);
    }

private:
    /// Returns the tree's entries.
    std::string readFiles()
    {
        std::string entries;
        std::set<std::string> hashes;
        for (const auto& path : m_set.files) {
            const MappedFile file(path);
            ContentHash hash;
            for (auto rest = file.bytes(); !rest.empty();
                 rest.remove_prefix(std::min<std::size_t>(rest.size(), pieceBytes))) {
                throwIfCancelled(m_shouldStop);
                hash.add(rest.substr(0, pieceBytes));
            }
            if (hashes.insert(hash.text()).second) {
                m_contents.push_back({path, hash.text(), std::ssize(file.bytes())});
            }
            entries += hash.text() + ' ' + nameInTree(path, m_set) + '\0';
        }
        return entries;
    }

    /// False if that is nothing.
    bool keepWhatBoardLacks()
    {
        constexpr std::size_t filesAtOnce = 4000; // So that the answer stays short.
        for (std::size_t first = 0; first < m_contents.size(); first += filesAtOnce) {
            const auto some = std::span(m_contents).subspan(first, std::min(filesAtOnce, m_contents.size() - first));
            std::string request;
            for (const auto& content : some) {
                request += content.hash + ' ' + std::to_string(content.sizeBytes) + '\n';
            }
            const auto answer = call("uploaded", request);
            const auto counts = split(answer, "\n");
            for (std::size_t index = 0; index < some.size(); ++index) {
                const auto count = index < counts.size() ? leadingNumber<std::int64_t>(counts[index]) : std::nullopt;
                some[index].sentBytes = std::clamp<std::int64_t>(count.value_or(-1), -1, some[index].sizeBytes);
            }
        }
        std::erase_if(m_contents, [](const Content& content) { return content.sentBytes == content.sizeBytes; });
        return !m_contents.empty();
    }

    void send()
    {
        std::int64_t totalBytes = 0;
        std::int64_t doneBytes = 0;
        for (const auto& content : m_contents) {
            totalBytes += content.sizeBytes;
            doneBytes += content.offset();
        }
        const auto subject = m_contents.size() == 1
                                 ? m_contents.front().path.filename().string()
                                 : std::to_string(m_contents.size()) + " files for " + m_set.entry.filename().string();
        for (auto content = m_contents.begin(); content != m_contents.end();) {
            m_progress("Uploading " + subject + ": " + (doneBytes == 0 ? "0" : mibText(doneBytes)) + " of " +
                       mibText(totalBytes) + " MiB");
            std::string pieces;
            while (content != m_contents.end() && std::ssize(pieces) < pieceBytes) {
                const MappedFile file(content->path);
                const auto start = content->offset();
                const auto length = std::min(content->sizeBytes - start, pieceBytes);
                std::string piece(file.bytes().substr(std::min<std::size_t>(start, file.bytes().size()), length));
                piece.resize(length); // A file that has shrunk meanwhile fails by its hash.
                pieces += joinNonEmpty({content->hash, std::to_string(content->sizeBytes), std::to_string(start),
                                        std::to_string(length)},
                                       " ") +
                          '\n' + piece;
                doneBytes += length;
                content->sentBytes = start + length;
                content += content->sentBytes == content->sizeBytes ? 1 : 0;
            }
            call("receive", pieces);
        }
    }

    std::string call(const std::string& arguments, std::string_view input) const
    {
        try {
            return m_callAgent(arguments, input).readToEnd(m_shouldStop);
        } catch (const Failure& failure) {
            if (failure.kind() == Failure::Kind::Unreachable) {
                throw;
            }
            throw failed({.what = "A file cannot be uploaded to the board.",
                          .because = failure.problem().what,
                          .remedy = "It needs " + std::to_string((m_set.sizeBytes() >> 20) + 1) +
                                    " MiB in ~/.jetbench. " + otherFolderRemedy});
        }
    }

    const FileSet& m_set;
    const CallAgent& m_callAgent;
    const ShouldStop& m_shouldStop;
    const ReportProgress& m_progress;
    std::vector<Content> m_contents; ///< Each once, however many files have it.
};

} // namespace

std::string upload(const FileSet& set, const CallAgent& callAgent, const ShouldStop& shouldStop,
                   const ReportProgress& progress)
{
    return Upload(set, callAgent, shouldStop, progress).run();
}

} // namespace jetbench
