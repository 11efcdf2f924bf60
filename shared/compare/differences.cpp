#include "shared/compare/differences.h"

#include "shared/base/text.h"
#include "shared/readiness/board_facts.h"
#include "shared/report/runtime_notes.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

namespace jetbench {
namespace {

using Values = std::vector<std::string>;
using Describe = std::function<std::string(const Recording&, const CaseResult&)>;
using AreUnlike = std::function<bool(const std::string&, const std::string&)>;

/// For each side, the values in those matches whose measured cases disagree.
Values inMatches(const Lineup& lineup, const Describe& describe, const AreUnlike& areUnlike)
{
    std::vector<Values> distinct(lineup.sides.size());
    for (const auto& match : lineup.matches) {
        std::map<std::size_t, std::string> bySide;
        for (std::size_t side = 0; side < distinct.size(); ++side) {
            if (match.cases[side] != nullptr && match.cases[side]->isComparable()) {
                bySide[side] = describe(lineup.sides[side].snapshot->recording, *match.cases[side]);
            }
        }
        const bool disagree = std::ranges::any_of(
            bySide, [&](const auto& entry) { return areUnlike(bySide.begin()->second, entry.second); });
        for (const auto& [side, value] : bySide) {
            if (disagree && std::ranges::count(distinct[side], value) == 0) {
                distinct[side].push_back(value);
            }
        }
    }
    Values values(distinct.size());
    std::ranges::transform(distinct, values.begin(), [](const Values& each) { return joinNonEmpty(each, "; "); });
    return values;
}

/// Of the channels that match, the highest mean while the case was measured.
Describe levelOf(const char* channelPattern, const char* unit)
{
    return [=](const Recording& recording, const CaseResult& result) {
        std::map<std::string_view, std::pair<double, int>> sums;
        for (const auto& run : recording.runs) {
            if (recording.plan().cases[run.caseIndex].id != result.settings.id || run.measuredStepsMs().empty()) {
                continue;
            }
            for (const auto& channel : recording.channels) {
                const auto& name = channel.declaration.name;
                const bool matches = fnmatch(channelPattern, name.c_str(), 0) == 0;
                if (const auto mean = matches ? recording.meanOf(name, run.phases.back().range) : std::nullopt) {
                    sums[name].first += *mean;
                    ++sums[name].second;
                }
            }
        }
        double highest = 0;
        for (const auto& [name, sum] : sums) {
            highest = std::max(highest, sum.first / sum.second);
        }
        return sums.empty() ? "" : formatFixed(highest, 0) + ' ' + unit;
    };
}

/// Measured levels are never quite equal.
AreUnlike apartBy(double fraction)
{
    return [fraction](const std::string& one, const std::string& other) {
        const auto first = leadingNumber<double>(one);
        const auto second = leadingNumber<double>(other);
        return first && second && std::abs(*first - *second) > fraction * std::max(*first, *second);
    };
}

std::string inputsOf(const Recording& /*recording*/, const CaseResult& result)
{
    Values inputs;
    for (const auto& input : result.settings.batchedInputs()) {
        inputs.push_back(input.text());
    }
    return joinNonEmpty(inputs, ", ");
}

std::string pinningOf(const Recording& recording, const CaseResult& result)
{
    const auto arePinned =
        result.facts.areClocksPinned ? result.facts.areClocksPinned : recording.board.areClocksPinned;
    return arePinned ? std::string(nameOf(*arePinned ? Clocks::Pinned : Clocks::Free)) : "";
}

std::vector<Difference> ofCases(const Lineup& lineup)
{
    using Run = const Recording&;
    using Result = const CaseResult&;
    const auto aspect = [&](const char* name, const Describe& describe,
                            const AreUnlike& areUnlike = std::not_equal_to()) {
        return Difference{name, inMatches(lineup, describe, areUnlike)};
    };
    return {
        aspect("Workload", [](Run, Result result) { return result.settings.subject(); }),
        aspect("Mode", [](Run, Result result) { return std::string(nameOf(result.settings.mode)); }),
        aspect("Inputs", inputsOf),
        aspect("Batch",
               [](Run, Result result) { return result.knowsBatch ? std::to_string(result.settings.batch) : ""; }),
        aspect("Runtime",
               [](Run, Result result) {
                   return result.facts.runtime.value_or(std::string(nameOf(result.settings.runtime)));
               }),
        aspect("Threads",
               [](Run, Result result) { return result.facts.threads ? std::to_string(*result.facts.threads) : ""; }),
        aspect("Options", [](Run, Result result) { return joinNonEmpty(result.settings.tuning.phrases(), ", "); }),
        aspect("ONNX opset",
               [](Run, Result result) { return result.facts.opset ? std::to_string(*result.facts.opset) : ""; }),
        aspect("CUDA graph", [](Run, Result result) { return switchText(result.facts.usesCudaGraph); }),
        aspect("Spin-wait", [](Run, Result result) { return switchText(result.facts.spinWaits); }),
        aspect("Layers", [](Run, Result result) { return placementText(result); }),
        aspect("Timing", [](Run, Result result) { return result.facts.timing.value_or(""); }),
        aspect("Power mode",
               [](Run run, Result result) {
                   return result.facts.powerMode.value_or(run.board.powerMode.value_or(PowerMode()).name);
               }),
        aspect("Clocks", pinningOf),
        aspect("Mean CPU clock", levelOf("cpu[0-9]*.clock", "MHz"), apartBy(0.05)),
        aspect("Mean GPU clock", levelOf("gpu.clock", "MHz"), apartBy(0.05)),
        aspect("Mean EMC clock", levelOf("emc.clock", "MHz"), apartBy(0.05)),
        aspect("Hottest zone", levelOf("temp.*", "°C"), apartBy(0.15))};
}

std::vector<Fact> factsOf(const Snapshot& snapshot)
{
    const auto& recording = snapshot.recording;
    const auto& board = recording.board;
    const auto pytorch = recording.pytorch.value_or(PyTorchRecord());
    // In the order of their names, since a change of rank is no difference.
    std::set<std::string> causes;
    for (const auto& finding : snapshot.results->findings.ranked) {
        causes.insert(causeTitle(finding.id));
    }
    return {{"Board", board.model.value_or("")},
            {"Host", board.hostname.value_or("")},
            {"Cores online", board.cpuCount ? std::to_string(*board.cpuCount) : ""},
            {"GPU", board.gpu.value_or("")},
            {"RAM", board.ramMib ? formatFixed(static_cast<double>(*board.ramMib) / 1024, 1) + " GiB" : ""},
            {"CPU limits", clockLimitsText(board, "cpu")},
            {"GPU limits", clockLimitsText(board, "gpu")},
            {"EMC limits", clockLimitsText(board, "emc")},
            {"JetPack", board.jetpack.value_or("")},
            {"L4T", board.l4t.value_or("")},
            {"System", board.system.value_or("")},
            {"Kernel", board.kernel.value_or("")},
            {"CUDA", board.cuda.value_or("")},
            {"cuDNN", board.cudnn.value_or("")},
            {"TensorRT", board.tensorrt.value_or("")},
            {"PyTorch", pytorch.version},
            {"Container", recording.header.container.value_or("")},
            {"Findings", joinNonEmpty({causes.begin(), causes.end()}, "; ")}};
}

} // namespace

std::vector<Difference> differencesIn(const Lineup& lineup)
{
    auto differences = ofCases(lineup);
    std::erase_if(differences,
                  [](const Difference& each) { return std::ranges::all_of(each.values, &std::string::empty); });

    std::vector<std::vector<Fact>> facts;
    facts.reserve(lineup.sides.size());
    for (const auto& side : lineup.sides) {
        facts.push_back(factsOf(*side.snapshot));
    }
    for (std::size_t row = 0; row < facts.front().size(); ++row) {
        Difference difference{facts.front()[row].label};
        std::set<std::string> told; // A board that has sent nothing differs in nothing.
        for (std::size_t side = 0; side < facts.size(); ++side) {
            difference.values.push_back(facts[side][row].value);
            if (!lineup.sides[side].snapshot->recording.header.runId.empty()) {
                told.insert(difference.values.back());
            }
        }
        if (told.size() > 1) {
            differences.push_back(difference);
        }
    }
    return differences;
}

} // namespace jetbench
