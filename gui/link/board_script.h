#pragma once

#include "gui/link/transport.h"

#include <QDeadlineTimer>

namespace jetbench {

/// A script on the board, without whatever the user's shell start-up files print before it.
class BoardScript {
public:
    BoardScript(Transport& transport, const std::string& script, std::string_view input = {},
                const ShouldStop& shouldStop = {});

    /// Waits a moment for more output, and returns nothing once the script has ended well.
    /// Throws a Failure with the script's own words if it fails, and an unreachable one if it falls silent.
    std::optional<std::string> read();

    std::string readToEnd(const ShouldStop& shouldStop = {});

private:
    std::unique_ptr<BoardProcess> m_process;
    std::optional<std::string> m_preamble = ""; ///< Unset once the marker has passed.
    std::string m_errors;
    std::optional<int> m_exitStatus;
    QDeadlineTimer m_silenceLimit;
};

} // namespace jetbench
