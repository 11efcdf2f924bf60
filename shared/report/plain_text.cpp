#include "shared/report/plain_text.h"

#include "shared/base/text.h"

#include <algorithm>

namespace jetbench {
namespace {

std::size_t characterCount(std::string_view utf8)
{
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::vector<Table::Row> withHead(const Table& table)
{
    std::vector<Table::Row> rows;
    for (const auto part : {&Table::Column::title, &Table::Column::unit}) {
        Table::Row head(table.columns.size());
        std::ranges::transform(table.columns, head.begin(), part);
        if (!std::ranges::all_of(head, &std::string::empty)) {
            rows.push_back(head);
        }
    }
    rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    return rows;
}

} // namespace

std::string plainText(const Table& table)
{
    if (table.rows.empty()) {
        return {};
    }
    const auto rows = withHead(table);
    std::vector<std::size_t> widths(table.columns.size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], characterCount(row[column]));
        }
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - characterCount(row[column]), ' ');
            line += (table.columns[column].isText ? row[column] + padding : padding + row[column]) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string plainText(const Document& document)
{
    const ForEachKind textOf{
        [](const Bullets& bullets) { return "  - " + joinNonEmpty(bullets.items, "\n  - ") + '\n'; },
        [](const Table& table) { return plainText(table); }, [](const Picture&) { return std::string(); },
        [](const auto& other) { return other.text + '\n'; }};
    std::vector<std::string> parts{document.title + '\n'};
    for (const auto& block : document.blocks) {
        parts.push_back(std::visit(textOf, block));
    }
    return joinNonEmpty(parts, "\n");
}

} // namespace jetbench
