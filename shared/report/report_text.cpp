#include "shared/report/report_text.h"

#include "shared/base/text.h"
#include "shared/readiness/board_facts.h"
#include "shared/readiness/board_problems.h"
#include "shared/report/findings_text.h"
#include "shared/report/profile_table.h"
#include "shared/report/results_table.h"

#include <algorithm>

namespace jetbench {
namespace {

using Row = std::vector<std::string>;

std::size_t characterCount(std::string_view utf8)
{
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

/// The first `textColumns` are aligned left and the others, numbers, right.
std::string table(const std::vector<Row>& rows, std::size_t textColumns)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], characterCount(row[column]));
        }
    }
    std::string text;
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - characterCount(row[column]), ' ');
            line += (column < textColumns ? row[column] + padding : padding + row[column]) + "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string caseTable(const std::vector<CaseResult>& cases)
{
    std::vector<Row> rows{{"Case", "Status"}, {"", ""}};
    for (const auto& result : cases) {
        rows.push_back({result.label, result.status});
    }
    for (const auto& column : resultColumns(cases)) {
        rows[0].emplace_back(column.title);
        rows[1].emplace_back(column.unit);
        for (std::size_t index = 0; index < cases.size(); ++index) {
            rows[index + 2].push_back(column.cell(cases[index]));
        }
    }
    return table(rows, 2);
}

std::string profileTable(const std::vector<CaseResult>& cases, ProfilePart part, const std::string& title)
{
    constexpr std::size_t mostRows = 12;
    constexpr std::size_t longestName = 70;
    const auto profiled = profiledCases(cases);
    const auto entries = profileRows(profiled, part);
    std::vector<Row> rows{{title + ", ms a step"}};
    std::ranges::transform(profiled, std::back_inserter(rows[0]), &CaseResult::label);
    for (const auto& [name, cells] : std::span(entries).first(std::min(entries.size(), mostRows))) {
        auto& row = rows.emplace_back(
            Row{name.size() > longestName ? name.substr(0, name.find_last_of(" _/<:", longestName)) + " …" : name});
        for (const auto& cell : cells) {
            row.push_back(cell ? formatNumber(cell->stepMs) : "–");
        }
    }
    const auto rest =
        entries.size() > mostRows ? std::to_string(entries.size() - mostRows) + " more are in report --json.\n" : "";
    return entries.empty() ? "" : table(rows, 1) + rest;
}

std::string channelTable(const Recording& recording)
{
    const auto cell = [](std::optional<double> value) { return value ? formatNumber(*value) : "–"; };
    std::vector<Row> rows{{"Channel", "Unit", "Min", "Mean", "Max", "Samples"}};
    for (const auto& channel : summariseChannels(recording)) {
        rows.push_back({channel.name, channel.unit, cell(channel.min), cell(channel.mean), cell(channel.max),
                        std::to_string(channel.count)});
    }
    return table(rows, 2);
}

std::string problemLines(const std::vector<CaseResult>& cases)
{
    std::string text;
    for (const auto& [labels, problem] : caseProblems(cases)) {
        text += labels + ": " + problem.text() + '\n';
    }
    return text;
}

std::string linesOf(const std::vector<Problem>& problems)
{
    std::string text;
    for (const auto& problem : problems) {
        text += problem.text() + '\n';
    }
    return text;
}

std::string missingLines(const Recording& recording)
{
    std::string text;
    for (const auto& entry : recording.missing) {
        if (const auto line = entry.problem.text() + '\n'; !contains(text, line)) {
            text += line;
        }
    }
    return text;
}

std::string runtimesOf(const Recording& recording)
{
    std::vector<std::string> names{recording.pytorch ? "PyTorch " + recording.pytorch->version : ""};
    for (const auto& run : recording.runs) {
        if (const auto name = run.facts.runtime.value_or(""); std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
    return joinNonEmpty(names, " · ");
}

std::string paragraphs(const std::vector<std::string>& parts)
{
    return safeForTerminal(joinNonEmpty(parts, "\n"));
}

} // namespace

std::string reportText(const Recording& recording, const Results& results)
{
    const auto heading = recording.title() + '\n' + provenance(recording) + '\n';
    const auto notes = (recording.import && results.cases.empty() ? importSummary(*recording.import) + '\n' : "") +
                       (recording.damage ? recording.damage->text() + '\n' : "") + linesOf(recording.notices);
    if (results.cases.empty()) {
        return paragraphs({heading, notes, channelTable(recording), missingLines(recording), findingsText(results)});
    }
    const auto energy = energyNote(results.cases);
    return paragraphs({heading, notes, results.verdict + '\n', caseTable(results.cases),
                       energy.empty() ? "" : energy + '\n',
                       profileTable(results.cases, &ProfileRecord::operators, "Operator or layer"),
                       profileTable(results.cases, &ProfileRecord::kernels, "GPU kernel"), problemLines(results.cases),
                       findingsText(results), results.conclusion ? conclusionText(*results.conclusion) : ""});
}

std::string checkText(const Recording& recording, const Results& results)
{
    std::vector<Row> rows;
    for (const auto& section : boardFacts(recording, results)) {
        if (!section.facts.empty() && !rows.empty()) {
            rows.emplace_back();
        }
        for (const auto& fact : section.facts) {
            rows.push_back({&fact == section.facts.data() ? section.title : "", fact.label, fact.value});
        }
    }
    return paragraphs({table(rows, 3), linesOf(boardProblems(recording, results))});
}

std::string importSummary(const ImportRecord& import)
{
    const auto counted = [](std::int64_t count, const std::string& noun) {
        return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
    };
    const auto apart = formatFixed(import.intervalMs, 0) + " ms apart";
    return joinNonEmpty(
        {counted(import.samples, "sample") + " read, " + counted(import.skippedLines, "line") + " skipped.",
         import.times == "assumed" && import.samples > 1
             ? "The log has no times, so they are taken to be " + apart + ", tegrastats' default."
             : "",
         import.times == "interval" ? "They are " + apart + "." : "",
         import.clockJumps > 0
             ? "The log's clock made " + counted(import.clockJumps, "jump") + ", which the timeline leaves out."
             : ""},
        " ");
}

std::string provenance(const Recording& recording)
{
    const auto& board = recording.board;
    const auto& sysroot = recording.header.sysroot;
    const bool setsMode = std::ranges::any_of(recording.plan().cases,
                                              [](const Case& benchmark) { return benchmark.powerMode.has_value(); });
    return joinNonEmpty({recording.boardLabel(), board.isJetson ? "" : board.gpu.value_or(""),

                         board.l4t ? "L4T " + *board.l4t : "",
                         board.powerMode && !setsMode ? board.powerMode->name : "", runtimesOf(recording),
                         recording.header.container ? "in " + *recording.header.container : "",
                         sysroot ? "sensors read from " + *sysroot : "", dateLabel(recording)},
                        " · ");
}

std::string dateLabel(const Recording& recording)
{
    auto date = recording.workstation.date.value_or("").substr(0, std::string_view("2026-12-25T17:07").size());
    std::ranges::replace(date, 'T', ' ');
    return date;
}

std::string safeForTerminal(std::string text)
{
    std::ranges::replace_if(text, [](unsigned char byte) { return (byte < ' ' && byte != '\n') || byte == 0x7F; }, ' ');
    return text;
}

} // namespace jetbench
