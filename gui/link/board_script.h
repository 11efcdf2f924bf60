#pragma once

#include "gui/link/transport.h"

#include <QElapsedTimer>

namespace jetbench {

/// A script on the board, without whatever the user's shell start-up files print before it.
class BoardScript {
public:
    BoardScript(Transport& transport, const std::string& script, std::string_view input = {},
                const ShouldStop& shouldStop = {});

    /// Waits a moment for more output, and returns nothing once the script has ended well.
    /// Throws a Failure with the script's own words if it fails, and an unreachable one if it is killed or
    /// falls silent on both streams.
    std::optional<std::string> read();

    std::string readToEnd(const ShouldStop& shouldStop = {});
    /// Whether the link is likely to be alive now.
    bool wasJustHeard() const;

private:
    void send(std::string_view input, const ShouldStop& shouldStop);
    void listen(std::chrono::milliseconds timeout);
    Failure failure() const;

    std::unique_ptr<BoardProcess> m_process;
    std::optional<std::string> m_preamble = ""; ///< Unset once the marker has passed.
    std::string m_output;
    std::string m_errors;
    std::optional<int> m_exitStatus;
    QElapsedTimer m_silence;
};

} // namespace jetbench
