#include "gui/state/track_arrangement.h"

#include "gui/library/settings.h"

#include <QUrl>

#include <algorithm>

namespace jetbench {
namespace {

constexpr auto orderPreference = "track_order";
constexpr auto collapsedPreference = "collapsed_tracks";
constexpr auto hiddenPreference = "hidden_tracks";
constexpr auto addedPreference = "added_tracks";
constexpr auto heightsPreference = "track_heights";
constexpr auto linearPreference = "linear_latency";
constexpr auto fittedPreference = "fitted_sensors";

QStringList savedList(const char* preference)
{
    auto items = settings::preference(preference).split(' ', Qt::SkipEmptyParts);
    std::ranges::transform(items, items.begin(),
                           [](const QString& item) { return QUrl::fromPercentEncoding(item.toUtf8()); });
    return items;
}

/// A thread's channel has spaces in its name.
void saveList(const char* preference, QStringList items)
{
    std::ranges::transform(items, items.begin(),
                           [](const QString& item) { return QString::fromLatin1(QUrl::toPercentEncoding(item, ":")); });
    settings::setPreference(preference, items.join(' '));
}

double sensibleHeightFactor(double factor)
{
    return factor > 0 ? std::clamp(factor, 0.05, 20.0) : 1;
}

} // namespace

TrackArrangement::TrackArrangement(QObject* parent)
    : QObject(parent),
      m_order(savedList(orderPreference)),
      m_collapsed(savedList(collapsedPreference)),
      m_hidden(savedList(hiddenPreference)),
      m_added(savedList(addedPreference)),
      m_scales{settings::preference(linearPreference) == "true", settings::preference(fittedPreference) == "true"}
{
    for (const auto& height : savedList(heightsPreference)) {
        m_heightFactors[height.section(':', 1)] = sensibleHeightFactor(height.section(':', 0, 0).toDouble());
    }
}

void TrackArrangement::toggleCollapsed(const QString& id)
{
    if (!m_collapsed.removeOne(id)) {
        m_collapsed.append(id);
    }
    save();
}

void TrackArrangement::setShown(const QString& id, bool isShown)
{
    // Undoing the opposite choice leaves the track to its default.
    if (!(isShown ? m_hidden : m_added).removeOne(id)) {
        (isShown ? m_added : m_hidden).append(id);
    }
    m_collapsed.removeOne(id);
    save();
}

void TrackArrangement::move(const QString& id, const QString& targetId, const QStringList& ids)
{
    if (ids.contains(id) && ids.contains(targetId)) {
        m_order.append(ids);
        m_order.removeDuplicates();
        m_order.move(m_order.indexOf(id), m_order.indexOf(targetId));
        save();
    }
}

void TrackArrangement::stretch(const QMap<QString, double>& factors)
{
    for (const auto& [id, factor] : factors.asKeyValueRange()) {
        m_heightFactors[id] = sensibleHeightFactor(heightFactorOf(id) * factor);
    }
    emit changed();
}

void TrackArrangement::setScales(TrackScales scales)
{
    m_scales = scales;
    save();
}

void TrackArrangement::reset()
{
    m_order = m_collapsed = m_hidden = m_added = {};
    m_heightFactors.clear();
    m_scales = {};
    save();
}

void TrackArrangement::save()
{
    QStringList heights;
    for (const auto& [id, factor] : m_heightFactors.asKeyValueRange()) {
        heights.append(QString::number(factor, 'g', 3) + ':' + id);
    }
    saveList(orderPreference, m_order);
    saveList(collapsedPreference, m_collapsed);
    saveList(hiddenPreference, m_hidden);
    saveList(addedPreference, m_added);
    saveList(heightsPreference, heights);
    settings::setPreference(linearPreference, m_scales.isLatencyLinear ? "true" : "false");
    settings::setPreference(fittedPreference, m_scales.fitsSensorsToData ? "true" : "false");
    emit changed();
}

} // namespace jetbench
