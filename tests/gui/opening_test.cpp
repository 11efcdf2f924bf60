#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/generated_recording.h"
#include "tests/support/window_driver.h"

#include <QAction>
#include <QJsonObject>

namespace jetbench::test {
namespace {

/// Three runs, of which the last comes after 70 MB of records that no reader knows.
QString saveLongRecording()
{
    auto text = generatedComparison().text();
    const auto lastRun = text.lastIndexOf('\n', text.lastIndexOf("\"k\":\"case\",")) + 1;
    const QJsonObject padding{{"k", "padding"}, {"text", QString(1 << 20, 'x')}};
    text.insert(lastRun, (QJsonDocument(padding).toJson(QJsonDocument::Compact) + '\n').repeated(70));
    return writeText(scratchPath("long.jbench"), text);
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
    void aPreviewIsOnlyForDrawing()
    {
        const auto path = saveLongRecording();
        WindowDriver user;
        auto& workspace = user.workspace();
        workspace.open(generatedRepeats({4}).save());
        WAIT_FOR(!workspace.shownPath().isEmpty() && offersToSaveOrShare(user));

        QList<std::size_t> runCounts;
        const QObject watcher;
        connect(&workspace, &Workspace::shownChanged, &watcher, [&] {
            if (const auto& preview = workspace.preview()) {
                runCounts.append(preview->recording.runs.size());
                QVERIFY(preview->results->cases.empty() && !workspace.shown() && workspace.shownPath().isEmpty());
                QVERIFY(!offersToSaveOrShare(user) && workspace.recordings().find(path) == nullptr);
                VERIFY_CONTAINS(user.text("activity"), "Opening long.jbench");
            }
        });
        workspace.open(path);
        WAIT_FOR(workspace.shownPath() == path);
        QVERIFY(!runCounts.isEmpty() && !workspace.preview() && offersToSaveOrShare(user));
        QCOMPARE(runCounts.first(), 2U);
        QCOMPARE(workspace.shown()->results->cases.at(2).status, "ok");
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
