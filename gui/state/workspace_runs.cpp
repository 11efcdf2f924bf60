// The part of the workspace that starts and stops runs.

#include "gui/files/file_names.h"
#include "gui/library/plan_file.h"
#include "gui/state/verification.h"
#include "gui/state/workspace.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/protocol/plan/plan_text.h"
#include "shared/protocol/plan/verification_plan.h"

namespace jetbench {
namespace {

/// Null until the board has said which sensors it has.
const Recording* sensorsOf(const BoardSession* board)
{
    const auto* snapshot = board != nullptr ? board->snapshot().get() : nullptr;
    return snapshot != nullptr && !snapshot->recording.channels.empty() ? &snapshot->recording : nullptr;
}

} // namespace

QList<BoardSession*> Workspace::runTargets() const
{
    const auto ticked = m_boards.ticked();
    return ticked.isEmpty() ? QList{m_board} : ticked;
}

const BoardSession* Workspace::onlyTarget() const
{
    const auto targets = runTargets();
    return targetsGroup() || targets.size() > 1 ? nullptr : targets.first();
}

bool Workspace::isIdentifyingTarget() const
{
    return onlyTarget() != nullptr && onlyTarget()->state() == BoardSession::State::Ready &&
           sensorsOf(onlyTarget()) == nullptr;
}

std::optional<std::string> Workspace::obstacleTo(const Case& benchmark) const
{
    const auto* sensors = sensorsOf(onlyTarget());
    return sensors != nullptr ? jetbench::obstacleTo(benchmark, *sensors, onlyTarget()->allowsRoot()) : std::nullopt;
}

Forecast Workspace::forecastOf(const Plan& plan) const
{
    return {plan, sensorsOf(targetsGroup() ? nullptr : m_board), m_board->allowsRoot()};
}

bool Workspace::isRunUnderWay() const
{
    return targetsGroup()
               ? m_fleet.isRunning()
               : (showsFleet() && m_fleet.isRunning()) || std::ranges::any_of(runTargets(), &BoardSession::isBusy);
}

void Workspace::run(const std::function<Plan()>& makePlan)
{
    start(runTargets(), makePlan);
}

void Workspace::runOn(const QString& boardName, const Plan& plan)
{
    setView(View::One);
    start({m_boards.sessionFor(boardName)}, [&] {
        plan.validate();
        return plan;
    });
}

void Workspace::record(const QString& program)
{
    const auto text = program.trimmed();
    bool isId = false;
    const int id = text.section(' ', 0, 0).toInt(&isId);
    const auto attachment = isId ? Attachment{.pid = id} : Attachment{.name = text.toStdString()};
    start({m_board},
          [&] { return watchPlan(std::nullopt, text.isEmpty() ? std::nullopt : std::optional(attachment)); });
}

void Workspace::stopRun()
{
    if (showsFleet() && m_fleet.isRunning()) {
        m_fleet.stop();
    } else {
        std::ranges::for_each(runTargets(), &BoardSession::stop);
    }
}

void Workspace::start(const QList<BoardSession*>& boards, const std::function<Plan()>& makePlan)
{
    try {
        const bool isFleet = targetsGroup() || std::cmp_greater(boards.size(), Comparison::mostSides);
        const auto busy = targetsGroup() ? boards.end() : std::ranges::find_if(boards, &BoardSession::isBusy);
        if (busy != boards.end() || (isFleet && m_fleet.isRunning())) {
            throw badInput(
                {.what = (busy != boards.end() ? boardDisplayName((*busy)->name()).toStdString() : "The fleet") +
                         " is still running.",
                 .remedy = "Stop that run, or wait for its end."});
        }
        const auto plan = makePlan();
        std::ranges::transform(plan.cases, std::inserter(m_chosenWorkloads, m_chosenWorkloads.end()), workloadInFull);
        if (isFleet) {
            std::vector<FleetMember> members(boards.size());
            std::ranges::transform(boards, members.begin(), &BoardSession::asFleetMember);
            targetsGroup() ? m_fleet.run(plan) : m_fleet.runOn(members, plan);
            setView(View::Fleet);
            return;
        }
        if (boards.size() > 1) {
            m_comparison.run(boards, plan);
        } else {
            if (boards.first() != m_board) {
                showBoard(boards.first());
            }
            m_board->run(plan);
        }
        showComparison(boards.size() > 1);
    } catch (const Failure& failure) {
        setProblem(failure.problem());
    }
}

void Workspace::runPlanFile(const QString& path)
{
    m_work.run([path] { return openPlan(nativePath(path)); },
               [this](const Plan& plan) {
                   if (isFamiliar(plan) || warningOfPickles(plan).empty()) {
                       run([&] { return plan; });
                   } else {
                       emit planNeedsConsent(plan);
                   }
               },
               [this](const Problem& problem) { setProblem(problem); });
}

void Workspace::runStudy(std::string_view id, const std::optional<RunRequest>& model)
{
    start({m_board}, [&] { return studyPlan(id, model); });
}

void Workspace::runTest(const Plan& test)
{
    start({m_board}, [&] {
        const auto& tested = m_shown->recording;
        const auto& here = m_board->snapshot();
        if (!here || here->recording.board.hostname != tested.board.hostname ||
            here->recording.board.model != tested.board.model) {
            throw badInput({.what = "A test has to run on the board that made this recording.",
                            .remedy = "Connect to " + tested.board.hostname.value_or(tested.boardLabel()) +
                                      ", and open this recording again."});
        }
        requireRootFor(test, m_board->allowsRoot());
        return test;
    });
}

bool Workspace::isFamiliar(const Plan& plan) const
{
    return std::ranges::all_of(plan.cases, [this](const Case& benchmark) {
        return isBuiltIn(benchmark) || m_chosenWorkloads.contains(workloadInFull(benchmark));
    });
}

BoardSession* Workspace::boardWithRest() const
{
    if (!showsOne() || !m_shown || m_shownPath.isEmpty() || m_shown->recording.isLive ||
        !m_shown->recording.awaitsRest()) {
        return nullptr;
    }
    // Never an address that only the file names.
    auto* known = m_boards.find(QString::fromStdString(m_shown->recording.workstation.boardName.value_or("")));
    return known == nullptr || known->isBusy() ? nullptr : known;
}

void Workspace::collectRest()
{
    if (auto* session = boardWithRest()) {
        const auto path = m_shownPath;
        showBoard(session);
        session->collect(path);
    }
}

void Workspace::savePlanFile(const std::function<Plan()>& makePlan, const QString& path)
{
    try {
        m_work.run([plan = makePlan(), path] { savePlan(plan, path); }, [this] { setProblem(std::nullopt); },
                   [this](const Problem& problem) { setProblem(problem); });
    } catch (const Failure& failure) {
        setProblem(failure.problem());
    }
}

void Workspace::checkBoard()
{
    start({m_board}, checkPlan);
}

void Workspace::verifyBoard()
{
    if (targetsGroup()) {
        m_fleet.run(std::nullopt);
        return;
    }
    start({m_board}, [this] {
        if (!m_board->snapshot()) {
            throw badInput({.what = "JetBench is still identifying the board.", .remedy = "Try again in a moment."});
        }
        return verificationPlan(m_board->snapshot()->recording.board, m_board->allowsRoot());
    });
}

void Workspace::reportIfVerification(const SnapshotPtr& snapshot)
{
    if (isVerification(snapshot->recording.plan())) {
        m_work.run([snapshot] { return Verification(snapshot); },
                   [this](const Verification& verification) { emit verified(verification); },
                   [this](const Problem& problem) { setProblem(problem); });
    }
}

} // namespace jetbench
