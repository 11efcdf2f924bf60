#include "shared/report/pipeline_report.h"

#include "shared/analysis/compare/stage_match.h"
#include "shared/base/text.h"
#include "shared/recording/user_marker.h"
#include "shared/report/report_tables.h"
#include "shared/stats/frame_verdict.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace jetbench {
namespace {

/// A stage is never larger than the one around it, so these are still a tree.
std::vector<std::size_t> largestOf(const std::vector<double>& sizes, std::size_t most)
{
    std::vector<std::size_t> indices(sizes.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::stable_sort(indices, std::greater(), [&](std::size_t index) { return sizes[index]; });
    indices.resize(std::min(most, indices.size()));
    std::ranges::sort(indices);
    return indices;
}

std::string signedCell(double value)
{
    return (value < 0 ? "-" : "+") + formatFixed(std::abs(value), std::abs(value) < 10 ? 2 : 1);
}

Json frameJson(const FrameStages& frame)
{
    return {{"start_s", frame.range.startS}, {"end_s", frame.range.endS}, {"stages_ms", frame.stagesMs}};
}

} // namespace

std::string stageLabel(const StageResult& stage)
{
    std::string text;
    for (int level = 0; level < stage.depth; ++level) {
        text += "· ";
    }
    const bool mayOnlyLaunch = stage.isModel && stage.timing == stage_timing::cpu;
    return text + stage.name + (mayOnlyLaunch ? " (CPU time)" : "");
}

Table stageTable(const Pipeline& pipeline, std::size_t mostRows)
{
    const auto& stages = pipeline.stages;
    Table table{
        {Table::text("Stage"),
         {"Share", "%",
          "The stage's share of the total frame time. The outermost stages of each thread add up to at most 100%."},
         {"Per frame", "ms",
          "The stage's mean time per frame. If it runs several times in a frame, the times are added."},
         {"p50", "ms", "The median time of one run of the stage."},
         {"p99", "ms",
          "The 99th percentile for one run of the stage. With fewer than 300 runs, it is close to the maximum."},
         {"Count"},
         Table::text("Thread")}};
    std::vector<double> shares(stages.size());
    std::ranges::transform(stages, shares.begin(), &StageResult::sharePercent);
    for (const auto index : largestOf(shares, mostRows)) {
        const auto& stage = stages[index];
        table.rows.push_back({stageLabel(stage), formatFixed(stage.sharePercent, 1), numberCell(stage.perFrameMs),
                              numberCell(stage.p50Ms), numberCell(stage.p99Ms), std::to_string(stage.count),
                              stage.thread});
    }
    const auto dropColumn = [&](std::ptrdiff_t index) {
        table.columns.erase(table.columns.begin() + index);
        std::ranges::for_each(table.rows, [&](Table::Row& row) { row.erase(row.begin() + index); });
    };
    if (std::ranges::all_of(stages, [&](const StageResult& stage) { return stage.thread == stages[0].thread; })) {
        dropColumn(std::ssize(table.columns) - 1);
    }
    if (!pipeline.rate) {
        dropColumn(2);
    }
    return table;
}

std::string stageNote(const Pipeline& pipeline)
{
    std::vector<std::string> notes;
    for (const auto& [timing, note] :
         {std::pair(stage_timing::cpu, "NVTX ranges are CPU time. A range around an asynchronous launch times only the "
                                       "launch. The GPU's work appears in the stage that waits for it."),
          {stage_timing::latency, "GStreamer's threads run in parallel. A queue's time is waiting time. The row with "
                                  "an arrow is a buffer's end-to-end latency. Sources and sinks are not timed."},
          {stage_timing::printed, "A printed stage has the duration that the command printed. It is drawn as ending "
                                  "when its line was printed."}}) {
        notes.emplace_back(std::ranges::count(pipeline.stages, timing, &StageResult::timing) > 0 ? note : "");
    }
    return joinNonEmpty(notes, " ");
}

Table slowFrameTable(const Pipeline& pipeline, std::size_t mostRows)
{
    Table table{{{"Slow frame at", "s"},
                 {"Took", "ms"},
                 Table::text("Grew most"),
                 {"By", "ms", "Compared with the median frame."}}};
    const auto& frames = pipeline.slowestFrames;
    for (const auto& frame : std::span(frames).first(pipeline.stages.empty() ? 0 : std::min(frames.size(), mostRows))) {
        const auto gainMs = [&](std::size_t index) {
            return frame.stagesMs[index] - pipeline.normalFrame.stagesMs[index];
        };
        // Of a stage and the one within it that has its whole gain, the inner one says more.
        const auto most =
            std::ranges::max(std::views::iota(std::size_t{0}, frame.stagesMs.size()), {}, [&](std::size_t index) {
                const auto& stage = pipeline.stages[index];
                return gainMs(index) * (stage.isWaiting ? 0.5 : 1 + (0.1 * stage.depth));
            });
        table.rows.push_back({formatFixed(frame.range.startS, 3), formatNumber(1000 * frame.range.lengthS()),
                              pipeline.stages[most].name, signedCell(gainMs(most))});
    }
    return table;
}

Table frameTable(const Pipeline& pipeline, const FrameStages& frame, std::size_t mostRows)
{
    const auto& normal = pipeline.normalFrame;
    Table table{{Table::text("Stage"), {"This frame", "ms"}, {"Normal", "ms", "The median frame."}, {"Change", "ms"}}};
    const auto add = [&](const std::string& name, double ownMs, double normalMs) {
        table.rows.push_back({name, formatNumber(ownMs), formatNumber(normalMs), signedCell(ownMs - normalMs)});
    };
    add("Whole frame", 1000 * frame.range.lengthS(), 1000 * normal.range.lengthS());
    for (const auto index : largestOf(frame.stagesMs, mostRows)) {
        if (frame.stagesMs[index] + normal.stagesMs[index] > 0) {
            add(stageLabel(pipeline.stages[index]), frame.stagesMs[index], normal.stagesMs[index]);
        }
    }
    return table;
}

Table hotspotTable(const PythonProfile& profile, std::size_t mostRows)
{
    Table table{{Table::text("Function"),
                 {"Line", "", "The line that has most of the function's own time.", true},
                 {"Own", "%", "Time in the function's own lines, and in the compiled code that they call or wait in."},
                 {"Total", "%", "Time in the function and in the Python functions that it calls."}}};
    for (const auto& each : std::span(profile.hotspots).first(std::min(profile.hotspots.size(), mostRows))) {
        table.rows.push_back(
            {each.function, each.place(), formatFixed(each.sharePercent, 1), formatFixed(each.totalPercent, 1)});
    }
    return table;
}

std::string hotspotNote(const PythonProfile& profile)
{
    if (profile.samples == 0) {
        return {};
    }
    return std::to_string(profile.samples) + " samples of Python's stacks" +
           (profile.threads > 1 ? " on " + std::to_string(profile.threads) + " threads" : "") + ", waiting included.";
}

Table markerTable(const Recording& recording)
{
    Table table{{{"At", "s"}, Table::text("Marker")}};
    for (const auto& marker : userMarkersOf(recording)) {
        table.rows.push_back({formatFixed(marker.timeS, 3), marker.name});
    }
    return table;
}

std::vector<Block> pipelineBlocks(const std::vector<CaseResult>& cases)
{
    constexpr std::size_t mostStages = 20;
    constexpr std::size_t mostSlowFrames = 3;
    constexpr auto aside = Paragraph::Emphasis::Aside;
    std::vector<Block> blocks;
    for (const auto& result : cases) {
        const auto& pipeline = result.pipeline;
        // The table of cases has all that a language model's two stages would tell.
        if (result.tokens || (pipeline.stages.empty() && pipeline.profile.samples == 0)) {
            continue;
        }
        const auto leftOut = pipeline.stages.size() - std::min(pipeline.stages.size(), mostStages);
        const auto more = leftOut > 0 ? std::to_string(leftOut) + " smaller stages are in report --json." : "";
        blocks.insert(blocks.end(),
                      {Paragraph{cases.size() > 1 ? result.label + ':' : ""}, stageTable(pipeline, mostStages),
                       Paragraph{joinNonEmpty({more, modelGainSentence(pipeline), stageNote(pipeline)}, " "), aside},
                       slowFrameTable(pipeline, mostSlowFrames), hotspotTable(pipeline.profile, mostProfileRows),
                       Paragraph{hotspotNote(pipeline.profile), aside}});
    }
    return blocks;
}

Json pipelineJson(const Pipeline& pipeline)
{
    const auto& rate = pipeline.rate;
    const bool hasFrames = rate && rate->count > 0;
    Json json{{"fps", rate ? Json(rate->fps) : Json()},
              {"frame_ms", hasFrames ? Json(rate->timeMs) : Json()},
              {"deadline",
               rate && rate->deadline ? Json{{"fps", rate->deadline->fps}, {"held", rate->deadline->isHeld}} : Json()},
              {"model_ms", jsonOf(pipeline.modelMs)},
              {"fps_without_model", jsonOf(pipeline.fpsWithoutModel)},
              {"limiting_stage", pipeline.limit ? Json(pipeline.stages[*pipeline.limit].name) : Json()},
              {"stages", Json::array()},
              {"slowest_frames", Json::array()},
              {"normal_frame", hasFrames ? frameJson(pipeline.normalFrame) : Json()},
              {"hotspots", pipeline.profile.hotspots}};
    if (hasFrames) {
        json["frame_ms"]["p99_9"] = jsonOf(rate->p999Ms);
    }
    for (const auto& stage : pipeline.stages) {
        json["stages"].push_back({{"name", stage.name},
                                  {"count", stage.count},
                                  {"p50_ms", jsonOf(stage.p50Ms)},
                                  {"p99_ms", jsonOf(stage.p99Ms)},
                                  {"mean_ms", jsonOf(stage.meanMs)},
                                  {"per_frame_ms", jsonOf(stage.perFrameMs)},
                                  {"share_percent", stage.sharePercent},
                                  {"parent", stage.parent ? Json(pipeline.stages[*stage.parent].name) : Json()},
                                  {"thread", stage.thread},
                                  {"timing", stage.isRemainder ? Json() : Json(stage.timing)}});
    }
    std::ranges::transform(pipeline.slowestFrames, std::back_inserter(json["slowest_frames"]), frameJson);
    return json;
}

Table stageComparisonTable(const Comparison& comparison)
{
    constexpr std::size_t mostRows = 16;
    Table table{{Table::text("Stage")}};
    for (const auto& side : comparison.sides) {
        table.columns.push_back({side.letter, "ms per frame"});
    }
    const auto& last = comparison.sides.back().letter;
    table.columns.push_back({last + " against A", "ms"});
    for (const auto& match : comparison.matches) {
        const auto stages = matchStages(match);
        std::vector<double> sizesMs(stages.size());
        std::ranges::transform(stages, sizesMs.begin(),
                               [](const StageMatch& stage) { return std::ranges::max(stage.timesMs).value_or(0); });
        for (const auto index : largestOf(sizesMs, mostRows)) {
            const auto& timesMs = stages[index].timesMs;
            auto& row = table.rows.emplace_back(Table::Row{
                stages[index].path + (index == 0 && comparison.matches.size() > 1 ? ": " + match.label : "")});
            std::ranges::transform(timesMs, std::back_inserter(row), numberCell);
            row.push_back(timesMs.front() && timesMs.back()
                              ? signedCell(timesMs.back().value_or(0) - timesMs.front().value_or(0))
                              : unknownCell);
        }
    }
    return table;
}

} // namespace jetbench
