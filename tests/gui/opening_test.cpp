#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QAction>

namespace jetbench::test {
namespace {

/// One run of 1.2 million steps over 20 minutes, in over 64 MiB.
QString saveLongRecording()
{
    auto text = generatedRepeats({10}).text();
    const auto endOfRun = text.lastIndexOf('\n', text.lastIndexOf("case_end")) + 1;
    QByteArray steps;
    for (std::int64_t step = 1; step <= 1200000; ++step) {
        steps += R"({"n":0,"k":"steps","t":)" + QByteArray::number(1000 + step) + R"(000,"dt":[0],"ns":[900000]})";
        steps += '\n';
    }
    return writeText(scratchPath("long.jbench"), text.insert(endOfRun, steps));
}

bool offersToSaveOrShare(WindowDriver& user)
{
    const auto isOffered = [](const QAction* action) {
        const auto keys = action->shortcut();
        return action->isEnabled() && (keys == QKeySequence(QKeySequence::Save) || keys == QKeySequence("Ctrl+E"));
    };
    return std::ranges::any_of(user.window().findChildren<QAction*>(), isOffered) ||
           !(user.text("savePlots") + user.text("share")).isEmpty();
}

class OpeningTest : public QObject {
    Q_OBJECT

private slots:
    void anOverviewComesFirstAndIsOnlyForDrawing()
    {
        const auto path = saveLongRecording();
        WindowDriver user;
        auto& workspace = user.workspace();
        workspace.open(generatedRepeats({4}).save());
        WAIT_FOR(!workspace.shownPath().isEmpty() && offersToSaveOrShare(user));

        QList<std::size_t> stepCounts;
        const QObject watcher;
        connect(&workspace, &Workspace::shownChanged, &watcher, [&] {
            if (const auto& preview = workspace.preview()) {
                stepCounts.append(preview->recording.runs.at(0).stepsMs.size());
                QVERIFY(preview->recording.durationS > 1195);
                QVERIFY(preview->results->cases.empty() && !workspace.shown() && workspace.shownPath().isEmpty());
                QVERIFY(!offersToSaveOrShare(user) && workspace.recordings().find(path) == nullptr);
                VERIFY_CONTAINS(user.text("activity"), "Opening long.jbench");
            }
        });
        workspace.open(path);
        WAIT_FOR(workspace.shownPath() == path);
        QVERIFY(stepCounts.size() >= 2 && !workspace.preview() && offersToSaveOrShare(user));
        QVERIFY(stepCounts.first() < 600000 && stepCounts.last() == 1200007);
        QCOMPARE(workspace.shown()->results->cases.at(0).status, "ok");
    }

    void cancellingBringsBackWhatWasOnView()
    {
        WindowDriver user;
        auto& workspace = user.workspace();
        const auto earlier = generatedRepeats({4}).save();
        workspace.open(earlier);
        WAIT_FOR(workspace.shownPath() == earlier);

        std::optional<std::weak_ptr<const Snapshot>> preview;
        const QObject watcher;
        connect(&workspace, &Workspace::shownChanged, &watcher, [&] {
            if (workspace.preview()) {
                preview = workspace.preview();
                workspace.cancelWaiting();
            }
        });
        workspace.open(saveLongRecording());
        WAIT_FOR(preview && preview->expired());
        QCOMPARE(workspace.shownPath(), earlier);
        QVERIFY(offersToSaveOrShare(user));
    }
};

const bool hasOpeningTest = addSuite<OpeningTest>("opening");

} // namespace
} // namespace jetbench::test

#include "opening_test.moc"
