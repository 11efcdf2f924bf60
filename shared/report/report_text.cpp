#include "shared/report/report_text.h"

#include "shared/analysis/readiness/board_facts.h"
#include "shared/analysis/readiness/board_problems.h"
#include "shared/analysis/runtime_notes.h"
#include "shared/base/text.h"
#include "shared/report/findings_text.h"
#include "shared/report/pipeline_report.h"
#include "shared/report/plain_text.h"
#include "shared/report/ratings_report.h"
#include "shared/report/report_tables.h"
#include "shared/report/results_table.h"
#include "shared/stats/agent_cost.h"
#include "shared/stats/frame_verdict.h"

namespace jetbench {
namespace {

std::string profileText(const std::vector<CaseResult>& cases, ProfilePart part)
{
    const auto count = profileRows(profiledCases(cases), part).size();
    return plainText(profileTable(cases, part)) +
           (count > mostProfileRows ? std::to_string(count - mostProfileRows) + " more are in report --json.\n" : "");
}

std::string pipelineText(const std::vector<CaseResult>& cases)
{
    std::vector<std::string> parts;
    for (const auto& block : pipelineBlocks(cases)) {
        const auto* note = std::get_if<Paragraph>(&block);
        const auto* table = std::get_if<Table>(&block);
        parts.push_back(note != nullptr && !note->text.empty() ? note->text + '\n' : "");
        parts.push_back(table != nullptr ? plainText(*table) : "");
    }
    return joinNonEmpty(parts, "\n");
}

std::string linesOf(const std::vector<std::string>& lines)
{
    return lines.empty() ? "" : joinNonEmpty(lines, "\n") + '\n';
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

std::string agentLine(const Recording& recording)
{
    const auto cost = agentCostOf(recording);
    const auto slowed =
        cost.slowedChannels.empty() ? "" : ", and read " + listInWords(cost.slowedChannels) + " less often";
    return cost.cpuPercent ? "The agent took " + cost.useText() + slowed + ".\n" : "";
}

std::string adviceToSettle(const Results& results)
{
    return results.pairs.empty() ? "To find out which is faster, run the close cases with --paired.\n"
                                 : "To get a clear result, use a longer --time-limit or a wider --margin.\n";
}

std::string paragraphs(const std::vector<std::string>& parts)
{
    return safeForTerminal(joinNonEmpty(parts, "\n"));
}

} // namespace

std::string reportText(const Recording& recording, const Results& results)
{
    const auto heading = recording.title() + '\n' + recording.provenance() + '\n' +
                         (recording.label.note.empty() ? "" : "Note: " + recording.label.note + '\n');
    const auto notes = (recording.import && results.cases.empty() ? importSummary(*recording.import) + '\n' : "") +
                       (recording.damage ? recording.damage->text() + '\n' : "") + linesOf(recording.notices);
    if (results.cases.empty()) {
        return paragraphs({heading, notes, plainText(channelTable(recording)), plainText(markerTable(recording)),
                           missingLines(recording), findingsText(results), agentLine(recording)});
    }
    const auto energy = joinNonEmpty({tailNote(results.cases), energyNote(results.cases)}, "\n");
    return paragraphs({heading,
                       notes,
                       results.verdict.empty() ? "" : results.verdict + '\n',
                       linesOf(tuningLines(results)),
                       plainText(ceilingTable(results)),
                       plainText(caseTable(results.cases)),
                       plainText(pairTable(results)),
                       results.settling ? adviceToSettle(results) : "",
                       energy.empty() ? "" : energy + '\n',
                       linesOf(runtimeNotes(results.cases)),
                       pipelineText(results.cases),
                       plainText(markerTable(recording)),
                       profileText(results.cases, &ProfileRecord::operators),
                       profileText(results.cases, &ProfileRecord::kernels),
                       linesOf(caseProblems(results.cases)),
                       linesOf(rooflineLines(results)),
                       linesOf(referenceLines(results)),
                       findingsText(results),
                       results.conclusion ? conclusionText(*results.conclusion) : "",
                       agentLine(recording)});
}

std::string intervalText(TimeRange interval, const Results& focused)
{
    std::vector<std::string> sentences;
    for (const auto& result : focused.cases) {
        sentences.insert(sentences.end(), {rateSentence(result), result.pipeline.rate ? deadlineSentence(result) : ""});
    }
    const auto details = paragraphs({joinNonEmpty(sentences, " ") + '\n', pipelineText(focused.cases)});
    return "From " + formatShort(interval.startS) + " to " + formatShort(interval.endS) + " s\n\n" +
           (trimmed(details).empty() ? "There are no frames, stages or Python samples in this interval.\n" : details);
}

std::string checkText(const Recording& recording, const Results& results)
{
    Table table{std::vector(3, Table::text(""))};
    auto& rows = table.rows;
    for (const auto& section : boardFacts(recording, results)) {
        if (!section.facts.empty() && !rows.empty()) {
            rows.emplace_back(3);
        }
        for (const auto& fact : section.facts) {
            rows.push_back({&fact == section.facts.data() ? section.title : "", fact.label, fact.value});
        }
    }
    return paragraphs({plainText(table), linesOf(boardProblems(recording, results))});
}

std::string importSummary(const ImportRecord& import)
{
    if (import.samples == 0) {
        return "The log has no measurements, only messages.";
    }
    const auto counted = [](std::int64_t count, const std::string& noun) {
        return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
    };
    const auto apart = formatFixed(import.intervalMs, 0) + " ms apart";
    return joinNonEmpty(
        {counted(import.samples, "sample") + " read, " + counted(import.skippedLines, "line") + " skipped.",
         import.times == "assumed" && import.samples > 1
             ? "The log has no timestamps, so JetBench assumes that its samples are " + apart +
                   (import.source == "tegrastats" ? ", tegrastats' default." : ".")
             : "",
         import.times == "interval" ? "They are " + apart + "." : "",
         import.clockJumps > 0
             ? "The log's clock made " + counted(import.clockJumps, "jump") + ", which the timeline leaves out."
             : ""},
        " ");
}

std::string headlineOf(const Recording& recording, const std::vector<CaseResult>& cases)
{
    if (!cases.empty() && cases.front().settings.isProbe()) {
        return std::to_string(std::ranges::count_if(cases, &CaseResult::isComparable)) + " of " +
               std::to_string(cases.size()) + " probes ran";
    }
    const auto fastest = std::ranges::min_element(cases, {}, [&](const CaseResult& result) {
        const bool leadsSearch = recording.leader && &cases.at(recording.leader->caseIndex) == &result;
        return std::tuple(!result.isComparable(), !leadsSearch,
                          result.latencyMs.p50.value_or(0) / result.settings.batch);
    });
    if (fastest == cases.end() || !fastest->isComparable()) {
        return formatNumber(recording.durationS) + (recording.plan().cases.empty() ? " s of sensors" : " s, no steps");
    }
    if (const auto& rate = fastest->pipeline.rate) {
        return formatNumber(rate->fps) + " FPS";
    }
    const auto tokensPerS = fastest->tokens.value_or(Tokens()).decodePerS;
    return joinNonEmpty({tokensPerS ? formatNumber(*tokensPerS) + " tokens/s"
                                    : formatNumber(fastest->latencyMs.p50.value_or(0)) + " ms per step",
                         fastest->settings.isCommand() ? "" : fastest->label},
                        " · ");
}

std::string safeForTerminal(std::string text)
{
    std::ranges::replace_if(text, [](unsigned char byte) { return (byte < ' ' && byte != '\n') || byte == 0x7F; }, ' ');
    // U+0080 to U+009F, which terminals obey too.
    for (auto at = text.find('\xC2'); at != std::string::npos; at = text.find('\xC2', at + 1)) {
        if ((static_cast<unsigned char>(text[at + 1]) & 0xE0U) == 0x80) {
            text.replace(at, 2, " ");
        }
    }
    return text;
}

} // namespace jetbench
