#include "agent/runtimes/loading_problems.h"

#include "shared/base/text.h"
#include "shared/parsers/install_remedies.h"

#include <csignal>

namespace jetbench::agent {
namespace {

std::string missingLibraryRemedy(std::string_view library, const BoardRecord& board)
{
    if (library.starts_with("libopenblas")) {
        return "Install it: sudo apt install libopenblas-dev";
    }
    if (library.starts_with("libmpi")) {
        return "Install it: sudo apt install libopenmpi-dev";
    }
    if (library.starts_with("libcusparseLt") || library.starts_with("libcudss") || library.starts_with("libnvpl")) {
        return "It is a separate download from NVIDIA; install it into the same Python environment or the system.";
    }
    if (board.isJetson && (library.starts_with("libcu") || library.starts_with("libnv"))) {
        return "Install CUDA and cuDNN (sudo apt install nvidia-jetpack). If they are there, the wheel is for another "
               "JetPack. " +
               installPyTorchRemedy(board);
    }
    return "Install the package that provides it.";
}

/// The loader prints "NAME: COMPLAINT".
std::optional<std::string> libraryBefore(std::string_view text, std::string_view complaint)
{
    const auto end = text.find(complaint);
    if (end == std::string_view::npos) {
        return std::nullopt;
    }
    text = text.substr(0, end);
    return std::string(text.substr(text.find_last_of(" \n") + 1));
}

/// Where installers put libraries without telling the loader.
std::optional<Path> folderOutsidePath(const std::string& library)
{
    const auto home = environmentVariable("HOME").value_or("");
    const auto active = environmentVariable("VIRTUAL_ENV").value_or(environmentVariable("CONDA_PREFIX").value_or(home));
    const std::string wheels = "/lib/python3*/*-packages/nvidia/*/lib";
    const Arguments patterns{active + wheels,
                             active + "/lib",
                             home + "/.local" + wheels,
                             "/usr/local" + wheels,
                             "/usr/local/cuda*/lib64",
                             "/usr/local/lib",
                             "/usr/lib/*-linux-gnu/lib*/[0-9]*",
                             "/usr/lib/*-linux-gnu/*/lib",
                             "/usr/lib/llvm-*/lib",
                             "/opt/*/lib",
                             "/opt/nvidia/*/lib"};
    for (const auto& pattern : patterns) {
        for (const auto& folder : findPaths("/", pattern)) {
            if (!contains(library, "/") && isPresent(folder / library)) {
                return folder;
            }
        }
    }
    return std::nullopt;
}

std::string addToBashrc(const std::string& assignment)
{
    return "Add this line to ~/.bashrc on the board: export " + assignment;
}

} // namespace

std::optional<Problem> loadingProblem(const Exit& exit, std::string_view text, const BoardRecord& board)
{
    const std::string doesNotLoad = "The program or its runtime does not load.";
    if (const auto library = libraryBefore(text, ": cannot open shared object file")) {
        if (const auto folder = folderOutsidePath(*library)) {
            return Problem{doesNotLoad,
                           "It needs " + *library + ", which is in " + folder->string() +
                               ", where the loader does not look.",
                           addToBashrc("LD_LIBRARY_PATH=" + folder->string() + ":$LD_LIBRARY_PATH")};
        }
        return Problem{doesNotLoad, "It needs " + *library + ", which is missing.",
                       missingLibraryRemedy(*library, board)};
    }
    if (const auto library = libraryBefore(text, ": cannot allocate memory in static TLS block")) {
        return Problem{
            doesNotLoad,
            Path(*library).filename().string() +
                " is loaded too late to find room for its thread-local storage. This is not a lack of memory.",
            addToBashrc("LD_PRELOAD=" + *library + ":$LD_PRELOAD")};
    }
    const bool isIllegal = exit.signal == SIGILL || exit.code == 128 + SIGILL; // The latter through a shell.
    if (isIllegal && board.architecture == "aarch64") {
        const std::string crashed = "The case crashed (Illegal instruction).";
        const std::string newerWheel = "a wheel was built for a newer processor than this board's.";
        if (environmentVariable("OPENBLAS_CORETYPE")) {
            return Problem{crashed, "Probably " + newerWheel, "Install an older release of it."};
        }
        return Problem{crashed,
                       "On a Jetson that is usually numpy 1.19.5, whose OpenBLAS misjudges the processor. Otherwise " +
                           newerWheel,
                       addToBashrc("OPENBLAS_CORETYPE=ARMV8")};
    }
    return std::nullopt;
}

} // namespace jetbench::agent
