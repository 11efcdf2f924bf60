#include "gui/state/workspace.h"

#include "gui/files/file_names.h"
#include "gui/library/marking.h"
#include "gui/library/settings.h"
#include "gui/link/ssh/board_address.h"

#include <QFileInfo>

namespace jetbench {

Workspace::Workspace(WorkspaceOptions options, QObject* parent)
    : QObject(parent),
      m_fleet({.login = {.sshConfigFile = options.sshConfigFile}, .job = {.sysroot = options.sysroot}}),
      m_boards(std::move(options))
{
    connect(&m_boards, &BoardList::added, this, &Workspace::follow);
    connect(&m_boards, &BoardList::changed, this, &Workspace::changed);
    connect(&m_fleet, &FleetSession::changed, this, &Workspace::changed);
    connect(&m_fleet, &FleetSession::failed, this, &Workspace::setProblem);
    connect(&m_recordings, &RecordingList::failed, this, &Workspace::setProblem);
    connect(&m_recordings, &RecordingList::relabelled, this, &Workspace::takeLabel);
    connect(&m_recordings, &RecordingList::removed, this, [this](const QString& path) {
        if (path == m_shownPath) {
            show(m_board->runPath(), m_board->snapshot());
        }
    });
    connect(&m_comparison, &ComparisonSession::failed, this, [this](const Problem& problem) {
        showComparison(false);
        setProblem(problem);
    });

    showBoard(m_boards.sessionFor(QString::fromUtf8(localBoardName)));
    for (const auto& saved : settings::boards()) {
        m_boards.sessionFor(saved.name);
    }
}

const SnapshotPtr& Workspace::shown() const
{
    static const SnapshotPtr none;
    return m_preview ? none : m_shown;
}

QString Workspace::activity() const
{
    if (!m_openingName.isEmpty()) {
        return QString("Opening %1: %2%").arg(m_openingName, QString::number(m_openingPercent));
    }
    return m_board->activity();
}

bool Workspace::canCancelWaiting() const
{
    return !m_openingName.isEmpty() || m_board->state() == BoardSession::State::Connecting || m_board->isReconnecting();
}

std::optional<Problem> Workspace::problem() const
{
    return m_problem || !showsOne() ? m_problem : m_board->problem(); // A comparison tells of its own boards.
}

void Workspace::connectTo(const QString& address)
{
    try {
        BoardAddress::parse(address.toStdString());
    } catch (const Failure& failure) {
        setProblem(failure.problem());
        return;
    }
    showBoard(m_boards.sessionFor(address.trimmed()));
}

void Workspace::forgetBoard(const QString& name)
{
    auto* session = m_boards.sessionFor(name);
    if (m_boards.forget(session) && session == m_board) {
        showBoard(m_boards.all().first());
    }
    emit changed();
}

void Workspace::addMarker(const QString& path, const UserMarker& marker)
{
    if (const auto live = std::ranges::find(m_boards.all(), path, &BoardSession::runPath);
        live != m_boards.all().end()) {
        (*live)->addMarker(marker);
    } else if (path == m_shownPath) {
        m_work.run(
            [snapshot = *m_shown, path, marker] {
                auto marked = snapshot;
                jetbench::addMarker(marked.recording, path, marker);
                return std::make_shared<const Snapshot>(std::move(marked));
            },
            [this, path](const SnapshotPtr& marked) {
                m_recordings.add(path, *marked);
                if (path == m_shownPath) {
                    show(path, marked);
                }
            },
            [this](const Problem& problem) { setProblem(problem); });
    }
}

void Workspace::open(const QString& path)
{
    openAll({path});
}

void Workspace::openAll(const QStringList& paths)
{
    openNext(paths, std::nullopt);
}

void Workspace::openNext(QStringList paths, const std::optional<Problem>& soFar)
{
    while (!paths.isEmpty()) {
        const auto path = absolutePathOf(paths.takeFirst());
        const auto live = std::ranges::find(m_boards.all(), path, &BoardSession::runPath);
        if (live == m_boards.all().end()) {
            startOpening(QFileInfo(path).fileName(), std::bind_front(openRecordingOrLog, path));
            m_waitingPaths = paths;
            m_openingProblem = soFar;
            break;
        }
        showBoard(*live);
    }
    if (soFar) {
        setProblem(soFar);
    }
}

void Workspace::compareTicked()
{
    compare(m_recordings.tickedOldestFirst());
}

void Workspace::compare(const QStringList& paths)
{
    try {
        const bool isFleet = std::cmp_greater(paths.size(), Comparison::mostSides);
        isFleet ? m_fleet.summarise(paths) : m_comparison.open(paths);
        m_recordings.clearTicks();
        setView(isFleet ? View::Fleet : View::Comparison);
    } catch (const Failure& failure) {
        setProblem(failure.problem());
    }
}

void Workspace::showComparison(bool shows)
{
    setView(shows && !m_comparison.isEmpty() ? View::Comparison : View::One);
}

void Workspace::showFleet(const QString& inventoryPath)
{
    if (!inventoryPath.isEmpty() && (inventoryPath != m_fleet.group() || m_fleet.fleet().boards.empty())) {
        m_fleet.openGroup(inventoryPath);
    }
    setView(View::Fleet);
}

void Workspace::setView(View view)
{
    m_view = view;
    emit shownChanged();
    setProblem(std::nullopt);
}

void Workspace::openLogText(const QString& text)
{
    startOpening("the pasted text", std::bind_front(openPastedLog, text));
}

void Workspace::startOpening(const QString& name, std::function<Opened(const OpeningWatch&)> open)
{
    endOpening();
    m_openingName = name;
    m_waitingPaths.clear();
    m_openingProblem.reset();
    m_openingPercent = 0;
    const auto work = [this, open = std::move(open)](const BackgroundWork::Task& task) {
        const auto progress = [&, shown = 0](double fraction) mutable {
            if (const auto percent = static_cast<int>(100 * fraction); std::exchange(shown, percent) != percent) {
                task.post([this, percent] {
                    m_openingPercent = percent;
                    emit changed();
                });
            }
            return !task.isCancelled();
        };
        const auto preview = [&](const SnapshotPtr& part) {
            task.post([this, part] {
                m_preview = part;
                emit shownChanged();
            });
        };
        return open({progress, preview});
    };
    m_opening.run(work, std::bind_front(&Workspace::takeOpened, this),
                  [this](const Problem& problem) { takeOpened({.problem = problem}); });
    setProblem(std::nullopt);
}

void Workspace::endOpening()
{
    m_opening.drop();
    m_openingName.clear();
    if (std::exchange(m_preview, nullptr)) {
        emit shownChanged();
    }
}

void Workspace::cancelWaiting()
{
    if (m_openingName.isEmpty()) {
        m_board->disconnectFromBoard();
        return;
    }
    endOpening();
    emit changed();
}

void Workspace::dismissProblem()
{
    if (m_problem) {
        setProblem(std::nullopt);
    } else {
        m_board->dismissProblem();
    }
}

void Workspace::setEnvironment(const QString& python, const QString& container, bool isClean)
{
    const auto saved = settings::board(m_board->name());
    if (const SavedBoard changed{saved.name, python.trimmed(), saved.allowsRoot, container.trimmed(),
                                 saved.keychainNames, isClean};
        changed != saved) {
        settings::saveBoard(changed);
    }
}

void Workspace::setAllowsRoot(bool allows)
{
    m_board->setAllowsRoot(allows);
    auto saved = settings::board(m_board->name());
    saved.allowsRoot = m_board->allowsRoot();
    settings::saveBoard(saved);
}

void Workspace::follow(BoardSession* session)
{
    connect(session, &BoardSession::everythingRemoved, this, [this, name = session->name()] {
        setProblem(Problem{.what = "JetBench's files were removed from " + boardDisplayName(name).toStdString() + ".",
                           .remedy = "The next connection uploads the agent again."});
    });
    connect(session, &BoardSession::runStarted, this, [this, session](const QString& path) {
        m_recordings.add(path, *session->snapshot());
        if (session == m_board) {
            show(path, session->snapshot());
        }
    });
    connect(session, &BoardSession::snapshotChanged, this, [this, session] {
        passOnNotices(*session);
        if (!session->runPath().isEmpty() && !session->snapshot()->recording.isLive) {
            m_recordings.add(session->runPath(), *session->snapshot());
            reportIfVerification(session->snapshot());
        }
        if (session == m_board && session->runPath() == m_shownPath) {
            show(m_shownPath, session->snapshot());
        }
        emit changed();
    });
}

void Workspace::passOnNotices(const BoardSession& session)
{
    if (&session != m_board || !session.snapshot()) {
        return;
    }
    const auto& recording = session.snapshot()->recording;
    const auto seen = std::pair(recording.header.runId, recording.notices.size());
    if (std::exchange(m_noticesSeen, seen) != seen && !recording.notices.empty()) {
        m_problem = recording.notices.front();
        for (const auto& later : std::span(recording.notices).subspan(1)) {
            m_problem->remedy += '\n' + later.text();
        }
    }
}

void Workspace::showBoard(BoardSession* session)
{
    if (auto* previous = std::exchange(m_board, session); previous != nullptr && previous != session) {
        m_boards.dropIfNeverReached(previous);
    }
    endOpening();
    m_view = View::One;
    show(session->runPath(), session->snapshot());
    setProblem(std::nullopt);
    if (session->state() == BoardSession::State::Disconnected) {
        session->connectToBoard();
    }
}

void Workspace::show(const QString& path, SnapshotPtr snapshot)
{
    m_shownPath = path;
    m_shown = std::move(snapshot);
    emit shownChanged();
}

void Workspace::takeOpened(const Opened& opened)
{
    if (opened.snapshot) {
        m_preview.reset(); // Without a signal, so that the timeline keeps its zoom.
    }
    endOpening();
    if (opened.snapshot) {
        m_recordings.add(opened.path, *opened.snapshot);
        m_view = View::One;
        show(opened.path, opened.snapshot);
        reportIfVerification(opened.snapshot);
    }
    auto problem = std::exchange(m_openingProblem, std::nullopt);
    if (problem && opened.problem) {
        problem->remedy += '\n' + opened.problem->text();
    }
    problem = problem ? problem : opened.problem;
    setProblem(problem);
    openNext(std::exchange(m_waitingPaths, {}), problem);
}

void Workspace::takeLabel(const QString& path, const LabelRecord& label)
{
    m_comparison.relabel(path, label);
    if (path == m_shownPath) {
        show(path, relabelled(*m_shown, label));
    }
}

void Workspace::setProblem(std::optional<Problem> problem)
{
    m_problem = std::move(problem);
    emit changed();
}

} // namespace jetbench
