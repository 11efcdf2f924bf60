#include "gui/workspace/board_session.h"

#include "gui/library/recording_library.h"
#include "gui/library/settings.h"
#include "shared/base/exit_status.h"
#include "shared/plan/comparison.h"

namespace jetbench {

BoardSession::BoardSession(Login login, Job jobDefaults, QObject* parent)
    : QObject(parent), m_login(std::move(login)), m_jobDefaults(std::move(jobDefaults))
{
    m_worker.setMaxThreadCount(1);
}

BoardSession::~BoardSession()
{
    m_stop.request_stop();
    m_worker.waitForDone();
}

QString BoardSession::activity() const
{
    if (m_state == State::Stopping) {
        return "Stopping, and saving what was measured";
    }
    if (m_state == State::Running && m_linkActivity.isEmpty()) {
        return m_runPath.isEmpty() ? "Starting" : QString::fromStdString(m_snapshot->recording.activity());
    }
    return m_linkActivity;
}

void BoardSession::setAllowsRoot(bool allows)
{
    if (isRunning() || allows == m_login.allowsRoot) {
        return;
    }
    m_login.allowsRoot = allows;
    m_login.sudoPassword.reset();
    if (std::exchange(m_state, State::Disconnected) != State::Disconnected) {
        connectToBoard();
    }
    emit changed();
}

void BoardSession::connectToBoard()
{
    if (m_state != State::Disconnected && m_state != State::AwaitingAnswer) {
        return;
    }
    m_problem.reset();
    m_question.reset();
    m_linkActivity = "Connecting";
    setState(State::Connecting);
    startTask(
        [this, login = m_login, sysroot = m_jobDefaults.sysroot](const ShouldStop& shouldStop) {
            m_link = std::make_unique<BoardLink>(login, sysroot, shouldStop, linkActivityReporter());
            post([this] {
                startPreview();
                emit connected();
                if (const auto plan = std::exchange(m_waitingPlan, std::nullopt)) {
                    run(*plan);
                }
            });
        },
        [this](const std::exception_ptr& error) { takeFailure(error); });
}

void BoardSession::answer(const QString& secret)
{
    if (m_question) {
        m_question->answer(m_login, secret.toStdString());
        connectToBoard();
    }
}

void BoardSession::disconnectFromBoard()
{
    if (isRunning()) {
        return;
    }
    startTask([this](const ShouldStop&) { m_link.reset(); }, {});
    m_login = {.board = m_login.board, .sshConfigFile = m_login.sshConfigFile, .allowsRoot = m_login.allowsRoot};
    m_question.reset();
    m_snapshot.reset();
    emit snapshotChanged();
    const bool wasToRun = std::exchange(m_waitingPlan, std::nullopt).has_value();
    setState(State::Disconnected);
    if (wasToRun) {
        emit runEnded();
    }
}

void BoardSession::run(const Plan& plan)
{
    if (isRunning()) {
        return;
    }
    if (m_state != State::Ready) {
        m_waitingPlan = plan;
        if (m_state == State::Disconnected) {
            connectToBoard();
        }
        emit changed();
        return;
    }
    auto job = m_jobDefaults;
    job.plan = plan;
    job.listsEnvironments = plan == checkPlan();
    settings::board(name()).setEnvironmentOf(job);
    m_problem.reset();
    setState(State::Running);
    startTask(
        [this, job](const ShouldStop& shouldStop) {
            const auto path = library::newPath(job.plan);
            const auto onSnapshot = [this, path](const SnapshotPtr& snapshot) {
                post([this, path, snapshot] {
                    m_snapshot = snapshot;
                    if (std::exchange(m_runPath, path).isEmpty()) {
                        emit runStarted(path);
                    }
                    emit snapshotChanged();
                });
            };
            recordRun(*m_link, job, path, {shouldStop, onSnapshot, linkActivityReporter()});
            post([this] { endRun(nullptr); });
        },
        [this](const std::exception_ptr& error) { endRun(error); });
}

void BoardSession::stop()
{
    if (m_state == State::Running) {
        m_stop.request_stop();
        setState(State::Stopping);
    } else if (m_waitingPlan) {
        disconnectFromBoard();
    }
}

void BoardSession::dismissProblem()
{
    m_problem.reset();
    emit changed();
}

void BoardSession::startTask(Work work, std::function<void(const std::exception_ptr&)> onFailure)
{
    std::exchange(m_stop, {}).request_stop();
    m_worker.start([this, task = ++m_newestTask, token = m_stop.get_token(), work = std::move(work),
                    onFailure = std::move(onFailure)] {
        m_runningTask = task;
        try {
            work([&token] { return token.stop_requested(); });
        } catch (const std::exception&) {
            post([onFailure, error = std::current_exception()] { onFailure(error); });
        }
    });
}

void BoardSession::post(std::function<void()> action)
{
    QMetaObject::invokeMethod(
        this,
        [this, task = m_runningTask, action = std::move(action)] {
            if (task == m_newestTask) {
                action();
            }
        },
        Qt::QueuedConnection);
}

ReportProgress BoardSession::linkActivityReporter()
{
    return [this](const std::string& text) {
        post([this, text] {
            m_linkActivity = QString::fromStdString(text);
            emit changed();
        });
    };
}

void BoardSession::startPreview()
{
    auto job = m_jobDefaults;
    job.listsEnvironments = true;
    startTask(
        [this, job](const ShouldStop& shouldStop) {
            previewSensors(*m_link, job, {shouldStop, [this](const SnapshotPtr& snapshot) {
                                              post([this, snapshot] {
                                                  m_snapshot = snapshot;
                                                  if (const auto& found = snapshot->recording.environments) {
                                                      m_environments = *found;
                                                  }
                                                  emit snapshotChanged();
                                              });
                                          }});
        },
        [this](const std::exception_ptr& error) { takeFailure(error); });
    setState(State::Ready);
}

void BoardSession::endRun(const std::exception_ptr& error)
{
    m_runPath.clear();
    m_snapshot.reset();
    try {
        if (error) {
            std::rethrow_exception(error);
        }
        startPreview();
    } catch (const Cancelled&) {
        startPreview();
    } catch (const std::exception& failure) {
        if (exitStatusOf(failure) == ExitStatus::Unreachable) {
            takeFailure(error);
        } else {
            m_problem = problemOf(failure);
            startPreview();
        }
    }
    emit runEnded();
}

void BoardSession::takeFailure(const std::exception_ptr& error)
{
    try {
        std::rethrow_exception(error);
    } catch (const LoginQuestion& question) {
        m_question = question;
        setState(State::AwaitingAnswer);
    } catch (const std::exception& failure) {
        m_problem = problemOf(failure);
        m_state = State::Disconnected; // No longer running, whatever it was doing.
        disconnectFromBoard();
    }
}

void BoardSession::setState(State state)
{
    m_state = state;
    if (state != State::Connecting) {
        m_linkActivity.clear();
    }
    emit changed();
}

} // namespace jetbench
