#include "agent/runtimes/tensorrt/engine_session.h"

#include "agent/runtimes/helper_process.h"
#include "agent/runtimes/supervised_process.h"
#include "shared/base/text.h"
#include "shared/parsers/trtexec_output.h"

#include <cmath>

namespace jetbench::agent {
namespace {

constexpr int longestSliceS = 30;

} // namespace

/// TensorRT 11 leaves the copies out unless asked. 7.1 always makes them.
Arguments transferFlags(const Trtexec& trtexec, bool copies)
{
    if (trtexec.knows("--includeDataTransfers")) {
        return copies ? Arguments{"--includeDataTransfers"} : Arguments();
    }
    return copies ? Arguments() : trtexec.firstKnown({"--noDataTransfers"});
}

EngineSession::EngineSession(const Engine& engine, const Case& benchmark, RunJournal journal, RuntimeContext& context)
    : m_engine(engine),
      m_case(benchmark),
      m_journal(journal),
      m_context(context),
      m_trtexec(context.shared<Trtexec>()),
      m_copies(benchmark.options.contains("copy") ||
               (!m_trtexec.knows("--noDataTransfers") && !m_trtexec.knows("--includeDataTransfers"))),
      m_recorder(journal, benchmark, m_copies)
{
    journal.add(FactsRecord{.timing = std::string(deviceTiming), .runtime = m_trtexec.version()});
    journal.add(PhaseRecord{"model-load"});
}

BlockResult EngineSession::run(const Block& block)
{
    BlockResult result;
    for (auto restS = std::llround(std::ceil(block.leastS));
         (restS > 0 || result.steps < block.leastSteps) && m_end.status == status::ok; restS -= longestSliceS) {
        runSlice(std::clamp<std::int64_t>(restS, 0, longestSliceS), block.leastSteps - result.steps);
        result.steps += m_recorder.slice().steps;
        result.totalNs += m_recorder.slice().totalNs;
    }
    result.isOver = m_end.status != status::ok;
    return result;
}

void EngineSession::runSlice(std::int64_t lengthS, std::int64_t leastSteps)
{
    // Otherwise one step's copies overlap the next one's computation, and steps no longer add up to the time.
    const auto transfers =
        transferFlags(m_trtexec, m_copies) + (m_copies ? m_trtexec.firstKnown({"--exposeDMA"}) : Arguments());
    // Up to TensorRT 7.1, --exportTimes attaches the layer profiler, which slows every step.
    const auto timesFile = m_context.scratch.newFile(".json");
    const auto reporting = m_trtexec.knows("--separateProfileRun")
                               ? Arguments{"--avgRuns=1000", "--exportTimes=" + timesFile.string()}
                               : Arguments{"--avgRuns=1"};
    const Arguments flags{"--warmUp=" + std::to_string(m_recorder.warmupUs() / 1000),
                          "--duration=" + std::to_string(lengthS),
                          "--iterations=" + std::to_string(std::max<std::int64_t>(leastSteps, 1))};
    const auto startUs = m_journal.nowUs();
    m_recorder.beginSlice();
    SupervisedProcess process(m_trtexec.command(m_engine.loadFlags + transfers + flags + reporting), m_journal,
                              m_context);
    const auto take = [&](std::string_view line) {
        contains(line, printedQuerySign) ? m_recorder.takeLine(line) : m_recorder.takeLine(process.log.take(line));
    };
    process.follow({take, take, [&] {
                        m_recorder.takeLine({});
                        return process.failIfSilentFor(
                            Seconds(m_case.timeoutS + m_case.warmupS + static_cast<double>(lengthS)));
                    }});
    m_journal.add(SpanRecord{"process", "trtexec", 1000 * (m_journal.nowUs() - startUs)}, startUs);

    const auto peakRssKib = m_end.peakRssKib;
    m_end = process.end().value_or(CaseEndRecord());
    m_end.peakRssKib = std::max(m_end.peakRssKib, peakRssKib);
    if (m_end.status != status::ok) {
        return;
    }
    if (isPresent(timesFile)) {
        m_recorder.takeTimes(timesFile);
        std::filesystem::remove(timesFile);
    }
    m_recorder.finishSlice();
    if (m_recorder.slice().steps == 0) {
        m_end = {std::string(status::failed), Problem{.what = "trtexec ended without printing any timings."}};
    }
}

} // namespace jetbench::agent
