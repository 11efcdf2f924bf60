#include "shared/analysis/fleet/fleet.h"

#include "shared/analysis/findings/finding_type.h"
#include "shared/analysis/findings/step_interval.h"
#include "shared/base/text.h"
#include "shared/stats/latency.h"

namespace jetbench {
namespace {

using Siblings = std::vector<const FleetBoard*>;

constexpr std::size_t fewestSiblings = 2; ///< Of two boards, either could be the odd one.

/// Medians, so that a few odd boards do not hide each other.
void compareWithSiblings(FleetFigure& figure, const Siblings& siblings)
{
    constexpr double leastRatio = 1.1;
    constexpr double leastDeviations = 5 * 1.4826; // The factor makes a median deviation a standard one.
    const bool isSpeed = figure.leastDifference == 0;
    const auto scaled = [isSpeed](double value) { return static_cast<float>(isSpeed ? std::log(value) : value); };
    std::vector<float> values;
    for (const auto* sibling : siblings) {
        if (const auto* theirs = sibling->figure(figure.name)) {
            values.push_back(scaled(theirs->value));
        }
    }
    if (values.size() < fewestSiblings) {
        return;
    }
    const double median = quantile(values, 0.5);
    for (auto& value : values) {
        value = static_cast<float>(std::abs(value - median));
    }
    figure.siblingsMedian = isSpeed ? std::exp(median) : median;
    figure.standsOut =
        std::abs(scaled(figure.value) - median) >
        std::max(isSpeed ? std::log(leastRatio) : figure.leastDifference, leastDeviations * quantile(values, 0.5));
}

std::string standingOutText(const FleetFigure& figure)
{
    const double median = figure.siblingsMedian.value_or(0);
    auto text =
        figure.label + ": " + formatNumber(figure.value) + ' ' + figure.unit + ", against " + formatNumber(median);
    if (figure.leastDifference > 0) {
        return text;
    }
    const bool isTime = figure.unit == "ms" || figure.unit == "s" || figure.unit == "µs";
    return text + " (" + formatNumber(std::max(figure.value / median, median / figure.value)) + "× " +
           ((figure.value > median) == isTime ? "slower" : "faster") + ')';
}

/// What more than that share of the siblings have, if the board has something else.
std::string oddTraitText(const std::string& name, const std::string& own, const Siblings& siblings, double leastShare)
{
    std::map<std::string, double> counts;
    for (const auto* sibling : siblings) {
        ++counts[sibling->trait(name)];
    }
    const auto& [usual, count] = *std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
    const auto shown = [](const std::string& value) { return value.empty() ? "none" : value; };
    return usual != own && count > leastShare * static_cast<double>(siblings.size())
               ? name + ": " + shown(own) + ", against " + shown(usual)
               : "";
}

void judgeAmong(FleetBoard& board, const Siblings& siblings)
{
    for (auto& figure : board.figures) {
        compareWithSiblings(figure, siblings);
        if (figure.standsOut) {
            (figure.isJudged ? board.outlierReasons : board.differences).push_back(standingOutText(figure));
        }
    }
    // A check times nothing, so there the set-up itself is what can be odd.
    const bool isJudgedBySetUp = std::ranges::none_of(board.figures, &FleetFigure::isJudged);
    for (const auto& [name, value] : board.traits) {
        const bool isReason =
            (isJudgedBySetUp || name == workingCases) && !oddTraitText(name, value, siblings, 0.75).empty();
        if (auto text = oddTraitText(name, value, siblings, 0.5); !text.empty()) {
            (isReason ? board.outlierReasons : board.differences).push_back(std::move(text));
        }
    }
    for (const auto& id : board.findings) {
        const auto hasIt = [&](const FleetBoard* sibling) { return std::ranges::count(sibling->findings, id) > 0; };
        if (2 * std::ranges::count_if(siblings, hasIt) < std::ssize(siblings)) {
            board.differences.push_back("Finding: " + causeTitle(id));
        }
    }
    if (!board.isOutlier()) {
        board.differences.clear();
    }
}

} // namespace

Fleet Fleet::of(std::string title, std::vector<FleetBoard> boards)
{
    std::ranges::stable_sort(boards, {},
                             [](const FleetBoard& each) { return std::pair(each.module.empty(), each.module); });
    for (auto& board : boards) {
        Siblings siblings;
        for (const auto& other : boards) {
            if (&other != &board && other.module == board.module && other.status == board_status::ok) {
                siblings.push_back(&other);
            }
        }
        if (!board.module.empty() && siblings.size() >= fewestSiblings) {
            judgeAmong(board, siblings);
        }
    }
    return {std::move(title), std::move(boards)};
}

std::vector<FleetFigure> Fleet::figures() const
{
    std::vector<FleetFigure> all;
    for (const auto& board : boards) {
        std::ranges::copy_if(board.figures, std::back_inserter(all), [&](const FleetFigure& each) {
            return std::ranges::count(all, each.name, &FleetFigure::name) == 0;
        });
    }
    std::ranges::stable_partition(all, &FleetFigure::isJudged);
    return all;
}

std::string Fleet::verdict() const
{
    constexpr std::size_t mostNamed = 5;
    std::vector<std::string> counts;
    for (const auto* each : {board_status::ok, board_status::failed, board_status::unreachable, board_status::busy,
                             board_status::running, board_status::notRun}) {
        const auto count = std::ranges::count(boards, each, &FleetBoard::status);
        counts.push_back(count > 0 ? std::to_string(count) + ' ' + each : "");
    }
    std::vector<std::string> odd;
    std::map<std::string, std::size_t> sizes;
    for (const auto& board : boards) {
        if (board.isOutlier()) {
            odd.push_back(board.name);
        }
        sizes[board.module] += board.status == board_status::ok ? 1 : 0;
    }
    auto opening = std::to_string(boards.size()) + (boards.size() == 1 ? " board: " : " boards: ") +
                   joinNonEmpty(counts, ", ") + '.';
    if (!odd.empty()) {
        return opening + ' ' + (odd.size() > mostNamed ? std::to_string(odd.size()) + " boards" : listInWords(odd)) +
               (odd.size() == 1 ? " is an outlier." : " are outliers.");
    }
    if (std::ranges::any_of(boards, [](const FleetBoard& each) {
            return each.status == board_status::running || each.status == board_status::notRun;
        })) {
        return opening;
    }
    const bool hasGroup = std::ranges::any_of(sizes, [](const auto& each) { return each.second > fewestSiblings; });
    return opening + (hasGroup ? " There is no outlier."
                               : " To find an outlier, JetBench needs results from three boards with the same module.");
}

ExitStatus Fleet::exitStatus() const
{
    return boards.empty() ? ExitStatus::Done : std::ranges::max(boards, {}, &FleetBoard::exitStatus).exitStatus;
}

} // namespace jetbench
