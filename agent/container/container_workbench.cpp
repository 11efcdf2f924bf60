#include "agent/container/container_workbench.h"

#include "agent/container/docker.h"
#include "agent/supervisor/diagnosis.h"
#include "agent/supervisor/local_workbench.h"
#include "shared/base/text.h"

#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace jetbench::agent {
namespace {

constexpr std::string_view replyKind = "reply";
constexpr Seconds patienceToLeave{10};

/// Blocks. Nothing at the end of the input.
std::optional<Json> nextRequest()
{
    std::string line;
    for (int byte = 0; (byte = std::getchar()) != '\n'; line += static_cast<char>(byte)) {
        if (byte == EOF) {
            return std::nullopt;
        }
    }
    return Json::parse(line);
}

std::optional<CaseEndRecord> answer(Workbench& workbench, const std::string& call, std::size_t caseIndex)
{
    if (call == "ready") {
        return workbench.makeReady(caseIndex);
    }
    if (call == "time") {
        return workbench.time(caseIndex);
    }
    if (call == "prepare") {
        workbench.prepare();
    } else if (call == "reference") {
        workbench.timeReference(caseIndex);
    } else if (call == "examine") {
        workbench.examine(caseIndex);
    }
    return std::nullopt; // The answer to "start" only tells that the container runs.
}

} // namespace

ContainerWorkbench::~ContainerWorkbench()
{
    try {
        awaitReply(true);
    } catch (const std::exception&) {
        return; // Its input is closed, so it ends by itself.
    }
}

void ContainerWorkbench::prepare()
{
    m_context.journal.add(StageRecord{"prepare", "Starting in " + m_context.job.container.value_or("")});
    try {
        auto [command, job, newContainer] = enterContainer(m_context);
        job.sudoPassword.reset();
        m_process = std::make_unique<Process>(Command{.arguments = command, .endsWithItsInput = true});
        m_process->write(jsonText({{"job", job},
                                   {"board", m_context.board},
                                   {"origin_ns", m_context.journal.clock().originNs()},
                                   {"agent", getpid()}}) +
                         '\n');
        ask("start", 0);
        if (m_process && newContainer) {
            openRootsFolder(*newContainer, m_context.stop);
        }
        ask("prepare", 0);
        m_whyNoProcess.status = m_process ? "" : status::unavailable;
    } catch (const std::exception& error) {
        m_whyNoProcess = {std::string(status::unavailable), problemOf(error)};
    }
}

std::optional<CaseEndRecord> ContainerWorkbench::ask(const char* call, std::size_t caseIndex)
{
    if (!m_process) {
        return m_whyNoProcess;
    }
    m_process->write(jsonText({{"call", call}, {"case", caseIndex}}) + '\n');
    if (const auto reply = awaitReply(false)) {
        return reply->at("end").is_null() ? std::nullopt : std::optional(reply->at("end").get<CaseEndRecord>());
    }
    m_whyNoProcess =
        m_context.stop.isRequested()
            ? stoppedEnd()
            : CaseEndRecord{std::string(status::failed), Problem{.what = "The container has ended, or did not start.",
                                                                 .because = asSentence(m_lastComplaint)}};
    return m_whyNoProcess;
}

std::optional<Json> ContainerWorkbench::awaitReply(bool isLeaving)
{
    std::optional<Json> reply;
    const auto takeRecord = [&](std::string_view line) {
        if (auto record = Json::parse(line, nullptr, false); record.is_object() && record.value("k", "") == replyKind) {
            reply = std::move(record);
        } else if (record.is_object()) {
            m_relay.pass(std::move(record));
        }
    };
    // Docker follows the cause with a line on where to find help.
    const auto takeComplaint = [&](std::string_view line) {
        m_lastComplaint = contains(line, "--help") || line.empty() ? m_lastComplaint : std::string(line);
    };
    for (auto wanted = Clock::now(); m_process && (!reply || isLeaving);) {
        if (isLeaving || m_context.stop.isRequested()) {
            m_process->closeInput();
        } else {
            wanted = Clock::now();
        }
        if (Clock::now() - wanted > patienceToLeave) {
            m_process->signalGroup(SIGKILL);
        }
        if (m_process->poll(stopPollPeriod, takeRecord, takeComplaint)) {
            m_process.reset();
        }
    }
    return reply;
}

void serveInContainer()
{
    const auto opening = nextRequest().value_or(Json());
    const auto job = opening.at("job").get<Job>();
    const auto board = opening.at("board").get<BoardRecord>();
    prctl(PR_SET_NAME, nameInContainer(opening.at("agent")).c_str());

    StopRequest stop;
    const std::jthread hangUpWatcher([&](const std::stop_token& done) {
        for (pollfd input{STDIN_FILENO, POLLRDHUP, 0}; !done.stop_requested() && !stop.isRequested();) {
            if (poll(&input, 1, static_cast<int>(stopPollPeriod.count())) > 0) {
                stop.request();
            }
        }
    });
    Journal journal(STDOUT_FILENO, stop, RunClock(opening.at("origin_ns")));
    Secrets secrets; // An image brings its own.
    secrets.learnFrom(ownEnvironment());
    journal.hide(secrets);
    Sampler sampler({.tree = BoardTree(std::nullopt), .board = board, .ownName = containerChannelName}, journal);
    LocalWorkbench workbench({job, board, journal, stop}, sampler);
    while (const auto request = nextRequest()) {
        const auto end = answer(workbench, request->at("call"), request->at("case"));
        journal.addText(recordText(replyKind, std::nullopt, {{"end", jsonOf(end)}}));
    }
}

} // namespace jetbench::agent
