#include "agent/runtimes/environment/login_shell.h"

#include "agent/os/memory_file.h"
#include "agent/os/process.h"
#include "shared/base/text.h"

#include <fnmatch.h>
#include <unistd.h>

namespace jetbench::agent {
namespace {

constexpr Seconds timeoutForInteractive{10};
constexpr Seconds timeoutForQuiet{5};

bool matchesAny(const std::string& name, std::string_view patterns)
{
    return std::ranges::any_of(split(patterns, " "), [&](std::string_view pattern) {
        return fnmatch(std::string(pattern).c_str(), name.c_str(), 0) == 0;
    });
}

/// The shell's own state, what it was told only for this question, and what places the agent's files.
bool isNotTaken(const std::string& name)
{
    return matchesAny(name, "_ SHLVL PWD OLDPWD PS[0-4] PROMPT* HIST* LINES COLUMNS TERM TMUX STY ZELLIJ HOME "
                            "SSH_* JETBENCH_*");
}

bool steersRuntimes(const std::string& name)
{
    return matchesAny(name, "PATH LD_LIBRARY_PATH LD_PRELOAD PYTHONPATH PYTHONHOME PYTHONNOUSERSITE VIRTUAL_ENV "
                            "CONDA_PREFIX CXX TRTEXEC CUDA_HOME CUDA_PATH CUDA_VISIBLE_DEVICES CUDA_MODULE_LOADING "
                            "CUDA_LAUNCH_BLOCKING CUDA_CACHE_* OPENBLAS_CORETYPE *_NUM_THREADS OMP_PROC_BIND "
                            "OMP_WAIT_POLICY GOMP_CPU_AFFINITY PYTORCH_*ALLOC_CONF PYTORCH_NO_CUDA_MEMORY_CACHING "
                            "NVIDIA_TF32_OVERRIDE TF_FORCE_GPU_ALLOW_GROWTH GLIBC_TUNABLES");
}

/// A desktop's terminal reads .bashrc whether or not the login file does.
bool loginSkipsBashrc()
{
    for (const auto* name : {"~/.bash_profile", "~/.bash_login", "~/.profile"}) {
        if (const auto text = readFile(withHome(name))) {
            return !contains(*text, "bashrc");
        }
    }
    return true;
}

bool isOverSsh()
{
    return environmentVariable("SSH_CONNECTION") && !environmentVariable("SSH_TTY");
}

Command question(const Path& shell, bool isInteractive, const std::string& script, const Path& input)
{
    const auto name = shell.filename().string();
    auto arguments = Arguments{shell, "-l"} + (isInteractive ? Arguments{"-i"} : Arguments());
    const bool addsBashrc = name == "bash" && loginSkipsBashrc() && isPresent(withHome("~/.bashrc"));
    arguments = arguments + Arguments{"-c", (addsBashrc ? ". ~/.bashrc; " : "") + script};
    if (name.ends_with("csh")) { // It takes -l only by itself, and has no prompt with -c, so it reads its input.
        arguments = isInteractive ? Arguments{shell, "-i"} : Arguments{shell, "-l"};
    }
    // Start-up files start a multiplexer unless they believe to be in one.
    Environment variables{{"TMUX", "none"}, {"STY", "none"}, {"ZELLIJ", "0"}, {"TERM", "dumb"}, {"HISTFILE", ""}};
    if (!isOverSsh()) { // As at a login, or the files would put their folders before those chosen since.
        variables["PATH"] = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";
    }
    return {.arguments = arguments, .environment = variables, .inputFile = input, .hasOwnSession = true};
}

struct Answer {
    Environment variables; ///< Empty if the shell did not get that far.
    bool hasTimedOut = false;
};

Answer ask(const Path& shell, bool isInteractive, Journal& journal, const StopRequest& stop)
{
    const MemoryFile output; // The answer may hold secrets.
    const MemoryFile input;
    const auto script = "/usr/bin/env -0 >> " + output.path();
    // A start-up file that ends in "exec zsh" never comes to the script, but that shell reads it here.
    const bool addsLogin = isInteractive && shell.string().ends_with("csh") && isPresent(withHome("~/.login"));
    writeAll(input.descriptor(), (addsLogin ? "\nsource ~/.login\n" : "\n") + script + '\n');
    int shownS = 0;
    const auto result = runCommand(question(shell, isInteractive, script, Path(input.path())), [&](Seconds elapsed) {
        if (const auto elapsedS = static_cast<int>(elapsed.count()); std::exchange(shownS, elapsedS) != elapsedS) {
            journal.add(StageRecord{"prepare", "Waiting for the login shell, " + std::to_string(elapsedS) + " s"});
        }
        return elapsed < (isInteractive ? timeoutForInteractive : timeoutForQuiet) && !stop.isRequested();
    });
    Answer answer{.hasTimedOut = !result.exit};
    const auto text = readAll(output.descriptor()).value_or("");
    for (std::size_t start = 0, end = 0; (end = text.find('\0', start)) != std::string::npos; start = end + 1) {
        if (const auto equals = text.find('=', start); equals > start && equals < end) {
            answer.variables[text.substr(start, equals - start)] = text.substr(equals + 1, end - equals - 1);
        }
    }
    return answer;
}

Environment variablesOf(const Path& shell, Journal& journal, const StopRequest& stop)
{
    const auto interactive = ask(shell, true, journal, stop);
    if (!interactive.variables.empty() || stop.isRequested()) {
        return interactive.variables;
    }
    auto variables = ask(shell, false, journal, stop).variables;
    journal.add(NoticeRecord{
        {.what = variables.empty() ? "The cases run without the variables from your shell's start-up files."
                                   : "The cases run without the variables that your shell sets only in a terminal.",
         .because = "A start-up file of " + shell.filename().string() +
                    (interactive.hasTimedOut ? " did not finish in 10 s."
                                             : " ended the shell, or replaced it with another program such as tmux."),
         .remedy =
             "Run that step only in a terminal: [ -t 0 ] && STEP. Or skip the start-up files with --clean-env."}});
    return variables;
}

} // namespace

std::string mergedFolders(std::string_view inherited, std::string_view ofShell)
{
    const auto own = split(inherited, ":");
    auto all = split(ofShell, ":");
    const auto firstShared = std::ranges::find_first_of(own, all);
    all.insert(all.begin(), own.begin(), firstShared);
    all.insert(all.end(), firstShared, own.end());
    std::vector<std::string> folders;
    for (const auto folder : all) {
        if (std::ranges::count(folders, folder) == 0) {
            folders.emplace_back(folder);
        }
    }
    return joinNonEmpty(folders, ":");
}

LoginShellRecord adoptLoginEnvironment(Journal& journal, const StopRequest& stop)
{
    const auto shell = findProgram(environmentVariable("SHELL").value_or("/bin/sh"));
    if (!shell || matchesAny(shell->filename(), "nologin false")) {
        return {};
    }
    LoginShellRecord record{.shell = shell->filename()};
    const auto inherited = ownEnvironment();
    for (auto [name, value] : variablesOf(*shell, journal, stop)) {
        const auto before = inherited.find(name);
        if (before != inherited.end() && matchesAny(name, "PATH LD_LIBRARY_PATH LD_PRELOAD PYTHONPATH")) {
            value = mergedFolders(before->second, value);
        } else if (before != inherited.end() && !isOverSsh()) {
            value = before->second; // Here it is the user's own, and newer than the files.
        }
        if (isNotTaken(name)) {
            continue;
        }
        setenv(name.c_str(), value.c_str(), 1); // NOLINT(concurrency-mt-unsafe): see the header
        if (steersRuntimes(name)) {
            record.variables[name] = value;
        } else if (before == inherited.end() || before->second != value) {
            ++record.otherVariables;
        }
    }
    return record;
}

} // namespace jetbench::agent
