#include "agent/supervisor/local_workbench.h"

#include "agent/supervisor/batch_search.h"
#include "agent/supervisor/diagnosis.h"
#include "agent/supervisor/examination.h"
#include "agent/supervisor/onnx_providers.h"
#include "agent/supervisor/target_support.h"
#include "agent/verify/reference_timing.h"
#include "shared/base/text.h"
#include "shared/plan/verification_plan.h"

#include <algorithm>

namespace jetbench::agent {
namespace {

/// Cases at their own largest batches have different inputs, and a ready engine has no FP32 twin.
bool hasOutputsToCompare(const Case& benchmark)
{
    return benchmark.target.isReduced() && benchmark.mode == Mode::Inference && !benchmark.findsLargestBatch &&
           !benchmark.isCommand() && ModelSource(benchmark.model).kind != ModelSource::Kind::Engine;
}

/// Two steps: the second is the first to run while the optimiser's state and the last outputs are held.
Case briefly(Case benchmark)
{
    benchmark.warmupSteps = 0;
    benchmark.warmupS = benchmark.durationS = 0;
    benchmark.tuning.fps.reset();
    return benchmark;
}

} // namespace

LocalWorkbench::LocalWorkbench(const RunContext& context, Sampler& sampler)
    : m_context(context), m_executor(context.journal, context.board, context.stop)
{
    for (auto& sensor : m_executor.sensors()) {
        sampler.add(std::move(sensor));
    }
}

std::optional<CaseEndRecord> LocalWorkbench::makeReady(std::size_t caseIndex)
{
    try {
        if (!m_ready.contains(caseIndex)) {
            m_ready.emplace(caseIndex, ready(m_context.job.plan.cases.at(caseIndex)));
        }
        return std::nullopt;
    } catch (const CaseEnded& ended) {
        return ended.end();
    } catch (const std::exception& error) {
        return m_context.stop.isRequested() ? stoppedEnd()
                                            : CaseEndRecord{std::string(status::unavailable), problemOf(error)};
    }
}

CaseEndRecord LocalWorkbench::time(std::size_t caseIndex)
{
    try {
        const auto& ready = m_ready.at(caseIndex);
        m_context.journal.add(ready.facts);
        return ready.engine
                   ? runsOf(*ready.engine, ready.benchmark).time(m_executor)
                   : m_executor.execute(launcher().commandFor(ready.benchmark, ready.task("time", ready.outputsFile)),
                                        ready.benchmark);
    } catch (const std::exception& error) {
        return {std::string(status::failed), problemOf(error)};
    }
}

void LocalWorkbench::timeReference(std::size_t caseIndex)
{
    const auto& planned = m_context.job.plan.cases.at(caseIndex);
    const auto tool = timingReferenceOf(planned);
    if (!tool) {
        return;
    }
    ReferenceRecord record{.tool = std::string(*tool), .caseId = planned.id};
    try {
        const auto& ready = m_ready.at(caseIndex);
        record.stepMs = ready.engine ? timeWithTrtexec(trtexec(), *ready.engine, ready.benchmark, m_context)
                                     : timeWithTorchBenchmark(launcher(), planned, m_context);
    } catch (const std::exception& error) {
        record.problem = problemOf(error);
    }
    m_context.journal.add(record);
}

void LocalWorkbench::examine(std::size_t caseIndex)
{
    const auto& ready = m_ready.at(caseIndex);
    const auto& planned = m_context.job.plan.cases.at(caseIndex);
    const auto record = [&](const char* failure, auto find) {
        decltype(find()) found;
        try {
            found = find();
        } catch (const std::exception& error) {
            found.problem = {.what = failure, .because = problemOf(error).text()};
        }
        found.caseId = planned.id;
        if (!m_context.stop.isRequested()) {
            m_context.journal.add(found);
        }
    };
    if (hasOutputsToCompare(planned)) {
        record("The outputs could not be compared with FP32.",
               [&] { return differenceBetween(outputsOf(ready), fp32OutputsFor(caseIndex)); });
    }
    if (planned.isProfiled) {
        record("The profile pass failed.", [&] { return profileOf(ready); });
    }
}

const Launcher& LocalWorkbench::launcher()
{
    return m_launcher ? *m_launcher : m_launcher.emplace(m_context);
}

const Trtexec& LocalWorkbench::trtexec()
{
    return m_trtexec ? *m_trtexec : m_trtexec.emplace(m_context);
}

EngineRuns LocalWorkbench::runsOf(const Engine& engine, const Case& benchmark)
{
    return {trtexec(), engine, benchmark, m_context, m_scratch};
}

LocalWorkbench::ReadyCase LocalWorkbench::ready(const Case& benchmark)
{
    if (const auto problem = unsupportedTarget(benchmark, m_context.board)) {
        throw failed(*problem);
    }
    if (benchmark.runtime == Runtime::TensorRt) {
        const auto& tool = trtexec();
        const ModelSource source(benchmark.model);
        if (source.kind == ModelSource::Kind::Engine) {
            return {benchmark,
                    readyEngine(tool, benchmark, fileOnBoard(m_context.job, benchmark.model), m_context, m_scratch)};
        }
        // From TensorRT 11 on, the precision is the model's.
        const bool exportsHalf =
            needsExport(benchmark) && benchmark.target.precision == Precision::Fp16 && !tool.knows("--fp16");
        auto result = exported(benchmark, exportsHalf ? Precision::Fp16 : Precision::Fp32,
                               textAfter(tool.version(), " ", "").value_or(""));
        result.engine = provideEngine(tool, result.benchmark, fileOnBoard(m_context.job, result.benchmark.model),
                                      exportsHalf, m_context);
        if (benchmark.target.precision == Precision::Int8) {
            m_context.journal.add(NoticeRecord{
                {.what = "INT8 engines are built without calibration.",
                 .because =
                     "Their speed holds, but their outputs are right only if the model brings its own scales."}});
        }
        return result;
    }

    const bool keepsOutputs = std::ranges::any_of(m_context.job.plan.cases, [&](const Case& other) {
        return hasOutputsToCompare(other) && other.differsOnlyInTarget(benchmark);
    });
    launcher().commandFor(benchmark); // It says what the board lacks, before minutes go into an export.
    // A board's ONNX Runtime is of the same age as its TensorRT, and may hand the model on to it.
    auto result = exported(benchmark, Precision::Fp32, m_context.board.tensorrt.value_or(""));
    result.outputsFile = keepsOutputs ? m_scratch.newFile(".bin") : Path();
    if (benchmark.findsLargestBatch) {
        result.facts.batch = result.benchmark.batch = searchBatch(result.benchmark);
    }
    if (benchmark.runtime == Runtime::OnnxRuntime && benchmark.target.device == Device::Gpu) {
        result.engineFolder = prepareProvider(result.benchmark, launcher(), m_context, m_scratch, result.facts);
    }
    return result;
}

LocalWorkbench::ReadyCase LocalWorkbench::exported(const Case& benchmark, Precision precision,
                                                   std::string_view tensorRtVersion)
{
    ReadyCase result{benchmark};
    if (needsExport(benchmark)) {
        const auto [file, opset] = m_exports.provide(benchmark, precision, tensorRtVersion, launcher());
        result.benchmark.model = file;
        result.benchmark.setup = {}; // The file has it all.
        result.facts.opset = opset;
    }
    return result;
}

int LocalWorkbench::searchBatch(const Case& benchmark)
{
    auto probe = briefly(benchmark);
    std::optional<CaseEndRecord> lack;
    const int largest = largestBatch(benchmark.batch, [&](int batch) {
        probe.batch = batch;
        const auto text =
            "Looking for the largest batch on " + benchmark.target.label() + ": trying " + std::to_string(batch);
        const auto pass =
            SidePass{launcher().commandFor(probe), {"search", text}, Seconds(benchmark.timeoutS), true}.run(m_context);
        if (pass.mishap && isLackOfMemory(pass.mishap->problem.value_or(Problem()))) {
            lack = pass.mishap;
            return false;
        }
        pass.throwOnMishap();
        return true;
    });
    if (largest == 0 && lack) {
        throw CaseEnded(*lack);
    }
    return largest;
}

std::vector<float> LocalWorkbench::outputsOf(const ReadyCase& ready)
{
    if (ready.engine) {
        return runsOf(*ready.engine, ready.benchmark).outputs();
    }
    if (!isPresent(ready.outputsFile)) { // It was not timed.
        SidePass{launcher().commandFor(briefly(ready.benchmark), ready.task("time", ready.outputsFile)),
                 {"outputs", "Computing the outputs in FP32"},
                 Seconds(ready.benchmark.timeoutS)}
            .run(m_context)
            .throwOnMishap();
    }
    return savedOutputs(ready.outputsFile);
}

std::vector<float> LocalWorkbench::fp32OutputsFor(std::size_t caseIndex)
{
    const auto& cases = m_context.job.plan.cases;
    for (const auto& [index, other] : m_ready) {
        const auto isTwin =
            cases[index].target.precision == Precision::Fp32 && cases[index].differsOnlyInTarget(cases[caseIndex]);
        if (isTwin && isPresent(other.outputsFile)) {
            return outputsOf(other);
        }
    }
    auto twin = cases[caseIndex];
    twin.target = {std::min(twin.target.device, Device::Gpu), Precision::Fp32};
    return outputsOf(ready(twin));
}

ProfileRecord LocalWorkbench::profileOf(const ReadyCase& ready)
{
    const auto& benchmark = ready.benchmark;
    ProfileRecord profile;
    if (ready.engine) {
        profile.operators = runsOf(*ready.engine, ready.benchmark).layers();
    } else {
        const auto pass =
            SidePass{launcher().commandFor(benchmark, ready.task("profile", m_scratch.newFile(".profile"))),
                     {"profile", "Profiling " + benchmark.target.label()},
                     Seconds(benchmark.timeoutS)}
                .run(m_context);
        profile = profileIn(pass);
        if (profile.operators.empty()) {
            pass.throwOnMishap();
        }
    }
    if (profile.operators.empty()) {
        throw failed({.what = "The runtime reported no operator."});
    }
    if (profile.kernels.empty() && benchmark.target.device != Device::Cpu) {
        profile.problem = whyNoKernels(benchmark.runtime, m_context.board);
    }
    return profile;
}

} // namespace jetbench::agent
