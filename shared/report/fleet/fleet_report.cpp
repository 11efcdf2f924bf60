#include "shared/report/fleet/fleet_report.h"

#include "shared/base/text.h"
#include "shared/report/csv_export.h"
#include "shared/report/printed_json.h"

namespace jetbench {
namespace {

Table tableWith(const Fleet& fleet, std::string (*format)(double), const char* unknown)
{
    Table table{{Table::text("Board"), Table::text("Status"), Table::text("Outlier"), Table::text("Module")}};
    std::vector<std::string> traits{"Power mode", "JetPack"};
    std::erase_if(traits, [&](const std::string& name) {
        return std::ranges::all_of(fleet.boards, [&](const FleetBoard& each) { return each.trait(name).empty(); });
    });
    std::ranges::transform(traits, std::back_inserter(table.columns), Table::text);
    const auto figures = fleet.figures();
    for (const auto& figure : figures) {
        table.columns.push_back({figure.label, figure.unit});
    }
    for (const auto& board : fleet.boards) {
        auto& row = table.rows.emplace_back(
            Table::Row{board.name, board.status, board.isOutlier() ? "outlier" : "", board.module});
        std::ranges::transform(traits, std::back_inserter(row),
                               [&](const std::string& name) { return board.trait(name); });
        for (const auto& figure : figures) {
            const auto* own = board.figure(figure.name);
            row.push_back(own != nullptr ? format(own->value) : unknown);
        }
    }
    return table;
}

Bullets notesOf(const Fleet& fleet, const std::function<bool(const FleetBoard&)>& belongs)
{
    Bullets notes;
    for (const auto& board : fleet.boards) {
        if (belongs(board)) {
            notes.items.push_back(board.name + ": " + fleetNote(board));
        }
    }
    return notes;
}

} // namespace

Table fleetTable(const Fleet& fleet)
{
    return tableWith(fleet, formatNumber, unknownCell);
}

std::string fleetNote(const FleetBoard& board)
{
    if (board.problem || !board.isOutlier()) {
        return board.problem ? board.problem->text() : joinNonEmpty({board.activity, board.answer}, " ");
    }
    return joinNonEmpty(board.outlierReasons, "; ") + ". " +
           (board.differences.empty()
                ? "No other recorded property differs from the boards with the same module."
                : "Differences from the boards with the same module: " + joinNonEmpty(board.differences, "; ") + '.');
}

Document fleetDocument(const Fleet& fleet)
{
    Document document{fleet.title};
    document.add(Paragraph{fleet.verdict(), Paragraph::Emphasis::Lead});
    document.add(notesOf(fleet, [](const FleetBoard& each) { return each.isOutlier() && !each.problem; }));
    document.add(Picture{fleetPicture, "Each board compared with others of the same module"});
    document.add(fleetTable(fleet));
    document.addSection("Problems", {notesOf(fleet, [](const FleetBoard& each) { return each.problem.has_value(); })});
    document.addSection("Answers", {notesOf(fleet, [](const FleetBoard& each) {
                            return !each.answer.empty() && !each.problem && !each.isOutlier();
                        })});
    return document;
}

std::string fleetJson(const Fleet& fleet)
{
    auto boards = Json::array();
    for (const auto& board : fleet.boards) {
        const auto reason = board.problem ? board.problem->text() : "";
        auto traits = Json::object();
        for (const auto& [name, value] : board.traits) {
            traits[name] = textOrNull(value);
        }
        boards.push_back({{"name", board.name},
                          {"status", board.status},
                          {"outlier", board.isOutlier()},
                          {"module", textOrNull(board.module)},
                          {"reason", textOrNull(reason)},
                          {"recording", textOrNull(board.recordingPath)},
                          {"answer", textOrNull(board.answer)},
                          {"figures", board.figures},
                          {"traits", traits},
                          {"findings", board.findings},
                          {"outlier_reasons", board.outlierReasons},
                          {"differences", board.differences}});
    }
    return printed(Json{{"title", fleet.title}, {"verdict", fleet.verdict()}, {"boards", boards}});
}

std::string fleetCsv(const Fleet& fleet)
{
    const auto table = tableWith(fleet, [](double value) { return formatFixed(value, 6); }, "");
    std::string text;
    for (const auto& column : table.columns) {
        text += csvTextCell(column.title + (column.unit.empty() ? "" : " (" + column.unit + ')')) + ',';
    }
    text += "Note\n";
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const auto& cell = table.rows[row][column];
            text += (table.columns[column].isText ? csvTextCell(cell) : cell) + ',';
        }
        text += csvTextCell(fleetNote(fleet.boards[row])) + '\n';
    }
    return text;
}

} // namespace jetbench
