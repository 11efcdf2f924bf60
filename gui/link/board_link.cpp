#include "gui/link/board_link.h"

#include "gui/files/users_file.h"
#include "gui/link/agent_deployment.h"
#include "gui/link/ssh/board_address.h"
#include "gui/link/upload.h"
#include "shared/base/shell_word.h"
#include "shared/base/text.h"
#include "shared/protocol/record_json.h"

namespace jetbench {
namespace {

/// It leaves this computer only for a plan that names an endpoint.
std::optional<std::string> apiKeyFor(const Plan& plan)
{
    const auto served =
        std::ranges::find_if(plan.cases, [](const Case& each) { return each.setup.endpoint.has_value(); });
    const auto key = served == plan.cases.end()
                         ? ""
                         : served->setup.apiKey.value_or(qEnvironmentVariable(apiKeyVariable).toStdString());
    return trimmed(key).empty() ? std::nullopt : std::optional(std::string(trimmed(key)));
}

template <typename Answer>
Answer answerFrom(BoardScript script)
{
    try {
        return Json::parse(script.readToEnd()).get<Answer>();
    } catch (const Json::exception&) {
        throw failed({.what = "The board sent something that JetBench cannot read."});
    }
}

} // namespace

BoardLink::BoardLink(Login login, const std::optional<std::string>& sysroot, const ShouldStop& shouldStop,
                     const ReportProgress& progress)
    : m_login(std::move(login)), m_sysroot(sysroot)
{
    progress(m_login.board == localBoardName ? "Starting on this computer" : "Connecting to " + m_login.board);
    connect(shouldStop, progress);

    if (m_login.allowsRoot && m_login.sudoPassword != "") {
        progress("Asking for root");
        if (contains(agent("try-sudo", textOf({.sysroot = sysroot})).readToEnd(shouldStop), sudoWantsPassword)) {
            throw LoginQuestion(LoginQuestion::Topic::SudoPassword,
                                {.what = m_login.sudoPassword ? "sudo refused that password."
                                                              : "sudo on the board asks for your password.",
                                 .remedy = "Leave it empty to continue without root."},
                                "sudo " + m_login.board + ' ' + m_transport->fingerprint().value_or(""));
        }
    }
}

void BoardLink::connect(const ShouldStop& shouldStop, const ReportProgress& progress)
{
    m_transport = m_login.board == localBoardName ? openLocalTransport() : openSshTransport(m_login, shouldStop);
    m_login.answers.trustedFingerprint = m_transport->fingerprint();
    m_agentPath = deployAgent(*m_transport, shouldStop, progress);
}

void BoardLink::reconnect(const ShouldStop& shouldStop)
{
    connect(shouldStop, [](const std::string&) {});
}

BoardScript BoardLink::stream(const Job& job)
{
    return agent("stream", textOf(job));
}

void BoardLink::provideFiles(Job& job, const ShouldStop& shouldStop, const ReportProgress& progress)
{
    const CallAgent callAgent = [&](const std::string& arguments, std::string_view input) {
        return agent(arguments, input, shouldStop);
    };
    for (const auto& benchmark : job.plan.cases) {
        for (const auto& file : benchmark.files()) {
            if (!file.isLocal() || job.files.contains(file.path)) {
                continue;
            }
            const auto set = localFileSet(benchmark, file);
            // On this computer files are used where they are, if the job's JSON can name them.
            const bool isUsedInPlace =
                m_login.board == localBoardName && QUtf8StringView(set.entry.native()).isValidUtf8();
            job.files[file.path] = isUsedInPlace ? set.entry.string() : upload(set, callAgent, shouldStop, progress);
        }
    }
}

std::string BoardLink::holder()
{
    return agent("holder").readToEnd();
}

void BoardLink::start(const Job& job)
{
    agent("start", textOf(job)).readToEnd();
}

BoardScript BoardLink::follow(const std::string& runId, std::int64_t firstRecord)
{
    return agent("follow " + shellWord(runId) + " " + std::to_string(firstRecord));
}

void BoardLink::stop(const std::string& runId)
{
    agent("stop " + shellWord(runId)).readToEnd();
}

void BoardLink::forget(const std::string& runId)
{
    agent("forget " + shellWord(runId)).readToEnd();
}

std::vector<RunOnBoard> BoardLink::runs()
{
    auto listed = answerFrom<std::vector<RunOnBoard>>(agent("runs"));
    std::erase_if(listed, [](const RunOnBoard& run) { return !isRunId(run.runId); });
    return listed;
}

InterruptionRecord BoardLink::interruptionOf(const std::string& runId)
{
    return answerFrom<InterruptionRecord>(
        agent("exit-reason " + shellWord(runId), jsonText(Job{.sysroot = m_sysroot})));
}

void BoardLink::endHungRuns()
{
    agent("end-hung").readToEnd();
}

void BoardLink::removeEverything()
{
    agent("clean", jsonText(Job{.sysroot = m_sysroot})).readToEnd();
}

std::string BoardLink::textOf(Job job) const
{
    job.allowsRoot = m_login.allowsRoot && m_login.sudoPassword != "";
    if (job.allowsRoot) {
        job.sudoPassword = m_login.sudoPassword ? m_login.sudoPassword : m_login.answers.password;
    }
    job.apiKey = apiKeyFor(job.plan);
    return jsonText(job);
}

BoardScript BoardLink::agent(const std::string& arguments, std::string_view input, const ShouldStop& shouldStop)
{
    return {*m_transport, "exec " + m_agentPath + " " + arguments, input, shouldStop};
}

} // namespace jetbench
