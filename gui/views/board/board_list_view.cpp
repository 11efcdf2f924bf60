#include "gui/views/board/board_list_view.h"

#include "gui/views/common/entry_list.h"
#include "gui/views/common/labels.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>

namespace jetbench {
namespace {

using State = BoardSession::State;

EntryList::Entry entryOf(const BoardSession& session)
{
    EntryList::Entry entry{
        session.name(), boardDisplayName(session.name()), {BoardListView::tr("Not connected")}, 0x98a0aa};
    if (session.isRunning()) {
        entry.details.first() = BoardListView::tr("Running");
        entry.dot = 0x2b76dd;
    } else if (session.state() == State::Ready && !session.isReconnecting()) {
        const auto& snapshot = session.snapshot();
        entry.details.first() =
            snapshot ? QString::fromStdString(snapshot->recording.boardLabel()) : BoardListView::tr("Connected");
        entry.dot = 0x1fa463;
    } else if (session.state() != State::Disconnected) {
        entry.details.first() =
            session.question() ? BoardListView::tr("Waiting for your answer") : BoardListView::tr("Connecting");
        entry.dot = 0xe69f00;
    }
    return entry;
}

} // namespace

BoardListView::BoardListView(Workspace& workspace, QWidget* parent)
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

    connect(m_address, &QLineEdit::returnPressed, this, &BoardListView::connectToTypedAddress);
    connect(connectButton, &QPushButton::clicked, this, &BoardListView::connectToTypedAddress);
    connect(m_boards, &EntryList::chosen, this, [&workspace](const QString& key) {
        workspace.fleet().groups().contains(key) ? workspace.showFleet(key) : workspace.connectTo(key);
    });
    connect(m_boards, &QWidget::customContextMenuRequested, this, &BoardListView::showMenu);
    connect(m_boards, &EntryList::tickToggled, this, [&workspace](const QString& key) {
        if (!workspace.fleet().groups().contains(key)) {
            workspace.boards().toggleTick(key);
        }
    });
    connect(&workspace, &Workspace::changed, this, &BoardListView::refresh);
    refresh();
}

void BoardListView::focusAddress()
{
    m_address->setFocus();
    m_address->selectAll();
}

void BoardListView::connectToTypedAddress()
{
    if (m_address->text().trimmed().isEmpty()) {
        focusAddress();
    } else {
        m_workspace.connectTo(m_address->text());
    }
}

void BoardListView::showMenu(const QPoint& position)
{
    const auto name = m_boards->currentKey();
    auto* session = m_workspace.boards().find(name);
    if (session == nullptr && !m_workspace.fleet().groups().contains(name)) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (session == nullptr) {
        menu->addAction(tr("Forget"), this, [this, name] { m_workspace.fleet().forgetGroup(name); });
    } else {
        menu->addAction(tr("Disconnect"), session, &BoardSession::disconnectFromBoard)
            ->setEnabled(session->state() != State::Disconnected && !session->isRunning());
        menu->addAction(tr("Forget"), this, [this, name] { m_workspace.forgetBoard(name); })
            ->setEnabled(m_workspace.boards().canForget(session));
    }
    menu->popup(m_boards->mapToGlobal(position));
}

void BoardListView::refresh()
{
    constexpr int mostRowsShown = 6;
    QList<EntryList::Entry> entries;
    const auto& boards = m_workspace.boards().all();
    const auto ticked = m_workspace.boards().ticked();
    for (const auto* session : boards) {
        auto& entry = entries.emplaceBack(entryOf(*session));
        if (boards.size() > 1 || !ticked.isEmpty()) {
            entry.isTicked = ticked.contains(session);
            entry.toolTip = tr("Select several boards to run on all of them at once.");
        }
    }
    const auto& fleet = m_workspace.fleet();
    for (const auto& path : fleet.groups()) {
        const bool isRunning = fleet.isRunning() && fleet.group() == path;
        entries.append({path,
                        QFileInfo(path).fileName(),
                        {isRunning ? tr("Running") : tr("Ansible inventory")},
                        isRunning ? 0x2b76dd : 0x98a0aa,
                        std::nullopt,
                        path});
    }
    m_boards->setEntries(entries);
    m_boards->mark(m_workspace.targetsGroup() ? fleet.group() : m_workspace.board().name());
    m_boards->setFixedHeight((m_boards->sizeHintForRow(0) * std::min(m_boards->count(), mostRowsShown)) + 2);
}

} // namespace jetbench
