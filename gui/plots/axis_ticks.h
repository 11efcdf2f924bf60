#pragma once

#include <QMap>
#include <QString>

namespace jetbench {

/// Positions and their labels.
using Ticks = QMap<double, QString>;

// Each gives round values between `low` and `high`, about `mostTicks` at most.
Ticks linearTicks(double low, double high, int mostTicks);
Ticks logarithmicTicks(double low, double high, int mostTicks);
Ticks timeTicks(double lowS, double highS, int mostTicks);

/// "12.5 s" or "1:02:03", with as many decimals as `resolutionS` calls for.
QString timeLabel(double timeS, double resolutionS, bool asClock);

} // namespace jetbench
