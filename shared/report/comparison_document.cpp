#include "shared/report/comparison_document.h"

#include "shared/analysis/compare/comparison_verdict.h"
#include "shared/analysis/findings/finding_type.h"
#include "shared/analysis/plot_names.h"
#include "shared/base/text.h"
#include "shared/report/glossary.h"
#include "shared/report/pipeline_report.h"
#include "shared/report/report_tables.h"

namespace jetbench {
namespace {

std::string verdictCell(const Match& match, std::size_t side)
{
    const auto* result = match.cases[side];
    if (const auto& ratio = match.ratios[side]) {
        return std::string(nameOf(ratio->change()));
    }
    if (result == nullptr) {
        return "not in its plan";
    }
    if (result->hasSpeed()) {
        return "baseline";
    }
    return result->status == status::ok ? "no steps" : result->status;
}

Table::Row rowOf(const Match& match, std::size_t side, const std::string& letter)
{
    const auto* result = match.cases[side];
    const auto& ratio = match.ratios[side];
    const auto latencyMs = result != nullptr ? result->latencyMs : LatencyMs();
    return {side == 0 ? match.label : "",
            letter,
            verdictCell(match, side),
            numberCell(latencyMs.p50),
            numberCell(latencyMs.p99),
            result != nullptr && !result->repeatP50sMs.empty() ? std::to_string(result->repeatP50sMs.size())
                                                               : unknownCell,
            ratio ? formatNumber(1 / ratio->estimate) : "",
            ratio ? speedupInterval(*ratio) : "",
            ratio ? detectableChange(*ratio) : ""};
}

/// Where all measured cases are language models.
void showTokensInPlaceOfSteps(const Comparison& comparison, Table& table)
{
    constexpr std::size_t p50Column = 3;
    std::vector<Tokens> byRow;
    for (const auto& match : comparison.matches) {
        for (const auto* result : match.cases) {
            if (result != nullptr && result->hasSpeed() && !result->tokens) {
                return;
            }
            byRow.push_back(result != nullptr ? result->tokens.value_or(Tokens()) : Tokens());
        }
    }
    if (std::ranges::none_of(byRow, [](const Tokens& tokens) { return tokens.decodePerS.has_value(); })) {
        return;
    }
    table.columns[p50Column] = {
        "Decode", "tokens/s",
        "The speed-up compares this rate. If the concurrency differs, it compares the total rate."};
    table.columns[p50Column + 1] = {"Prefill", "tokens/s", "How fast a prompt is read."};
    for (std::size_t row = 0; row < byRow.size(); ++row) {
        table.rows[row][p50Column] = numberCell(byRow[row].decodePerS);
        table.rows[row][p50Column + 1] = numberCell(byRow[row].prefillPerS);
    }
}

} // namespace

Table matchTable(const Comparison& comparison)
{
    Table table{{Table::text("Case"),
                 Table::text("Run"),
                 {"Verdict", "",
                  "Faster or slower if the confidence interval excludes 1. The same if the interval lies within 5% of "
                  "1. Otherwise inconclusive.",
                  true},
                 {"p50", "ms", explanationOf("p50")},
                 {"p99", "ms", explanationOf("p99")},
                 {"Repeats", "", explanationOf("Repeats")},
                 {"Speed-up", "× baseline", "The baseline's p50 divided by this one's, per sample. Above 1 is faster."},
                 {"Interval", "95%",
                  "The confidence interval of the speed-up. It includes the variation between repeats and the drift "
                  "between runs. With fewer than three repeats, it is at least 30% wide on each side."},
                 {"Smallest detectable", "change",
                  "The smallest change that this comparison could report as faster or slower."}}};
    for (const auto& match : comparison.matches) {
        for (std::size_t side = 0; side < comparison.sides.size(); ++side) {
            table.rows.push_back(rowOf(match, side, comparison.sides[side].letter));
        }
    }
    showTokensInPlaceOfSteps(comparison, table);
    return table;
}

Table differenceTable(const Comparison& comparison)
{
    Table table{{Table::text("Setting")}};
    for (const auto& side : comparison.sides) {
        table.columns.push_back(Table::text(side.letter));
    }
    for (const auto& [name, values] : comparison.differences) {
        auto& row = table.rows.emplace_back(Table::Row{name});
        for (const auto& value : values) {
            row.push_back(value.empty() ? unknownCell : value);
        }
    }
    return table;
}

Bullets remarksOn(const Comparison& comparison)
{
    Bullets remarks;
    for (const auto& side : comparison.sides) {
        const auto& recording = side.snapshot->recording;
        const auto opening = side.letter + ": ";
        if (!recording.label.note.empty()) {
            remarks.items.push_back(opening + "Note: " + recording.label.note);
        }
        if (recording.damage) {
            remarks.items.push_back(opening + recording.damage->text());
        }
        for (const auto& finding : side.snapshot->results->findings.ranked) {
            remarks.items.push_back(opening + causeTitle(finding.id) + ". " + finding.summary);
        }
    }
    return remarks;
}

Document comparisonDocument(const Comparison& comparison, ReportLength length)
{
    Document document{comparison.title()};
    Bullets sides;
    for (const auto& side : comparison.sides) {
        sides.items.push_back(side.label() + ": " + side.description());
    }
    document.add(sides);
    document.add(Paragraph{comparison.verdict, Paragraph::Emphasis::Lead});
    document.add(matchTable(comparison));
    document.addSection("Stage by stage", {stageComparisonTable(comparison)});
    document.addSection(
        "Differences", {differenceTable(comparison), Paragraph{comparison.differences.empty() ? nothingDiffered : ""}});
    document.addSection(remarksHeading, {remarksOn(comparison)});
    if (length == ReportLength::Whole) {
        document.addSection("Plots", {Picture{comparisonPlot, "The distributions of step times, overlaid"},
                                      Picture{timelinePlot, "Latency and sensors over time, overlaid"}});
        for (const auto& side : comparison.sides) {
            document.addSection("Cases and board of " + side.label(),
                                {caseTable(side.snapshot->results->cases), boardTable(*side.snapshot)});
        }
    }
    return document;
}

} // namespace jetbench
