#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace jetbench {

/// Turns bytes that arrive in any portions into whole lines.
class LineSplitter {
public:
    static constexpr std::size_t maximumLineBytes = 4U << 20U;

    /// Calls `onLine` with each finished line, without its line end. Throws on a line past the limit.
    void feed(std::string_view bytes, const std::function<void(std::string_view)>& onLine);

    std::string_view unfinishedLine() const { return m_unfinished; }

private:
    std::string m_unfinished;
};

} // namespace jetbench
