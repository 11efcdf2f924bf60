#include "shared/report/run_document.h"

#include "shared/analysis/findings/finding_type.h"
#include "shared/analysis/plot_names.h"
#include "shared/analysis/runtime_notes.h"
#include "shared/report/findings_text.h"
#include "shared/report/pipeline_report.h"
#include "shared/report/ratings_report.h"
#include "shared/report/report_tables.h"
#include "shared/report/report_text.h"
#include "shared/report/results_table.h"

namespace jetbench {
namespace {

using Emphasis = Paragraph::Emphasis;

Bullets noticesOf(const Recording& recording)
{
    Bullets notices;
    if (recording.isLive || recording.damage) {
        notices.items.push_back(recording.damage ? recording.damage->text() : "The run was still in progress.");
    }
    for (const auto& notice : recording.notices) {
        notices.items.push_back(notice.text());
    }
    return notices;
}

std::vector<Block> findingsOf(const Results& results)
{
    const auto& findings = results.findings;
    std::vector<Block> blocks{Paragraph{findings.ranked.empty() ? findings.summary : ""}};
    for (const auto& finding : findings.ranked) {
        blocks.insert(blocks.end(),
                      {Heading{causeTitle(finding.id), 3}, Paragraph{findingCaption(finding, results), Emphasis::Aside},
                       Paragraph{finding.summary}, Bullets{finding.evidence}, Paragraph{"Remedy: " + finding.remedy}});
    }
    blocks.emplace_back(Bullets{bottleneckLines(results)});
    blocks.emplace_back(Paragraph{inferredModuleText(findings), Emphasis::Aside});
    std::string unchecked;
    for (const auto& each : findings.unchecked) {
        unchecked += ' ' + each.text();
    }
    blocks.emplace_back(Paragraph{unchecked.empty() ? "" : "Not checked." + unchecked, Emphasis::Aside});
    return blocks;
}

} // namespace

Document runDocument(const Snapshot& snapshot, ReportLength length)
{
    const auto& recording = snapshot.recording;
    const auto& results = *snapshot.results;
    const auto& answer = results.conclusion;
    Document document{recording.title()};
    document.add(Paragraph{recording.provenance(), Emphasis::Aside});
    document.add(Paragraph{answer ? answerText(*answer) : results.verdict, Emphasis::Lead});
    document.add(Bullets{answer.value_or(Conclusion()).details});
    document.add(Paragraph{recording.label.note.empty() ? "" : "Note: " + recording.label.note});
    document.add(Paragraph{recording.import && results.cases.empty() ? importSummary(*recording.import) : ""});
    document.add(Bullets{tuningLines(results)});
    document.add(noticesOf(recording));
    document.addSection("Not answered", {Bullets{answer.value_or(Conclusion()).leftOpen}});
    document.addSection("Ceilings", {ceilingTable(results)});
    document.addSection("Cases", {caseTable(results.cases), Paragraph{tailNote(results.cases), Emphasis::Aside},
                                  Paragraph{energyNote(results.cases), Emphasis::Aside},
                                  Bullets{runtimeNotes(results.cases)}, Bullets{caseProblems(results.cases)}});
    document.addSection("Roofline", {Bullets{rooflineLines(results)}});
    document.addSection("Reference results", {Bullets{referenceLines(results)}});
    document.addSection("Paired run", {pairTable(results)});
    document.addSection("Inside the command", pipelineBlocks(results.cases));
    document.addSection("Markers", {markerTable(recording)});
    document.addSection("Findings", findingsOf(results));
    if (length == ReportLength::Whole) {
        document.addSection("Plots", {Picture{timelinePlot, "Latency and sensors over time"},
                                      Picture{comparisonPlot, "The distribution of each case's step times"},
                                      Picture{ceilingsPlot, "Each figure beside its mode's limit and its rating"},
                                      Picture{rooflinePlot, "The cases on the roofline"},
                                      Picture{pairsPlot, "The confidence interval after each round"},
                                      Picture{frontierPlot, "The measured settings, and their Pareto frontier"},
                                      Picture{sweepPlot, "Step time and throughput over the swept setting"},
                                      Picture{contextPlot, "Decode rate against context length"},
                                      Picture{accuracyPlot, "Speed against accuracy"},
                                      Picture{flamePlot, "Where the Python code spends its time"}});
    }
    document.addSection("Profile", {profileTable(results.cases, &ProfileRecord::operators),
                                    profileTable(results.cases, &ProfileRecord::kernels)});
    document.addSection("Board", {boardTable(snapshot)});
    if (length == ReportLength::Whole || results.cases.empty()) {
        document.addSection("Sensors", {channelTable(recording)});
    }
    return document;
}

} // namespace jetbench
