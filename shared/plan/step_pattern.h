#pragma once

#include "shared/plan/progress_bar.h"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jetbench {

/// Reads step times out of what a program prints.
class StepPattern {
public:
    struct ReadyPattern {
        std::string_view name;
        const char* expression; ///< Its group is milliseconds, or else a rate. Null for a progress bar.
        bool isAveraged;
    };
    static std::span<const ReadyPattern> readyPatterns();

    /// A ready pattern's name, or a regular expression whose first group is milliseconds. Throws a bad-input Failure.
    explicit StepPattern(const std::string& pattern);
    ~StepPattern();

    /// Running means have no tail percentiles.
    bool isAveraged() const { return m_ready != nullptr && m_ready->isAveraged; }
    /// Give it all lines, in their order.
    std::optional<PrintedStep> read(const std::string& line);

private:
    std::optional<PrintedStep> match(const std::string& line) const;

    struct Expression; // Keeps <regex> out of this header.
    const ReadyPattern* m_ready = nullptr;
    std::unique_ptr<Expression> m_expression;
    ProgressBar m_bar;
};

/// The stages in Ultralytics' "Speed: 4.0ms preprocess, 153.5ms inference, 1.0ms postprocess", in that order.
std::vector<double> stageTimesMsIn(std::string_view line);

} // namespace jetbench
