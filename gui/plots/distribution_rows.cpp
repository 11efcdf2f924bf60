#include "gui/plots/distribution_rows.h"

#include "shared/base/text.h"

namespace jetbench {
namespace {

std::string part(const std::string& before, std::optional<double> value, const std::string& after)
{
    return value ? before + formatNumber(*value) + after : std::string();
}

QString numbersOf(const CaseResult& result)
{
    return QString::fromStdString(joinNonEmpty(
        {joinNonEmpty({part("p50 ", result.latencyMs.p50, " ms"), part("", result.speedupOverCpu, "× CPU")}, " · "),
         joinNonEmpty({part("p99 ", result.latencyMs.p99, " ms"), std::to_string(result.steps) + " steps"}, " · ")},
        "\n"));
}

DistributionRow::Ridge ridgeOf(const CaseResult& result, const QColor& color, const std::string& side = {})
{
    return {
        result.density,     result.latencyMs.p50.value_or(0), color, QString::fromStdString(side), result.cumulative,
        result.repeatP50sMs};
}

} // namespace

std::vector<DistributionRow> distributionRows(const Results& results, const Theme& theme)
{
    std::vector<DistributionRow> rows;
    for (std::size_t index = 0; index < results.cases.size(); ++index) {
        if (const auto& result = results.cases[index]; !result.density.empty()) {
            rows.push_back(
                {QString::fromStdString(result.label), numbersOf(result), {ridgeOf(result, theme.caseColor(index))}});
        }
    }
    return rows;
}

std::vector<DistributionRow> distributionRows(const Comparison& comparison, const Theme& theme)
{
    std::vector<DistributionRow> rows;
    for (const auto& match : comparison.matches) {
        DistributionRow row{QString::fromStdString(match.label)};
        std::vector<std::string> lines;
        for (std::size_t side = 0; side < comparison.sides.size(); ++side) {
            if (const auto* result = match.cases[side]; result != nullptr && !result->density.empty()) {
                const auto& ratio = match.ratios[side];
                row.ridges.push_back(ridgeOf(*result, theme.sideColor(side), comparison.sides[side].letter));
                lines.push_back(
                    joinNonEmpty({part(comparison.sides[side].letter + "  p50 ", result->latencyMs.p50, " ms"),
                                  std::string(ratio ? nameOf(ratio->change()) : "")},
                                 " · "));
            }
        }
        if (!lines.empty()) {
            row.numbers = QString::fromStdString(joinNonEmpty(lines, "\n"));
            rows.push_back(std::move(row));
        }
    }
    return rows;
}

} // namespace jetbench
