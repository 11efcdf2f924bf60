#include "shared/report/report_tables.h"

#include "shared/analysis/readiness/board_facts.h"
#include "shared/base/text.h"
#include "shared/report/results_table.h"

namespace jetbench {

Table caseTable(const std::vector<CaseResult>& cases)
{
    Table table{{Table::text("Case"), Table::text("Status")}};
    for (const auto& result : cases) {
        table.rows.push_back({result.label, result.status});
    }
    for (const auto& column : resultColumns(cases)) {
        table.columns.push_back({std::string(column.title), std::string(column.unit), column.explanation});
        for (std::size_t index = 0; index < cases.size(); ++index) {
            table.rows[index].push_back(column.cell(cases[index]));
        }
    }
    return table;
}

Table pairTable(const Results& results)
{
    Table table{
        {Table::text("Paired run"),
         Table::text("Against"),
         Table::text("Verdict"),
         {"Ratio", "", "This case's cost per sample, divided by the baseline's. Below 1 is better."},
         {"Interval", "95%", "The confidence interval of the ratio. It is valid even if the run stopped early."},
         {"Rounds", "", "Each round starts new processes."}}};
    for (const auto& pair : results.pairs) {
        const auto& [estimate, low, high] = pair.ratio;
        table.rows.push_back(
            {results.cases[pair.caseIndex].label, results.cases[pair.baseline].label,
             std::string(nameOf(pair.change())), pair.history.empty() ? unknownCell : formatFixed(estimate, 3),
             pair.ratio.isBounded() ? formatFixed(low, 3) + " to " + formatFixed(high, 3) : unknownCell,
             std::to_string(pair.history.size())});
    }
    return table;
}

std::vector<std::string> tuningLines(const Results& results)
{
    std::vector<std::string> lines;
    const auto tuning = results.tuning.value_or(Tuning());
    std::ranges::transform(tuning.limitCosts, std::back_inserter(lines), &Tuning::LimitCost::text);
    for (const auto& command : tuning.commands) {
        lines.push_back((command.starts_with("sudo") ? "On the board: " : "To run it again: ") + command);
    }
    return lines;
}

Table profileTable(const std::vector<CaseResult>& cases, ProfilePart part)
{
    constexpr std::size_t longestName = 70;
    const auto profiled = profiledCases(cases);
    const auto entries = profileRows(profiled, part);
    Table table{
        {Table::text(part == &ProfileRecord::kernels ? "GPU kernel, ms per step" : "Operator or layer, ms per step")}};
    for (const auto* result : profiled) {
        table.columns.push_back({result->label});
    }
    for (const auto& [name, cells] : std::span(entries).first(std::min(entries.size(), mostProfileRows))) {
        auto& row = table.rows.emplace_back(Table::Row{
            name.size() > longestName ? name.substr(0, name.find_last_of(" _/<:", longestName)) + " …" : name});
        for (const auto& cell : cells) {
            row.push_back(cell ? formatNumber(cell->stepMs) : unknownCell);
        }
    }
    return table;
}

Table channelTable(const Recording& recording)
{
    Table table{{Table::text("Channel"), Table::text("Unit"), {"Min"}, {"Mean"}, {"Max"}, {"Samples"}}};
    for (const auto& channel : summariseChannels(recording)) {
        table.rows.push_back({channel.name, channel.unit, numberCell(channel.min), numberCell(channel.mean),
                              numberCell(channel.max), std::to_string(channel.count)});
    }
    return table;
}

Table boardTable(const Snapshot& snapshot)
{
    Table table{{Table::text("Part"), Table::text("Facts")}};
    for (const auto& section : boardFacts(snapshot.recording, *snapshot.results)) {
        std::vector<std::string> facts;
        facts.reserve(section.facts.size());
        for (const auto& fact : section.facts) {
            facts.push_back(fact.label + ": " + fact.value);
        }
        if (!facts.empty()) {
            table.rows.push_back({section.title, joinNonEmpty(facts, " · ")});
        }
    }
    return table;
}

std::string numberCell(std::optional<double> value)
{
    return value ? formatNumber(*value) : unknownCell;
}

} // namespace jetbench
