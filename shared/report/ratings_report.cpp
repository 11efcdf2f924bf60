#include "shared/report/ratings_report.h"

#include "shared/base/text.h"
#include "shared/report/report_tables.h"

namespace jetbench {
namespace {

std::string caseOpening(const Results& results, std::size_t caseIndex)
{
    return results.cases.size() > 1 ? results.cases.at(caseIndex).label + ": " : "";
}

std::vector<PublishedMatch> publishedFor(const Results& results, std::size_t caseIndex)
{
    auto matches = results.published;
    std::erase_if(matches, [=](const PublishedMatch& each) { return each.caseIndex != caseIndex; });
    return matches;
}

} // namespace

Table ceilingTable(const Results& results)
{
    Table table{{Table::text("Figure"),
                 Table::text("Unit"),
                 {"Measured"},
                 {"Sustained", "", "The result in the last five seconds of a long case."},
                 {"Mode allows", "", "The rating, scaled to the clocks, cores and SMs that the power mode allows."},
                 {"Rated", "", "The module's theoretical peak. No program reaches it."},
                 {"Of the rating", "%"}}};
    for (const auto& each : results.ceilings) {
        table.rows.push_back(
            {each.label, each.unit, numberCell(each.measured), numberCell(each.sustained), numberCell(each.modeLimit),
             numberCell(each.rated),
             each.measured && each.rated ? formatFixed(100 * *each.measured / *each.rated, 0) : unknownCell});
    }
    return table;
}

std::vector<std::string> rooflineLines(const Results& results)
{
    std::vector<std::string> lines(results.rooflines.size());
    std::ranges::transform(results.rooflines, lines.begin(),
                           [&](const Roofline& each) { return caseOpening(results, each.caseIndex) + each.text(); });
    return lines;
}

std::vector<std::string> referenceLines(const Results& results)
{
    std::vector<std::string> lines;
    // A figure from elsewhere is for one case. Nothing says which, so the fastest is taken.
    const auto nearest = std::ranges::min_element(
        results.expectations, {}, [](const Expectation& each) { return each.measuredMs / each.expectedMs; });
    if (nearest != results.expectations.end()) {
        lines.push_back(caseOpening(results, nearest->caseIndex) + nearest->text());
    }
    for (std::size_t index = 0; index < results.cases.size(); ++index) {
        if (const auto matches = publishedFor(results, index); !matches.empty()) {
            const auto [least, most] = std::ranges::minmax(matches, {}, &PublishedMatch::value);
            lines.push_back(caseOpening(results, index) + formatNumber(least.own) + ' ' + least.unit +
                            " here. Published for this model, module and precision: " +
                            (least.value < most.value ? formatNumber(least.value) + " to " : "") +
                            formatNumber(most.value) + ' ' + most.unit +
                            ". This is only a guide, not a requirement. The most similar result is " +
                            matches.front().text());
        }
    }
    return lines;
}

Json referencesJson(const Results& results, std::size_t caseIndex)
{
    Json json{{"roofline", nullptr}, {"published", publishedFor(results, caseIndex)}, {"expectation", nullptr}};
    if (const auto found = std::ranges::find(results.expectations, caseIndex, &Expectation::caseIndex);
        found != results.expectations.end()) {
        json["expectation"] = *found;
    }
    if (const auto found = std::ranges::find(results.rooflines, caseIndex, &Roofline::caseIndex);
        found != results.rooflines.end()) {
        json["roofline"] = {{"bound", found->bound},
                            {"per_step", found->perStep},
                            {"most_per_s", found->mostPerS},
                            {"compute_ms", found->computeMs()},
                            {"memory_ms", found->memoryMs()},
                            {"launches_ms", found->launchesMs() > 0 ? Json(found->launchesMs()) : Json()}};
    }
    return json;
}

} // namespace jetbench
