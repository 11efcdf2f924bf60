#include "shared/report/document.h"

#include <algorithm>

namespace jetbench {
namespace {

bool isEmpty(const Block& block)
{
    return std::visit(ForEachKind{[](const Bullets& bullets) { return bullets.items.empty(); },
                                  [](const Table& table) { return table.rows.empty(); },
                                  [](const Picture& picture) { return picture.plot.empty(); },
                                  [](const auto& other) { return other.text.empty(); }},
                      block);
}

} // namespace

void Document::add(Block block)
{
    if (!isEmpty(block)) {
        blocks.push_back(std::move(block));
    }
}

void Document::addSection(const std::string& heading, const std::vector<Block>& content)
{
    if (!std::ranges::all_of(content, isEmpty)) {
        add(Heading{heading});
    }
    for (const auto& block : content) {
        add(block);
    }
}

} // namespace jetbench
