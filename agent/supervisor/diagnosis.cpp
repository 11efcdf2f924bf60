#include "agent/supervisor/diagnosis.h"

#include "agent/supervisor/loading_problems.h"
#include "shared/base/error_gist.h"
#include "shared/base/text.h"
#include "shared/jetson/install_remedies.h"
#include "shared/tensorrt/trtexec_output.h"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>

namespace jetbench::agent {
namespace {

std::optional<Problem> somethingLacking(const Mishap& mishap, const std::string& text, const BoardRecord& board)
{
    if (auto problem = loadingProblem(mishap.exit, text, board)) {
        return problem;
    }
    if (contains(text, "no kernel image is available")) {
        return Problem{.what = "This PyTorch has no code for this GPU.", .remedy = installPyTorchRemedy(board)};
    }
    if (contains(text, "driver on your system is too old")) {
        return Problem{.what = "This PyTorch needs a newer CUDA than the board's driver has.",
                       .remedy = installPyTorchRemedy(board)};
    }
    if (const auto version = textAfter(mishap.error, "Built without CUDA: ", "\n")) {
        return cpuOnlyPyTorchProblem(board, std::string(*version));
    }
    if (contains(mishap.error, "ONNX Runtime would fall back")) {
        return board.gpu ? Problem{.what = asSentence(mishap.error),
                                   .because = asSentence(mishap.lastLogLines),
                                   .remedy = installOnnxRuntimeRemedy(board)}
                         : noGpuProblem();
    }
    if (contains(mishap.error, "A memory cap takes")) {
        return Problem{.what = "The memory cap cannot be set.",
                       .because = "That takes CUDA's headers, and none here fit.",
                       .remedy = "Install the CUDA toolkit that this PyTorch was built with."};
    }
    if (contains(mishap.error, "not implemented for 'BFloat16'") ||
        contains(mishap.error, "does not support bfloat16")) {
        return Problem{.what = "This PyTorch cannot run the model in BF16 on that device.",
                       .because = asSentence(mishap.error)};
    }
    if (contains(mishap.error, "sees no CUDA device")) {
        return !board.gpu ? noGpuProblem()
                          : Problem{.what = "PyTorch cannot reach the GPU.",
                                    .because = asSentence(mishap.lastLogLines),
                                    .remedy = board.isJetson ? "Check that this user is in the groups video and render."
                                                             : "Check that nvidia-smi works for this user."};
    }
    if (contains(mishap.error, "not implemented for 'Half'")) {
        return Problem{.what = "This PyTorch cannot run the model in FP16 on that device.",
                       .because = asSentence(mishap.error),
                       .remedy = "FP16 on the CPU takes PyTorch 2.3 for inference and 2.4 for training."};
    }
    return std::nullopt;
}

std::optional<Problem> unloadableModel(const Mishap& mishap, const std::string& text)
{
    const auto says = [&](std::initializer_list<const char*> signs) {
        return std::ranges::any_of(signs, [&](const char* sign) { return contains(text, sign); });
    };
    if (says({"failed locating file constants.pkl", "failed finding central directory"})) {
        return Problem{.what = "The file is not TorchScript.",
                       .because =
                           "What torch.save writes, such as a state dict, holds weights without the network's code.",
                       .remedy = "Give the model's class as FILE.py:NAME with this file as its checkpoint, or save the "
                                 "model with torch.jit.save."};
    }
    // PyTorch 1.10 aborts while it words the error for a newer operator.
    if (says({"the maximum supported version for reading", "Unknown builtin op", "Expected Tuple but got String"})) {
        return Problem{
            .what = "The TorchScript file is too new for the board's PyTorch, or uses an operator that it lacks.",
            .because = asSentence(trimmed(mishap.error).substr(0, trimmed(mishap.error).find('\n'))),
            .remedy = "Export it with the board's version of PyTorch, or give the model as FILE.py:NAME."};
    }
    if (contains(mishap.error, "No module named")) {
        return Problem{.what = "The model needs a module that this Python does not find.",
                       .because = asSentence(mishap.error),
                       .remedy = "Install it on the board. Only the one file is uploaded: if it imports its "
                                 "neighbours, copy the folder to the board and write board:FOLDER/FILE.py:NAME."};
    }
    return std::nullopt;
}

Problem failureOf(const Mishap& mishap, const std::string& text)
{
    for (const auto* sign : {"out of memory", "NVML_SUCCESS == r", "can't allocate memory", "ALLOC_FAILED", "bad_alloc",
                             "Failed to allocate memory", "is smaller than requested bytes", "MemoryError"}) {
        if (contains(text, sign)) {
            return {.what = outOfMemorySentence,
                    .because = asSentence(mishap.error.substr(0, mishap.error.find('\n'))),
                    .remedy = useLessMemory};
        }
    }
    if (mishap.exit.signal == SIGKILL) {
        return {.what = "The case was killed.",
                .because = "That is usually the kernel's doing, when memory runs out.",
                .remedy = useLessMemory};
    }
    if (mishap.exit.signal) {
        const char* description = sigdescr_np(*mishap.exit.signal);
        return {.what =
                    "The case crashed (" + std::string(description != nullptr ? description : "unknown signal") + ").",
                .because = asSentence(mishap.lastLogLines)};
    }
    return {.what = mishap.error.empty()
                        ? "The case ended with status " + std::to_string(mishap.exit.code.value_or(-1)) + "."
                        : "The case ended with an error.",
            .because = asSentence(mishap.error.empty() ? mishap.lastLogLines : mishap.error)};
}

CaseEndRecord inRuntimesWords(const Mishap& mishap, const BoardRecord& board)
{
    const auto text = mishap.error + '\n' + mishap.lastLogLines;
    if (contains(mishap.longerLog, "&&&& FAILED")) {
        const bool lacksDla = contains(mishap.longerLog, "Cannot create DLA engine");
        return {std::string(lacksDla ? status::unavailable : status::failed), trtexecFailure(mishap.longerLog)};
    }
    if (const auto problem = somethingLacking(mishap, text, board)) {
        return {.status = std::string(status::unavailable), .problem = problem};
    }
    return {.status = std::string(status::failed),
            .problem = unloadableModel(mishap, text + mishap.longerLog).value_or(failureOf(mishap, text))};
}

} // namespace

CaseEndRecord diagnose(const Mishap& mishap, const BoardRecord& board)
{
    constexpr std::size_t longestDetails = 4000;
    auto end = inRuntimesWords(mishap, board);
    if (auto& problem = end.problem; problem && gistOfError(problem->because) != problem->because) {
        const auto& whole = mishap.error.empty() ? mishap.longerLog : mishap.error;
        end.details = whole.substr(whole.size() - std::min(whole.size(), longestDetails));
        problem->because = asSentence(gistOfError(mishap.error.empty() ? mishap.lastLogLines : mishap.error));
    }
    return end;
}

CaseEndRecord stoppedEnd()
{
    return {std::string(status::cancelled), Problem{.what = "The run was stopped during this case."}};
}

Problem noProgressProblem(Seconds patience, std::string_view lastLogLines)
{
    return {.what = "The case made no progress for " + std::to_string(std::llround(patience.count())) + " s.",
            .because = asSentence(lastLogLines),
            .remedy = "If one step may take that long, raise timeout_s in a plan."};
}

bool isLackOfMemory(const Problem& problem)
{
    return problem.remedy == useLessMemory;
}

Problem noGpuProblem()
{
    return {.what = "This board has no NVIDIA GPU.", .remedy = "Connect to a Jetson, or to a computer with one."};
}

Problem cpuOnlyPyTorchProblem(const BoardRecord& board, const std::string& version)
{
    if (!board.gpu && !board.isJetson) {
        return noGpuProblem();
    }
    return {.what = "PyTorch " + version + " on this board " + builtWithoutCuda, .remedy = installPyTorchRemedy(board)};
}

} // namespace jetbench::agent
