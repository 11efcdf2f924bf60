#include "shared/findings/paired_test.h"
#include "shared/findings/rules.h"
#include "shared/plan/comparison.h"
#include "shared/report/profile_table.h"

namespace jetbench::rules {
namespace {

/// Those that lose most in FP16 first.
std::vector<std::string> layersWithoutGain(const CaseResult& half, const CaseResult& full)
{
    constexpr std::size_t mostNamed = 3;
    if (!half.profile || !full.profile) {
        return {"A profile of both would name the layers."};
    }
    const auto msOf = [](const ProfileRow& row, std::size_t column) {
        return row.entries[column].value_or(ProfileEntry()).stepMs;
    };
    auto rows = profileRows({&half, &full}, &ProfileRecord::operators);
    std::erase_if(rows, [&](const ProfileRow& row) { return msOf(row, 0) < 0.95 * msOf(row, 1); });
    std::ranges::stable_sort(rows, std::greater(), [&](const ProfileRow& row) { return msOf(row, 0) - msOf(row, 1); });
    std::vector<std::string> lines;
    for (const auto& row : std::span(rows).first(std::min(rows.size(), mostNamed))) {
        lines.push_back(row.name + ": " + formatNumber(msOf(row, 0)) + " ms in FP16" +
                        (row.entries[1] ? ", " + formatNumber(msOf(row, 1)) + " ms in FP32." : " alone."));
    }
    return lines;
}

} // namespace

std::optional<Finding> fp16NoGain(const Stretch& whole)
{
    constexpr double leastGain = 1.05;

    const auto& half = *whole.scene.result;
    if (half.settings.target != gpuFp16) {
        return std::nullopt;
    }
    const auto twins = whole.scene.twins([](Case& settings) { settings.target = {}; });
    const auto twin = std::ranges::find(twins, gpuFp32, [](const auto* other) { return other->settings.target; });
    if (twin == twins.end() || p50MsOf(**twin) >= leastGain * p50MsOf(half)) {
        return std::nullopt;
    }
    const auto& full = **twin;
    const double ratio = p50MsOf(half) / p50MsOf(full);
    Finding finding{.id = cause::fp16NoGain,
                    .summary = ratio >= leastGain ? "FP16 is " + percentText(ratio - 1) + " slower than FP32."
                                                  : "FP16 is no faster than FP32.",
                    .evidence = layersWithoutGain(half, full),
                    .remedy = "Keep FP32 at this batch, or try a larger one. FP16 speeds up large convolutions and "
                              "matrix products, not small layers or launches.",
                    .costS = costAgainst(whole, full),
                    .test = pairedTest(whole.scene, cause::fp16NoGain, [](Case& suspect, Case& changed) {
                        changed.target = gpuFp32;
                        suspect.isProfiled = changed.isProfiled = true;
                    })};
    finding.evidence.insert(finding.evidence.begin(), {stepTimeOf(half), stepTimeOf(full)});
    return finding;
}

} // namespace jetbench::rules
