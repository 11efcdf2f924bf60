#include "gui/views/board/verification_dialog.h"

#include "gui/plots/theme.h"
#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "gui/views/common/text_table_view.h"

#include <QFileDialog>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace jetbench {

VerificationDialog::VerificationDialog(const Verification& verification, QWidget* parent)
    : QDialog(parent), m_verification(verification), m_message(paragraphLabel("muted"))
{
    setWindowTitle(tr("Verification"));
    auto* summary = paragraphLabel();
    emphasise(*summary, 1.2);
    summary->setObjectName("verificationSummary");
    summary->setText(QString::fromStdString(verification.summary()));
    auto* table = new TextTableView(true);
    table->setAccessibleName(tr("Checks"));
    const auto theme = Theme::light(); // These three read on either background.
    table->setTable(verification.table(),
                    {{Check::passed, theme.accent}, {Check::failed, theme.danger}, {Check::skipped, theme.mutedText}});
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidget(table);
    m_message->setObjectName("verificationMessage");
    m_message->setText(
        tr("The folder contains no names, addresses or serial numbers, so you can attach it to a bug report."));
    auto* save = button("saveVerification", tr("&Save as a folder…"), "primary");
    auto* closeButton = button("closeVerification", tr("Close"));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(save);
    buttons->addWidget(m_message, 1);
    buttons->addWidget(closeButton);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(summary);
    layout->addWidget(scroller, 1);
    layout->addLayout(buttons);
    resize(1040, 640);

    connect(save, &QPushButton::clicked, this, &VerificationDialog::chooseFolder);
    connect(closeButton, &QPushButton::clicked, this, &QDialog::reject);
}

void VerificationDialog::chooseFolder()
{
    auto* chooser = new QFileDialog(this, tr("Name the new folder"), QDir::homePath());
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    chooser->selectFile("jetbench-verify");
    connect(chooser, &QFileDialog::fileSelected, this, [this](const QString& folder) {
        tell(tr("Saving"), "muted");
        m_work.run([verification = m_verification, folder] { verification.save(folder); },
                   [this, folder] { tell(tr("Saved in %1").arg(folder), "muted"); },
                   [this](const Problem& problem) { tell(QString::fromStdString(problem.text()), "error"); });
    });
    openOnce(chooser);
}

void VerificationDialog::tell(const QString& message, const char* role)
{
    m_message->setText(message);
    setStyleProperty(*m_message, "role", role);
}

} // namespace jetbench
