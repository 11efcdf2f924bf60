#include "shared/base/line_splitter.h"

#include "shared/base/problem.h"

#include <utility>

namespace jetbench {

void LineSplitter::feed(std::string_view bytes, const std::function<void(std::string_view)>& onLine)
{
    while (!bytes.empty()) {
        const auto end = bytes.find('\n');
        const auto piece = bytes.substr(0, end);
        if (m_unfinished.size() + piece.size() > maximumLineBytes) {
            throw badInput({.what = "A line is longer than the limit of 4 MiB."});
        }
        if (end == std::string_view::npos) {
            m_unfinished += piece;
            return;
        }
        bytes.remove_prefix(end + 1);
        if (m_unfinished.empty()) {
            onLine(piece);
        } else {
            onLine(std::exchange(m_unfinished, {}).append(piece));
        }
    }
}

} // namespace jetbench
