#include "agent/runtimes/libtorch/pytorch_search.h"

#include "agent/runtimes/environment/python_search.h"
#include "shared/base/text.h"
#include "shared/parsers/install_remedies.h"

namespace jetbench::agent {
namespace {

constexpr std::pair oldestRelease{1, 10};

PyTorchInstall ofChosenPython(const std::string& chosen, const BoardRecord& board, const StopRequest& stop)
{
    const auto python = chosenInterpreter(chosen);
    const auto package = packageFolderOf(python, "torch", stop);
    if (!package) {
        throw failed(
            {.what = "The Python at " + inQuotes(chosen) + " has no PyTorch.",
             .because = "It was chosen with --python, or under Options, which remembers the choice for this board.",
             .remedy = "Choose another Python, or clear that choice. Or: " + installPyTorchRemedy(board)});
    }
    const auto install = PyTorchInstall::inPackage(*package, python);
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
    for (const auto& python : likelyInterpreters("torch")) {
        if (const auto package = packageFolderOf(python, "torch", stop);
            package && isSettledBy(PyTorchInstall::inPackage(*package, python))) {
            break;
        }
    }
    for (const auto* prefix : {"/usr/local", "/usr"}) {
        isSettledBy(PyTorchInstall::inPrefix(prefix));
    }
    if (!best) {
        throw failed(
            {.what = "No PyTorch was found on the board.",
             .remedy = installPyTorchRemedy(board) +
                       " If it is already installed, choose its interpreter under Options, or with --python."});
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
