#include "agent/runtimes/environment/login_shell.h"
#include "gui/library/settings.h"
#include "tests/support/basics/loopback_sshd.h"
#include "tests/support/basics/scratch.h"
#include "tests/support/basics/suite.h"
#include "tests/support/window_driver.h"

#include <QtWidgets>

namespace jetbench::test {
namespace {

constexpr auto printsVariables = R"(echo "<$FROM_PROFILE|$OPENBLAS_CORETYPE>")";

/// Laid out as Ubuntu does: .profile reads .bashrc, which a shell without a user leaves at once.
void writeStartUpFiles(const QString& home, const QByteArray& moreLines = {})
{
    writeText(home + "/.profile", "export FROM_PROFILE=yes\n. ~/.bashrc\n");
    writeText(home + "/.bashrc", "[[ $- == *i* ]] || return\nexport OPENBLAS_CORETYPE=ARMV8\n" + moreLines + '\n');
}

class LoginShellTest : public QObject {
    Q_OBJECT

private slots:
    void init()
    {
        qputenv("SHELL", "/bin/bash");
        qunsetenv("SSH_CONNECTION");
        m_path = scratchPath("run.jbench");
    }

    void aCommandGetsWhatTheTerminalHas_data() { addRowsNamed({"local", "SSH"}); }

    void aCommandGetsWhatTheTerminalHas()
    {
        const LoopbackSshd board({.shell = "/bin/bash"});
        const bool isLocal = QTest::currentDataTag() == QString("local");
        const auto home = isLocal ? QDir::homePath() : board.home();
        const auto login = isLocal ? QStringList{"--board", "local"} : board.loginOptions();
        writeScript(home + "/conda/bin/only-in-conda", "echo found it");
        writeStartUpFiles(home, "PATH=~/conda/bin:$PATH");
        VERIFY_CONTAINS(run(printsVariables, login).errors, "<yes|ARMV8>");
        QCOMPARE(runJetbench({"report", m_path, "--json"}).json()["login_shell"]["variables"]["OPENBLAS_CORETYPE"],
                 "ARMV8");
        VERIFY_CONTAINS(
            runJetbench(QStringList{"run", "-o", m_path, "--force"} + login + QStringList{"--", "only-in-conda"})
                .errors,
            "found it");
        VERIFY_CONTAINS(run(printsVariables, login + QStringList{"--clean-env"}).errors, "<|>");
    }

    void aStartUpFileNeverCostsTheRun_data()
    {
        QTest::addColumn<QString>("expected");
        QTest::addColumn<QString>("notice");
        QTest::newRow("echo A=B; seq 99999; echo noise >&2") << "<yes|ARMV8>" << "";
        QTest::newRow("read -p 'Which ROS? ' answer; read again </dev/tty") << "<yes|ARMV8>" << "";
        QTest::newRow("set -o noclobber; alias env=false; sleep 600 &") << "<yes|ARMV8>" << "";
        QTest::newRow(R"([ -z "$TMUX" ] && exec false)") << "<yes|ARMV8>" << "";
        QTest::newRow("exec dash") << "<yes|ARMV8>" << "";
        QTest::newRow("exec false") << "<yes|>" << "replaced it with another program such as tmux";
        QTest::newRow("sleep 600") << "<yes|>" << "did not finish in 10 s";
    }

    void aStartUpFileNeverCostsTheRun()
    {
        QFETCH(const QString, expected);
        QFETCH(const QString, notice);
        writeStartUpFiles(QDir::homePath(), QTest::currentDataTag());
        const auto outcome = run(printsVariables);
        VERIFY_STATUS(outcome, 0);
        VERIFY_CONTAINS(outcome.errors, expected);
        VERIFY_CONTAINS(outcome.output, notice);
        QCOMPARE(load(m_path).notices.size(), notice.isEmpty() ? 0U : 1U);
    }

    void otherShellsAreAskedInTheirOwnWay_data() { addRowsNamed({"tcsh", "fish"}); }

    void otherShellsAreAskedInTheirOwnWay()
    {
        writeText(QDir::homePath() + "/.tcshrc", "if ($?prompt) setenv OPENBLAS_CORETYPE tcsh\n");
        writeText(QDir::homePath() + "/.login", "setenv FROM_PROFILE yes\n");
        writeText(QDir::homePath() + "/.config/fish/config.fish",
                  "status is-interactive; and set -x OPENBLAS_CORETYPE fish\n"
                  "status is-login; and set -x FROM_PROFILE yes\n");
        qputenv("SHELL", QByteArray("/usr/bin/") + QTest::currentDataTag());
        VERIFY_CONTAINS(run(printsVariables).errors, QString("<yes|%1>").arg(QTest::currentDataTag()));
    }

    void bashrcCountsWhereTheLoginFileLeavesItOut()
    {
        writeStartUpFiles(QDir::homePath());
        writeText(QDir::homePath() + "/.profile", "export FROM_PROFILE=alone");
        VERIFY_CONTAINS(run(printsVariables).errors, "<alone|ARMV8>");
    }

    void whatWasChosenInTheTerminalWins()
    {
        writeStartUpFiles(QDir::homePath());
        qputenv("OPENBLAS_CORETYPE", "chosen");
        const auto restore = qScopeGuard([] { qunsetenv("OPENBLAS_CORETYPE"); });
        VERIFY_CONTAINS(run(printsVariables).errors, "<yes|chosen>");
        QCOMPARE(agent::mergedFolders("/venv:/conda:/bin:/games", "/pyenv:/conda:/bin"),
                 "/venv:/pyenv:/conda:/bin:/games");
    }

    void secretsReachTheCaseButNoRecording()
    {
        writeStartUpFiles(QDir::homePath(), R"(export HF_TOKEN='hf_"first"' https_proxy=http://me:second-one@proxy )"
                                            "TOKENIZERS_PARALLELISM=disabled PGPASSWORD=process-start");
        const auto seen = scratchPath("seen");
        const auto outcome = run(R"(env | tee "$SEEN"; echo "Error: $HF_TOKEN"; exit 1)",
                                 {"--board", "local", "--env", "WANDB_API_KEY=third-one", "--env", "SEEN=" + seen});
        VERIFY_CONTAINS(outcome.errors, "HF_TOKEN=[secret]\n");
        VERIFY_CONTAINS(outcome.errors, "TOKENIZERS_PARALLELISM=disabled");
        for (const auto* secret : {"hf_", "second-one", "third-one"}) {
            VERIFY_CONTAINS(QString(readText(seen)), secret);
            QVERIFY2(!readText(m_path).contains(secret), secret);
        }
        QCOMPARE(load(m_path).runs.at(0).phases.at(0).name, phase::processStart);
    }

    void theWindowRemembersTheChoiceForEachBoard()
    {
        WindowDriver driver;
        driver.inOptions([&] { QTest::keyClick(&driver.find<QCheckBox>("loginShell"), Qt::Key_Space); });
        QVERIFY(settings::board("local").usesCleanEnvironment);
        writeStartUpFiles(QDir::homePath());
        VERIFY_CONTAINS(run(printsVariables).errors, "<|>");
    }

private:
    Outcome run(const QString& script, const QStringList& options = {"--board", "local"}) const
    {
        return runJetbench(QStringList{"run", "-o", m_path, "--force"} + options +
                           QStringList{"--", "sh", "-c", script});
    }

    QString m_path;
};

const bool hasLoginShellTest = addSuite<LoginShellTest>("login_shell");

} // namespace
} // namespace jetbench::test

#include "login_shell_test.moc"
