#include "gui/workspace/workspace.h"

#include "gui/library/plan_file.h"
#include "gui/library/settings.h"
#include "gui/library/study_plan.h"
#include "gui/link/board_address.h"
#include "shared/findings/paired_test.h"
#include "shared/plan/plan_json.h"

#include <QFileInfo>
#include <QtConcurrentRun>

namespace jetbench {

Workspace::Workspace(WorkspaceOptions options, QObject* parent) : QObject(parent), m_options(std::move(options))
{
    connect(&m_opening, &QFutureWatcherBase::finished, this, &Workspace::takeOpened);
    connect(&m_opening, &QFutureWatcherBase::progressValueChanged, this, &Workspace::changed);

    showBoard(sessionFor(QString::fromUtf8(localBoardName)));
    for (const auto& saved : settings::boards()) {
        sessionFor(saved.name);
    }

    auto* listing = new QFutureWatcher<QList<LibraryEntry>>(this);
    connect(listing, &QFutureWatcherBase::finished, this, [this, listing] {
        for (const auto& entry : listing->result()) {
            if (std::ranges::count(m_recordings, entry.path, &LibraryEntry::path) == 0) {
                m_recordings.append(entry);
            }
        }
        listing->deleteLater();
        emit recordingsChanged();
    });
    listing->setFuture(QtConcurrent::run(library::list));
}

Workspace::~Workspace()
{
    m_opening.cancel();
}

QString Workspace::activity() const
{
    if (!m_openingName.isEmpty()) {
        return QString("Opening %1: %2%").arg(m_openingName, QString::number(m_opening.progressValue()));
    }
    return m_board->activity();
}

bool Workspace::canCancelWaiting() const
{
    return !m_openingName.isEmpty() || m_board->state() == BoardSession::State::Connecting;
}

std::optional<Problem> Workspace::problem() const
{
    return m_problem ? m_problem : m_board->problem();
}

bool Workspace::isAnyRunning() const
{
    return std::ranges::any_of(m_boards, &BoardSession::isRunning);
}

void Workspace::connectTo(const QString& address)
{
    try {
        BoardAddress::parse(address.toStdString());
    } catch (const Failure& failure) {
        setProblem(failure.problem());
        return;
    }
    showBoard(sessionFor(address.trimmed()));
}

void Workspace::forgetBoard(const QString& name)
{
    auto* session = sessionFor(name);
    if (session == m_boards.first() || session->isRunning()) {
        return;
    }
    // The session stays among our children, since ending it would wait for its thread.
    session->disconnectFromBoard();
    m_boards.removeOne(session);
    settings::forgetBoard(name);
    if (session == m_board) {
        showBoard(m_boards.first());
    }
    emit changed();
}

void Workspace::run(const std::function<Plan()>& makePlan)
{
    try {
        const auto plan = makePlan();
        setProblem(std::nullopt);
        m_board->run(plan);
    } catch (const Failure& failure) {
        setProblem(failure.problem());
    }
}

void Workspace::runPlanFile(const QString& path)
{
    inWorker([path] { return loadPlan(path.toStdString()); }, [this](const Plan& plan) { m_board->run(plan); });
}

void Workspace::runStudy(std::string_view id)
{
    run([id] { return studyPlan(id); });
}

void Workspace::runTest(const Plan& test)
{
    run([&] {
        if (m_board->isRunning()) {
            throw badInput({.what = "The board is still running.", .remedy = "Stop that run, or wait for its end."});
        }
        const auto& tested = m_shown->recording;
        const auto& here = m_board->snapshot();
        if (!here || here->recording.board.hostname != tested.board.hostname ||
            here->recording.board.model != tested.board.model) {
            throw badInput({.what = "A test has to run on the board that showed the finding.",
                            .remedy = "Connect to " + tested.board.hostname.value_or(tested.boardLabel()) +
                                      ", and open this recording again."});
        }
        requireRootFor(test, m_board->allowsRoot());
        return test;
    });
}

void Workspace::savePlanFile(const std::function<Plan()>& makePlan, const QString& path)
{
    try {
        inWorker(
            [plan = makePlan(), path] {
                savePlan(plan, path);
                return plan;
            },
            [](const Plan&) {});
    } catch (const Failure& failure) {
        setProblem(failure.problem());
    }
}

void Workspace::inWorker(std::function<Plan()> work, const std::function<void(const Plan&)>& next)
{
    using Outcome = std::pair<Plan, std::optional<Problem>>;
    QtConcurrent::run([work = std::move(work)] {
        try {
            return Outcome(work(), std::nullopt);
        } catch (const std::exception& error) {
            return Outcome(Plan(), problemOf(error));
        }
    }).then(this, [this, next](const Outcome& outcome) {
        setProblem(outcome.second);
        if (!outcome.second) {
            next(outcome.first);
        }
    });
}

void Workspace::checkBoard()
{
    run(checkPlan);
}

void Workspace::stopAll()
{
    std::ranges::for_each(m_boards, &BoardSession::stop);
}

void Workspace::open(const QString& path)
{
    const QFileInfo file(path);
    if (const auto live = std::ranges::find(m_boards, file.absoluteFilePath(), &BoardSession::runPath);
        live != m_boards.end()) {
        showBoard(*live);
        return;
    }
    startOpening(file.fileName(), openRecordingOrLog(file.absoluteFilePath()));
}

void Workspace::openAll(const QStringList& paths)
{
    if (!paths.isEmpty()) {
        open(paths.first());
        m_waitingPaths = paths.mid(1);
    }
}

void Workspace::openLogText(const QString& text)
{
    startOpening("the pasted text", openPastedLog(text));
}

void Workspace::startOpening(const QString& name, const QFuture<Opened>& opening)
{
    m_opening.cancel();
    m_openingName = name;
    m_waitingPaths.clear();
    m_opening.setFuture(opening);
    setProblem(std::nullopt);
}

void Workspace::cancelWaiting()
{
    if (m_openingName.isEmpty()) {
        m_board->disconnectFromBoard();
        return;
    }
    m_opening.cancel();
    m_openingName.clear();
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

void Workspace::setEnvironment(const QString& python, const QString& container)
{
    const auto saved = settings::board(m_board->name());
    if (const SavedBoard changed{saved.name, python.trimmed(), saved.allowsRoot, container.trimmed()};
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

BoardSession* Workspace::sessionFor(const QString& name)
{
    if (const auto known = std::ranges::find(m_boards, name, &BoardSession::name); known != m_boards.end()) {
        return *known;
    }
    auto* session = new BoardSession({.board = name.toStdString(),
                                      .sshConfigFile = m_options.sshConfigFile,
                                      .allowsRoot = settings::board(name).allowsRoot},
                                     {.sysroot = m_options.sysroot}, this);
    m_boards.append(session);
    connect(session, &BoardSession::changed, this, &Workspace::changed);
    if (session != m_boards.first()) {
        connect(session, &BoardSession::connected, this, [name] { settings::saveBoard(settings::board(name)); });
    }
    connect(session, &BoardSession::runStarted, this, [this, session](const QString& path) {
        listRecording(path, session->snapshot()->recording);
        if (session == m_board) {
            show(path, session->snapshot());
        }
    });
    connect(session, &BoardSession::snapshotChanged, this, [this, session] {
        passOnNotices(*session);
        if (session == m_board && session->runPath() == m_shownPath) {
            show(m_shownPath, session->snapshot());
        }
        emit changed();
    });
    return session;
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
    // A mistyped address should not stay in the list.
    auto* previous = std::exchange(m_board, session);
    const auto isSaved = [&] {
        return std::ranges::count(settings::boards(), previous->name(), &SavedBoard::name) > 0;
    };
    if (previous != nullptr && previous != session && previous != m_boards.first() && !isSaved()) {
        previous->disconnectFromBoard();
        m_boards.removeOne(previous);
    }
    m_opening.cancel();
    m_openingName.clear();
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

void Workspace::takeOpened()
{
    if (m_opening.isCanceled()) {
        return;
    }
    m_openingName.clear();
    const auto opened = m_opening.result();
    if (opened.snapshot) {
        listRecording(opened.path, opened.snapshot->recording);
        show(opened.path, opened.snapshot);
    }
    setProblem(opened.problem);
    if (opened.snapshot) {
        openAll(std::exchange(m_waitingPaths, {}));
    }
}

void Workspace::listRecording(const QString& path, const Recording& recording)
{
    if (std::ranges::count(m_recordings, path, &LibraryEntry::path) == 0) {
        m_recordings.prepend(LibraryEntry::of(path, recording));
        emit recordingsChanged();
    }
}

void Workspace::setProblem(std::optional<Problem> problem)
{
    m_problem = std::move(problem);
    emit changed();
}

} // namespace jetbench
