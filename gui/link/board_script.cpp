#include "gui/link/board_script.h"

#include "shared/base/exit_status.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr std::string_view marker = "jetbench-begins";
constexpr std::size_t mostNoiseBytes = 1U << 16U;

std::optional<std::string> afterMarker(std::string_view text)
{
    const auto rest = textAfter(text, std::string(marker) + '\n', "");
    return rest ? std::optional<std::string>(*rest) : std::nullopt;
}

void keepEnd(std::string& text)
{
    text.erase(0, text.size() - std::min(text.size(), mostNoiseBytes));
}

} // namespace

BoardScript::BoardScript(Transport& transport, const std::string& script, std::string_view input,
                         const ShouldStop& shouldStop)
    : m_process(transport.start("echo " + std::string(marker) + "; echo " + std::string(marker) + " >&2; " + script))
{
    constexpr std::size_t portionBytes = 32768;
    while (!input.empty() && m_process->write(input.substr(0, portionBytes))) {
        input.remove_prefix(std::min(input.size(), portionBytes));
        throwIfCancelled(shouldStop);
    }
    m_process->closeInput();
    m_silenceLimit.setRemainingTime(linkPatience);
}

std::optional<std::string> BoardScript::read()
{
    if (m_exitStatus == 0 && !m_preamble) {
        return std::nullopt;
    }
    if (m_exitStatus) {
        const auto complaint = asSentence(afterMarker(m_errors).value_or(m_errors + m_preamble.value_or("")));
        if (m_exitStatus == static_cast<int>(ExitStatus::BadInput) && !m_preamble) {
            throw badInput({.what = complaint});
        }
        throw failed(
            {.what = "A command on the board failed.",
             .because = complaint.empty() ? "It ended with status " + std::to_string(*m_exitStatus) + "." : complaint});
    }

    auto news = m_process->read(std::chrono::milliseconds(50));
    m_exitStatus = news.exitStatus;
    keepEnd(m_errors += news.errors);
    if (!news.output.empty() || m_exitStatus) {
        m_silenceLimit.setRemainingTime(linkPatience);
    } else if (m_silenceLimit.hasExpired()) {
        throw unreachable({.what = "The board has not answered for " + std::to_string(linkPatience.count()) + " s."});
    }
    if (!m_preamble) {
        return std::move(news.output);
    }
    auto output = afterMarker(*m_preamble += news.output);
    if (output) {
        m_preamble.reset();
        return output;
    }
    keepEnd(*m_preamble);
    return "";
}

std::string BoardScript::readToEnd(const ShouldStop& shouldStop)
{
    std::string output;
    while (const auto more = read()) {
        keepEnd(output += *more);
        throwIfCancelled(shouldStop);
    }
    return output;
}

} // namespace jetbench
