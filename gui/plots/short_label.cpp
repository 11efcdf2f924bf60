#include "gui/plots/short_label.h"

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

/// Without the words that all labels have.
QString ownWordsOf(const QString& label, const QStringList& all)
{
    QString kept;
    for (const auto& word : label.split(' ')) {
        const bool isShared =
            std::ranges::all_of(all, [&](const QString& other) { return other.split(' ').contains(word); });
        if (!isShared) {
            kept += word + ' ';
        } else if (!kept.endsWith(ellipsis)) {
            kept = kept.trimmed() + ellipsis;
        }
    }
    return kept.trimmed();
}

/// From a little before the place where it parts from the label that is most like it.
QString fromItsDifference(const QString& label, const QStringList& all)
{
    qsizetype shared = 0;
    for (const auto& other : all) {
        shared = other == label ? shared : std::max(shared, std::ranges::mismatch(label, other).in1 - label.begin());
    }
    return ellipsis + label.mid(std::max<qsizetype>(shared - 4, 0));
}

} // namespace

QString distinctLabel(const QString& label, const QStringList& all, const QFontMetrics& metrics, int width)
{
    constexpr qsizetype fewestLetters = 5;
    if (metrics.horizontalAdvance(label) <= width) {
        return label;
    }
    const QString ownWords = ownWordsOf(label, all);
    for (const auto& [text, mode] : {std::pair(ownWords, Qt::ElideNone),
                                     {label, Qt::ElideRight},
                                     {label, Qt::ElideMiddle},
                                     {label, Qt::ElideLeft},
                                     {ownWords, Qt::ElideMiddle},
                                     {fromItsDifference(label, all), Qt::ElideRight}}) {
        const auto shortened = mode == Qt::ElideNone ? text : metrics.elidedText(text, mode, width);
        const auto isMistaken = [&](const QString& other) { return other != label && standsFor(shortened, other); };
        if (shortened.size() >= fewestLetters && metrics.horizontalAdvance(shortened) <= width &&
            std::ranges::none_of(all, isMistaken)) {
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
