#include "agent/tensorrt/engine_runs.h"

#include "agent/supervisor/side_pass.h"
#include "shared/base/text.h"
#include "shared/tensorrt/trtexec_output.h"

#include <bit>
#include <cmath>
#include <numeric>

namespace jetbench::agent {
namespace {

constexpr int longestSliceS = 30;

/// TensorRT 11 leaves the copies out unless asked. 7.1 always makes them.
Arguments transferFlags(const Trtexec& trtexec, bool copies)
{
    if (trtexec.knows("--includeDataTransfers")) {
        return copies ? Arguments{"--includeDataTransfers"} : Arguments();
    }
    return copies ? Arguments() : trtexec.firstKnown({"--noDataTransfers"});
}

/// Turns the runs of one case into phases and steps.
class SliceRecorder {
public:
    SliceRecorder(Journal& journal, const Case& benchmark, bool timesCopies)
        : m_journal(journal), m_case(benchmark), m_timesCopies(timesCopies)
    {
    }

    void takeLine(std::string_view line)
    {
        const auto nowUs = m_journal.clock().nowUs();
        if (const auto batch = m_batch ? std::nullopt : batchOfInputBinding(line)) {
            m_batch = batch;
        } else if (contains(line, "Starting inference")) {
            m_startUs = nowUs;
            if (!m_isMeasuring) {
                m_journal.add(PhaseRecord{"warm-up"});
            }
        } else if (m_startUs && nowUs > *m_startUs + warmupUs()) {
            beginMeasuring();
        }
    }

    /// Returns the number of steps.
    std::size_t takeTimes(const Path& file)
    {
        m_startUs = m_startUs.value_or(m_journal.clock().nowUs());
        beginMeasuring();
        const auto startUs = std::exchange(m_startUs, std::nullopt).value_or(0);
        const auto nowUs = m_journal.clock().nowUs();
        std::vector<Step> steps;
        std::size_t count = 0;
        const auto flush = [&] {
            if (!steps.empty()) {
                m_journal.addText(stepsText(std::exchange(steps, {})));
            }
        };
        LineSplitter rows;
        const auto takeRow = [&](std::string_view row) {
            // Up to TensorRT 8.4 the file holds the warm-up too.
            if (const auto query = queryIn(row); query && query->startMs * 1e3 >= static_cast<double>(warmupUs())) {
                m_endUs = std::max(
                    m_endUs,
                    std::min<std::int64_t>(startUs + std::llround((query->startMs + query->latencyMs) * 1e3), nowUs));
                steps.push_back({m_endUs, std::llround(query->latencyMs * 1e6),
                                 m_timesCopies ? Reading(std::llround(query->copyMs * 1e6)) : std::nullopt});
                if (++count % stepsPerRecord == 0) {
                    flush();
                }
            }
        };
        forEachChunk(file, [&](std::string_view chunk) { rows.feed(chunk, takeRow); });
        flush();
        return count;
    }

    std::int64_t warmupUs() const { return 1000 * std::llround(m_case.warmupS * 1e3); }
    std::optional<int> batch() const { return m_batch; }

private:
    void beginMeasuring()
    {
        if (!std::exchange(m_isMeasuring, true)) {
            const auto timeUs = std::min(m_startUs.value_or(0) + warmupUs(), m_journal.clock().nowUs());
            m_journal.addText(recordText(PhaseRecord{std::string(phase::measured)}, timeUs));
        }
    }

