#include "gui/views/common/entry_list.h"

#include "gui/plots/theme.h"
#include "gui/views/common/labels.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace jetbench {

class EntryList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(EntryList& list) : QStyledItemDelegate(&list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto lines = 1 + m_list.m_entries.value(index.row()).details.size();
        return {1, (static_cast<int>(lines) * option.fontMetrics.height()) + 14};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const auto entry = m_list.m_entries.value(index.row());
        const auto accent = option.palette.color(QPalette::Active, QPalette::Highlight);
        const bool hasKeyboard = option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
        const float hoverTint = option.state.testFlag(QStyle::State_MouseOver) ? 0.07F : 0;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(hasKeyboard ? QPen(accent) : Qt::NoPen);
        painter->setBrush(withAlpha(accent, entry.key == m_list.m_markedKey ? 0.18F : hoverTint));
        painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -1.5), 5, 5);

        QRect line(option.rect.left() + 8, option.rect.top() + 7, option.rect.width() - 14,
                   option.fontMetrics.height());
        if (entry.dot.isValid()) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(entry.dot);
            painter->drawEllipse(line.left(), line.center().y() - 3, 8, 8);
            line.setLeft(line.left() + 15);
        }
        auto font = option.font;
        const auto write = [&](const QString& text, int width, QPalette::ColorRole role) {
            painter->setFont(font);
            painter->setPen(QGuiApplication::palette().color(role));
            painter->drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                              QFontMetrics(font).elidedText(text, Qt::ElideRight, width));
            line.translate(0, line.height());
        };
        if (entry.isTicked) {
            paintTickBox(*painter, m_list.tickBoxOf(index.row()), *entry.isTicked, accent);
        }
        write(entry.title, line.width() - (entry.isTicked ? 20 : 0), QPalette::Text);
        font.setPointSizeF(QFontInfo(font).pointSizeF() * 0.9);
        for (const auto& detail : entry.details) {
            write(detail, line.width(), QPalette::PlaceholderText);
        }
        painter->restore();
    }

private:
    static void paintTickBox(QPainter& painter, const QRectF& box, bool isTicked, const QColor& accent)
    {
        const auto palette = QGuiApplication::palette();
        painter.setPen(isTicked ? accent : withAlpha(palette.color(QPalette::PlaceholderText), 0.6F));
        painter.setBrush(isTicked ? accent : palette.color(QPalette::Base));
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
        if (isTicked) {
            painter.setPen(QPen(Qt::white, 1.8, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            painter.drawPolyline(QPolygonF{{-3.2, 0.2}, {-1, 2.6}, {3.2, -2.4}}.translated(box.center()));
        }
    }

    const EntryList& m_list;
};

EntryList::EntryList(QWidget* parent) : QListWidget(parent)
{
    setItemDelegate(new Delegate(*this));
    setSelectionMode(QAbstractItemView::NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollMode(ScrollPerPixel);
    viewport()->setAttribute(Qt::WA_Hover);
}

void EntryList::setEntries(const QList<Entry>& entries)
{
    if (entries == m_entries) {
        return;
    }
    const auto current = std::ranges::find(entries, currentKey(), &Entry::key);
    const bool isMarkedNew = entries.value(0).key == m_markedKey && m_entries.value(0).key != m_markedKey;
    m_entries = entries;
    while (count() > entries.size()) {
        delete takeItem(count() - 1);
    }
    for (int row = 0; row < entries.size(); ++row) {
        // Both are for screen readers.
        auto* shown = row < count() ? item(row) : new QListWidgetItem(this);
        shown->setText(entries[row].title + ", " + entries[row].details.join(", "));
        shown->setData(Qt::AccessibleDescriptionRole, entries[row].isTicked == true ? tr("Selected") : QString());
    }
    if (current != entries.end() && current - entries.begin() != currentRow()) {
        setCurrentRow(static_cast<int>(current - entries.begin())); // Or Delete would hit another entry.
    }
    if (isMarkedNew) {
        scrollToTop();
    }
    scheduleDelayedItemsLayout();
}

void EntryList::mark(const QString& key)
{
    if (std::exchange(m_markedKey, key) != key) {
        if (const auto found = std::ranges::find(m_entries, key, &Entry::key); found != m_entries.end()) {
            scrollToItem(item(static_cast<int>(found - m_entries.begin())));
        }
        viewport()->update();
    }
}

QRect EntryList::tickBoxOf(int row) const
{
    const auto area = visualItemRect(item(row));
    return {area.right() - 20, area.top() + (fontMetrics().height() / 2), 14, 14};
}

void EntryList::keyPressEvent(QKeyEvent* event)
{
    const auto entry = m_entries.value(currentRow());
    if (event->key() == Qt::Key_Space && entry.isTicked) {
        emit tickToggled(entry.key);
    } else if (QList<int>{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}.contains(event->key()) && currentRow() >= 0) {
        emit chosen(entry.key);
    } else {
        QListWidget::keyPressEvent(event);
    }
}

void EntryList::mouseReleaseEvent(QMouseEvent* event)
{
    QListWidget::mouseReleaseEvent(event);
    const auto position = event->position().toPoint();
    const int row = indexAt(position).row();
    if (event->button() != Qt::LeftButton || row < 0 || row != currentRow()) {
        return;
    }
    const auto entry = m_entries.value(row);
    const bool isOnBox = tickBoxOf(row).marginsAdded({7, 7, 7, 7}).contains(position);
    if (entry.isTicked && (isOnBox || event->modifiers().testFlag(Qt::ControlModifier))) {
        emit tickToggled(entry.key);
    } else {
        emit chosen(entry.key);
    }
}

bool EntryList::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QListWidget::viewportEvent(event);
    }
    const auto& help = dynamic_cast<QHelpEvent&>(*event);
    const auto entry = m_entries.value(indexAt(help.pos()).row());
    const auto lines = QStringList{entry.title} + entry.details + QStringList{entry.toolTip};
    QToolTip::showText(help.globalPos(), plainToolTip(lines.join('\n').trimmed()), this);
    return true;
}

} // namespace jetbench
