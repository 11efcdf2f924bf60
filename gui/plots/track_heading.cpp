#include "gui/plots/track_heading.h"

#include "gui/plots/band_strip.h"
#include "gui/plots/shaded_rows.h"
#include "gui/plots/short_label.h"
#include "gui/plots/timeline_marks.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

constexpr int sampleWidth = 17; // Of the line or patch before a label, with its gap.
constexpr int keyGap = 12;
constexpr int mostRowsInWindow = 4;
constexpr std::size_t mostKeysInWindow = 40; // More would not fit however short, and are slow to tell apart.

} // namespace

TrackHeading::TrackHeading(const Track& track, const TimelineState& state, const QFont& font, int rowHeight)
    : m_track(track),
      m_state(state),
      m_font(scaledFont(font, 0.92)),
      m_boldFont(scaledFont(font, 0.92, QFont::DemiBold)),
      m_rowHeight(rowHeight),
      m_left(state.isNarrow() ? 6 + (18 * static_cast<int>(state.hasHandles)) : timelineLeftMargin),
      m_width(state.width - m_left - (state.isNarrow() ? 4 : timelineRightMargin)),
      m_titleWidth(QFontMetrics(m_boldFont).horizontalAdvance(track.title) + 5 +
                   QFontMetrics(m_font).horizontalAdvance(unit()) + 14),
      m_keys(keys())
{
    const QFontMetrics bold(m_boldFont);
    m_titleWidth = std::max(m_titleWidth, state.isNarrow() ? 0 : bold.horizontalAdvance("Temperature °C") + 14);
    // With room kept for each value, nothing jumps as the crosshair moves.
    m_hasRoomForValues = state.hasHandles && flow(m_keys, bold.horizontalAdvance("00000")) == 1;
    m_rows = m_hasRoomForValues ? 1 : flow(m_keys, 0);
    for (const int labelWidth : {150, 110, 80}) {
        if (state.hasHandles && m_rows > mostRowsInWindow && m_keys.size() <= mostKeysInWindow) {
            m_keys = keys();
            shorten(m_keys, labelWidth);
            m_rows = flow(m_keys, 0);
        }
    }
    if (state.hasHandles && m_rows > mostRowsInWindow) {
        m_keys = {{QString("%1 curves. Point at the plot for their names.").arg(track.entries.size())}};
        m_rows = flow(m_keys, 0);
    }
}

QRect TrackHeading::handle(int top) const
{
    return {m_left - 22, top + 3, QFontMetrics(m_boldFont).horizontalAdvance(m_track.title) + 26, lineHeight()};
}

QStringList TrackHeading::labels() const
{
    QStringList labels;
    std::ranges::transform(m_keys, std::back_inserter(labels), &Key::label);
    return labels;
}

void TrackHeading::paint(QPainter& painter, const QRect& area) const
{
    const QPoint origin(m_left, area.top() + 3);
    QRect line(origin, QSize(m_width, lineHeight()));
    if (m_state.hasHandles) {
        paintHandle(painter, area.top());
    }
    const auto& theme = m_state.theme;
    line.setLeft(
        line.left() + 5 +
        drawLine(painter, line, m_track.title, m_boldFont, m_track.id.isEmpty() ? theme.mutedText : theme.text));
    drawLine(painter, line, unit(), m_font, theme.mutedText);
    if (m_track.entries.empty()) { // Beside curves, the reason for an absent one would be noise; the tooltip has it.
        line.setLeft(m_left + m_titleWidth);
        drawLine(painter, line, m_track.note, m_font, theme.mutedText);
    }
    for (const auto& key : keysWithValues()) {
        paintKey(painter, key, origin);
    }
}

QString TrackHeading::unit() const
{
    const bool isLogarithmic = m_track.scale == Track::Scale::Logarithmic && !m_track.entries.empty();
    return m_track.unit + (isLogarithmic ? ", log scale" : "");
}

std::vector<TrackHeading::Key> TrackHeading::keys() const
{
    const auto& theme = m_state.theme;
    std::vector<Key> keys;
    if (m_track.entries.empty()) {
        return keys;
    }
    if (m_track.scale == Track::Scale::Rows) {
        for (const double share : {0.0, 0.5, 1.0}) {
            keys.push_back(
                {.label = QString::number(qRound(share * fullShadeOf(m_track))), .patch = shadeOf(share, theme)});
        }
        return keys;
    }
    for (const auto& entry : m_track.entries) {
        keys.push_back(
            m_track.lanes
                ? Key{.label = entry.label, .patch = entry.color}
                : Key{.label = entry.label, .line = QPen(entry.color, entry.label.isEmpty() ? 0 : 3), .entry = &entry});
    }
    QList<SensorLimit::Kind> kinds;
    for (const auto& limit : m_track.limits) {
        const bool isAlone = m_track.limits.size() == 1;
        if (!kinds.contains(limit.kind)) {
            kinds.append(limit.kind);
            auto pen = penOf(limit, theme);
            pen.setColor(isAlone ? pen.color() : theme.mutedText);
            keys.push_back(
                {nameOf(limit.kind) + (isAlone ? ' ' + QString::number(limit.value, 'g', 6) : QString()), pen});
        }
    }
    const auto& findings = m_state.snapshot->results->findings;
    if (m_state.namesShadesOn == m_track.id && !findings.slowIntervals.empty()) {
        keys.push_back({.label = "Slow", .patch = theme.slowShade()});
    }
    if (m_state.namesShadesOn == m_track.id && !findings.throttledIntervals.empty()) {
        keys.push_back({.label = "Throttled", .patch = throttledBrush(theme)});
    }
    return keys;
}

