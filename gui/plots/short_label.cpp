#include "gui/plots/short_label.h"

#include <QMultiMap>
#include <QRegularExpression>
#include <algorithm>

namespace jetbench {
namespace {

constexpr QChar ellipsis(0x2026);

/// Whether `shortened` could have been made from `label`.
bool standsFor(const QString& shortened, const QString& label)
{
    const auto parts = shortened.split(ellipsis);
    qsizetype from = 0;
    for (const auto& part : parts) {
        if (from = label.indexOf(part, from); from < 0) {
            return false;
        }
        from += part.size();
    }
    return label.startsWith(parts.first()) && label.endsWith(parts.last());
}

bool isMistaken(const QString& shortened, const QString& label, const QStringList& all)
{
    return std::ranges::any_of(all,
                               [&](const QString& other) { return other != label && standsFor(shortened, other); });
}

/// The start and end of each part of the label that others have too. Those that most labels have come first.
QList<std::pair<qsizetype, qsizetype>> commonPartsOf(const QString& label, const QStringList& all, const QString& gap)
{
    QMultiMap<qsizetype, std::pair<qsizetype, qsizetype>> byRarity;
    qsizetype start = 0;
    for (const auto& part : label.split(gap)) {
        const auto count =
            std::ranges::count_if(all, [&](const QString& other) { return other.split(gap).contains(part); });
        if (count > 1 && (start > 0 || count == all.size())) { // The first part is usually the device.
            byRarity.insert(-count, {start, start + part.size()});
        }
        start += part.size() + gap.size();
    }
    return byRarity.values();
}

/// Leaves out whole phrases, and then whole words, until `fits`. So no number is cut in two.
QString withoutCommonParts(const QString& label, const QStringList& all, const std::function<bool(QString)>& fits)
{
    static const QRegularExpression leftOut("[, …]*…[, …]*");
    const auto joined = [](QString text) { return text.replace(leftOut, ellipsis); };
    auto marked = label;
    for (const auto& [start, end] : commonPartsOf(label, all, ", ") + commonPartsOf(label, all, " ")) {
        const auto shorter = QString(marked).replace(start, end - start, QString(end - start, ellipsis));
        if (!fits(joined(marked)) && !isMistaken(joined(shorter), label, all)) {
            marked = shorter;
        }
    }
    return joined(marked);
}

/// From a little before the place where it parts from the label that is most like it.
QString fromItsDifference(const QString& label, const QStringList& all)
{
    qsizetype shared = 0;
    for (const auto& other : all) {
        shared = other == label ? shared
                                : std::max<qsizetype>(shared, std::ranges::mismatch(label, other).in1 - label.begin());
    }
    return ellipsis + label.mid(std::max<qsizetype>(shared - 4, 0));
}

} // namespace

QString distinctLabel(const QString& label, const QStringList& all, const QFontMetrics& metrics, int width)
{
    constexpr qsizetype fewestLetters = 5;
    const auto fits = [&](const QString& text) { return metrics.horizontalAdvance(text) <= width; };
    if (fits(label)) {
        return label;
    }
    const QString ownWords = withoutCommonParts(label, all, fits);
    for (const auto& [text, mode] : {std::pair(ownWords, Qt::ElideNone),
                                     {label, Qt::ElideRight},
                                     {label, Qt::ElideMiddle},
                                     {label, Qt::ElideLeft},
                                     {ownWords, Qt::ElideMiddle},
                                     {fromItsDifference(label, all), Qt::ElideRight}}) {
        const auto shortened = mode == Qt::ElideNone ? text : metrics.elidedText(text, mode, width);
        if (shortened.size() >= fewestLetters && fits(shortened) && !isMistaken(shortened, label, all)) {
            return shortened;
        }
    }
    return {};
}

QString axisLabel(const QString& label, const QStringList& all, const QFontMetrics& metrics, int plotWidth)
{
    for (const double share : {0.36, 0.5}) {
        if (auto shortened = distinctLabel(label, all, metrics, qRound(share * plotWidth)); !shortened.isEmpty()) {
            return shortened;
        }
    }
    return label;
}

} // namespace jetbench
