#include "shared/report/report_text.h"

#include "shared/base/text.h"
#include "shared/report/results_table.h"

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
    for (const auto& column : resultColumns()) {
        rows[0].emplace_back(column.title);
        rows[1].emplace_back(column.unit);
        for (std::size_t index = 0; index < cases.size(); ++index) {
            rows[index + 2].push_back(column.cell(cases[index]));
        }
    }
    return table(rows, 2);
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

std::string paragraphs(const std::vector<std::string>& parts)
{
    return safeForTerminal(joinNonEmpty(parts, "\n"));
}

} // namespace

std::string reportText(const Recording& recording, const Results& results)
{
    const auto heading = recording.plan().title() + '\n' + provenance(recording) + '\n';
    const auto damage = recording.damage ? recording.damage->text() + '\n' : "";
    if (results.cases.empty()) {
        return paragraphs({heading, damage, channelTable(recording), missingLines(recording)});
    }
    return paragraphs({heading, damage, results.verdict + '\n', caseTable(results.cases), problemLines(results.cases)});
}

std::string checkText(const Recording& recording, const Results& results)
{
    const auto& board = recording.board;
    std::vector<Row> facts;
    const auto add = [&](const std::string& name, const std::optional<std::string>& value) {
        if (value) {
            facts.push_back({name, *value});
        }
    };
    add("Board", board.model);
    add("Sensor tree", recording.header.sysroot);
    add("L4T", board.l4t);
    add("System", board.system);
    add("Kernel", board.kernel);
    add("Processor", joinNonEmpty({board.architecture.value_or(""),
                                   board.cpuCount ? std::to_string(*board.cpuCount) + " cores online" : ""},
                                  ", "));
    add("Memory", board.ramMib ? std::optional(std::to_string(*board.ramMib) + " MiB") : std::nullopt);
    add("GPU", board.gpu.value_or("none found"));
    if (const auto& pytorch = recording.pytorch) {
        add("PyTorch",
            pytorch->version + (pytorch->hasCuda ? " with CUDA, in " : " without CUDA, in ") + pytorch->libraryFolder);
        add("Compiler", pytorch->compiler);
    }
    std::vector<Row> cases;
    cases.reserve(results.cases.size());
    for (const auto& result : results.cases) {
        cases.push_back({result.label, result.status == status::ok ? "runs" : result.status});
    }
    return paragraphs({table(facts, 2), table(cases, 2), problemLines(results.cases), missingLines(recording)});
}

std::string provenance(const Recording& recording)
{
    const auto& board = recording.board;
    const auto& sysroot = recording.header.sysroot;
    return joinNonEmpty({recording.boardLabel(), board.isJetson ? "" : board.gpu.value_or(""),
                         board.l4t ? "L4T " + *board.l4t : "",
                         recording.pytorch ? "PyTorch " + recording.pytorch->version : "",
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
