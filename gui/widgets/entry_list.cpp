#include "gui/widgets/entry_list.h"

#include "gui/theme/theme.h"
#include "gui/widgets/labels.h"

#include <QGuiApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace jetbench {

class EntryList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(EntryList& list) : QStyledItemDelegate(&list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return {1, (2 * option.fontMetrics.height()) + 14};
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
        for (const auto& [text, role] :
             {std::pair(entry.title, QPalette::Text), {entry.detail, QPalette::PlaceholderText}}) {
            auto font = option.font;
            font.setPointSizeF(QFontInfo(font).pointSizeF() * (role == QPalette::Text ? 1 : 0.9));
            painter->setFont(font);
            painter->setPen(QGuiApplication::palette().color(role));
            painter->drawText(line, Qt::AlignVCenter | Qt::TextSingleLine,
                              QFontMetrics(font).elidedText(text, Qt::ElideRight, line.width()));
            line.translate(0, line.height());
        }
        painter->restore();
    }

private:
    const EntryList& m_list;
};

EntryList::EntryList(QWidget* parent) : QListWidget(parent)
{
    setItemDelegate(new Delegate(*this));
    setSelectionMode(QAbstractItemView::NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setUniformItemSizes(true);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { emit chosen(m_entries.value(index.row()).key); });
}

void EntryList::setEntries(const QList<Entry>& entries)
{
    if (entries == m_entries) {
        return;
    }
    m_entries = entries;
    while (count() > entries.size()) {
        delete takeItem(count() - 1);
    }
    for (int row = 0; row < entries.size(); ++row) {
        auto* shown = row < count() ? item(row) : new QListWidgetItem(this);
        shown->setText(entries[row].title + ", " + entries[row].detail); // For screen readers.
        shown->setToolTip(plainToolTip(entries[row].title + '\n' + entries[row].detail));
    }
    viewport()->update();
}

void EntryList::mark(const QString& key)
{
    if (std::exchange(m_markedKey, key) != key) {
        viewport()->update();
    }
}

QString EntryList::keyAt(const QPoint& position) const
{
    return m_entries.value(indexAt(position).row()).key;
}

void EntryList::keyPressEvent(QKeyEvent* event)
{
    const bool chooses =
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space;
    if (chooses && currentRow() >= 0) {
        emit chosen(m_entries.value(currentRow()).key);
    } else {
        QListWidget::keyPressEvent(event);
    }
}

} // namespace jetbench