    Journal& m_journal;
    const Case& m_case;
    bool m_timesCopies;
    bool m_isMeasuring = false;
    std::optional<int> m_batch;
    std::optional<std::int64_t> m_startUs; ///< Of the slice's warm-up.
    std::int64_t m_endUs = 0;
};

/// Floating values are multiples of 1/256 from -2 to 2, which FP16 holds exactly. Whole numbers are 0.
std::string bytesOf(const Input& input)
{
    const auto count = std::accumulate(input.shape.begin(), input.shape.end(), std::size_t{1}, std::multiplies());
    if (input.type != "float32" && input.type != "float16") {
        const auto bits = leadingNumber<std::size_t>(textAfter(input.type, "t", "").value_or("")).value_or(8);
        std::string zeros(count * bits / 8, '\0');
        return zeros;
    }
    std::string bytes;
    std::uint32_t state = 2015;
    for (std::size_t index = 0; index < count; ++index) {
        state = (state * 1664525) + 1013904223;
        auto bits = std::bit_cast<std::uint32_t>((static_cast<float>(state >> 22U) / 256) - 2);
        if (input.type == "float16" && bits != 0) {
            bits = ((bits >> 16U) & 0x8000U) | (((bits & 0x7FFFFFFFU) >> 13U) - (112U << 10U));
        }
        bytes.append(reinterpret_cast<const char*>(&bits), input.type == "float16" ? 2 : 4);
    }
    return bytes;
}

} // namespace

CaseEndRecord EngineRuns::time(CaseExecutor& executor) const
{
    const auto timesFile = scratch.newFile(".json");
    const auto transfers = transferFlags(trtexec, benchmark.tuning.copy.has_value());
    const bool alwaysCopies = !trtexec.knows("--noDataTransfers") && !trtexec.knows("--includeDataTransfers");
    SliceRecorder recorder(context.journal, benchmark, benchmark.tuning.copy || alwaysCopies);
    context.journal.add(FactsRecord{.timing = std::string(deviceTiming), .runtime = trtexec.version()});
    context.journal.add(PhaseRecord{"model-load"});

    CaseEndRecord end;
    for (auto restS = std::llround(std::ceil(benchmark.durationS)); restS > 0; restS -= longestSliceS) {
        const auto sliceS = std::min<std::int64_t>(restS, longestSliceS);
        std::filesystem::remove(timesFile);
        const Arguments flags{"--warmUp=" + std::to_string(recorder.warmupUs() / 1000),
                              "--duration=" + std::to_string(sliceS), "--iterations=1", "--avgRuns=1000",
                              "--exportTimes=" + timesFile.string()};
        const auto peakRssKib = end.peakRssKib;
        end = executor.executeTool(trtexec.command(engine.loadFlags + transfers + flags),
                                   Seconds(benchmark.timeoutS + benchmark.warmupS + static_cast<double>(sliceS)),
                                   [&](std::string_view line) { recorder.takeLine(line); });
        end.peakRssKib = std::max(end.peakRssKib, peakRssKib);
        if (end.status != status::ok) {
            return end;
        }
        if (!isPresent(timesFile) || recorder.takeTimes(timesFile) == 0) {
            return {std::string(status::failed), Problem{.what = "trtexec ended without any times."}};
        }
        // A model without a batch axis, or one that is fixed at another size, must not pass for this batch.
        if (const auto batch = recorder.batch(); batch && batch != benchmark.batch) {
            if (benchmark.batch > 1) {
                return {std::string(status::failed),
                        Problem{.what = "The engine runs at batch " + std::to_string(*batch) + ", not " +
                                        std::to_string(benchmark.batch) + ".",
                                .remedy = "If its batch is dynamic, give its input by name and shape."}};
            }
            context.journal.add(FactsRecord{.batch = batch});
        }
    }
    return end;
}

std::vector<ProfileEntry> EngineRuns::layers() const
{
    const auto file = scratch.newFile(".json");
    const auto command =
        trtexec.command(engine.loadFlags + Arguments{"--duration=1", "--exportProfile=" + file.string()});
    SidePass{command, {"profile", "Profiling " + benchmark.target.label()}, Seconds(benchmark.timeoutS)}
        .run(context)
        .throwOnMishap();
    return layersIn(readFile(file).value_or(""));
}

std::vector<float> EngineRuns::outputs() const
{
    std::vector<std::string> inputs;
    for (const auto& input : engine.inputs) {
        const auto file = scratch.newFile(".bin");
        writeFile(file, bytesOf(input));
        inputs.push_back(flagNameOf(input) + ':' + file.string());
    }
    const auto file = scratch.newFile(".json");
    const Arguments flags{"--warmUp=0", "--duration=0", "--iterations=1", "--loadInputs=" + joinNonEmpty(inputs, ","),
                          "--exportOutput=" + file.string()};
    const auto command = trtexec.command(engine.loadFlags + transferFlags(trtexec, true) + flags);
    SidePass{command, {"outputs", "Reading the outputs of " + benchmark.target.label()}, Seconds(benchmark.timeoutS)}
        .run(context)
        .throwOnMishap();
    return outputsIn(readFile(file).value_or(""));
}

} // namespace jetbench::agent
