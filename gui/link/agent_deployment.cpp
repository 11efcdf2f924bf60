#include "gui/link/agent_deployment.h"

#include "gui/link/board_script.h"
#include "shared/base/text.h"

#include <QCryptographicHash>
#include <QResource>

#include <algorithm>

namespace jetbench {
namespace {

constexpr auto agentsFolder = R"("${JETBENCH_HOME:-$HOME/.jetbench}/agents")";

void upload(Transport& transport, const QByteArray& agent, const std::string& path, const ShouldStop& shouldStop)
{
    // Only a whole agent that has been seen to run gets the final name.
    const auto part = path + ".$$";
    const auto script = "umask 077; mkdir -p " + std::string(agentsFolder) + " && cat >" + part + " && test $(wc -c <" +
                        part + ") -eq " + std::to_string(agent.size()) + " && chmod 700 " + part + " && " + part +
                        " --version && mv " + part + " " + path + " || { rm -f " + part + "; exit 1; }";
    try {
        BoardScript(transport, script, {agent.constData(), static_cast<std::size_t>(agent.size())}, shouldStop)
            .readToEnd(shouldStop);
    } catch (const Failure& failure) {
        if (failure.kind() == Failure::Kind::Unreachable) {
            throw;
        }
        throw failed({.what = "The agent cannot be put on the board.",
                      .because = failure.problem().because,
                      .remedy = "It needs 2 MB in ~/.jetbench, or in the folder that JETBENCH_HOME names there, and "
                                "the right to run from it."});
    }
}

} // namespace

std::string deployAgent(Transport& transport, const ShouldStop& shouldStop, const ReportProgress& progress)
{
    const auto survey = BoardScript(transport, "uname -sm; ls " + std::string(agentsFolder) + " 2>/dev/null; true")
                            .readToEnd(shouldStop);
    const auto lines = split(survey, "\n");
    const std::string system(lines.empty() ? "" : lines.front());
    const QResource resource(":/agents/jetbench-agent-" +
                             QString::fromUtf8(textAfter(system, "Linux ", " ").value_or("")));
    if (!resource.isValid()) {
        throw failed({.what = "JetBench has no agent for this board.",
                      .because = "It is " + inQuotes(system) + ", and the agent runs on Linux aarch64 and x86_64."});
    }

    const auto agent = resource.uncompressedData();
    const auto name =
        "jetbench-agent-" + QCryptographicHash::hash(agent, QCryptographicHash::Sha256).toHex().left(16).toStdString();
    auto path = std::string(agentsFolder) + "/" + name;
    if (std::ranges::find(lines, name) == lines.end()) {
        progress("Uploading the agent");
        upload(transport, agent, path, shouldStop);
    }
    return path;
}

} // namespace jetbench
