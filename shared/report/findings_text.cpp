#include "shared/report/findings_text.h"

#include "shared/analysis/findings/finding_type.h"
#include "shared/base/text.h"

#include <cmath>

namespace jetbench {
namespace {

std::string bullets(const std::vector<std::string>& lines, const std::string& opening = "  - ")
{
    std::string text;
    for (const auto& line : lines) {
        text += opening + line + '\n';
    }
    return text;
}

} // namespace

std::string rangeText(TimeRange range)
{
    const int decimals =
        std::clamp(1 - static_cast<int>(std::floor(std::log10(std::max(range.lengthS(), 1e-6)))), 0, 6);
    return formatFixed(range.startS, decimals) + " to " + formatFixed(range.endS, decimals) + " s";
}

std::string findingCaption(const Finding& finding, const Results& results)
{
    const auto& intervals = finding.intervals;
    const bool namesCase = !finding.cases.empty() && results.cases.size() > 1;
    return joinNonEmpty({capitalised(std::string(nameOf(finding.confidence))),
                         namesCase ? results.cases.at(finding.cases.front()).label : "",
                         intervals.empty()
                             ? ""
                             : (intervals.size() > 1 ? std::to_string(intervals.size()) + " intervals from " : "") +
                                   rangeText({intervals.front().startS, intervals.back().endS}),
                         finding.costS ? "cost " + formatNumber(*finding.costS) + " s" : ""},
                        " · ");
}

std::vector<std::string> bottleneckLines(const Results& results)
{
    const auto& all = results.findings.bottlenecks;
    std::vector<std::string> lines;
    for (auto each = all.begin(); each != all.end(); ++each) {
        if (std::ranges::find(all, each->id, &Bottleneck::id) == each) {
            const auto others = std::ranges::count(all, each->id, &Bottleneck::id) - 1;
            const auto label = results.cases.size() > 1
                                   ? results.cases.at(each->caseIndex.value_or(0)).label +
                                         (others > 0 ? " (and " + std::to_string(others) + " more):" : ":")
                                   : "";
            auto evidence = each->evidence;
            std::erase_if(evidence, [&](const std::string& text) {
                return std::ranges::count(results.findings.ranked, text, &Finding::summary) > 0;
            });
            lines.push_back(joinNonEmpty({label, each->summary, joinNonEmpty(evidence, " ")}, " "));
        }
    }
    return lines;
}

std::string inferredModuleText(const Findings& findings)
{
    return findings.inferredModule.empty()
               ? ""
               : "The log does not name its board. Its sensors fit the Jetson " + std::string(findings.inferredModule) +
                     ", so JetBench assumes that module.";
}

std::string likelyCauseText(const Finding& finding)
{
    return finding.id == cause::unexplained ? "No sensor explains it. " + finding.remedy
                                            : "Likely cause: " + causeTitle(finding.id) + ". " + finding.summary;
}

std::string answerText(const Conclusion& conclusion)
{
    const bool namesOutcome = conclusion.isTest && !conclusion.outcome.empty();
    return (namesOutcome ? capitalised(conclusion.outcome) + ". " : "") + conclusion.answer;
}

std::string findingsText(const Results& results)
{
    const auto& findings = results.findings;
    std::vector<std::string> parts;
    parts.reserve(findings.ranked.size());
    for (const auto& finding : findings.ranked) {
        parts.push_back(
            joinNonEmpty(
                {causeTitle(finding.id) + " [" + std::string(finding.id) + ']', findingCaption(finding, results)},
                " · ") +
            "\n  " + finding.summary + '\n' + bullets(finding.evidence) + "  Remedy: " + finding.remedy + '\n' +
            (finding.test
                 ? "  To confirm it: jetbench test FILE --finding " + std::string(finding.id) + " --board B -o OUT\n"
                 : ""));
    }
    std::vector<std::string> unchecked(findings.unchecked.size());
    std::ranges::transform(findings.unchecked, unchecked.begin(), &Unchecked::text);
    parts.push_back(findings.ranked.empty() ? findings.summary + '\n' : "");
    parts.push_back(bullets(bottleneckLines(results), "") +
                    (findings.inferredModule.empty() ? "" : inferredModuleText(findings) + '\n'));
    parts.push_back((unchecked.empty() ? "" : "Not checked:\n" + bullets(unchecked)));
    return joinNonEmpty(parts, "\n");
}

std::string conclusionText(const Conclusion& conclusion)
{
    return conclusion.question + '\n' + answerText(conclusion) + '\n' + bullets(conclusion.details) +
           (conclusion.leftOpen.empty() ? "" : "Not answered:\n" + bullets(conclusion.leftOpen));
}

} // namespace jetbench
