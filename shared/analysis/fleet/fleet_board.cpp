#include "shared/analysis/findings/jetson_module.h"
#include "shared/analysis/findings/metrics.h"
#include "shared/analysis/fleet/fleet.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/run_request.h"
#include <set>

namespace jetbench {
namespace {

/// Its cases are too short to time, and one that cannot run is just what it is meant to find.
bool isCheck(const Plan& plan)
{
    return std::ranges::equal(plan.cases, checkPlan().cases);
}

std::vector<std::pair<std::string, std::string>> traitsOf(const Recording& recording, const Results& results)
{
    const auto& board = recording.board;
    std::set<std::string> runtimes;
    std::vector<std::string> ran;
    for (const auto& result : results.cases) {
        runtimes.insert(result.facts.runtime.value_or(""));
        ran.push_back(result.status == status::ok ? result.label : "");
    }
    const auto either = [](std::optional<bool> holds, const char* yes, const char* no) -> std::string {
        const auto* text = holds == true ? yes : no;
        return holds ? text : "";
    };
    const auto working = joinNonEmpty(ran, " / ");
    return {{"Power mode", board.powerMode.value_or(PowerMode()).name},
            {"Super configuration",
             either(board.isJetson ? std::optional(hasSuperConfiguration(board)) : std::nullopt, "yes", "no")},
            {"Clocks", either(board.areClocksLocked, "locked", "free")},
            {"Cores online", board.cpuCount ? std::to_string(*board.cpuCount) : ""},
            {"JetPack", board.jetpack.value_or("")},
            {"Kernel", board.kernel.value_or("")},
            {"CUDA", board.cuda.value_or("")},
            {"cuDNN", board.cudnn.value_or("")},
            {"TensorRT", board.tensorrt.value_or("")},
            {"PyTorch", recording.pytorch.value_or(PyTorchRecord()).version},
            {"Runtime", joinNonEmpty({runtimes.begin(), runtimes.end()}, ", ")},
            {workingCases, working.empty() && !results.cases.empty() ? "none" : working}};
}

std::vector<FleetFigure> speedsOf(const Results& results)
{
    std::vector<FleetFigure> figures;
    for (const auto& ceiling : results.ceilings) {
        if (ceiling.measured) {
            figures.push_back(
                {ceiling.name, ceiling.label, ceiling.unit, ceiling.sustained.value_or(*ceiling.measured)});
        }
    }
    for (const auto& result : results.cases) {
        if (result.hasSpeed() && !result.settings.isProbe()) {
            figures.push_back({result.settings.id, result.label, "ms", result.comparedStepMs()});
        } else if (result.wallS && result.status == status::ok) {
            figures.push_back({result.settings.id + ".wall", result.label, "s", *result.wallS});
        }
    }
    std::erase_if(figures, [](const FleetFigure& each) { return each.value <= 0 || !std::isfinite(each.value); });
    return figures;
}

void addSensors(std::vector<FleetFigure>& figures, const Recording& recording)
{
    const bool onlyWatches = recording.plan().cases.empty();
    Metrics metrics(recording);
    const std::array whole{TimeRange{onlyWatches ? 0 : recording.subjectStartS(), recording.durationS}};
    const auto add = [&](Metric metric, FleetFigure figure) {
        if (const auto level = metrics[metric].over(whole)) {
            figure.value = metric == Metric::Temperature ? level->high : level->mean;
            figure.isJudged = onlyWatches;
            figures.push_back(std::move(figure));
        }
    };
    add(Metric::Temperature, {"temperature", "Temperature", "°C", 0, 10});
    if (onlyWatches) {
        add(Metric::CpuLoad, {"cpu.load", "CPU load", "%", 0, 25});
        add(Metric::GpuLoad, {"gpu.load", "GPU load", "%", 0, 25});
        add(Metric::RamUse, {"ram.used", "RAM used", "%", 0, 15});
    } else {
        add(Metric::OtherCpu, {"other.load", "Other load", "% of a core", 0, 40});
    }
}

Problem firstProblemOf(const Recording& recording, const Results& results)
{
    if (recording.damage) {
        return *recording.damage;
    }
    if (!recording.notices.empty()) {
        return recording.notices.back();
    }
    const auto worst = std::ranges::min_element(results.cases, {}, [](const CaseResult& each) {
        return std::pair(each.status != status::failed, !each.problem);
    });
    const Problem unknown{.what = "The run did not finish normally.", .remedy = "Open its recording."};
    return worst == results.cases.end() ? unknown : worst->problem.value_or(unknown);
}

} // namespace

std::string FleetBoard::trait(std::string_view traitName) const
{
    const auto found =
        std::ranges::find(traits, traitName, [](const auto& each) -> std::string_view { return each.first; });
    return found == traits.end() ? "" : found->second;
}

const FleetFigure* FleetBoard::figure(std::string_view figureName) const
{
    const auto found = std::ranges::find(figures, figureName, &FleetFigure::name);
    return found == figures.end() ? nullptr : &*found;
}

void FleetBoard::take(const Snapshot& snapshot)
{
    const auto& recording = snapshot.recording;
    const auto& results = *snapshot.results;
    const bool timesCases = !isCheck(recording.plan());
    status = board_status::ok;
    module = recording.board.module.value_or(recording.board.model.value_or("Unknown"));
    traits = traitsOf(recording, results);
    figures = timesCases ? speedsOf(results) : std::vector<FleetFigure>();
    addSensors(figures, recording);
    answer = results.conclusion.value_or(Conclusion()).answer;
    for (const auto& finding : results.findings.ranked) {
        if (finding.confidence != Confidence::Possible && timesCases) {
            findings.emplace_back(finding.id);
        }
    }
    const auto end = recording.end.value_or(EndRecord());
    if (end.wasStopped && !results.cases.empty()) {
        std::erase_if(traits, [](const auto& each) { return each.first == workingCases; });
        fail(ExitStatus::Interrupted, {.what = "The run was stopped early."});
    } else if (end.wasStopped) {
        exitStatus = ExitStatus::Interrupted; // That is how a watch ends.
    } else if (recording.damage || end.wasAborted || (timesCases && fellShort(recording, results))) {
        fail(ExitStatus::Failed, firstProblemOf(recording, results));
    }
}

void FleetBoard::fail(ExitStatus how, Problem why)
{
    const auto* reached = why.code == failure_code::busy ? board_status::busy : board_status::failed;
    status = how == ExitStatus::Unreachable ? board_status::unreachable : reached;
    exitStatus = how;
    problem = std::move(why);
}

} // namespace jetbench
