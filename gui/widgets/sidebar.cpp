#include "gui/widgets/sidebar.h"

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
    EntryList::Entry entry{session.name(), boardDisplayName(session.name()), Sidebar::tr("Not connected"), 0x98a0aa};
    if (session.isRunning()) {
        entry.detail = Sidebar::tr("Running");
        entry.dot = 0x2b76dd;
    } else if (session.state() == State::Ready) {
        const auto& snapshot = session.snapshot();
        entry.detail = snapshot ? QString::fromStdString(snapshot->recording.boardLabel()) : Sidebar::tr("Connected");
        entry.dot = 0x1fa463;
    } else if (session.state() != State::Disconnected) {
        entry.detail =
            session.state() == State::Connecting ? Sidebar::tr("Connecting") : Sidebar::tr("Waiting for your answer");
        entry.dot = 0xe69f00;
    }
    return entry;
}

QLabel* sectionLabel(const QString& text)
{
    auto* label = plainLabel(text, "section");
    emphasise(*label, 0.92);
    label->setContentsMargins(4, 4, 0, 0);
    return label;
}

} // namespace

Sidebar::Sidebar(Workspace& workspace, QWidget* parent)
    : QFrame(parent),
      m_workspace(workspace),
      m_address(new QLineEdit),
      m_boards(new EntryList),
      m_recordings(new EntryList),
      m_noRecordings(paragraphLabel("muted"))
{
    setObjectName("sidebar");
    setFixedWidth(fontMetrics().horizontalAdvance("mobilenet-v2 inference, batch 16") + 44);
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
    m_recordings->setObjectName("recordings");
    m_recordings->setAccessibleName(tr("Recordings"));
    m_noRecordings->setText(tr("Every run is saved as it arrives, and listed here."));
    m_noRecordings->setContentsMargins(4, 0, 4, 0);

    auto* addressRow = new QHBoxLayout;
    addressRow->addWidget(m_address, 1);
    addressRow->addWidget(connectButton);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addWidget(sectionLabel(tr("Boards")));
    layout->addLayout(addressRow);
    layout->addWidget(m_boards);
    layout->addWidget(sectionLabel(tr("Recordings")));
    layout->addWidget(m_noRecordings);
    layout->addWidget(m_recordings, 1);

    connect(m_address, &QLineEdit::returnPressed, this, &Sidebar::connectToTypedAddress);
    connect(connectButton, &QPushButton::clicked, this, &Sidebar::connectToTypedAddress);
    connect(m_boards, &EntryList::chosen, &workspace, &Workspace::connectTo);
    connect(m_boards, &QWidget::customContextMenuRequested, this, &Sidebar::showBoardMenu);
    connect(m_recordings, &EntryList::chosen, &workspace, &Workspace::open);
    connect(&workspace, &Workspace::changed, this, &Sidebar::refreshBoards);
    connect(&workspace, &Workspace::recordingsChanged, this, &Sidebar::refreshRecordings);
    connect(&workspace, &Workspace::shownChanged, this, [this] { m_recordings->mark(m_workspace.shownPath()); });
    refreshBoards();
    refreshRecordings();
}

void Sidebar::focusAddress()
{
    m_address->setFocus();
    m_address->selectAll();
}

void Sidebar::connectToTypedAddress()
{
    if (m_address->text().trimmed().isEmpty()) {
        focusAddress();
    } else {
        m_workspace.connectTo(m_address->text());
    }
}

void Sidebar::showBoardMenu(const QPoint& position)
{
    const auto name = m_boards->keyAt(position);
    const auto& boards = m_workspace.boards();
    const auto found = std::ranges::find(boards, name, &BoardSession::name);
    if (found == boards.end()) {
        return;
    }
    auto* session = *found;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Disconnect"), session, &BoardSession::disconnectFromBoard)
        ->setEnabled(session->state() != State::Disconnected && !session->isRunning());
    menu->addAction(tr("Forget"), this, [this, name] { m_workspace.forgetBoard(name); })
        ->setEnabled(found != boards.begin() && !session->isRunning());
    menu->popup(m_boards->mapToGlobal(position));
}

void Sidebar::refreshBoards()
{
    constexpr int mostRowsShown = 6;
    QList<EntryList::Entry> entries;
    for (const auto* session : m_workspace.boards()) {
        entries.append(entryOf(*session));
    }
    m_boards->setEntries(entries);
    m_boards->mark(m_workspace.board().name());
    m_boards->setFixedHeight((m_boards->sizeHintForRow(0) * std::min(m_boards->count(), mostRowsShown)) + 2);
}

void Sidebar::refreshRecordings()
{
    QList<EntryList::Entry> entries;
    for (const auto& recording : m_workspace.recordings()) {
        entries.append({recording.path, recording.title, recording.detail});
    }
    m_recordings->setEntries(entries);
    m_noRecordings->setVisible(entries.isEmpty());
}

} // namespace jetbench
