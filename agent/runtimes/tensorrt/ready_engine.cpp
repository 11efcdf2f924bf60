#include "agent/runtimes/engine_cache.h"
#include "agent/runtimes/helper_process.h"
#include "agent/runtimes/tensorrt/engine.h"
#include "shared/base/text.h"
#include "shared/parsers/trtexec_output.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>

namespace jetbench::agent {
namespace {

/// TensorRT's words for a step that does not suit the engine. trtexec 7 goes on after them, and passes.
std::optional<std::string_view> refusalIn(std::string_view log)
{
    for (const auto line : split(log, "\n")) {
        if (const auto start = line.find("Parameter check failed");
            start != std::string_view::npos && contains(line, "enqueue")) {
            return line.substr(start);
        }
    }
    return std::nullopt;
}

/// A 4-byte little-endian length, then that much JSON. 0 if there is no such header.
std::size_t ultralyticsHeaderBytes(const Path& file)
{
    struct {
        std::uint32_t length;
        char first;
    } head{};
    const bool hasHead = read(openFile(file, O_RDONLY).get(), &head, sizeof(head)) == sizeof(head);
    const auto bytes = sizeof(head.length) + head.length;
    return hasHead && head.first == '{' && bytes < std::filesystem::file_size(file) ? bytes : 0;
}

void copyWithout(std::size_t leadingBytes, const Path& source, const Path& copy)
{
    const auto output = openFile(copy, O_WRONLY | O_CREAT);
    forEachChunk(source, [&](std::string_view chunk) {
        const auto skipped = std::min(leadingBytes, chunk.size());
        leadingBytes -= skipped;
        if (!writeAll(output.get(), chunk.substr(skipped))) {
            throw failed({.what = "Cannot copy the engine.", .because = systemErrorSentence(errno)});
        }
    });
}

Path withoutHeader(const Path& file)
{
    const auto headerBytes = ultralyticsHeaderBytes(file);
    if (headerBytes == 0) {
        return file;
    }
    const auto folder = engineFolder({file}, "");
    if (!isPresent(folder)) {
        makeWhole(folder, [&](const Path& unfinished) { copyWithout(headerBytes, file, unfinished / "model.engine"); });
    }
    return folder / "model.engine";
}

std::string shapesOf(const Case& benchmark)
{
    std::vector<std::string> shapes;
    for (const auto& input : benchmark.batchedInputs()) {
        if (input.name.empty()) {
            throw failedCase(
                {.what = "An engine's inputs need their names.", .remedy = "Write NAME=" + input.text() + "."});
        }
        shapes.push_back(shapeFlagOf(input));
    }
    return joinNonEmpty(shapes, ",");
}

/// For TensorRT 7, which says nothing of an engine's inputs.
std::optional<int> batchOfOutputs(const Path& file, int wantedBatch, Journal& journal)
{
    constexpr std::size_t overlapBytes = 40;
    std::set<int> axes;
    std::string part;
    forEachChunk(file, [&](std::string_view chunk) {
        part.erase(0, part.size() - std::min(part.size(), overlapBytes)).append(chunk);
        std::ranges::copy(firstAxesOfOutputs(part), std::inserter(axes, axes.end()));
    });
    if (axes.contains(wantedBatch)) {
        return wantedBatch;
    }
    journal.add(NoticeRecord{{.what = "The engine's batch is taken from the first axis of its outputs.",
                              .because = "TensorRT 7 does not print an engine's inputs."}});
    return axes.empty() ? 1 : *axes.begin();
}

/// One step of the engine, and the files in which trtexec describes it.
struct Trial {
    Path outputsFile;
    Path profileFile;
    Path layersFile;

    HelperResult run(const Trtexec& trtexec, const Arguments& loadFlags, const Case& benchmark,
                     const RunContext& context) const
    {
        auto flags = loadFlags + Arguments{"--warmUp=0", "--duration=0", "--iterations=1"} +
                     trtexec.firstKnown({"--exportLayerInfo=" + layersFile.string()});
        if (trtexec.assumesImplicitBatch()) {
            flags.push_back("--exportOutput=" + outputsFile.string());
        }
        if (benchmark.target.device == Device::Dla) {
            flags = flags + Arguments{"--dumpProfile", "--exportProfile=" + profileFile.string()};
        }
        return HelperProcess{trtexec.command(flags), {"engine", "Loading the engine"}, Seconds(benchmark.timeoutS)}.run(
            context);
    }

    std::optional<DlaPlacement> placement() const
    {
        if (const auto stated = placementInLayerInfo(readFile(layersFile).value_or(""))) {
            return stated;
        }
        // The name of a group of layers on the DLA is in braces. So are those of some on the GPU, which proves nothing.
        const auto layers = layersIn(readFile(profileFile).value_or(""));
        const auto isGroup = [](const ProfileEntry& layer) { return layer.name.starts_with('{'); };
        return layers.empty() || std::ranges::any_of(layers, isGroup)
                   ? std::nullopt
                   : std::optional(DlaPlacement{.onGpu = static_cast<int>(layers.size())});
    }
};

} // namespace

Engine readyEngine(const Trtexec& trtexec, const Case& benchmark, const Path& file, const RunContext& context,
                   ScratchFolder& scratch)
{
    const auto shapes = shapesOf(benchmark);
    const auto bare = withoutHeader(file);
    const Trial trial{scratch.newFile(".json"), scratch.newFile(".json"), scratch.newFile(".json")};
    Engine engine{loadFlagsOf(bare, benchmark, context.job) + explicitBatchFlags(trtexec, bare, shapes)};
    auto result = trial.run(trtexec, engine.loadFlags, benchmark, context);
    if (trtexec.assumesImplicitBatch() && shapes.empty() && refusalIn(result.log)) {
        engine = {.loadFlags = loadFlagsOf(bare, benchmark, context.job) +
                               Arguments{"--batch=" + std::to_string(benchmark.batch)},
                  .batch = benchmark.batch};
        result = trial.run(trtexec, engine.loadFlags, benchmark, context);
    }
    if (const auto refusal = refusalIn(result.log)) {
        throw failedCase({.what = "The engine does not run at this batch or with these shapes.",
                          .because = asSentence(*refusal),
                          .remedy = "Use a batch and shapes that it was built for."});
    }
    result.throwOnFailure();
    engine.file = bare;

    for (const auto line : split(result.log, "\n")) {
        engine.batch = engine.batch ? engine.batch : batchOfInputBinding(line);
    }
    if (!engine.batch && isPresent(trial.outputsFile)) {
        engine.batch = batchOfOutputs(trial.outputsFile, benchmark.batch, context.journal);
    }
    const auto placement = trial.placement();
    if (benchmark.target.device == Device::Dla) {
        engine.placement = dlaFacts(placement,
                                    "An engine runs only on the device that it was built for. Run it on the GPU, or "
                                    "give the ONNX file instead.",
                                    context.journal);
    } else if (placement && placement->onDla > 0) {
        throw failed({.what = "The engine was built for the DLA.", .remedy = "Run it there, with --on dla-fp16."});
    }
    return engine;
}

} // namespace jetbench::agent
