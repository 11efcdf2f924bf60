#include "agent/environment/pytorch_search.h"

#include "agent/supervisor/diagnosis.h"
#include "agent/system/process.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

constexpr std::pair oldestRelease{1, 10};

/// Asks where the package is without importing it, which would take a Nano many seconds and warm its page cache.
std::optional<Path> packageFolderOf(const Path& python, const StopRequest& stop)
{
    constexpr Seconds patience{30};
    const auto* script = "import importlib.util, sys\n"
                         "sys.path[:] = [entry for entry in sys.path if entry]\n"
                         "print('torch=' + importlib.util.find_spec('torch').origin)";
    const auto result = runCommand({{python, "-c", script}},
                                   [&](Seconds elapsed) { return elapsed < patience && !stop.isRequested(); });
    const auto origin = textAfter(result.output, "torch=", "\n");
    if (!result.succeeded() || !origin) {
        return std::nullopt;
    }
    return weakly_canonical(Path(*origin).parent_path()); // One runner, by whichever link the package is reached.
}

std::vector<Path> likelyInterpreters()
{
    std::vector<Path> interpreters;
    for (const auto* name : {"python3", "/usr/bin/python3"}) {
        if (const auto python = findProgram(name)) {
            interpreters.push_back(*python);
        }
    }
    // Environments are not active in a command over SSH. Only those that hold a torch folder are worth starting.
    const Path home = environmentVariable("HOME").value_or("/");
    for (const auto* environments :
         {"*", ".virtualenvs/*", "*conda*/envs/*", "*forge*/envs/*", "*mamba*/envs/*", ".jetbench/pytorch"}) {
        for (const auto& package : findPaths(home, std::string(environments) + "/lib/python3*/site-packages/torch")) {
            if (const auto python = findProgram((package / "../../../../bin/python3").lexically_normal().string())) {
                interpreters.push_back(*python);
            }
        }
    }
    return interpreters;
}

PyTorchInstall ofChosenPython(const std::string& chosen, const BoardRecord& board, const StopRequest& stop)
{
    const auto expanded =
        chosen.starts_with("~/") ? environmentVariable("HOME").value_or("") + chosen.substr(1) : chosen;
    const auto python = findProgram(expanded);
    if (!python) {
        throw failed({.what = "There is no Python at " + inQuotes(chosen) + " on the board.",
                      .remedy = "Give the interpreter's path there, such as ~/venv/bin/python."});
    }
    const auto package = packageFolderOf(*python, stop);
    if (!package) {
        throw failed(
            {.what = "The Python at " + inQuotes(chosen) + " has no PyTorch.", .remedy = installPyTorchRemedy(board)});
    }
    const auto install = PyTorchInstall::inPackage(*package, *python);
    if (!install) {
        throw failed({.what = "The PyTorch in " + inQuotes(package->string()) + " lacks its C++ headers or libraries.",
                      .remedy = "Install it again, or add the distribution's libtorch-dev package."});
    }
    return *install;
}

PyTorchInstall inUsualPlaces(const BoardRecord& board, const StopRequest& stop)
{
    const auto merit = [&](const PyTorchInstall& install) {
        return std::pair(install.release >= oldestRelease, install.hasCuda() || !board.gpu);
    };
    std::optional<PyTorchInstall> best;
    const auto isSettledBy = [&](const std::optional<PyTorchInstall>& install) {
        if (install && (!best || merit(*install) > merit(*best))) {
            best = install;
        }
        return best && merit(*best) == std::pair(true, true);
    };
    for (const auto& python : likelyInterpreters()) {
        if (const auto package = packageFolderOf(python, stop);
            package && isSettledBy(PyTorchInstall::inPackage(*package, python))) {
            break;
        }
    }
    for (const auto* prefix : {"/usr/local", "/usr"}) {
        isSettledBy(PyTorchInstall::inPrefix(prefix));
    }
    if (!best) {
        throw failed({.what = "No PyTorch was found on the board.",
                      .remedy = installPyTorchRemedy(board) +
                                " If it is there already, name its interpreter under Options, or with --python."});
    }
    return *best;
}

} // namespace

PyTorchInstall findPyTorch(const std::optional<std::string>& python, const BoardRecord& board, const StopRequest& stop)
{
    auto install = python ? ofChosenPython(*python, board, stop) : inUsualPlaces(board, stop);
    if (install.release < oldestRelease) {
        throw failed({.what = "PyTorch " + install.version + " is too old.",
                      .because = "The runner needs 1.10 or later.",
                      .remedy = installPyTorchRemedy(board)});
    }
    return install;
}

} // namespace jetbench::agent
