#pragma once

#include "shared/recording/recording.h"

#include <simdjson.h>

namespace jetbench {

/// The part of `RecordingReader` that reads the records of cases and their runs.
class RunReader {
public:
    static constexpr std::size_t maximumOpenRuns = 64;
    static constexpr std::size_t maximumStepValues = 64;

    explicit RunReader(Recording& recording) : m_recording(recording) {}

    /// Gives the case those that the header lists for its runtime.
    void takeCapabilities(Case& benchmark) const;
    /// Returns when the last one ended.
    double readSteps(simdjson::dom::element record);
    double readSteps(std::optional<std::size_t> runNumber, double timeUs, std::span<const double> gapsUs,
                     std::span<const double> durationsNs);
    void expectGrowth(double factor);
    /// Returns false for a kind that is not its own.
    bool read(std::string_view kind, double timeS, simdjson::dom::element record, std::string_view line);
    /// Whatever is still open lasts until the end of the recording so far.
    void extendOpenRuns();

private:
    void addCase(Case benchmark);
    void beginRun(const CaseRecord& begun, simdjson::dom::element record, double timeS);
    CaseRun& runOf(simdjson::dom::element record);
    CaseRun& openRun(std::optional<std::size_t> number);

    Recording& m_recording;
    std::vector<std::size_t> m_openRuns;
};

/// Throws a bad-input Failure with the complaint.
[[noreturn]] void refuseRecord(const char* complaint);

inline void requireOfRecord(bool holds, const char* complaint)
{
    if (!holds) {
        refuseRecord(complaint);
    }
}

double secondsOf(simdjson::dom::element timeUs);

} // namespace jetbench
