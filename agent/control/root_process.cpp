#include "agent/control/root_process.h"

#include "agent/board/identity.h"
#include "agent/control/board_control.h"
#include "agent/control/verify/references.h"
#include "agent/sensors/sampler.h"
#include "shared/base/line_splitter.h"
#include "shared/base/text.h"

#include <array>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace jetbench::agent {
namespace {

std::optional<Problem> attempt(const std::function<void()>& action)
{
    try {
        action();
        return std::nullopt;
    } catch (const std::exception& error) {
        return problemOf(error);
    }
}

/// Until the input closes, which it does however the agent ends, or until a signal.
void answerRequests(BoardControl& control, Journal& journal, const StopRequest& stop)
{
    LineSplitter lines;
    std::array<char, 256> chunk{};
    while (!stop.isRequested()) {
        pollfd input{STDIN_FILENO, POLLIN, 0};
        if (poll(&input, 1, static_cast<int>(period::slow.count())) <= 0) {
            continue;
        }
        const auto count = read(STDIN_FILENO, chunk.data(), chunk.size());
        if (count <= 0) {
            return;
        }
        lines.feed({chunk.data(), static_cast<std::size_t>(count)}, [&](std::string_view line) {
            journal.add(RootReply{attempt([&] { control.apply(Json::parse(line).get<BoardSettings>()); })});
        });
    }
}

void reportUnrestored(Journal& journal, const Problem& cause)
{
    journal.add(
        NoticeRecord{{.what = "The board's clocks or power mode could not be restored.", .because = cause.text()}});
}

} // namespace

void serveAsRoot(std::span<char*> operands)
{
    const auto number = [&](std::size_t index) { return leadingNumber<std::int64_t>(operands[index]).value_or(0); };
    umask(S_IWGRP | S_IWOTH); // The agent must see the note of a change, and must not be able to write it.
    const BoardTree tree(operands[0]);
    StopRequest stop;
    Journal journal(STDOUT_FILENO, stop, RunClock(number(1)));
    BoardControl control(tree);

    if (BoardControl::findsAbandonedChange(tree)) {
        if (const auto problem = attempt([&] { control.undoAbandonedChange(); })) {
            reportUnrestored(journal, *problem);
        } else {
            journal.add(NoticeRecord{{.what = "An interrupted run had left the power mode or the clocks changed.",
                                      .because = "JetBench has restored them."}});
        }
    }
    std::optional<ReferenceMonitors> references;
    if (operands.size() > 4 && number(4) != 0) {
        attempt([&] { recordBoardState(tree, journal); });
        references.emplace(tree, ReferenceMonitors::Share::OfRoot, journal);
    }
    journal.add(RootReply());

    const auto sampleHz = static_cast<int>(std::min<std::int64_t>(number(2), limits::sampleHz));
    attempt([&] {
        std::optional<Sampler> sampler;
        if (sampleHz > 0) {
            const auto agentId = static_cast<pid_t>(number(3));
            sampler.emplace(SamplerSettings{tree, identifyBoard(tree), sampleHz, agentId, rootChannelName}, journal)
                .findSensors(SensorAccess::Guarded);
        }
        answerRequests(control, journal, stop);
    });
    if (const auto problem = attempt([&] { control.restore(); })) {
        reportUnrestored(journal, *problem);
    }
    if (references) {
        recordBoardState(tree, journal);
    }
}

} // namespace jetbench::agent
