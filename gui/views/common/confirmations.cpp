#include "gui/views/common/confirmations.h"

#include "gui/views/common/controls.h"
#include "gui/views/common/labels.h"
#include "shared/protocol/plan/plan_text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QPlainTextEdit>

namespace jetbench {
namespace {

class Confirmation : public QDialog {
public:
    Confirmation(const QString& question, const QString& explanation, QWidget* parent)
        : QDialog(parent), m_layout(new QVBoxLayout(this)), m_buttons(new QDialogButtonBox(QDialogButtonBox::Cancel))
    {
        setWindowTitle("JetBench");
        setMinimumWidth(fontMetrics().averageCharWidth() * 72);
        auto* heading = paragraphLabel();
        heading->setText(question);
        emphasise(*heading, 1.1);
        auto* text = paragraphLabel();
        text->setText(explanation);
        m_layout->setContentsMargins(18, 16, 18, 14);
        m_layout->setSpacing(12);
        m_layout->addWidget(heading);
        m_layout->addWidget(text);
        m_layout->addWidget(m_buttons);
        m_buttons->button(QDialogButtonBox::Cancel)->setDefault(true);
        connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

    void addDetail(const char* objectName, const QString& accessibleName, const QString& text)
    {
        auto* detail = named<QPlainTextEdit>(objectName, accessibleName);
        detail->setReadOnly(true);
        detail->setTabChangesFocus(true);
        detail->setPlainText(text);
        m_layout->insertWidget(m_layout->count() - 1, detail);
    }

    void addChoice(QPushButton* choice, const std::function<void()>& act)
    {
        m_buttons->addButton(choice, QDialogButtonBox::ActionRole);
        m_buttons->button(QDialogButtonBox::Cancel)->setFocus(); // So that a stray Return chooses nothing.
        connect(choice, &QPushButton::clicked, this, [this, act] {
            accept();
            act();
        });
    }

private:
    QVBoxLayout* m_layout;
    QDialogButtonBox* m_buttons;
};

void askToRun(const Workspace& workspace, const Plan& plan, const QString& explanation, QWidget* parent,
              const std::function<void()>& run)
{
    auto* dialog = new Confirmation(QDialog::tr("Run this on %1?")
                                        .arg(workspace.targetsGroup() ? QDialog::tr("the whole group")
                                                                      : boardDisplayName(workspace.board().name())),
                                    explanation, parent);
    dialog->addDetail("planText", QDialog::tr("What will run"), QString::fromStdString(planInFull(plan)));
    dialog->addChoice(button("confirmRun", QDialog::tr("Run"), "primary"), run);
    openOnce(dialog);
}

} // namespace

void askAboutRunsAtClosing(Workspace& workspace, QWidget* parent, const std::function<void()>& close)
{
    auto* dialog = new Confirmation(
        QDialog::tr("A run is still in progress."),
        QDialog::tr("The run can continue without this window. JetBench shows or collects it the next time you connect "
                    "to its board. A run also continues if its board cannot be reached now."),
        parent);
    dialog->addChoice(button("stopAndClose", QDialog::tr("Stop the run")), [&workspace, close] {
        workspace.boards().stopAll();
        workspace.fleet().stop();
        close();
    });
    dialog->addChoice(button("leaveAndClose", QDialog::tr("Keep it running"), "primary"), [&workspace, close] {
        workspace.boards().leaveAll();
        workspace.fleet().leave();
        close();
    });
    openOnce(dialog);
}

void askToRemoveEverything(BoardSession& board, QWidget* parent)
{
    auto* dialog =
        new Confirmation(QDialog::tr("Remove JetBench's files from %1?").arg(boardDisplayName(board.name())),
                         QDialog::tr("This deletes the agent, compiled runners, uploaded models and engines, and any "
                                     "run on the board that has not been collected. Your recordings are kept."),
                         parent);
    dialog->addChoice(button("confirmRemoval", QDialog::tr("Remove"), "stop"), [&board] { board.removeEverything(); });
    openOnce(dialog);
}

void askToTrustHostKeys(FleetSession& fleet, QWidget* parent)
{
    auto* dialog = new Confirmation(QDialog::tr("Trust these boards?"),
                                    QDialog::tr("Their host keys are new to this computer. To check a key, run this on "
                                                "the board: ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub"),
                                    parent);
    dialog->addDetail("hostKeys", QDialog::tr("Host keys"), fleet.newHostKeys().join('\n'));
    dialog->addChoice(button("confirmTrust", QDialog::tr("Trust them, and run again"), "primary"),
                      [&fleet] { fleet.trustNewHostKeys(); });
    openOnce(dialog);
}

void runTestOnceSeen(Workspace& workspace, const Plan& test, QWidget* parent)
{
    if (workspace.isFamiliar(test)) {
        workspace.runTest(test);
    } else {
        askToRun(
            workspace, test,
            QDialog::tr(
                "This comes from the recording, and runs with your permissions. The files that it names are uploaded."),
            parent, [&workspace, test] { workspace.runTest(test); });
    }
}

void runPlanOnceSeen(Workspace& workspace, const Plan& plan, QWidget* parent)
{
    askToRun(workspace, plan,
             QDialog::tr("Its files run with your permissions. Continue only if you trust their author."), parent,
             [&workspace, plan] { workspace.run([&] { return plan; }); });
}

} // namespace jetbench
