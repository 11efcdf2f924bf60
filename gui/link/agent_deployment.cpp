#include "gui/link/agent_deployment.h"

#include "gui/library/users_file.h"
#include "gui/link/board_script.h"
#include "shared/base/text.h"

#include <QCryptographicHash>
#include <QResource>

#include <algorithm>

namespace jetbench {
namespace {

std::string folderOnBoard(const std::string& name)
{
    return R"("${JETBENCH_HOME:-$HOME/.jetbench}/)" + name + '"';
}

/// Only a whole file gets the final name, and a program only once it has been seen to run.
void upload(Transport& transport, std::string_view bytes, const std::string& folder, const std::string& name,
            bool isProgram, const ShouldStop& shouldStop)
{
    const auto path = folderOnBoard(folder) + "/" + name;
    const auto part = path + ".$$";
    const auto trial = isProgram ? "chmod 700 " + part + " && " + part + " --version && " : "";
    const auto script = "umask 077; mkdir -p " + folderOnBoard(folder) + " && cat >" + part + " && test $(wc -c <" +
                        part + ") -eq " + std::to_string(bytes.size()) + " && " + trial + "mv " + part + " " + path +
                        " || { rm -f " + part + "; exit 1; }";
    try {
        BoardScript(transport, script, bytes, shouldStop).readToEnd(shouldStop);
    } catch (const Failure& failure) {
        if (failure.kind() == Failure::Kind::Unreachable) {
            throw;
        }
        throw failed(
            {.what = isProgram ? "The agent cannot be put on the board." : "A file cannot be put on the board.",
             .because = failure.problem().because,
             .remedy = "It needs " + std::to_string((bytes.size() >> 20U) + 1) +
                       " MiB in ~/.jetbench, or in the folder that JETBENCH_HOME names there" +
                       (isProgram ? ", and the right to run from it." : ".")});
    }
}

std::string hashOf(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().left(32).toStdString();
}

} // namespace

std::string deployAgent(Transport& transport, const ShouldStop& shouldStop, const ReportProgress& progress)
{
    const auto survey =
        BoardScript(transport, "uname -sm; ls " + folderOnBoard("agents") + " 2>/dev/null; true").readToEnd(shouldStop);
    const auto lines = split(survey, "\n");
    const std::string system(lines.empty() ? "" : lines.front());
    const QResource resource(":/agents/jetbench-agent-" +
                             QString::fromUtf8(textAfter(system, "Linux ", " ").value_or("")));
    if (!resource.isValid()) {
        throw failed({.what = "JetBench has no agent for this board.",
                      .because = "It is " + inQuotes(system) + ", and the agent runs on Linux aarch64 and x86_64."});
    }

    const auto agent = resource.uncompressedData();
    const std::string_view bytes(agent.constData(), agent.size());
    const auto name = "jetbench-agent-" + hashOf(bytes);
    if (std::ranges::find(lines, name) == lines.end()) {
        progress("Uploading the agent");
        upload(transport, bytes, "agents", name, true, shouldStop);
    }
    return folderOnBoard("agents") + "/" + name;
}

std::string deployFile(Transport& transport, const std::string& path, const ShouldStop& shouldStop,
                       const ReportProgress& progress)
{
    const UsersFile file(path);
    auto name = hashOf(file.bytes());
    if (BoardScript(transport, "ls " + folderOnBoard("files") + "/" + name + " 2>/dev/null; true")
            .readToEnd(shouldStop)
            .empty()) {
        progress("Uploading " + path.substr(path.rfind('/') + 1) + " (" +
                 formatNumber(static_cast<double>(file.bytes().size()) / (1 << 20)) + " MiB)");
        upload(transport, file.bytes(), "files", name, false, shouldStop);
    }
    return name;
}

} // namespace jetbench
