#pragma once

#include "gui/export/html_report.h"
#include "gui/state/background_work.h"
#include "gui/state/export_subject.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QTextBrowser;

namespace jetbench {

/// Shows what would be shared, and copies it as Markdown or saves it as HTML or CSV.
class ShareDialog : public QDialog {
    Q_OBJECT

public:
    explicit ShareDialog(ExportSubject subject, QWidget* parent = nullptr);

private:
    using Saving = std::function<void(const QString& path)>;

    void prepare();
    void showReport(const Document& whole);
    void copy();
    /// `begin` runs in this thread once a file is chosen, and what it returns in another.
    void saveAs(const QString& ending, const QString& filter, const std::function<Saving()>& begin);
    /// The buttons wait while something is under way.
    void tell(const QString& message, const char* role, bool isUnderWay = false);

    ExportSubject m_original;
    ExportSubject m_subject; ///< With or without names, as the box says.
    QString m_markdown;
    std::optional<HtmlReport> m_report;
    QTextBrowser* m_reportPreview;
    QTextBrowser* m_postPreview;
    QCheckBox* m_anonymous;
    QLabel* m_message;
    QList<QWidget*> m_controls;
    BackgroundWork m_work;
};

} // namespace jetbench
