#include "agent/runtimes/diagnosis.h"

#include "agent/runtimes/loading_problems.h"
#include "shared/base/error_gist.h"
#include "shared/base/text.h"
#include "shared/parsers/install_remedies.h"
#include "shared/parsers/trtexec_output.h"

#include <cmath>
#include <csignal>
#include <cstring>

namespace jetbench::agent {
namespace {

std::optional<Problem> reportedLack(const ProcessFailure& failure, const BoardRecord& board)
{
    if (failure.errorCode == failure_code::cpuOnlyPyTorch) {
        return cpuOnlyPyTorchProblem(board, failure.error);
    }
    if (failure.errorCode == "no-tensorflow-gpu") {
        return board.gpu ? Problem{.what = asSentence(failure.error), .remedy = installTensorFlowRemedy(board)}
                         : noGpuProblem();
    }
    if (failure.errorCode == failure_code::unsupported) {
        return Problem{.what = asSentence(failure.error), .remedy = failure.remedy};
    }
    if (failure.errorCode == "no-cuda-headers") {
        return Problem{.what = "The memory cap cannot be set.",
                       .because = "That needs the CUDA headers, and the board has none that match this PyTorch.",
                       .remedy = "Install the CUDA toolkit that this PyTorch was built with."};
    }
    return std::nullopt;
}

std::optional<Problem> somethingLacking(const ProcessFailure& failure, const std::string& text,
                                        const BoardRecord& board)
{
    if (auto problem = loadingProblem(failure.exit, text, board)) {
        problem->code = failure.exit.signal ? failure_code::crashed : failure_code::doesNotLoad;
        return problem;
    }
    if (contains(text, "no kernel image is available")) {
        return Problem{.what = "This PyTorch has no code for this GPU.", .remedy = installPyTorchRemedy(board)};
    }
    if (contains(text, "driver on your system is too old")) {
        return Problem{.what = "This PyTorch needs a newer CUDA than the board's driver has.",
                       .remedy = installPyTorchRemedy(board)};
    }
    if (auto problem = reportedLack(failure, board)) {
        return problem;
    }
    if (failure.errorCode == failure_code::cpuOnlyOnnxRuntime || failure.errorCode == "no-provider") {
        return board.gpu
                   ? Problem{.what = asSentence(failure.error),
                             .because = asSentence(failure.lastLogLines),
                             .remedy = installOnnxRuntimeRemedy(board),
                             .code = failure.errorCode == "no-provider" ? failure_code::unsupported : failure.errorCode}
                   : noGpuProblem();
    }
    if (contains(failure.error, "not implemented for 'BFloat16'") ||
        contains(failure.error, "does not support bfloat16")) {
        return Problem{.what = "This PyTorch cannot run the model in BF16 on that device.",
                       .because = asSentence(failure.error)};
    }
    if (failure.errorCode == "no-cuda-device") {
        return !board.gpu ? noGpuProblem()
                          : Problem{.what = "PyTorch cannot access the GPU.",
                                    .because = asSentence(failure.lastLogLines),
                                    .remedy = board.isJetson ? "Check that this user is in the groups video and render."
                                                             : "Check that nvidia-smi works for this user."};
    }
    if (contains(failure.error, "not implemented for 'Half'")) {
        return Problem{.what = "This PyTorch cannot run the model in FP16 on that device.",
                       .because = asSentence(failure.error),
                       .remedy = "FP16 on the CPU needs PyTorch 2.3 for inference and 2.4 for training."};
    }
    return std::nullopt;
}

std::optional<Problem> unloadableModel(const ProcessFailure& failure, const std::string& text)
{
    const auto says = [&](std::initializer_list<const char*> signs) {
        return std::ranges::any_of(signs, [&](const char* sign) { return contains(text, sign); });
    };
    if (says({"failed locating file constants.pkl", "failed finding central directory"})) {
        return Problem{.what = "The file is not TorchScript.",
                       .because =
                           "A file from torch.save, such as a state dict, holds weights without the network's code.",
                       .remedy = "Give the model's class as FILE.py:NAME with this file as its checkpoint, or save the "
                                 "model with torch.jit.save."};
    }
    // PyTorch 1.10 aborts while it words the error for a newer operator.
    if (says({"the maximum supported version for reading", "Unknown builtin op", "Expected Tuple but got String"})) {
        return Problem{
            .what = "The TorchScript file is too new for the board's PyTorch, or uses an operator that it lacks.",
            .because = asSentence(trimmed(failure.error).substr(0, trimmed(failure.error).find('\n'))),
            .remedy = "Export it with the board's version of PyTorch, or give the model as FILE.py:NAME."};
    }
    if (contains(failure.error, "No module named")) {
        return Problem{
            .what = "The model needs a module that this Python does not find.",
            .because = asSentence(failure.error),
            .remedy =
                "Install it on the board. If it is your own code, name its folder with --project, or under Project."};
    }
    return std::nullopt;
}

Problem failureOf(const ProcessFailure& failure, const std::string& text)
{
    for (const auto* sign : {"out of memory", "NVML_SUCCESS == r", "can't allocate memory", "ALLOC_FAILED", "bad_alloc",
                             "Failed to allocate memory", "is smaller than requested bytes", "MemoryError"}) {
        if (failure.errorCode == failure_code::outOfMemory || contains(text, sign)) {
            return {.what = outOfMemorySentence,
                    .because = asSentence(failure.error.substr(0, failure.error.find('\n'))),
                    .remedy = useLessMemory,
                    .code = failure_code::outOfMemory};
        }
    }
    if (failure.exit.signal == SIGKILL) {
        return {.what = "The case was killed.",
                .because = "Usually the kernel does that when memory runs out.",
                .remedy = useLessMemory,
                .code = failure_code::killed};
    }
    if (failure.exit.signal) {
        const char* description = sigdescr_np(*failure.exit.signal);
        return {.what =
                    "The case crashed (" + std::string(description != nullptr ? description : "unknown signal") + ").",
                .because = asSentence(failure.lastLogLines),
                .code = failure_code::crashed};
    }
    const auto* code =
        contains(text, "Torch not compiled with CUDA enabled") ? failure_code::cpuOnlyPyTorch : failure_code::error;
    return {.what = failure.error.empty()
                        ? "The case ended with status " + std::to_string(failure.exit.code.value_or(-1)) + "."
                        : "The case ended with an error.",
            .because = asSentence(failure.error.empty() ? failure.lastLogLines : failure.error),
            .code = failure.exit.code == 128 + SIGKILL ? failure_code::killed : code}; // As a shell reports a kill.
}

CaseEndRecord inRuntimesWords(const ProcessFailure& failure, const BoardRecord& board)
{
    const auto text = failure.error + '\n' + failure.lastLogLines;
    if (contains(failure.longerLog, "&&&& FAILED")) {
        const bool lacksDla = contains(failure.longerLog, "Cannot create DLA engine");
        return {std::string(lacksDla ? status::unavailable : status::failed), trtexecFailure(failure.longerLog)};
    }
    if (failure.errorCode == failure_code::badModel || failure.errorCode == failure_code::badData) {
        return {std::string(status::failed), Problem{asSentence(failure.error), "", failure.remedy, failure.errorCode}};
    }
    if (const auto problem = somethingLacking(failure, text, board)) {
        return {.status = std::string(status::unavailable), .problem = problem};
    }
    auto problem = unloadableModel(failure, text + failure.longerLog);
    if (problem) {
        problem->code = failure_code::badModel;
    }
    return {.status = std::string(status::failed), .problem = problem.value_or(failureOf(failure, text))};
}

} // namespace

void ProcessFailure::takeReport(const Json& record)
{
    constexpr std::size_t longestError = 2000;
    error = record.value("text", "").substr(0, longestError);
    errorCode = record.value("code", "");
    remedy = record.value("remedy", "");
}

CaseEndRecord diagnose(const ProcessFailure& failure, const BoardRecord& board)
{
    constexpr std::size_t longestDetails = 4000;
    auto end = inRuntimesWords(failure, board);
    if (auto& problem = end.problem; problem && gistOfError(problem->because) != problem->because) {
        const auto& whole = failure.error.empty() ? failure.longerLog : failure.error;
        end.details = whole.substr(whole.size() - std::min(whole.size(), longestDetails));
        problem->because = asSentence(gistOfError(failure.error.empty() ? failure.lastLogLines : failure.error));
    }
    return end;
}

CaseEndRecord stoppedEnd()
{
    return {std::string(status::cancelled),
            Problem{.what = "The run was stopped during this case.", .code = failure_code::stopped}};
}

Problem noProgressProblem(Seconds timeout, std::string_view lastLogLines)
{
    return {.what = "The case made no progress for " + std::to_string(std::llround(timeout.count())) + " s.",
            .because = asSentence(lastLogLines),
            .remedy = "If one step may take that long, raise timeout_s in a plan.",
            .code = failure_code::timeout};
}

Problem noGpuProblem()
{
    return {.what = "This board has no NVIDIA GPU.",
            .remedy = "Connect to a Jetson, or to a computer with one.",
            .code = failure_code::noGpu};
}

Problem cpuOnlyPyTorchProblem(const BoardRecord& board, const std::string& version)
{
    if (!board.gpu && !board.isJetson) {
        return noGpuProblem();
    }
    return {.what = "PyTorch " + version + " on this board was built without CUDA.",
            .remedy = installPyTorchRemedy(board),
            .code = failure_code::cpuOnlyPyTorch};
}

} // namespace jetbench::agent
