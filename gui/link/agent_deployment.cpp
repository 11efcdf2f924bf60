#include "gui/link/agent_deployment.h"

#include "gui/link/board_script.h"
#include "shared/base/text.h"

#include <QCryptographicHash>

namespace jetbench {

// The build embeds both agents between these symbols.
extern const char armAgentBegin[] asm("jetbench_aarch64_begin"); // NOLINT(*-avoid-c-arrays)
extern const char armAgentEnd[] asm("jetbench_aarch64_end");     // NOLINT(*-avoid-c-arrays)
extern const char x86AgentBegin[] asm("jetbench_x86_64_begin");  // NOLINT(*-avoid-c-arrays)
extern const char x86AgentEnd[] asm("jetbench_x86_64_end");      // NOLINT(*-avoid-c-arrays)

namespace {

std::string folderOnBoard(const std::string& name)
{
    return R"("${JETBENCH_HOME:-$HOME/.jetbench}/)" + name + '"';
}

/// The agent gets its final name only once it is whole and has been seen to run. The blank of every second
/// tells a slow link from a dead one.
constexpr auto uploadScript =
    R"sh(umask 077; mkdir -p "$folder" && cd "$folder" || exit 1; )sh"
    R"sh(test -O . && chmod 700 . || { echo "$folder belongs to another account" >&2; exit 1; }; )sh"
    R"sh((while kill -0 $$ && sleep 1 2>/dev/null; do printf " " >&2; done) </dev/null >/dev/null & )sh"
    R"sh(beat=$!; part=./$name.$$; trap 'kill $beat; rm -f $part' EXIT; )sh"
    R"sh(cat >$part && test $(wc -c <$part) -eq $bytes && sync $part && )sh"
    R"sh(chmod 700 $part && $part --version && mv $part $name || exit 1)sh";

void uploadAgent(Transport& transport, std::string_view bytes, const std::string& name, const ShouldStop& shouldStop)
{
    const auto script = "folder=" + folderOnBoard("agents") + " name=" + name +
                        " bytes=" + std::to_string(bytes.size()) + "; " + uploadScript;
    try {
        BoardScript(transport, script, bytes, shouldStop).readToEnd(shouldStop);
    } catch (const Failure& failure) {
        if (failure.kind() == Failure::Kind::Unreachable) {
            throw;
        }
        throw failed({.what = "The agent cannot be installed on the board.",
                      .because = failure.problem().what,
                      .remedy = "It needs " + std::to_string((bytes.size() >> 20U) + 1) +
                                " MiB in ~/.jetbench, and permission to run programs from there. " +
                                otherFolderRemedy});
    }
}

std::string hashOf(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256).toHex().left(32).toStdString();
}

struct Agent {
    std::string_view bytes;
    std::string hash;

    std::string name() const { return "jetbench-agent-" + hash; }
};

/// By what `uname -sm` prints.
const std::map<std::string, Agent, std::less<>>& agents()
{
    const auto between = [](const char* begin, const char* end) { return Agent{{begin, end}, hashOf({begin, end})}; };
    static const std::map<std::string, Agent, std::less<>> bySystem{
        {"Linux aarch64", between(armAgentBegin, armAgentEnd)}, {"Linux x86_64", between(x86AgentBegin, x86AgentEnd)}};
    return bySystem;
}

} // namespace

std::string deployAgent(Transport& transport, const ShouldStop& shouldStop, const ReportProgress& progress)
{
    // A power cut can leave a file of the right name that is empty or half written.
    std::string script = "uname -sm; exec 2>/dev/null; cd " + folderOnBoard("agents") + " && test -O . || exit 0; ";
    for (const auto& [system, agent] : agents()) {
        script += "test -x " + agent.name() + " && sha256sum <" + agent.name() + "; ";
    }
    const auto survey = BoardScript(transport, script + "true").readToEnd(shouldStop);
    const auto system = trimmed(std::string_view(survey).substr(0, survey.find('\n')));
    const auto found = agents().find(system);
    if (found == agents().end()) {
        throw failed({.what = "JetBench has no agent for this board.",
                      .because = "It is " + inQuotes(system) + ", and the agent runs on Linux aarch64 and x86_64."});
    }
    const auto& agent = found->second;
    if (!contains(survey, agent.hash)) {
        progress("Uploading the agent");
        uploadAgent(transport, agent.bytes, agent.name(), shouldStop);
    }
    return folderOnBoard("agents") + "/" + agent.name();
}

} // namespace jetbench
