#pragma once

#include "gui/state/track_scales.h"

#include <QMap>
#include <QObject>
#include <QStringList>

namespace jetbench {

/// Which tracks the user wants, in which order and how high. It holds for every timeline, and is saved.
class TrackArrangement : public QObject {
    Q_OBJECT

public:
    explicit TrackArrangement(QObject* parent = nullptr);

    /// Those that it does not know share the last.
    qsizetype placeOf(const QString& id) const { return m_order.contains(id) ? m_order.indexOf(id) : m_order.size(); }
    bool isCollapsed(const QString& id) const { return m_collapsed.contains(id); }
    bool isHidden(const QString& id) const { return m_hidden.contains(id); }
    /// Those that the user has asked for, beyond the usual ones.
    const QStringList& added() const { return m_added; }
    /// Of the height that the track would have otherwise.
    double heightFactorOf(const QString& id) const { return m_heightFactors.value(id, 1); }
    TrackScales scales() const { return m_scales; }
    /// Whether the usual tracks are shown, in their usual order.
    bool showsUsualTracks() const { return (m_order + m_collapsed + m_hidden + m_added).isEmpty(); }

    void toggleCollapsed(const QString& id);
    void setShown(const QString& id, bool isShown);
    /// Puts it where `targetId` is. `ids` are all that the timeline has, hidden ones too.
    void move(const QString& id, const QString& targetId, const QStringList& ids);
    /// Multiplies their heights. A drag does that many times, so it leaves `save` to the caller.
    void stretch(const QMap<QString, double>& factors);
    void setScales(TrackScales scales);
    void reset();
    void save();

signals:
    void changed();

private:
    QStringList m_order;
    QStringList m_collapsed;
    QStringList m_hidden;
    QStringList m_added;
    QMap<QString, double> m_heightFactors;
    TrackScales m_scales;
};

} // namespace jetbench
