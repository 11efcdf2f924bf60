#include "gui/views/shell/share_dialog.h"

#include "gui/export/html_page.h"
#include "gui/export/html_report.h"
#include "gui/library/settings.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "shared/report/markdown.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QTabWidget>
#include <QTextBrowser>

namespace jetbench {
namespace {

constexpr auto anonymousPreference = "share_anonymously";
constexpr auto sharingFolderPreference = "report_folder";

} // namespace

ShareDialog::ShareDialog(ExportSubject subject, QWidget* parent)
    : QDialog(parent),
      m_original(std::move(subject)),
      m_reportPreview(named<QTextBrowser>("reportPreview", tr("HTML report"))),
      m_postPreview(named<QTextBrowser>("sharePreview", tr("Forum post in Markdown"))),
      m_anonymous(new QCheckBox(tr("&Leave out host names, user names and paths"))),
      m_message(paragraphLabel())
{
    setWindowTitle(tr("Share"));
    auto* previews = named<QTabWidget>("previews", tr("Previews"));
    for (auto* preview : {m_reportPreview, m_postPreview}) {
        preview->document()->setDocumentMargin(16);
        preview->document()->setDefaultStyleSheet(
            QString(
                "p, li { white-space: pre-wrap; } .lead { font-weight: 600; font-size: large; } th { text-align: left; "
                "}"
                ".aside, small { color: %1; } td { border-top: 1px solid %2; } table { border-collapse: collapse; }")
                .arg(palette().placeholderText().color().name(), palette().mid().color().name()));
        previews->addTab(preview, preview->accessibleName());
    }
    m_anonymous->setObjectName("anonymous");
    m_anonymous->setChecked(settings::preference(anonymousPreference) == "true");
    m_message->setObjectName("shareMessage");
    auto* copyButton = button("copyMarkdown", tr("Copy as &Markdown"), "primary");
    auto* html = button("saveHtml", tr("Save &HTML report…"));
    auto* csv = button("saveCsv", tr("Save &CSV…"));
    auto* trace = button("saveTrace", tr("Save &trace…"));
    auto* closeButton = button("closeShare", tr("Close"));
    copyButton->setToolTip(tr("A short report, for a forum post or an issue"));
    html->setToolTip(tr("One file with the full report, the plots and every sensor"));
    csv->setToolTip(tr("Every step and every sensor sample, for pandas or a spreadsheet"));
    trace->setToolTip(tr("Frames, stages, markers and sensors as a Chrome trace, for Perfetto"));
    m_controls = {m_anonymous, copyButton, html, csv, trace};

    auto* buttons = new QHBoxLayout;
    for (auto* each : {copyButton, html, csv, trace}) {
        buttons->addWidget(each);
    }
    buttons->addWidget(m_message, 1);
    buttons->addWidget(closeButton);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(previews, 1);
    layout->addWidget(m_anonymous);
    layout->addLayout(buttons);
    trace->setHidden(m_original.comparison != nullptr);
    copyButton->setDefault(true);
    resize(1040, 680);

    connect(m_anonymous, &QCheckBox::toggled, this, [this](bool isOn) {
        settings::setPreference(anonymousPreference, isOn ? "true" : "false");
        prepare();
    });
    connect(copyButton, &QPushButton::clicked, this, &ShareDialog::copy);
    connect(html, &QPushButton::clicked, this, [this] {
        saveAs("html", tr("Web pages (*.html)"),
               [this] { return std::bind_front(&HtmlReport::save, m_report.value()); });
    });
    connect(csv, &QPushButton::clicked, this, [this] {
        saveAs("csv", tr("Tables (*.csv)"), [this] { return std::bind_front(&ExportSubject::saveCsv, m_subject); });
    });
    connect(trace, &QPushButton::clicked, this, [this] {
        saveAs("trace.json", tr("Traces (*.json)"),
               [this] { return std::bind_front(&ExportSubject::saveTrace, m_subject); });
    });
    connect(closeButton, &QPushButton::clicked, this, &QDialog::reject);
    prepare();
}

void ShareDialog::prepare()
{
    tell(tr("Preparing"), "muted", true);
    const auto work = [original = m_original, isAnonymous = m_anonymous->isChecked()] {
        const auto subject = isAnonymous ? original.anonymous() : original;
        return std::tuple(subject, subject.document(ReportLength::Post), subject.document(ReportLength::Whole));
    };
    const auto take = [this](const std::tuple<ExportSubject, Document, Document>& prepared) {
        const auto& [subject, post, whole] = prepared;
        m_subject = subject;
        m_markdown = QString::fromStdString(markdownOf(post));
        m_postPreview->setHtml(richTextOf(post, {}));
        showReport(whole);
        tell({}, "");
    };
    m_work.run(work, take, [this](const Problem& problem) {
        tell(QString::fromStdString(problem.text()), "error", true);
        m_anonymous->setEnabled(true);
    });
}

void ShareDialog::showReport(const Document& whole)
{
    const auto& plots = m_report.emplace(m_subject).plots();
    auto& page = *m_reportPreview->document();
    page.clear();
    for (const auto& [name, plot] : plots.asKeyValueRange()) {
        auto picture = plot.scaledToWidth(qRound((width() - 90) * devicePixelRatioF()), Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        page.addResource(QTextDocument::ImageResource, QUrl(name), picture);
    }
    page.setHtml(richTextOf(whole, plots));
    m_reportPreview->moveCursor(QTextCursor::Start);
}

void ShareDialog::copy()
{
    QGuiApplication::clipboard()->setText(m_markdown);
    tell(tr("Copied."), "muted");
}

void ShareDialog::saveAs(const QString& ending, const QString& filter, const std::function<Saving()>& begin)
{
    const auto folder = settings::preference(sharingFolderPreference);
    auto* chooser = new QFileDialog(this, tr("Save as"), folder.isEmpty() ? QDir::homePath() : folder, filter);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->setDefaultSuffix(ending);
    chooser->selectFile(m_subject.fileStem({}) + '.' + ending);
    connect(chooser, &QFileDialog::fileSelected, this, [this, begin](const QString& path) {
        settings::setPreference(sharingFolderPreference, QFileInfo(path).path());
        tell(tr("Saving"), "muted", true);
        m_work.run([save = begin(), path] { save(path); },
                   [this, path] { tell(tr("Saved %1").arg(QFileInfo(path).fileName()), "muted"); },
                   [this](const Problem& problem) { tell(QString::fromStdString(problem.text()), "error"); });
    });
    openOnce(chooser);
}

void ShareDialog::tell(const QString& message, const char* role, bool isUnderWay)
{
    m_message->setText(message);
    setStyleProperty(*m_message, "role", role);
    for (auto* control : m_controls) {
        control->setEnabled(!isUnderWay);
    }
}

} // namespace jetbench
