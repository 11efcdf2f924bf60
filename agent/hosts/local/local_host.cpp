#include "agent/hosts/local/local_host.h"

#include "agent/runtimes/diagnosis.h"
#include "agent/runtimes/runner_case.h"
#include "shared/protocol/plan/target_support.h"
#include "shared/protocol/plan/verification_plan.h"

namespace jetbench::agent {
namespace {

/// Cases at their own largest batches have different inputs, and a ready engine has no control case in FP32.
bool hasOutputsToCompare(const Case& benchmark)
{
    return benchmark.target.isReduced() && benchmark.mode == Mode::Inference && !benchmark.findsLargestBatch &&
           !benchmark.isCommand() && !benchmark.isProbe() && benchmark.source().kind != ModelSource::Kind::Engine;
}

ProfileRecord profileOf(PreparedCase& prepared)
{
    auto profile = prepared.profile();
    if (profile.operators.empty()) {
        throw failed({.what = "The runtime reported no operator."});
    }
    const auto because = std::exchange(profile.problem, std::nullopt).value_or(Problem()).because;
    if (profile.kernels.empty() && prepared.benchmark.target.device != Device::Cpu) {
        profile.problem = {"The GPU kernels' names are not available.",
                           because + " This does not mean that the GPU was unused."};
    }
    return profile;
}

} // namespace

LocalHost::LocalHost(const RunContext& context, Sampler& sampler)
    : m_job(context.job), m_context({m_job, context.board, context.journal, context.stop})
{
    sampler.add(caseUseSensor(m_context.caseProcess));
    sampler.add(caseHindranceSensor(m_context.caseProcess));
}

std::vector<Case> LocalHost::setUp()
{
    auto& cases = m_job.plan.cases;
    for (auto& benchmark : cases) {
        benchmark = m_models.settle(benchmark);
    }
    std::set<std::string> inspected;
    for (const auto& benchmark : cases) {
        if (m_job.onlyInspects && !benchmark.isCommand() && inspected.insert(benchmark.model).second) {
            inspect(benchmark);
        } else if (!m_job.onlyInspects && m_models.isSettled(benchmark)) {
            runtimeOf(benchmark).setUp(benchmark);
        }
    }
    return cases;
}

std::optional<CaseEndRecord> LocalHost::prepare(const Case& benchmark)
{
    try {
        if (!m_ready.contains(benchmark.id)) {
            m_ready.emplace(benchmark.id, ready(benchmark));
        }
        return std::nullopt;
    } catch (const CaseEnded& ended) {
        return ended.end();
    } catch (const std::exception& error) {
        return m_context.stop.isRequested() ? stoppedEnd()
                                            : CaseEndRecord{std::string(status::unavailable), problemOf(error)};
    }
}

BlockResult LocalHost::runBlock(const Case& benchmark, int run, const Block& block)
{
    auto& [session, error, stepsMs] = m_runs[run];
    try {
        auto& prepared = *m_ready.at(benchmark.id).prepared;
        if (!session) {
            stepsMs = block.isTurn ? std::make_unique<std::vector<float>>() : nullptr;
            const RunJournal journal{m_context.journal, run, stepsMs.get()};
            journal.add(prepared.facts);
            session = prepared.open(journal);
        }
        auto result = session->run(block);
        result.batch = prepared.facts.batch.value_or(benchmark.batch);
        if (stepsMs) { // Those before are the warm-up.
            result.stepsMs.assign(stepsMs->end() - std::min(result.steps, std::ssize(*stepsMs)), stepsMs->end());
            stepsMs->clear();
        }
        return result;
    } catch (const std::exception& thrown) {
        error = problemOf(thrown);
        return {.isOver = true};
    }
}

CaseEndRecord LocalHost::closeRun(const Case& benchmark, int run)
{
    const auto [session, error, stepsMs] = std::move(m_runs.extract(run).mapped());
    if (error) {
        return {std::string(status::failed), error};
    }
    session->evaluate(m_ready.at(benchmark.id).outputsFile);
    return session->close();
}

void LocalHost::followUp(const Case& benchmark)
{
    auto& ready = m_ready.at(benchmark.id);
    ready.prepared->followUp();
    // Not before the first run, which would then find the files in the page cache and never start cold.
    const bool hasFiles = benchmark.source().isFile() || benchmark.setup.checkpoint;
    if (hasFiles && !std::exchange(ready.areFilesHashed, true)) {
        try {
            m_context.journal.add(hashFilesOf(benchmark, m_context, m_hashes));
        } catch (const std::exception& error) {
            m_context.journal.add(NoticeRecord{{.what = "Comparisons cannot detect whether the model's files changed.",
                                                .because = problemOf(error).text()}});
        }
    }
    if (const auto tool = m_context.job.recordsReferences ? timingReferenceOf(benchmark) : std::nullopt) {
        ReferenceRecord record{.tool = *tool, .caseId = benchmark.id};
        try {
            const double stepMs = ready.prepared->timeReference();
            record.stepMs = stepMs > 0 ? stepMs : throw failed({.what = *tool + " printed no median."});
        } catch (const std::exception& error) {
            record.problem = problemOf(error);
        }
        m_context.journal.add(record);
    }
}

std::optional<AccuracyRecord> LocalHost::validate(const Case& benchmark)
{
    const auto& ready = m_ready.at(benchmark.id);
    const auto record = [&](const char* failure, auto find) {
        decltype(find()) found;
        try {
            found = find();
        } catch (const std::exception& error) {
            found.problem = {.what = failure, .because = problemOf(error).text()};
        }
        found.caseId = benchmark.id;
        if (!m_context.stop.isRequested()) {
            m_context.journal.add(found);
        }
        return found;
    };
    if (hasOutputsToCompare(benchmark)) {
        record("The outputs could not be compared with FP32.",
               [&] { return differenceBetween(outputsOf(ready), fp32OutputsFor(benchmark)); });
    }
    std::optional<AccuracyRecord> accuracy;
    if (benchmark.setup.data && benchmark.mode == Mode::Inference) {
        accuracy = record("The data could not be evaluated.", [&] { return accuracyOf(ready); });
    }
    if (benchmark.isProfiled && !benchmark.isCommand()) { // A command is sampled as it runs.
        record("Profiling failed.", [&] { return profileOf(*ready.prepared); });
    }
    if (benchmark.options.contains("roofline")) {
        record("The roofline could not be measured.",
               [&] { return m_rooflines.measure(ready.planned, *ready.prepared); });
    }
    return accuracy;
}

void LocalHost::inspect(const Case& benchmark)
{
    auto record = m_models.inspect(benchmark);
    for (const auto& name : record.problem ? std::vector<std::string>() : benchmark.source().runtimes()) {
        auto variant = benchmark;
        variant.runtime = runtimeNamed(name);
        auto& offer = record.runtimes.emplace_back(RuntimeOffer{name});
        try {
            offer.program = runtimeOf(variant).locate(variant);
            runtimeOf(variant).describe(variant, record);
        } catch (const std::exception& error) {
            offer.problem = problemOf(error);
        }
    }
    m_context.journal.add(record);
}

AccuracyRecord LocalHost::accuracyOf(const ReadyCase& ready)
{
    const auto data = ready.planned.setup.data.value_or("");
    const auto answers = m_context.scratch.newFile(".npy");
    auto accuracy =
        ready.prepared->accuracy(answers, m_baselines.contains(data) ? m_baselines.at(data).second : Path());
    const auto [baseline, isFirst] = m_baselines.try_emplace(data, ready.planned.id, answers);
    accuracy.baselineId = baseline->second.first;
    if (!isFirst) {
        std::filesystem::remove(answers);
    }
    return accuracy;
}

Runtime& LocalHost::runtimeOf(const Case& benchmark)
{
    auto& runtime = m_runtimes[benchmark.runtime.name];
    if (!runtime) {
        runtime = makeRuntime(benchmark.runtime.name, m_context);
    }
    return *runtime;
}

LocalHost::ReadyCase LocalHost::ready(const Case& benchmark)
{
    m_models.requireSettled(benchmark);
    if (const auto problem = unsupportedTarget(benchmark, m_context.board)) {
        throw failed(*problem);
    }
    const bool keepsOutputs = std::ranges::any_of(m_context.job.plan.cases, [&](const Case& other) {
        return hasOutputsToCompare(other) && other.differsOnlyInTarget(benchmark);
    });
    return {benchmark, runtimeOf(benchmark).prepare(benchmark),
            keepsOutputs ? m_context.scratch.newFile(".bin") : Path()};
}

std::vector<float> LocalHost::fp32OutputsFor(Case benchmark)
{
    for (const auto& [id, other] : m_ready) {
        if (other.planned.target.precision == Precision::Fp32 && other.planned.differsOnlyInTarget(benchmark) &&
            isPresent(other.outputsFile)) {
            return outputsOf(other);
        }
    }
    benchmark.target = {std::min(benchmark.target.device, Device::Gpu), Precision::Fp32};
    return outputsOf(ready(benchmark));
}

std::vector<float> LocalHost::outputsOf(const ReadyCase& ready)
{
    return isPresent(ready.outputsFile) ? savedOutputs(ready.outputsFile) : ready.prepared->outputs();
}

} // namespace jetbench::agent
