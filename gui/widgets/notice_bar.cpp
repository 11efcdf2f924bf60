#include "gui/widgets/notice_bar.h"

#include "gui/widgets/labels.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>

namespace jetbench {

NoticeBar::NoticeBar(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_what(paragraphLabel()),
      m_explanation(paragraphLabel()),
      m_secret(new QLineEdit),
      m_accept(new QPushButton),
      m_dismiss(new QPushButton)
{
    setObjectName("notice");
    m_what->setObjectName("noticeWhat");
    m_explanation->setObjectName("noticeExplanation");
    m_secret->setObjectName("secret");
    m_accept->setObjectName("accept");
    m_dismiss->setObjectName("dismiss");
    emphasise(*m_what);
    m_secret->setEchoMode(QLineEdit::Password);
    m_secret->setFixedWidth(200);
    m_accept->setProperty("role", "primary");

    auto* texts = new QVBoxLayout;
    texts->setSpacing(2);
    texts->addWidget(m_what);
    texts->addWidget(m_explanation);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(14, 9, 14, 9);
    layout->addLayout(texts, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{m_secret, m_accept, m_dismiss}) {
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
    const auto* board = m_workspace.askingBoard();
    if (board == nullptr || m_workspace.problem()) {
        return nullptr;
    }
    const auto& pending = board->question();
    return pending ? &*pending : nullptr;
}

void NoticeBar::refresh()
{
    using Topic = LoginQuestion::Topic;
    const auto* asked = question();
    const auto problem = asked != nullptr ? asked->problem() : m_workspace.problem();
    const bool wantsSecret = asked != nullptr && asked->topic() != Topic::HostKey;
    const bool wantedSecret = m_secret->isVisible();
    m_secret->setVisible(wantsSecret);
    setVisible(problem.has_value());
    if (!wantsSecret) {
        m_secret->clear();
    }
    if (!problem) {
        return;
    }
    setStyleProperty(*this, "isQuestion", asked != nullptr);
    m_what->setText(QString::fromStdString(problem->what));
    m_explanation->setText(QString::fromStdString(problem->explanation()));
    m_explanation->setVisible(!m_explanation->text().isEmpty());
    m_accept->setVisible(asked != nullptr);
    m_accept->setText(wantsSecret ? tr("Continue") : tr("Trust this board"));
    m_dismiss->setText(asked != nullptr ? tr("Cancel") : tr("Dismiss"));
    if (wantsSecret && !wantedSecret) {
        m_secret->setPlaceholderText(asked->topic() == Topic::KeyPassphrase ? tr("Passphrase") : tr("Password"));
        m_secret->setAccessibleName(m_secret->placeholderText());
        m_secret->setFocus();
    }
}

void NoticeBar::accept()
{
    if (auto* board = m_workspace.askingBoard()) {
        const auto secret = m_secret->text();
        m_secret->clear(); // The next question may be another board's.
        board->answer(secret);
    }
}

void NoticeBar::dismiss()
{
    if (question() != nullptr) {
        m_workspace.askingBoard()->disconnectFromBoard();
    } else {
        m_workspace.dismissProblem();
    }
}

} // namespace jetbench
