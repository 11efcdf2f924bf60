#pragma once

#include <QTextBrowser>

namespace jetbench {

/// Shows the pages of docs/, which the program carries, and follows their links.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    static constexpr auto contentsPage = "README.md";
    static constexpr auto tutorialPage = "tutorial.md";

    explicit ManualView(QWidget* parent = nullptr);

    /// For a page that is not among the files.
    void addPage(const QString& name, const QString& markdown) { m_madePages[name] = markdown; }
    /// The Markdown of a page such as "how-to/compare-two.md"; empty if there is none.
    QString textOf(const QString& page) const;
    /// It may end in "#heading".
    void showPage(const QString& page);
    /// The name of the one that is shown.
    QString page() const;

    QVariant loadResource(int type, const QUrl& name) override;

private:
    void restyle();
    void scrollToHeading(const QString& anchor);

    QMap<QString, QString> m_madePages;
    QUrl m_shown;
};

} // namespace jetbench
