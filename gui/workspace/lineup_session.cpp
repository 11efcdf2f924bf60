#include "gui/workspace/lineup_session.h"

#include "gui/library/file_names.h"
#include "gui/workspace/in_worker.h"
#include "shared/recording/recording_file.h"

namespace jetbench {
namespace {

/// For a board that has sent nothing: the plan, and no more.
SnapshotPtr awaited(const Plan& plan, const BoardSession& board, bool isLive)
{
    return snapshotOf(
        {.header = {.plan = plan}, .workstation = {.boardName = board.name().toStdString()}, .isLive = isLive});
}

} // namespace

QString LineupSession::Member::status() const
{
    if (board != nullptr) {
        return board->question() ? tr("Waiting for your answer") : board->activity();
    }
    return path.isEmpty() ? QString() : QString::fromStdString(snapshot->results->verdict);
}

LineupSession::LineupSession(QObject* parent) : QObject(parent)
{
    // However many boards send, the page is drawn five times a second.
    m_renewal.setSingleShot(true);
    m_renewal.setInterval(200);
    connect(&m_renewal, &QTimer::timeout, this, &LineupSession::renew);
}

LineupSession::~LineupSession()
{
    m_stopReading.request_stop();
}

bool LineupSession::isRunning() const
{
    return std::ranges::any_of(m_members, [](const Member& member) { return member.board != nullptr; });
}

void LineupSession::open(const QStringList& paths)
{
    requireSideCount(paths.size());
    replaceMembers(QList<Member>(paths.size()));
    const auto read = [paths, stop = m_stopReading.get_token()] {
        QList<Member> members;
        for (const auto& path : paths) {
            const auto isWanted = [&](double) { return !stop.stop_requested(); };
            const auto snapshot = snapshotOf(loadRecording(nativePath(path), isWanted));
            members.append(Member{.path = path, .snapshot = snapshot, .problem = snapshot->recording.damage});
        }
        return members;
    };
    const auto take = [this](const QList<Member>& members) {
        m_members = members;
        renew();
    };
    inWorker(*m_pendingWork, read, take, [this](const Problem& problem) {
        m_members.clear();
        emit failed(problem);
    });
}

void LineupSession::run(const QList<BoardSession*>& boards, const Plan& plan)
{
    requireSideCount(boards.size());
    QList<Member> members;
    for (auto* board : boards) {
        members.append(Member{.board = board, .snapshot = awaited(plan, *board, true)});
    }
    replaceMembers(members);
    for (auto* board : boards) {
        follow(*board);
        board->run(plan);
    }
    renew();
}

void LineupSession::stop(qsizetype member)
{
    if (auto* board = m_members.value(member).board) {
        board->stop();
    }
}

void LineupSession::makeBaseline(qsizetype member)
{
    if (m_lineup && member > 0 && member < m_members.size()) {
        m_members.move(member, 0);
        dropLineup();
        renew();
    }
}

void LineupSession::relabel(const QString& path, const LabelRecord& label)
{
    for (auto& member : m_members) {
        if (member.path == path) {
            member.snapshot = relabelled(*member.snapshot, label);
            renewSoon();
        }
    }
}

void LineupSession::replaceMembers(const QList<Member>& members)
{
    for (const auto& member : std::exchange(m_members, members)) {
        if (member.board != nullptr) {
            member.board->disconnect(this);
        }
    }
    dropLineup();
}

void LineupSession::dropLineup()
{
    std::exchange(m_stopReading, {}).request_stop();
    m_pendingWork = std::make_unique<QObject>();
    m_isRenewing = false;
    m_renewal.stop();
    m_lineup.reset();
    emit changed();
}

LineupSession::Member& LineupSession::memberOf(const BoardSession& board)
{
    return *std::ranges::find(m_members, &board, &Member::board);
}

void LineupSession::follow(BoardSession& board)
{
    connect(&board, &BoardSession::changed, this, &LineupSession::renewSoon);
    connect(&board, &BoardSession::runEnded, this, [this, &board] { takeEnd(board); });
    connect(&board, &BoardSession::snapshotChanged, this, [this, &board] {
        if (!board.runPath().isEmpty()) {
            memberOf(board).path = board.runPath();
            memberOf(board).snapshot = board.snapshot();
            renewSoon();
        }
    });
}

void LineupSession::takeEnd(BoardSession& board)
{
    board.disconnect(this);
    auto& member = memberOf(board);
    member.board = nullptr;
    member.problem = board.problem();
    if (member.path.isEmpty()) {
        member.snapshot = awaited(member.snapshot->recording.plan(), board, false);
        member.problem = member.problem.value_or(Problem{.what = "It was stopped before it began."});
    }
    renewSoon();
}

void LineupSession::renewSoon()
{
    if (!m_renewal.isActive()) {
        m_renewal.start();
    }
}

void LineupSession::renew()
{
    if (std::exchange(m_isRenewing, true)) {
        renewSoon();
        return;
    }
    std::vector<SnapshotPtr> snapshots(m_members.size());
    std::ranges::transform(m_members, snapshots.begin(), &Member::snapshot);
    const auto take = [this](const LineupPtr& lineup) {
        m_isRenewing = false;
        m_lineup = lineup;
        emit changed();
    };
    inWorker(
        *m_pendingWork, [snapshots] { return lineUp(snapshots); }, take,
        [this](const Problem& problem) { emit failed(problem); });
}

} // namespace jetbench
