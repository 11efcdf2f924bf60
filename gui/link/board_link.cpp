#include "gui/link/board_link.h"

#include "gui/library/users_file.h"
#include "gui/link/agent_deployment.h"
#include "gui/link/board_address.h"
#include "shared/base/text.h"
#include "shared/records/record_json.h"

namespace jetbench {

BoardLink::BoardLink(Login login, const std::optional<std::string>& sysroot, const ShouldStop& shouldStop,
                     const ReportProgress& progress)
    : m_login(std::move(login))
{
    progress(m_login.board == localBoardName ? "Starting on this computer" : "Connecting to " + m_login.board);
    reconnect(shouldStop);
    m_agentPath = deployAgent(*m_transport, shouldStop, progress);

    if (m_login.allowsRoot && m_login.sudoPassword != "") {
        progress("Asking for root");
        if (contains(agent("try-sudo", textOf({.sysroot = sysroot})).readToEnd(shouldStop), sudoWantsPassword)) {
            throw LoginQuestion(LoginQuestion::Topic::SudoPassword,
                                {.what = m_login.sudoPassword ? "sudo refused that password."
                                                              : "sudo on the board asks for your password.",
                                 .remedy = "Leave it empty to go on without root."});
        }
    }
}

void BoardLink::reconnect(const ShouldStop& shouldStop)
{
    m_transport = m_login.board == localBoardName ? openLocalTransport() : openSshTransport(m_login, shouldStop);
}

BoardScript BoardLink::stream(const Job& job)
{
    return agent("stream", textOf(job));
}

void BoardLink::provideFiles(Job& job, const ShouldStop& shouldStop, const ReportProgress& progress)
{
    for (const auto& benchmark : job.plan.cases) {
        for (const auto& file : benchmark.localFiles()) {
            if (!job.files.contains(file)) {
                // On this computer a file is used where it is, so that it finds its neighbours.
                job.files[file] = m_login.board == localBoardName
                                      ? UsersFile(file).absolutePath()
                                      : deployFile(*m_transport, file, shouldStop, progress);
            }
        }
    }
}

void BoardLink::start(const Job& job)
{
    agent("start", textOf(job)).readToEnd();
}

BoardScript BoardLink::follow(const std::string& runId, std::int64_t firstRecord)
{
    return agent("follow " + runId + " " + std::to_string(firstRecord));
}

void BoardLink::stop(const std::string& runId)
{
    agent("stop " + runId).readToEnd();
}

void BoardLink::forget(const std::string& runId)
{
    agent("forget " + runId).readToEnd();
}

std::string BoardLink::textOf(Job job) const
{
    job.allowsRoot = m_login.allowsRoot && m_login.sudoPassword != "";
    if (job.allowsRoot) {
        job.sudoPassword = m_login.sudoPassword ? m_login.sudoPassword : m_login.password;
    }
    return jsonText(job);
}

BoardScript BoardLink::agent(const std::string& arguments, std::string_view input)
{
    return {*m_transport, "exec " + m_agentPath + " " + arguments, input};
}

} // namespace jetbench
