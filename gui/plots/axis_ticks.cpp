#include "gui/plots/axis_ticks.h"

#include <cmath>
#include <functional>
#include <vector>

namespace jetbench {
namespace {

/// The smallest of 1, 2, 5, 10, 20... times a power of ten that is at least `least`.
double roundStep(double least)
{
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5}) {
        if (multiple * decade >= least) {
            return multiple * decade;
        }
    }
    return 10 * decade;
}

int decimalsFor(double step)
{
    return std::clamp(static_cast<int>(std::ceil(-std::log10(step) - 1e-9)), 0, 9);
}

/// With as many decimals as `step` calls for. On an axis that reaches 100000, "30k" and "2.5M" save counting zeros.
QString valueLabel(double value, double step, double reach)
{
    for (const auto& [unit, prefix] : {std::pair(1e12, 'T'), {1e9, 'G'}, {1e6, 'M'}, {1e3, 'k'}}) {
        if (reach >= 1e5 && std::abs(value) >= unit) {
            return QString::number(value / unit, 'g', 9) + prefix;
        }
    }
    return QString::number(value, 'f', decimalsFor(step));
}

Ticks everyStep(double low, double high, double step, const std::function<QString(double)>& label)
{
    constexpr int mostEver = 200;
    Ticks ticks;
    const double first = std::ceil((low / step) - 1e-9) + 0.0; // Adding zero turns -0 into 0.
    for (int count = 0; count < mostEver && (first + count) * step <= high + (step * 1e-9); ++count) {
        ticks.insert((first + count) * step, label((first + count) * step));
    }
    return ticks;
}

} // namespace

Ticks linearTicks(double low, double high, int mostTicks)
{
    const double step = roundStep((high - low) / std::max(mostTicks, 2));
    return everyStep(low, high, step, [=](double value) { return valueLabel(value, step, std::max(high, -low)); });
}

Ticks logarithmicTicks(double low, double high, int mostTicks)
{
    if (high / low < 8) {
        return linearTicks(low, high, mostTicks);
    }
    const double decades = std::log10(high / low);
    std::vector<double> multiples{1};
    if (decades * 3 <= mostTicks) {
        multiples = {1, 2, 5};
    } else if (decades * 2 <= mostTicks || decades < 2) {
        multiples = {1, 3};
    }
    const int stride = static_cast<int>(std::ceil(decades / std::max(mostTicks, 2)));
    Ticks ticks;
    for (int exponent = static_cast<int>(std::floor(std::log10(low))); exponent <= std::log10(high);
         exponent += stride) {
        for (const double multiple : multiples) {
            if (const double value = multiple * std::pow(10, exponent); value >= low && value <= high) {
                ticks.insert(value, valueLabel(value, std::pow(10, exponent), high));
            }
        }
    }
    return ticks;
}

Ticks timeTicks(double lowS, double highS, int mostTicks)
{
    const bool asClock = highS > 180;
    const double leastS = (highS - lowS) / std::max(mostTicks, 2);
    double stepS = roundStep(leastS);
    if (asClock && leastS > 10) {
        stepS = 3600 * roundStep(leastS / 3600);
        for (const double candidateS : {3600, 1800, 900, 600, 300, 120, 60, 30, 15}) {
            stepS = candidateS >= leastS ? candidateS : stepS;
        }
    }
    return everyStep(lowS, highS, stepS, [=](double timeS) { return timeLabel(timeS, stepS, asClock); });
}

QString timeLabel(double timeS, double resolutionS, bool asClock)
{
    const int decimals = decimalsFor(resolutionS);
    if (!asClock) {
        return QString::number(timeS, 'f', decimals) + " s";
    }
    const double unitsPerS = std::pow(10, decimals);
    timeS = std::round(timeS * unitsPerS) / unitsPerS;
    const auto minutes = static_cast<qint64>(timeS / 60);
    const auto seconds = QString("%1").arg(std::fmod(timeS, 60), decimals > 0 ? decimals + 3 : 2, 'f', decimals, '0');
    if (minutes < 60) {
        return QString("%1:%2").arg(minutes).arg(seconds);
    }
    return QString("%1:%2:%3").arg(minutes / 60).arg(minutes % 60, 2, 10, QChar('0')).arg(seconds);
}

} // namespace jetbench
