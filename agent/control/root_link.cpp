#include "agent/control/root_link.h"

#include <unistd.h>

namespace jetbench::agent {

RootLink::RootLink(const BoardTree& tree, const std::optional<std::string>& password, int sampleHz, Journal& journal,
                   bool recordsReferences)
    : m_relay(journal),
      m_sudo(tree,
             {"root", tree.root(), std::to_string(journal.clock().originNs()), std::to_string(sampleHz),
              std::to_string(getpid()), recordsReferences ? "1" : "0"},
             password)
{
    m_sudo.waitUntilStarted([this](std::string_view line) { takeLine(line); });
    m_reader = std::thread([this] { readUntilEnd(); });
    nextReply();
}

bool RootLink::finish()
{
    m_sudo.process().closeInput();
    if (m_reader.joinable()) {
        m_reader.join();
    }
    return m_exit && m_exit->succeeded();
}

std::optional<Problem> RootLink::apply(const BoardSettings& settings)
{
    m_sudo.process().write(jsonText(settings) + '\n');
    return nextReply();
}

void RootLink::readUntilEnd()
{
    const auto onLine = [this](std::string_view line) { takeLine(line); };
    std::optional<Exit> exit;
    while (!exit) {
        exit = m_sudo.process().poll(std::chrono::seconds(1), onLine, [](std::string_view) {});
    }
    const std::scoped_lock lock(m_mutex);
    m_exit = exit;
    m_changed.notify_all();
}

void RootLink::takeLine(std::string_view line)
{
    auto record = Json::parse(line, nullptr, false);
    const auto kind = record.is_object() ? record.value("k", "") : "";
    if (kind == RootReply::kind) {
        const std::scoped_lock lock(m_mutex);
        m_replies.push_back(record.get<RootReply>());
        m_changed.notify_all();
    } else if (!kind.empty()) {
        m_relay.pass(std::move(record));
    }
}

std::optional<Problem> RootLink::nextReply()
{
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return m_exit || !m_replies.empty(); });
    if (m_replies.empty()) {
        return Problem{.what = "The board's clocks or power mode could not be set.",
                       .because = "The root process has ended."};
    }
    auto problem = m_replies.front().problem;
    m_replies.pop_front();
    return problem;
}

} // namespace jetbench::agent
