#pragma once

#include "gui/state/background_work.h"
#include "gui/state/board_list.h"
#include "gui/state/comparison_session.h"
#include "gui/state/fleet_session.h"
#include "gui/state/opening.h"
#include "gui/state/recording_list.h"
#include "gui/state/track_arrangement.h"
#include "shared/analysis/readiness/forecast.h"
#include "shared/protocol/plan/run_request.h"

#include <set>

namespace jetbench {

class Verification;

/// All that the window shows and does, without a widget: the boards, the one that Run goes to, the recordings,
/// and the one on view.
class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(WorkspaceOptions options = {}, QObject* parent = nullptr);

    BoardList& boards() { return m_boards; }
    BoardSession& board() const { return *m_board; }
    RecordingList& recordings() { return m_recordings; }
    TrackArrangement& tracks() { return m_tracks; }

    /// The last comparison, which may go on running out of view.
    ComparisonSession& comparison() { return m_comparison; }
    /// In place of `shown`.
    bool showsComparison() const { return m_view == View::Comparison; }
    FleetSession& fleet() { return m_fleet; }
    /// Likewise. If that is a group, everything that runs then goes to it.
    bool showsFleet() const { return m_view == View::Fleet; }
    bool targetsGroup() const { return showsFleet() && !m_fleet.group().isEmpty(); }
    bool showsOne() const { return m_view == View::One; }
    bool isAnyRunning() const { return m_boards.isAnyRunning() || m_fleet.isRunning(); }

    /// Null while there is nothing to show, or only a preview.
    const SnapshotPtr& shown() const;
    /// Empty while the board's live sensors, or a preview, are on view.
    QString shownPath() const { return m_preview ? QString() : m_shownPath; }
    /// A first look at a long recording that is being opened; else null. It is only for drawing, so it has
    /// no results and is never `shown`.
    const SnapshotPtr& preview() const { return m_preview; }

    /// What the user is waiting for; empty if nothing.
    QString activity() const;
    /// Whether `cancelWaiting` has something to end. A run has its Stop button instead.
    bool canCancelWaiting() const;
    std::optional<Problem> problem() const;

    /// Takes a typed address, or a board's name.
    void connectTo(const QString& address);
    void forgetBoard(const QString& name);
    /// Whether a board that Run goes to is taken, so that the button stops it.
    bool isRunUnderWay() const;
    /// On the ticked boards, or else the current one. Where `makePlan` throws a Failure, that is shown instead.
    void run(const std::function<Plan()>& makePlan);
    void runOn(const QString& boardName, const Plan& plan);
    /// The current board's sensors, until it is stopped. `program` is a name, begins with a process id, or is empty.
    void record(const QString& program);
    /// To the recording in that file, which is running or on view.
    void addMarker(const QString& path, const UserMarker& marker);
    void stopRun();
    /// One that would load files which run code goes to `planNeedsConsent` instead, unless it is familiar.
    void runPlanFile(const QString& path);
    void runStudy(std::string_view id, const std::optional<RunRequest>& model = std::nullopt);
    /// Whether Run goes to one board, whose first samples have yet to come.
    bool isIdentifyingTarget() const;
    /// Known only where Run goes to one board.
    std::optional<std::string> obstacleTo(const Case& benchmark) const;
    /// For the current board, or the group.
    Forecast forecastOf(const Plan& plan) const;
    /// Of a finding or a close result in the recording on view. It runs only on the board that made that recording.
    void runTest(const Plan& test);
    /// Whether it runs only built-in models, or what the user has chosen in this window. Else they must see it first.
    bool isFamiliar(const Plan& plan) const;
    /// The user's board that may hold the rest of the recording on view; null if there is none.
    BoardSession* boardWithRest() const;
    void collectRest();
    void savePlanFile(const std::function<Plan()>& makePlan, const QString& path);
    /// Runs a moment of a small network on each target.
    void checkBoard();
    /// Checks JetBench against other tools there. `verified` follows.
    void verifyBoard();
    /// A recording, or a log.
    void open(const QString& path);
    /// One after the other, up to the first that cannot be opened.
    void openAll(const QStringList& paths);
    /// The oldest is the baseline.
    void compareTicked();
    /// The first is the baseline.
    void compare(const QStringList& paths);
    /// The questions, and the current board's live sensors or its run.
    void showStart() { showBoard(m_board); }
    void showComparison(bool shows);
    /// With a path, that inventory's group. Otherwise the last summary.
    void showFleet(const QString& inventoryPath = {});
    void openLogText(const QString& text);
    void cancelWaiting();
    void dismissProblem();

    void setEnvironment(const QString& python, const QString& container, bool isClean);
    void setAllowsRoot(bool allows);

signals:
    /// Also when such a run is opened later.
    void verified(const Verification& verification);
    void planNeedsConsent(const Plan& plan);
    /// Boards, their states, the activity or the problem.
    void changed();
    void shownChanged();

private:
    enum class View : std::uint8_t { One, Comparison, Fleet };

    void follow(BoardSession* session);
    void setView(View view);
    void passOnNotices(const BoardSession& session);
    void showBoard(BoardSession* session);
    void show(const QString& path, SnapshotPtr snapshot);
    void startOpening(const QString& name, std::function<Opened(const OpeningWatch&)> open);
    void endOpening();
    /// A file that cannot be opened does not keep the others from it.
    void openNext(QStringList paths, const std::optional<Problem>& soFar);
    void takeOpened(const Opened& opened);
    void reportIfVerification(const SnapshotPtr& snapshot);
    QList<BoardSession*> runTargets() const;
    /// Null unless Run goes to one board.
    const BoardSession* onlyTarget() const;
    /// A Failure that `makePlan` throws is shown instead.
    void start(const QList<BoardSession*>& boards, const std::function<Plan()>& makePlan);
    void takeLabel(const QString& path, const LabelRecord& label);
    void setProblem(std::optional<Problem> problem);

    FleetSession m_fleet;
    BoardList m_boards;
    BoardSession* m_board = nullptr;
    RecordingList m_recordings;
    TrackArrangement m_tracks;
    ComparisonSession m_comparison;
    View m_view = View::One;
    SnapshotPtr m_shown;
    QString m_shownPath;
    SnapshotPtr m_preview;
    QString m_openingName;
    int m_openingPercent = 0;
    BackgroundWork m_opening;
    std::optional<Problem> m_problem;
    std::pair<std::string, std::size_t> m_noticesSeen; ///< The run, and how many it had.
    QStringList m_waitingPaths;
    std::optional<Problem> m_openingProblem; ///< Of the files before the one that is being opened.
    std::set<std::string> m_chosenWorkloads;
    BackgroundWork m_work;
};

} // namespace jetbench
