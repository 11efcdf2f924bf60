#include "agent/tensorrt/engine_runs.h"

#include "agent/supervisor/side_pass.h"
#include "agent/tensorrt/slice_recorder.h"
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

/// A model without a batch axis, or one that is fixed at another size, must not pass for the case's batch.
std::optional<CaseEndRecord> takeBatch(std::optional<int> batch, const Case& benchmark, Journal& journal)
{
    if (!batch || batch == benchmark.batch) {
        return std::nullopt;
    }
    if (benchmark.batch == 1) {
        journal.add(FactsRecord{.batch = batch});
        return std::nullopt;
    }
    return CaseEndRecord{std::string(status::failed),
                         Problem{.what = "The engine runs at batch " + std::to_string(*batch) + ", not " +
                                         std::to_string(benchmark.batch) + ".",
                                 .remedy = "If its batch is dynamic, give its input by name and shape."}};
}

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
    const bool alwaysCopies = !trtexec.knows("--noDataTransfers") && !trtexec.knows("--includeDataTransfers");
    const bool copies = benchmark.tuning.copy || alwaysCopies;
    // Otherwise one step's copies overlap the next one's computation, and steps no longer add up to the time.
    const auto transfers =
        transferFlags(trtexec, copies) + (copies ? trtexec.firstKnown({"--exposeDMA"}) : Arguments());
    // Up to TensorRT 7.1, --exportTimes attaches the layer profiler, which slows every step.
    const auto timesFile = scratch.newFile(".json");
    const auto reporting = trtexec.knows("--separateProfileRun")
                               ? Arguments{"--avgRuns=1000", "--exportTimes=" + timesFile.string()}
                               : Arguments{"--avgRuns=1"};
    SliceRecorder recorder(context.journal, benchmark, copies);
    context.journal.add(FactsRecord{.timing = std::string(deviceTiming), .runtime = trtexec.version()});
    context.journal.add(engine.placement);
    if (const auto refusal = takeBatch(engine.batch, benchmark, context.journal)) {
        return *refusal;
    }
    context.journal.add(PhaseRecord{"model-load"});

    CaseEndRecord end;
    for (auto restS = std::llround(std::ceil(benchmark.durationS)); restS > 0; restS -= longestSliceS) {
        const auto sliceS = std::min<std::int64_t>(restS, longestSliceS);
        std::filesystem::remove(timesFile);
        const Arguments flags{"--warmUp=" + std::to_string(recorder.warmupUs() / 1000),
                              "--duration=" + std::to_string(sliceS), "--iterations=1"};
        const auto peakRssKib = end.peakRssKib;
        recorder.beginSlice();
        end = executor.executeTool(
            trtexec.command(engine.loadFlags + transfers + flags + reporting),
            Seconds(benchmark.timeoutS + benchmark.warmupS + static_cast<double>(sliceS)),
            [&](std::string_view line) { recorder.takeLine(line); }, printedQuerySign);
        end.peakRssKib = std::max(end.peakRssKib, peakRssKib);
        if (end.status != status::ok) {
            return end;
        }
        if (isPresent(timesFile)) {
            recorder.takeTimes(timesFile);
        }
        if (recorder.finishSlice() == 0) {
            return {std::string(status::failed), Problem{.what = "trtexec ended without any times."}};
        }
    }
    return end;
}

std::vector<ProfileEntry> EngineRuns::layers() const
{
    const auto file = scratch.newFile(".json");
    // Up to TensorRT 7.1, the export crashes without the dump.
    const auto command = trtexec.command(
        engine.loadFlags + Arguments{"--duration=1", "--dumpProfile", "--exportProfile=" + file.string()});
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