void TrackHeading::shorten(std::vector<Key>& keys, int labelWidth) const
{
    const QFontMetrics metrics(m_font);
    QStringList labels;
    std::ranges::transform(keys, std::back_inserter(labels), &Key::label);
    for (auto& key : keys) {
        if (const auto shorter = distinctLabel(key.label, labels, metrics, labelWidth); !shorter.isEmpty()) {
            key.label = shorter;
        }
    }
}

int TrackHeading::flow(std::vector<Key>& keys, int valueWidth) const
{
    const QFontMetrics metrics(m_font);
    const QFontMetrics bold(m_boldFont);
    shorten(keys, m_width - sampleWidth);
    QPoint next(m_titleWidth, 0);
    for (auto& key : keys) {
        // Several cores give a range, such as "729–1190".
        const int reserved =
            key.entry != nullptr && key.entry->curves.size() > 1 && !m_track.isLatency() ? 2 * valueWidth : valueWidth;
        const int forValue = key.entry != nullptr ? std::max(reserved, bold.horizontalAdvance(key.value)) : 0;
        const int forRest = sampleWidth + (forValue > 0 ? forValue + 5 : 0);
        const int width = std::min(forRest + metrics.horizontalAdvance(key.label) + 1, m_width);
        if (next.x() + width > m_width) {
            next = {0, next.y() + lineHeight()};
        }
        key.place = {next, QSize(width, lineHeight())};
        next.rx() += width + keyGap;
    }
    return 1 + (next.y() / lineHeight());
}

std::vector<TrackHeading::Key> TrackHeading::keysWithValues() const
{
    const auto& recording = m_state.snapshot->recording;
    auto keys = m_keys;
    if (m_hasRoomForValues && m_track.scale != Track::Scale::Rows) {
        const auto timeS = !m_state.crosshairS && recording.isLive ? recording.durationS : m_state.crosshairS;
        for (auto& key : keys) {
            key.value = timeS && key.entry != nullptr ? key.entry->valueAt(*timeS) : QString();
        }
        return keys;
    }
    if (!m_state.crosshairS || m_track.lanes) {
        return keys;
    }
    // Under the crosshair, the entries that have a value take the legend's place. In little room their colours name
    // them.
    keys.clear();
    for (const auto& entry : m_track.entries) {
        if (const auto value = entry.valueAt(*m_state.crosshairS); !value.isEmpty()) {
            const bool isRow = m_track.scale == Track::Scale::Rows;
            keys.push_back(
                {entry.label + (isRow ? ":" : ""), isRow ? QPen(Qt::NoPen) : QPen(entry.color, 3), {}, &entry, value});
        }
    }
    if (flow(keys, 0) > m_rows) {
        std::ranges::for_each(keys, [](Key& key) { key.label.clear(); });
        flow(keys, 0);
    }
    std::erase_if(keys, [this](const Key& key) { return key.place.top() >= m_rows * lineHeight(); });
    return keys;
}

void TrackHeading::paintKey(QPainter& painter, const Key& key, QPoint origin) const
{
    auto area = key.place.translated(origin);
    const int middle = area.center().y();
    if (key.patch != Qt::NoBrush) {
        painter.fillRect(area.left() + 1, middle - 4, 11, 11, key.patch);
    } else if (key.line.style() == Qt::SolidLine) {
        painter.fillRect(area.left(), middle, 12, key.line.width(), key.line.color());
    } else if (key.line.style() != Qt::NoPen) {
        painter.setPen(key.line);
        painter.drawLine(area.left(), middle + 1, area.left() + 13, middle + 1);
    }
    area.setLeft(area.left() + sampleWidth);
    area.setLeft(area.left() + 5 + drawLine(painter, area, key.label, m_font, m_state.theme.mutedText));
    drawLine(painter, area.adjusted(0, 0, keyGap, 0), key.value, m_boldFont, m_state.theme.text);
}

void TrackHeading::paintHandle(QPainter& painter, int top) const
{
    const QRectF area = handle(top);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (!m_track.id.isEmpty() && m_track.id == m_state.heldTrackId) {
        painter.setPen(m_state.theme.accent);
        painter.setBrush(withAlpha(m_state.theme.accent, 0.15F));
        painter.drawRoundedRect(area, 4, 4);
    }
    if (!m_track.entries.empty()) {
        painter.translate(area.left() + 11, area.center().y());
        painter.rotate(m_track.isCollapsed ? -90 : 0);
        painter.setPen(QPen(m_state.theme.mutedText, 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QPolygonF{{-3.5, -1.5}, {0, 2}, {3.5, -1.5}});
    }
    painter.restore();
}

} // namespace jetbench
