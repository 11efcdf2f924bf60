#include "gui/widgets/board_list.h"

#include "gui/widgets/entry_list.h"
#include "gui/widgets/labels.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace jetbench {
namespace {

using State = BoardSession::State;

EntryList::Entry entryOf(const BoardSession& session)
{
    EntryList::Entry entry{
        session.name(), boardDisplayName(session.name()), {BoardList::tr("Not connected")}, 0x98a0aa};
    if (session.isRunning()) {
        entry.details.first() = BoardList::tr("Running");
        entry.dot = 0x2b76dd;
    } else if (session.state() == State::Ready && !session.isReconnecting()) {
        const auto& snapshot = session.snapshot();
        entry.details.first() =
            snapshot ? QString::fromStdString(snapshot->recording.boardLabel()) : BoardList::tr("Connected");
        entry.dot = 0x1fa463;
    } else if (session.state() != State::Disconnected) {
        entry.details.first() =
            session.question() ? BoardList::tr("Waiting for your answer") : BoardList::tr("Connecting");
        entry.dot = 0xe69f00;
    }
    return entry;
}

} // namespace

BoardList::BoardList(Workspace& workspace, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_address(new QLineEdit), m_boards(new EntryList)
{
    m_address->setObjectName("address");
    m_address->setPlaceholderText(tr("user@host"));
    m_address->setAccessibleName(tr("Board address"));
    m_address->setToolTip(
        tr("user@host, user@host:port, or an alias from your SSH config.\nOver USB a Jetson is 192.168.55.1."));
    auto* connectButton = new QPushButton(tr("Connect"));
    connectButton->setObjectName("connect");
    m_boards->setObjectName("boards");
    m_boards->setAccessibleName(tr("Boards"));
    m_boards->setContextMenuPolicy(Qt::CustomContextMenu);

    auto* addressRow = new QHBoxLayout;
    addressRow->addWidget(m_address, 1);
    addressRow->addWidget(connectButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(sectionLabel(tr("Boards")));
    layout->addLayout(addressRow);
    layout->addWidget(m_boards);

    connect(m_address, &QLineEdit::returnPressed, this, &BoardList::connectToTypedAddress);
    connect(connectButton, &QPushButton::clicked, this, &BoardList::connectToTypedAddress);
    connect(m_boards, &EntryList::chosen, &workspace, &Workspace::connectTo);
    connect(m_boards, &QWidget::customContextMenuRequested, this, &BoardList::showMenu);
    connect(m_boards, &EntryList::tickToggled, &workspace.boards(), &BoardRoster::toggleTick);
    connect(&workspace, &Workspace::changed, this, &BoardList::refresh);
    refresh();
}

void BoardList::focusAddress()
{
    m_address->setFocus();
    m_address->selectAll();
}

void BoardList::connectToTypedAddress()
{
    if (m_address->text().trimmed().isEmpty()) {
        focusAddress();
    } else {
        m_workspace.connectTo(m_address->text());
    }
}

void BoardList::showMenu(const QPoint& position)
{
    const auto name = m_boards->currentKey();
    auto* session = m_workspace.boards().find(name);
    if (session == nullptr) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Disconnect"), session, &BoardSession::disconnectFromBoard)
        ->setEnabled(session->state() != State::Disconnected && !session->isRunning());
    menu->addAction(tr("Forget"), this, [this, name] { m_workspace.forgetBoard(name); })
        ->setEnabled(m_workspace.boards().canForget(session));
    menu->popup(m_boards->mapToGlobal(position));
}

void BoardList::refresh()
{
    constexpr int mostRowsShown = 6;
    QList<EntryList::Entry> entries;
    const auto& boards = m_workspace.boards().all();
    const auto ticked = m_workspace.boards().ticked();
    for (const auto* session : boards) {
        auto& entry = entries.emplaceBack(entryOf(*session));
        if (boards.size() > 1 || !ticked.isEmpty()) {
            entry.isTicked = ticked.contains(session);
            entry.toolTip = tr("Tick several boards to run on all of them at once.");
        }
    }
    m_boards->setEntries(entries);
    m_boards->mark(m_workspace.board().name());
    m_boards->setFixedHeight((m_boards->sizeHintForRow(0) * std::min(m_boards->count(), mostRowsShown)) + 2);
}

} // namespace jetbench
