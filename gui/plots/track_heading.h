#pragma once

#include "gui/plots/timeline_state.h"
#include "gui/plots/tracks.h"

#include <QFont>
#include <QPen>

class QPainter;

namespace jetbench {

/// A track's title and legend, in as many rows as the legend needs.
class TrackHeading {
public:
    /// The track and the state must outlive it.
    TrackHeading(const Track& track, const TimelineState& state, const QFont& font, int rowHeight);

    int left() const { return m_left; }
    int height() const { return m_track.isHidden ? 0 : (m_rows * lineHeight()) + 4; }
    /// The title and the arrow before it, in a heading whose top is there.
    QRect handle(int top) const;
    /// What the legend says, from left to right.
    QStringList labels() const;
    void paint(QPainter& painter, const QRect& area) const;

private:
    struct Key {
        QString label;
        QPen line{Qt::NoPen};
        QBrush patch; ///< In place of the line.
        const LegendEntry* entry = nullptr;
        QString value;
        QRect place; ///< Within the heading.
    };

    int lineHeight() const { return m_rowHeight - 5; }
    QString unit() const;
    std::vector<Key> keys() const;
    void shorten(std::vector<Key>& keys, int labelWidth) const;
    /// Places them, and returns the number of rows. A key with an entry keeps at least `valueWidth` for its value.
    int flow(std::vector<Key>& keys, int valueWidth) const;
    std::vector<Key> keysWithValues() const;
    void paintKey(QPainter& painter, const Key& key, QPoint origin) const;
    void paintHandle(QPainter& painter, int top) const;

    const Track& m_track;
    const TimelineState& m_state;
    QFont m_font;
    QFont m_boldFont;
    int m_rowHeight;
    int m_left;
    int m_width;
    int m_titleWidth;
    std::vector<Key> m_keys;
    bool m_hasRoomForValues = false;
    int m_rows = 1;
};

} // namespace jetbench
