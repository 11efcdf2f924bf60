#include "gui/views/setup/workload_dialog.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScreen>

namespace jetbench {

WorkloadDialog::WorkloadDialog(WorkloadForm form, const QString& title, QWidget* parent)
    : QDialog(parent), m_form(std::move(form)), m_message(paragraphLabel("error"))
{
    setWindowTitle(title);
    setMinimumWidth(700);
    m_message->setObjectName("message");
}

void WorkloadDialog::dedicate(const QString& title, const QString& action)
{
    setWindowTitle(title);
    findChild<QPushButton*>("use")->hide();
    findChild<QPushButton*>("useAndRun")->setText(action);
    findChild<QPushButton*>("useAndRun")->setToolTip({});
}

void WorkloadDialog::requireOthers()
{
    m_needsOthers = true;
    findChild<QPlainTextEdit*>(m_form.isCommand ? "otherCommands" : "otherModels")
        ->setPlaceholderText(tr("The new version. The one above is the baseline"));
}

void WorkloadDialog::accept()
{
    if (m_needsOthers && m_form.others.trimmed().isEmpty()) {
        showMessage(tr("Enter the second one under \"Compare with\"."));
        return;
    }
    m_checking.drop();
    m_checking.run([form = m_form] { return form.request(); },
                   [this](const RunRequest& request) {
                       m_request = request;
                       QDialog::accept();
                   },
                   [this](const Problem& problem) { showMessage(QString::fromStdString(problem.text())); });
}

QLineEdit* WorkloadDialog::lineField(const Field& field)
{
    auto* edit = named<QLineEdit>(field.name, field.label);
    edit->setPlaceholderText(field.example);
    edit->setText(m_form.*field.text);
    connect(edit, &QLineEdit::textChanged, this, [this, text = field.text](const QString& typed) {
        m_form.*text = typed;
        emit edited();
    });
    return edit;
}

QPlainTextEdit* WorkloadDialog::linesField(const Field& field)
{
    auto* edit = named<QPlainTextEdit>(field.name, field.label);
    edit->setPlaceholderText(field.example);
    edit->setPlainText(m_form.*field.text);
    edit->setTabChangesFocus(true);
    edit->setFixedHeight((2 * edit->fontMetrics().lineSpacing()) + 14);
    connect(edit, &QPlainTextEdit::textChanged, this, [this, edit, text = field.text] {
        m_form.*text = edit->toPlainText();
        emit edited();
    });
    return edit;
}

void WorkloadDialog::arrange(const QString& hint, QLayout* content)
{
    auto* hintLabel = paragraphLabel("muted");
    hintLabel->setText(hint);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (auto* choice : {button("use", tr("Use")), button("useAndRun", tr("Run"), "primary")}) {
        const bool runs = choice->objectName() != "use";
        buttons->addButton(choice, QDialogButtonBox::ActionRole);
        choice->setToolTip(runs ? tr("Run it now, with the settings of the run bar")
                                : tr("Choose it in the run bar, without running it"));
        choice->setAutoDefault(runs);
        choice->setDefault(runs);
        connect(choice, &QPushButton::clicked, this, [this, runs] {
            m_wantsRun = runs;
            accept();
        });
    }
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(hintLabel);
    layout->addLayout(content);
    layout->addWidget(m_message, 1);
    layout->addWidget(buttons);
}

void WorkloadDialog::showMessage(const QString& text)
{
    m_message->setText(text);
    layout()->invalidate();
    resize(width(), layout()->totalHeightForWidth(width())); // Wrapped text would otherwise squeeze the fields.
    const auto room = screen()->availableGeometry();
    if (const int excess = frameGeometry().bottom() - room.bottom(); excess > 0 && isVisible()) {
        move(x(), std::max(y() - excess, room.top()));
    }
}

} // namespace jetbench
