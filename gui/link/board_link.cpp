#include "gui/link/board_link.h"

#include "gui/link/agent_deployment.h"
#include "gui/link/board_address.h"
#include "shared/records/record_json.h"

namespace jetbench {

BoardLink::BoardLink(Login login, const ShouldStop& shouldStop, const ReportProgress& progress)
    : m_login(std::move(login))
{
    progress(m_login.board == localBoardName ? "Starting on this computer" : "Connecting to " + m_login.board);
    reconnect(shouldStop);
    m_agentPath = deployAgent(*m_transport, shouldStop, progress);
}

void BoardLink::reconnect(const ShouldStop& shouldStop)
{
    m_transport = m_login.board == localBoardName ? openLocalTransport() : openSshTransport(m_login, shouldStop);
}

BoardScript BoardLink::stream(const Job& job)
{
    return agent("stream", jsonText(job));
}

void BoardLink::start(const Job& job)
{
    agent("start", jsonText(job)).readToEnd();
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

BoardScript BoardLink::agent(const std::string& arguments, std::string_view input)
{
    return {*m_transport, "exec " + m_agentPath + " " + arguments, input};
}

} // namespace jetbench
