#include "shared/analysis/readiness/board_problems.h"

#include "shared/analysis/readiness/idleness.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

std::optional<Problem> busyBoard(const Recording& recording)
{
    const auto idleness = idlenessOf(recording);
    if (idleness.isIdle != false || recording.import) {
        return std::nullopt;
    }
    const auto& busiest = idleness.busiest;
    const double percent = busiest ? busiest->cpuPercent.value_or(0) : 0;
    return Problem{.what = "The board is not idle.",
                   .because = busiest && percent >= 10
                                  ? inQuotes(busiest->name) + " takes " + formatFixed(percent, 0) + "% of a core."
                                  : "",
                   .remedy = "End other work first, or it will be in the timings."};
}

std::optional<Problem> littleMemory(const BoardRecord& board)
{
    constexpr std::int64_t comfortableMib = 1024;
    if (board.ramAvailableMib.value_or(comfortableMib) >= comfortableMib) {
        return std::nullopt;
    }
    return Problem{.what = "Less than 1 GiB of memory is available.",
                   .because = board.isJetson ? "The GPU uses the same RAM, and cannot use swap." : "",
                   .remedy = "Close the browser or the desktop session."};
}

std::optional<Problem> littleDisk(const BoardRecord& board)
{
    constexpr std::int64_t comfortableMib = 200;
    if (board.diskFreeMib.value_or(comfortableMib) >= comfortableMib) {
        return std::nullopt;
    }
    return Problem{.what = "Less than 200 MiB of disk is free.",
                   .because = "A run stops when the board cannot write its results to disk.",
                   .remedy = "Free some space in the home folder."};
}

std::optional<Problem> noCuda(const Recording& recording)
{
    const auto& board = recording.board;
    if (!board.isJetson || recording.import || (board.cuda && board.cudnn)) {
        return std::nullopt;
    }
    return Problem{.what = std::string(board.cuda ? "cuDNN" : "CUDA") + " is not installed.",
                   .because = "NVIDIA's PyTorch wheels for Jetson need it to be installed on the system.",
                   .remedy = "Install it: sudo apt install nvidia-jetpack"};
}

} // namespace

std::vector<Problem> boardProblems(const Recording& recording, const Results& results)
{
    std::vector<Problem> problems;
    const auto add = [&](const std::optional<Problem>& problem) {
        if (problem && std::ranges::count(problems, *problem) == 0) {
            problems.push_back(*problem);
        }
    };
    std::ranges::for_each(recording.notices, add);
    for (const auto& result : results.cases) {
        add(result.status == status::cancelled ? std::nullopt : result.problem);
    }
    for (const auto& problem :
         {noCuda(recording), littleMemory(recording.board), littleDisk(recording.board), busyBoard(recording)}) {
        add(problem);
    }
    for (const auto& entry : recording.missing) {
        add(entry.problem);
    }
    return problems;
}

} // namespace jetbench
