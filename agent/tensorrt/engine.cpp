#include "agent/tensorrt/engine.h"

#include "agent/supervisor/side_pass.h"
#include "agent/tensorrt/engine_cache.h"
#include "agent/tensorrt/onnx_file.h"
#include "shared/base/text.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

namespace jetbench::agent {
namespace {

/// Fills the dynamic axes from the given shape, or else the first one from the batch.
void resolve(Input& input, const Input* given, int batch)
{
    auto shape = given != nullptr ? given->shape : input.shape;
    if (!shape.empty() && shape.front() == 0) {
        shape.front() = batch;
    }
    const auto fits = [](std::int64_t declared, std::int64_t size) {
        return size > 0 && (declared == 0 || declared == size);
    };
    if (!std::ranges::equal(input.shape, shape, fits)) {
        throw failedCase(
            {.what = "The model's input is " + input.text() + ", not " + Input{.shape = shape}.text() + ".",
             .remedy = "Give a size for each dynamic axis, and leave the fixed ones, the batch too, as they are."});
    }
    input.shape = shape;
}

std::string shapeText(const Input& input)
{
    return flagNameOf(input) + ':' + Input{.shape = input.shape}.text();
}

/// Returns the shapes of the dynamic inputs as trtexec takes them. It refuses shapes for fixed ones.
std::string resolveAll(std::vector<Input>& inputs, const Case& benchmark)
{
    auto given = benchmark.batchedInputs();
    std::vector<std::string> names;
    std::vector<std::string> shapes;
    for (auto& input : inputs) {
        auto match = std::ranges::find(given, input.name, &Input::name);
        match = match != given.end() ? match : std::ranges::find(given, "", &Input::name);
        const bool isDynamic = std::ranges::count(input.shape, 0) > 0;
        resolve(input, match != given.end() ? &*match : nullptr, benchmark.batch);
        given.erase(match, match + (match != given.end() ? 1 : 0));
        names.push_back(input.name);
        shapes.push_back(isDynamic ? shapeText(input) : "");
    }
    if (!given.empty()) {
        throw failedCase({.what = "The model's inputs are " + listInWords(names) + "."});
    }
    return joinNonEmpty(shapes, ",");
}

Arguments loadFlags(const Path& file, const std::string& shapes, const Case& benchmark)
{
    return Arguments{"--loadEngine=" + file.string()} +
           (shapes.empty() ? Arguments() : Arguments{"--shapes=" + shapes}) +
           (benchmark.target.device == Device::Dla ? Arguments{"--useDLACore=0"} : Arguments());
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

} // namespace

std::string flagNameOf(const Input& input)
{
    return contains(input.name, ":") ? '\'' + input.name + '\'' : input.name;
}

Engine provideEngine(const Trtexec& trtexec, const Case& benchmark, const Path& onnxFile, bool isModelReduced,
                     const RunContext& context)
{
    auto flags = trtexec.buildFlags(benchmark, isModelReduced);
    OnnxFile model(onnxFile);
    auto& inputs = model.inputs;
    const auto shapes = resolveAll(inputs, benchmark);
    if (!shapes.empty()) {
        flags = flags + Arguments{"--minShapes=" + shapes, "--optShapes=" + shapes, "--maxShapes=" + shapes};
    }
    const auto folder = engineFolder(model.parts, trtexec.identity() + joinNonEmpty(flags, " "));
    const auto file = folder / "model.engine";
    if (!isPresent(folder)) {
        makeWhole(folder, [&](const Path& unfinished) {
            const auto command = trtexec.command(
                Arguments{"--onnx=" + onnxFile.string(), "--saveEngine=" + (unfinished / file.filename()).string()} + flags);
            const auto text =
                "Building the " + benchmark.target.label() + " engine, this time only; that can take ten minutes";
            SidePass{command, {"engine", text}}.run(context).throwOnMishap();
        });
    }
    return {loadFlags(file, shapes, benchmark), inputs};
}

Engine readyEngine(const Case& benchmark, const Path& file)
{
    std::vector<std::string> shapes;
    for (const auto& input : benchmark.batchedInputs()) {
        if (input.name.empty()) {
            throw failedCase(
                {.what = "An engine's inputs need their names.", .remedy = "Write NAME=" + input.text() + "."});
        }
        shapes.push_back(shapeText(input));
    }
    const auto headerBytes = ultralyticsHeaderBytes(file);
    const auto bare = headerBytes == 0 ? file : engineFolder({file}, "") / "model.engine";
    if (!isPresent(bare)) {
        makeWhole(bare.parent_path(), [&](const Path& unfinished) { copyWithout(headerBytes, file, unfinished / bare.filename()); });
    }
    return {loadFlags(bare, joinNonEmpty(shapes, ","), benchmark)};
}

} // namespace jetbench::agent
