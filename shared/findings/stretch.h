#pragma once

#include "shared/findings/signals.h"
#include "shared/statistics/case_result.h"

namespace jetbench {

/// One case of a recording, or a recording without cases, as the rules see it.
class Scene {
public:
    Scene(const Recording& whole, const std::vector<CaseResult>& results, Signals& sensors, const CaseResult* subject,
          Ranges normal);

    const Recording& recording;
    const std::vector<CaseResult>& cases;
    Signals& sensed;
    const CaseResult* result; ///< Null for sensors alone.

    /// During the normal steps.
    std::optional<Level> usual(Sense sense) const;
    /// While the board idled before the cases.
    std::optional<Level> idle(Sense sense) const;
    std::vector<const CaseRun*> runs() const;
    /// Other measured cases that are the same as this one once `forget` has taken a setting out of both.
    std::vector<const CaseResult*> twins(void (*forget)(Case&)) const;

private:
    Ranges m_normal;
    mutable std::map<Sense, std::optional<Level>> m_usual;
};

/// Some of a scene's time, for which a cause is sought.
struct Stretch {
    enum class Kind : std::uint8_t {
        Slow,      ///< Steps that are slower than the case's normal ones.
        Steady,    ///< All the case's steps, so there is nothing to hold them against.
        Unmeasured ///< There are no step times.
    };

    const Scene& scene;
    Kind kind;
    Ranges ranges;
    double slowdown = 1;

    bool isSlow() const { return kind == Kind::Slow; }
    std::optional<Level> level(Sense sense) const { return scene.sensed[sense].over(ranges); }
    std::optional<double> mean(Sense sense) const;
    /// The figure to quote. Steady steps may hold a fifth that is unlike the rest, so theirs is the median.
    std::optional<double> typical(Sense sense) const;
    /// Its mean here over that in the normal steps. Only slow steps have one.
    std::optional<double> ratio(Sense sense) const;
    /// Whether the signal reaches `least` together with the stretch: twice as high as in the normal steps for slow
    /// ones, and four fifths of the time for steady ones.
    bool shows(Sense sense, double least) const;
    bool usesGpu() const;
    /// The processes that are not JetBench's own, by name, with their mean CPU use here; the busiest first.
    std::vector<ProcessUse> otherProcesses() const;

    /// Makes a sentence of a clause such as "the board was throttled".
    std::string during(const std::string& clause) const;
    /// "GPU clock: 306 MHz, against 1300 MHz in normal steps." for each one that is recorded.
    std::vector<std::string> figures(std::initializer_list<Sense> senses) const;
};

/// "12%" for 0.12.
std::string percentText(double share);
/// "Most memory is held by ...", or nothing where processes are not recorded.
std::string memoryHolders(const Recording& recording, double timeS);

} // namespace jetbench
