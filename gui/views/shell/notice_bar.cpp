#include "gui/views/shell/notice_bar.h"

#include "gui/views/common/labels.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>

namespace jetbench {
namespace {

using Topic = LoginQuestion::Topic;

/// Of the button, and of the field if there is one.
std::pair<QString, QString> wordsFor(Topic topic)
{
    switch (topic) {
    case Topic::HostKey: return {NoticeBar::tr("Trust this board"), {}};
    case Topic::ChangedHostKey: return {NoticeBar::tr("I changed the board: trust it"), {}};
    case Topic::KeyPassphrase: return {NoticeBar::tr("Continue"), NoticeBar::tr("Passphrase")};
    case Topic::Prompt: return {NoticeBar::tr("Continue"), NoticeBar::tr("Answer")};
    default: return {NoticeBar::tr("Continue"), NoticeBar::tr("Password")};
    }
}

} // namespace

NoticeBar::NoticeBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_what(paragraphLabel()),
      m_explanation(paragraphLabel()),
      m_secret(new QLineEdit),
      m_remember(new QCheckBox(tr("Remember"))),
      m_accept(new QPushButton),
      m_dismiss(new QPushButton)
{
    setObjectName("notice");
    m_what->setObjectName("noticeWhat");
    m_explanation->setObjectName("noticeExplanation");
    m_secret->setObjectName("secret");
    m_remember->setObjectName("remember");
    m_remember->setToolTip(tr("Save it in the system's keychain. It is used only with this board's host key."));
    m_accept->setObjectName("accept");
    m_dismiss->setObjectName("dismiss");
    emphasise(*m_what);
    m_secret->setEchoMode(QLineEdit::Password);
    m_secret->setFixedWidth(200);

    auto* texts = new QVBoxLayout;
    texts->setSpacing(2);
    texts->addWidget(m_what);
    texts->addWidget(m_explanation);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 9, 14, 9);
    layout->addLayout(texts, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{m_secret, m_remember, m_accept, m_dismiss}) {
        layout->addWidget(control);
    }

    connect(m_secret, &QLineEdit::returnPressed, this, &NoticeBar::accept);
    connect(m_accept, &QPushButton::clicked, this, &NoticeBar::accept);
    connect(m_dismiss, &QPushButton::clicked, this, &NoticeBar::dismiss);
    connect(&workspace, &Workspace::changed, this, &NoticeBar::refresh);
    refresh();
}

const LoginQuestion* NoticeBar::question() const
{
    const auto* board = m_workspace.boards().asking();
    if (board == nullptr || m_workspace.problem()) {
        return nullptr;
    }
    const auto& pending = board->question();
    return pending ? &*pending : nullptr;
}

void NoticeBar::refresh()
{
    const auto* asked = question();
    const auto problem = asked != nullptr ? asked->problem() : m_workspace.problem();
    const bool wantsSecret = asked != nullptr && !asked->isAboutHostKey();
    const bool wantedSecret = m_secret->isVisible();
    m_secret->setVisible(wantsSecret);
    m_remember->setVisible(asked != nullptr && asked->canBeRemembered());
    setVisible(problem.has_value());
    if (!wantsSecret) {
        m_secret->clear();
    }
    if (!problem) {
        return;
    }
    // A changed key looks like the warning that it is, and its button does not invite a click.
    const bool isWarning = asked != nullptr && asked->topic() == Topic::ChangedHostKey;
    setStyleProperty(*this, "isQuestion", asked != nullptr && !isWarning);
    setStyleProperty(*m_accept, "role", isWarning ? "" : "primary");
    m_what->setText(QString::fromStdString(problem->what));
    m_explanation->setText(QString::fromStdString(problem->explanation()));
    m_explanation->setVisible(!m_explanation->text().isEmpty());
    const auto [action, field] =
        asked != nullptr ? wordsFor(asked->topic()) : std::pair(tr("Collect the rest"), QString());
    m_accept->setVisible(asked != nullptr || m_workspace.boardWithRest() != nullptr);
    m_accept->setText(action);
    m_dismiss->setText(asked != nullptr ? tr("Cancel") : tr("Dismiss"));
    if (wantsSecret && !wantedSecret) {
        m_secret->setPlaceholderText(field);
        m_secret->setAccessibleName(m_secret->placeholderText());
        m_secret->setFocus();
    }
}

void NoticeBar::accept()
{
    if (question() == nullptr) {
        m_workspace.collectRest();
    } else {
        const auto secret = m_secret->text();
        m_secret->clear(); // The next question may be another board's.
        const bool isToBeKept = m_remember->isChecked();
        m_remember->setChecked(false);
        m_workspace.boards().asking()->answer(secret, isToBeKept);
    }
}

void NoticeBar::dismiss()
{
    if (question() != nullptr) {
        m_workspace.boards().asking()->disconnectFromBoard();
    } else {
        m_workspace.dismissProblem();
    }
}

} // namespace jetbench
