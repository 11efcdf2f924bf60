#include "gui/state/comparison_session.h"

#include "gui/files/file_names.h"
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

QString ComparisonSession::Member::status() const
{
    if (board != nullptr) {
        return board->question() ? tr("Waiting for your answer") : board->activity();
    }
    return path.isEmpty() ? QString() : QString::fromStdString(snapshot->results->verdict);
}

ComparisonSession::ComparisonSession(QObject* parent) : QObject(parent)
{
    // However many boards send, the page is drawn five times a second.
    m_renewal.setSingleShot(true);
    m_renewal.setInterval(200);
    connect(&m_renewal, &QTimer::timeout, this, &ComparisonSession::renew);
}

bool ComparisonSession::isRunning() const
{
    return std::ranges::any_of(m_members, [](const Member& member) { return member.board != nullptr; });
}

void ComparisonSession::open(const QStringList& paths)
{
    requireSideCount(paths.size());
    replaceMembers(QList<Member>(paths.size()));
    const auto read = [paths](const BackgroundWork::Task& task) {
        QList<Member> members;
        for (const auto& path : paths) {
            const auto isWanted = [&](double) { return !task.isCancelled(); };
            const auto snapshot = snapshotOf(loadRecording(nativePath(path), isWanted));
            members.append(Member{.path = path, .snapshot = snapshot, .problem = snapshot->recording.damage});
        }
        return members;
    };
    const auto take = [this](const QList<Member>& members) {
        m_members = members;
        renew();
    };
    m_work.run(read, take, [this](const Problem& problem) {
        m_members.clear();
        emit failed(problem);
    });
}

void ComparisonSession::run(const QList<BoardSession*>& boards, const Plan& plan)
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

void ComparisonSession::stop(qsizetype member)
{
    if (auto* board = m_members.value(member).board) {
        board->stop();
    }
}

void ComparisonSession::makeBaseline(qsizetype member)
{
    if (m_comparison && member > 0 && member < m_members.size()) {
        m_members.move(member, 0);
        dropComparison();
        renew();
    }
}

void ComparisonSession::relabel(const QString& path, const LabelRecord& label)
{
    for (auto& member : m_members) {
        if (member.path == path) {
            member.snapshot = relabelled(*member.snapshot, label);
            renewSoon();
        }
    }
}

void ComparisonSession::replaceMembers(const QList<Member>& members)
{
    for (const auto& member : std::exchange(m_members, members)) {
        if (member.board != nullptr) {
            member.board->disconnect(this);
        }
    }
    dropComparison();
}

void ComparisonSession::dropComparison()
{
    m_work.drop(); // Its results are for other members, or for another order.
    m_isRenewing = false;
    m_renewal.stop();
    m_comparison.reset();
    emit changed();
}

ComparisonSession::Member& ComparisonSession::memberOf(const BoardSession& board)
{
    return *std::ranges::find(m_members, &board, &Member::board);
}

void ComparisonSession::follow(BoardSession& board)
{
    connect(&board, &BoardSession::changed, this, &ComparisonSession::renewSoon);
    connect(&board, &BoardSession::runEnded, this, [this, &board] { takeEnd(board); });
    connect(&board, &BoardSession::snapshotChanged, this, [this, &board] {
        if (!board.runPath().isEmpty()) {
            memberOf(board).path = board.runPath();
            memberOf(board).snapshot = board.snapshot();
            renewSoon();
        }
    });
}

void ComparisonSession::takeEnd(BoardSession& board)
{
    board.disconnect(this);
    auto& member = memberOf(board);
    member.board = nullptr;
    member.problem = board.problem();
    if (member.path.isEmpty()) {
        member.snapshot = awaited(member.snapshot->recording.plan(), board, false);
        member.problem = member.problem.value_or(Problem{.what = "The run was stopped before it began."});
    }
    renewSoon();
}

void ComparisonSession::renewSoon()
{
    if (!m_renewal.isActive()) {
        m_renewal.start();
    }
}

void ComparisonSession::renew()
{
    if (std::exchange(m_isRenewing, true)) {
        renewSoon();
        return;
    }
    std::vector<SnapshotPtr> snapshots(m_members.size());
    std::ranges::transform(m_members, snapshots.begin(), &Member::snapshot);
    const auto take = [this](const ComparisonPtr& comparison) {
        m_isRenewing = false;
        m_comparison = comparison;
        emit changed();
    };
    m_work.run([snapshots] { return compareRecordings(snapshots); }, take,
               [this](const Problem& problem) {
                   m_isRenewing = false;
                   emit failed(problem);
               });
}

} // namespace jetbench
