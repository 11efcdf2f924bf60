#include "agent/run/housekeeping.h"

#include "agent/control/board_control.h"
#include "agent/hosts/container/docker.h"
#include "agent/journal/board_lock.h"
#include "agent/journal/run_store.h"
#include "shared/base/text.h"

#include <sys/stat.h>
#include <unistd.h>

namespace jetbench::agent {
namespace {

constexpr std::array caches{"agents", "containers", "engines", "files", "runners", "scratch"};

struct Usage {
    std::int64_t bytes = 0;
    std::int64_t lastUseS = 0;
};

/// Of files alone, since looking into a folder renews its time of access.
Usage usageOf(const Path& entry)
{
    Usage usage;
    for (std::vector<Path> waiting{entry}; !waiting.empty();) {
        const auto path = std::move(waiting.back());
        waiting.pop_back();
        struct stat status{};
        if (lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) {
            std::ranges::move(findPaths(path, "*"), std::back_inserter(waiting));
        } else {
            const bool isLinkInTree = status.st_nlink > 1 && path != entry;
            usage = {usage.bytes + (isLinkInTree ? 0 : status.st_size),
                     std::max({usage.lastUseS, status.st_atime, status.st_mtime})};
        }
    }
    return usage;
}

bool isNeeded(const Path& entry, const Job& job)
{
    std::error_code isGone;
    const bool isInTree = is_regular_file(entry, isGone) && hard_link_count(entry, isGone) > 1;
    return isInTree || equivalent(entry, "/proc/self/exe", isGone) ||
           std::ranges::any_of(job.files,
                               [&](const auto& file) { return entry.filename() == *Path(file.second).begin(); });
}

} // namespace

std::int64_t storageLimitBytes()
{
    const auto chosenMib = leadingNumber<int>(environmentVariable("JETBENCH_LIMIT_MIB").value_or("")).value_or(0);
    return static_cast<std::int64_t>(chosenMib > 0 ? chosenMib : 4096) * 1024 * 1024;
}

void trimStorage(const Job& job)
{
    auto runs = StoredRun::list();
    std::erase_if(runs, [&](const RunOnBoard& run) { return run.runId == job.runId; });
    if (std::ranges::any_of(runs, &RunOnBoard::isLive)) {
        return;
    }
    std::error_code staysThen;
    if (!job.plan.cases.empty()) { // Then this run has the board, and what is there was left by one that died.
        remove_all(agentHome() / "scratch", staysThen);
    }
    auto excessBytes = usageOf(agentFolder("runs")).bytes - storageLimitBytes();
    std::multimap<std::int64_t, Path> byLastUse;
    for (const auto* cache : caches) {
        for (const auto& entry : findPaths(agentHome() / cache, "*")) {
            const auto usage = usageOf(entry);
            excessBytes += usage.bytes;
            byLastUse.emplace(usage.lastUseS, entry);
        }
    }
    // Trees of links are made again in a moment, and would hold on to the files.
    for (const auto& tree : findPaths(agentHome() / "files", "tree-*")) {
        if (excessBytes > 0 && !isNeeded(tree, job)) {
            remove_all(tree, staysThen);
        }
    }
    for (const auto& [lastUseS, entry] : byLastUse) {
        if (excessBytes > 0 && !isNeeded(entry, job)) {
            excessBytes -= usageOf(entry).bytes;
            remove_all(entry, staysThen);
        }
    }
    // Somebody may still come for a journal, so a large model alone does not push one out.
    for (; !runs.empty() && usageOf(agentFolder("runs")).bytes > storageLimitBytes(); runs.pop_back()) {
        StoredRun(runs.back().runId).remove();
    }
}

void removeEverything(const BoardTree& tree)
{
    if (std::ranges::any_of(StoredRun::list(), &RunOnBoard::isLive)) {
        throw failed({.what = "A run is in progress on the board.", .remedy = "Stop it, or wait until it ends."});
    }
    const BoardLock lock;
    if (BoardControl::findsAbandonedChange(tree)) {
        throw failed({.what = "An interrupted run has left the board's power mode or clocks changed.",
                      .remedy = "Connect once with root allowed, which puts them back."});
    }
    removeCopiesInContainers();
    std::vector<const char*> folders{"entered", "pytorch", "runs"};
    folders.insert(folders.end(), caches.rbegin(), caches.rend()); // The agent last, for another try.
    for (const auto* folder : folders) {
        std::error_code error;
        if (remove_all(agentHome() / folder, error); error) {
            throw failed({.what = "Cannot remove " + inQuotes((agentHome() / folder).string()) + ".",
                          .because = systemErrorSentence(error.value())});
        }
    }
    rmdir(agentHome().c_str()); // It stays if it holds anything of the user's.
}

} // namespace jetbench::agent
