#pragma once

#include <QListWidget>

namespace jetbench {

/// A list of two-line entries, of which the program marks one. Choosing an entry only asks for that.
class EntryList : public QListWidget {
    Q_OBJECT

public:
    struct Entry {
        QString key;
        QString title;
        QString detail;
        QColor dot; ///< Invalid for none.

        bool operator==(const Entry&) const = default;
    };

    explicit EntryList(QWidget* parent = nullptr);

    void setEntries(const QList<Entry>& entries);
    void mark(const QString& key);
    QString keyAt(const QPoint& position) const;

signals:
    /// By a click or by Return, never by merely moving through the list.
    void chosen(const QString& key);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Delegate;

    QList<Entry> m_entries;
    QString m_markedKey;
};

} // namespace jetbench
