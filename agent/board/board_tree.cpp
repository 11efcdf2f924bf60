#include "agent/board/board_tree.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

namespace jetbench::agent {

BoardTree::BoardTree(const std::optional<std::string>& sysroot) : m_root(sysroot.value_or("/"))
{
    if (std::error_code unreadable; !std::filesystem::is_directory(m_root, unreadable)) {
        throw badInput({.what = "The sysroot " + inQuotes(m_root.string()) + " is not a folder on the board."});
    }
    m_root = std::filesystem::absolute(m_root);
}

std::optional<Path> BoardTree::tool(std::string_view name) const
{
    if (auto found = m_root == "/" ? findProgram(name) : std::nullopt) {
        return found;
    }
    for (const auto* folder : {"usr/bin", "usr/sbin"}) {
        if (auto found = findProgram((path(folder) / name).string())) {
            return found;
        }
    }
    return std::nullopt;
}

} // namespace jetbench::agent
