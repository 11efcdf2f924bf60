#include "agent/runtimes/libtorch/runner_build.h"
#include "shared/analysis/results.h"
#include "tests/support/basics/programs.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"

#include <csignal>

namespace jetbench::test {
namespace {

constexpr auto oneCase = R"("idle_s": 0, "cases": [{"model": "tiny-mlp", "duration_s": 0.05, "warmup_s": 0}])";

QString outcomeWithCompiler(const QString& compiler)
{
    qputenv("CXX", compiler.toUtf8());
    const auto restore = qScopeGuard([] { qunsetenv("CXX"); });
    return outcomeOf(recordWithAgent(oneCase));
}

class RunnerBuildTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        for (const auto& entry : QDir(runnerCacheFolder()).entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
            if (!entry.fileName().startsWith("python-")) { // Other suites are running from those.
                std::filesystem::remove_all(entry.filesystemFilePath());
            }
        }
    }

    void aStopEndsTheCompiler()
    {
        const auto path = scratchPath("run.jbench");
        Child agent(agentCommand({"run", writePlan(oneCase), "-o", path}));
        QVERIFY(waitForText(path, "compiling, 10% (about "));
        const auto compilers = childrenOf(agentUnder(agent));
        QVERIFY(!compilers.isEmpty());
        agent.signal(SIGTERM);
        VERIFY_STATUS(agent.finish(), 130);
        QVERIFY(std::ranges::none_of(compilers, isAlive));
        QCOMPARE(analyse(load(path)).cases[0].status, status::cancelled);
    }

    void theRunnerIsBuiltOnceAndThenCached()
    {
        const auto first = recordWithAgent(oneCase);
        QCOMPARE(outcomeOf(first), "ok: ");
        QVERIFY(first.pytorch.value_or(PyTorchRecord()).build.value_or(RunnerBuildCost()).peakMib > 100);
        QCOMPARE(first.stages.at(1).record.stage, "build");

        const auto second = recordWithAgent(oneCase);
        QCOMPARE(outcomeOf(second), "ok: ");
        QVERIFY(!second.pytorch.value_or(PyTorchRecord()).build);
    }

    void theEstimateCountsDown()
    {
        using agent::Seconds;
        QCOMPARE(agent::progressText(Seconds(0), Seconds(240)), ", 0% (about 4 min left)");
        QCOMPARE(agent::progressText(Seconds(200), Seconds(240)), ", 80% (about 50 s left)");
        QCOMPARE(agent::progressText(Seconds(250), Seconds(240)), ", longer than estimated");
    }

    /// As in a wheel that CMake has built: its RUNPATH hides the program's rpath from its own dependencies.
    void aLibraryWithARunpathFindsItsDependencies()
    {
        const auto packages = scratchPath("lib/python3/site-packages");
        const auto torch = packages + "/torch/lib";
        const auto cudnn = packages + "/nvidia/cudnn/lib";
        const auto program = scratchPath("program");
        const auto compile = [](const QString& folder, const QByteArray& code, const QStringList& flags) {
            return runProgram(QStringList{"gcc", writeText(folder + "/source.c", code)} + flags).status;
        };
        QCOMPARE(compile(cudnn, "int inner(void) { return 7; }", {"-shared", "-o", cudnn + "/libinner.so"}), 0);
        QCOMPARE(compile(torch, "int inner(void); int outer(void) { return inner(); }",
                         {"-shared", "-fPIC", "-o", torch + "/libouter.so", "-L" + cudnn, "-linner",
                          "-Wl,--enable-new-dtags,-rpath,$ORIGIN"}),
                 0);
        QCOMPARE(compile(packages, "int outer(void); int main(void) { return outer(); }",
                         {"-o", program, "-L" + torch, "-louter",
                          "-Wl,--allow-shlib-undefined,--disable-new-dtags,-rpath," + torch + ':' + cudnn}),
                 0);
        VERIFY_CONTAINS(runProgram({program}).errors, "libinner.so: cannot open");
        const agent::PyTorchInstall install{.libraryFolder = torch.toStdString(),
                                            .packageFolder = (packages + "/torch").toStdString()};
        const auto path = toQString(install.loaderEnvironment().at("LD_LIBRARY_PATH"));
        VERIFY_STATUS(runProgram({"env", "LD_LIBRARY_PATH=" + path, program}), 7);
    }

    void aMissingCompilerIsNamed()
    {
        VERIFY_CONTAINS(outcomeWithCompiler("no-such-compiler"), "unavailable: The board has no C++ compiler.");
    }

    void aCompilersComplaintIsPassedOn()
    {
        const auto standIn = writeScript(
            scratchPath("g++"), "[ $1 = --version ] && echo stand-in || { echo 'a.h:1: error: too old' >&2; exit 1; }");
        VERIFY_CONTAINS(outcomeWithCompiler(standIn), "with stand-in. a.h:1: error: too old.");
    }

    void aPythonWithoutPyTorchIsNamed()
    {
        const auto standIn = writeScript(scratchPath("my $(python)"), "exit 1");
        VERIFY_CONTAINS(outcomeOf(recordWithAgent(oneCase, {"--python", standIn})),
                        "my $(python)\" has no PyTorch. It was chosen");
        VERIFY_CONTAINS(outcomeOf(recordWithAgent(oneCase, {"--python", scratchPath("absent")})),
                        "unavailable: There is no Python at");
    }
};

const bool hasRunnerBuildTest = addSuite<RunnerBuildTest>("runner_build");

} // namespace
} // namespace jetbench::test

#include "runner_build_test.moc"
