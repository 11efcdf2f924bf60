#include "shared/analysis/findings/paired_test.h"
#include "shared/analysis/rules/rule.h"
#include "shared/protocol/plan/run_request.h"
#include "shared/stats/profile_table.h"

namespace jetbench::rules {
namespace {

/// Those that lose most in FP16 first.
std::vector<std::string> layersWithoutGain(const CaseResult& half, const CaseResult& full)
{
    constexpr std::size_t mostNamed = 3;
    if (!half.profile || !full.profile) {
        return {"Run both precisions with --profile to see which layers are responsible."};
    }
    const auto msOf = [](const ProfileRow& row, std::size_t column) {
        return row.entries[column].value_or(ProfileEntry()).stepMs;
    };
    auto rows = profileRows({&half, &full}, &ProfileRecord::operators);
    std::erase_if(rows, [&](const ProfileRow& row) { return msOf(row, 0) < 0.95 * msOf(row, 1); });
    std::ranges::stable_sort(rows, std::greater(), [&](const ProfileRow& row) { return msOf(row, 0) - msOf(row, 1); });
    std::vector<std::string> lines;
    for (const auto& row : std::span(rows).first(std::min(rows.size(), mostNamed))) {
        lines.push_back(
            row.name + ": " + formatNumber(msOf(row, 0)) + " ms in FP16" +
            (row.entries[1] ? ", " + formatNumber(msOf(row, 1)) + " ms in FP32." : ", and not in the FP32 profile."));
    }
    return lines;
}

std::optional<Finding> findFp16NoGain(const StepInterval& whole)
{
    constexpr double leastGain = 1.05;

    const auto& half = *whole.context.result;
    if (half.settings.target != gpuFp16) {
        return std::nullopt;
    }
    if (whole.context.hasMessage(message::noFastFp16)) {
        return Finding{.id = cause::fp16NoGain,
                       .confidence = Confidence::Certain,
                       .summary = "TensorRT warned that this GPU has no fast FP16.",
                       .remedy = "Keep FP32, or try INT8."};
    }
    const auto controls = whole.context.controlCases([](Case& settings) { settings.target = {}; });
    const auto control = std::ranges::find(controls, gpuFp32, [](const auto* other) { return other->settings.target; });
    if (control == controls.end() || p50MsOf(**control) >= leastGain * p50MsOf(half)) {
        return std::nullopt;
    }
    const auto& full = **control;
    const double ratio = p50MsOf(half) / p50MsOf(full);
    Finding finding{.id = cause::fp16NoGain,
                    .confidence = Confidence::Certain,
                    .summary = ratio >= leastGain ? "FP16 is " + percentText(ratio - 1) + " slower than FP32."
                                                  : "FP16 is no faster than FP32.",
                    .evidence = layersWithoutGain(half, full),
                    .remedy = "Keep FP32 at this batch size, or try a larger batch. FP16 speeds up large convolutions "
                              "and matrix products, but not small layers or kernel launches.",
                    .costS = costAgainst(whole, full),
                    .test = pairedTest(whole.context, cause::fp16NoGain, [](Case& suspect, Case& changed) {
                        changed.target = gpuFp32;
                        suspect.isProfiled = changed.isProfiled = true;
                    })};
    finding.evidence.insert(finding.evidence.begin(), {stepTimeOf(half), stepTimeOf(full)});
    return finding;
}

} // namespace

constexpr FindingType fp16NoGain{
    .id = cause::fp16NoGain,
    .title = "No gain from FP16",
    .test = FindingType::Test::Speed,
    .leastGain = 1 / 1.1, // It claims only that FP16 has no advantage.
    .findInCase = findFp16NoGain,
    .whyUnchecked = [](const Coverage& has) {
        const auto standsAlone = [&](const CaseResult& half) {
            return half.settings.target == gpuFp16 && !has.anyCase([&](const CaseResult& other) {
                return other.settings.target == gpuFp32 && other.settings.differsOnlyInTarget(half.settings);
            });
        };
        return firstReason({{has.anyCase(standsAlone), "there is no FP32 case to compare with"}});
    }};

} // namespace jetbench::rules
