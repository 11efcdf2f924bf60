#pragma once

#include "shared/stats/energy.h"
#include "shared/stats/latency.h"
#include "shared/stats/pipeline.h"
#include "shared/stats/tokens.h"

namespace jetbench {

struct PhaseCost {
    std::string name;
    double durationMs = 0;
    std::optional<std::int64_t> diskReadBytes;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("duration_ms", self.durationMs);
        field("disk_read_bytes", self.diskReadBytes);
    }
};

std::vector<PhaseCost> phaseCosts(const std::vector<PhaseSpan>& phases);

/// What was measured of one case, over all its repeats.
struct CaseResult {
    Case settings; ///< With the batch that really ran.
    bool knowsBatch = true;
    bool ranInOrder = true; ///< Otherwise it did nothing but take turns.
    std::string label;
    std::string status;
    std::optional<Problem> problem;
    std::optional<std::string> problemDetails;
    FactsRecord facts;             ///< Of the last repeat that took a step.
    std::vector<PhaseCost> phases; ///< Of the first repeat, the only one that can start cold.
    std::optional<double> wallS;   ///< Of a command's last repeat.
    std::size_t steps = 0;
    std::optional<double> firstStepMs;
    LatencyMs latencyMs;
    std::vector<double> repeatP50sMs;
    std::vector<double> repeatMeansMs; ///< Of a language model.
    double wander = 0;                ///< The standard deviation of the logarithms of the medians of its four quarters.
    std::optional<Ratio> pairedRatio; ///< Over its baseline's, where it took turns with one.
    std::map<std::string, Change> pairedChanges; ///< Against each case that it has a paired verdict with, by id.
    std::vector<DensityPoint> density;
    std::vector<CumulativePoint> cumulative;
    std::optional<double> samplesPerS;
    std::optional<double> peakRssMib;
    std::optional<double> peakGpuMib;
    std::optional<double> speedupOverCpu;
    std::optional<Energy> energy;
    std::optional<double> copyMs; ///< This and the next are medians.
    std::optional<double> computeMs;
    std::optional<std::int64_t> frames; ///< This and the next are of all repeats, at a fixed rate.
    std::optional<std::int64_t> missedFrames;
    Pipeline pipeline; ///< Of a command. A language model has its stages.
    std::optional<Tokens> tokens;
    ModelFilesRecord files;
    std::optional<DifferenceRecord> difference;
    std::optional<AccuracyRecord> accuracy;
    std::optional<Problem> rooflineProblem;
    std::shared_ptr<const ProfileRecord> profile;

    /// Then the board's sensors say nothing of it.
    bool ranElsewhere() const { return facts.server && facts.server->isRemote; }
    /// "step", or "token".
    std::string stepNoun() const { return facts.timing == tokenTiming ? "token" : "step"; }
    std::string sampleNoun() const { return settings.isLanguageModel() ? "token" : "sample"; }
    /// The median step, but the mean token, since tokens can come in bursts.
    double comparedStepMs() const
    {
        return tokens && tokens->decodePerS > 0.0 ? 1000 / tokens->decodePerS.value_or(1) : latencyMs.p50.value_or(0);
    }
    const std::vector<double>& comparedRepeatsMs() const
    {
        return repeatMeansMs.empty() ? repeatP50sMs : repeatMeansMs;
    }
    /// Also a log of llama-bench has one, which has no steps.
    bool hasSpeed() const { return comparedStepMs() > 0 && status != status::failed; }
    /// Steps of a failed case may be of a broken model, so they are shown but not compared.
    bool isComparable() const { return latencyMs.p50 && status != status::failed; }
};

/// Those that say something of the case.
std::vector<const CaseRun*> runsOf(const Recording& recording, std::size_t caseIndex);

/// Leaves unset what takes two cases.
CaseResult analyseCase(const Recording& recording, std::size_t caseIndex);

} // namespace jetbench
