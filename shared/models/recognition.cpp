#include "shared/models/recognition.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/models/mapped_file.h"
#include "shared/parsers/gguf_file.h"
#include "shared/parsers/onnx_inputs.h"
#include "shared/parsers/torch_file.h"

namespace jetbench {
namespace {

namespace fs = std::filesystem;
using Kind = ModelSource::Kind;

constexpr std::size_t longestDescription = 4U << 20U; // Of the JSON in or beside a model.

/// Under a model's ending it is that model's failure, and otherwise a wrong argument.
Failure noModel(const fs::path& path, const std::string& isWhat, const std::string& remedy)
{
    const Problem problem{.what = inQuotes(path.filename().string()) + ' ' + isWhat + '.', .remedy = remedy};
    return kindOfModelFile(path.string()) ? failed(problem) : badInput(problem);
}

Failure onlyWeights(const fs::path& path)
{
    return noModel(path, "holds weights without the network's code, and is not TorchScript",
                   "Give the model's class, and this file as its checkpoint: --model net.py:Net --checkpoint " +
                       path.filename().string());
}

/// The first list of sizes after one of the keys, in JSON. A null is dynamic.
std::vector<std::int64_t> sizesAfter(std::string_view text, std::initializer_list<const char*> keys)
{
    std::vector<std::int64_t> sizes;
    for (const auto* key : keys) {
        const auto list = textAfter(textAfter(text.substr(0, longestDescription), key, "]").value_or(""), "[", "");
        for (const auto size : split(sizes.empty() ? list.value_or("") : "", ",")) {
            const auto number = leadingNumber<std::int64_t>(textAfter(size, "\"as_int\":", "").value_or(size));
            sizes.push_back(std::max<std::int64_t>(number.value_or(0), 0));
        }
    }
    return sizes;
}

std::vector<Input> inputOfShape(const std::vector<std::int64_t>& shape, std::string_view name = {})
{
    return shape.empty() ? std::vector<Input>() : std::vector<Input>{{std::string(name), shape}};
}

std::string preprocessingOfYoloTask(std::string_view task)
{
    return contains(task, "classify") ? "0-1" : "yolo";
}

RecognisedModel ofOnnx(std::string_view bytes, const fs::path& path)
{
    try {
        RecognisedModel model{Kind::Onnx, path, {}, onnxInputs(bytes)};
        if (const auto size = sizesAfter("size" + onnxNote(bytes, "imgsz"), {"size"}); !size.empty()) {
            model.imageSize = static_cast<int>(std::min<std::int64_t>(size.front(), limits::batch));
            model.preprocessing = preprocessingOfYoloTask(onnxNote(bytes, "task"));
        }
        return model;
    } catch (const Failure& failure) {
        throw badInput({.what = "Cannot use " + inQuotes(path.string()) + ".", .because = failure.problem().text()});
    }
}

RecognisedModel ofExportedProgram(std::string_view bytes, const fs::path& path)
{
    // Its graph follows the weights.
    const auto tail = bytes.substr(bytes.size() - std::min(bytes.size(), longestDescription));
    const auto name = textAfter(
        textAfter(textAfter(tail, "\"user_input\"", "}").value_or(""), "\"name\"", "").value_or(""), "\"", "\"");
    const auto key = '"' + std::string(name.value_or("")) + R"(": {"dtype")";
    return {Kind::TorchExport, path, {}, inputOfShape(sizesAfter(tail, {key.c_str()}), name.value_or(""))};
}

RecognisedModel ofKeras(std::string_view bytes, const fs::path& path)
{
    return {Kind::Keras, path, {}, inputOfShape(sizesAfter(bytes, {"\"batch_shape\"", "\"batch_input_shape\""}))};
}

RecognisedModel ofPickle(const PickleOutline& outline, const fs::path& path)
{
    if (!outline.holdsModule) {
        throw onlyWeights(path);
    }
    RecognisedModel model{Kind::PickledModule, path};
    for (const auto& [module, name] : outline.classes) {
        if (module == "__main__") {
            throw noModel(path, "holds a module whose class " + name + " is in the script that saved it",
                          "Give that class, and this file as its checkpoint: --model SCRIPT.py:" + name +
                              " --checkpoint " + path.filename().string());
        }
        if (module == "ultralytics.nn.tasks") {
            model.kind = Kind::Ultralytics;
        }
        model.modules.push_back(module);
    }
    if (model.kind == Kind::Ultralytics && outline.imageSize) {
        model.inputs = inputOfShape({0, 3, *outline.imageSize, *outline.imageSize}, "images");
    }
    return model;
}

RecognisedModel ofArchive(std::string_view bytes, const fs::path& path)
{
    const auto names = zipDirectoryOf(bytes);
    if (names.empty()) {
        throw noModel(path, "is truncated", "Copy or download it again.");
    }
    if (contains(names, "/archive_format") || contains(names, "serialized_exported_program.json")) {
        return ofExportedProgram(bytes, path);
    }
    if (contains(names, "/constants.pkl")) {
        return {Kind::TorchScript, path};
    }
    if (contains(names, "model.weights.")) {
        return ofKeras(bytes, path);
    }
    if (const auto outline = outlineOfTorchFile(bytes)) {
        return ofPickle(*outline, path);
    }
    throw contains(names, ".npyPK")
        ? noModel(path, "holds NumPy arrays", "Give it as the data, with --data.")
        : noModel(path, "is a zip archive, but not a model", "Unpack it, and give the model in it.");
}

RecognisedModel ofGguf(std::string_view bytes, const fs::path& path)
{
    try {
        auto [description, parts] = readGguf(bytes);
        RecognisedModel model{Kind::Gguf, path};
        const auto name = path.filename().string();
        for (int part = 2; part <= parts; ++part) {
            const auto at = name.rfind("00001-of-");
            const auto& file = model.laterParts.emplace_back(
                path.parent_path() /
                (at == std::string::npos ? ""
                                         : std::string(name).replace(at, 5, std::to_string(100'000 + part).substr(1))));
            if (std::error_code closed; !is_regular_file(file, closed)) {
                throw failed({.what = "It is one of " + std::to_string(parts) + " parts, and part " +
                                      std::to_string(part) + " is not in the same folder.",
                              .remedy = "Put all parts into one folder, with their original names."});
            }
            description.weightBytes = description.weightBytes.value_or(0) + static_cast<std::int64_t>(file_size(file));
            description.parameters.reset();
            if (auto& bytesPerToken = description.bytesPerToken) {
                *bytesPerToken += static_cast<std::int64_t>(file_size(file));
            }
        }
        model.languageModel = description;
        return model;
    } catch (const Failure& failure) {
        const auto& problem = failure.problem();
        throw failed({"Cannot use " + inQuotes(path.filename().string()) + '.', problem.what, problem.remedy});
    }
}

void refuseOtherFormats(std::string_view bytes, const fs::path& path)
{
    if (bytes.empty()) {
        throw badInput({.what = "Cannot use " + inQuotes(path.string()) + ".", .because = "It is empty."});
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw noModel(path, "is only Git LFS's pointer to the model", "Fetch the model itself: git lfs pull");
    }
    if (trimmed(lowerCase(bytes.substr(0, 20))).starts_with("<!doctype html")) {
        throw noModel(path, "is a web page", "Download the model again, using the direct link to the file.");
    }
    if (bytes.starts_with("tjgg") || bytes.starts_with("lmgg")) {
        throw noModel(path, "is in GGML, the format before GGUF", "Download the model as a .gguf file.");
    }
    if (contains(bytes.substr(0, 8), "TFL3")) {
        throw noModel(path, "is a TensorFlow Lite model",
                      "Convert it: python3 -m tf2onnx.convert --tflite FILE --output model.onnx");
    }
    if (bytes.size() > 10 && bytes.substr(6).starts_with(std::string_view("\0\0{\"", 4))) { // Safetensors.
        throw onlyWeights(path);
    }
}

bool isThere(const fs::path& path)
{
    std::error_code closed;
    return fs::exists(path, closed);
}

std::optional<RecognisedModel> ofFolder(const fs::path& folder)
{
    const auto hasAny = [&](std::initializer_list<const char*> names) {
        return std::ranges::any_of(names, [&](const char* name) { return isThere(folder / name); });
    };
    if (hasAny({"saved_model.pb"})) {
        return RecognisedModel{Kind::SavedModel, folder};
    }
    if (!hasAny({"config.json"}) || !hasAny({"model.safetensors", "model.safetensors.index.json", "pytorch_model.bin",
                                             "pytorch_model.bin.index.json"})) {
        return std::nullopt;
    }
    const MappedFile config(folder / "config.json");
    if (!contains(config.bytes(), "\"architecture\"") || contains(config.bytes(), "\"model_type\"")) {
        return RecognisedModel{Kind::Transformers, folder};
    }
    auto shape = sizesAfter(config.bytes(), {"\"input_size\""});
    shape.insert(shape.begin(), shape.empty() ? 0 : 1, 0);
    return RecognisedModel{Kind::Timm, folder, {}, inputOfShape(shape)};
}

/// A folder that is no model itself may hold just one.
fs::path onlyModelIn(const fs::path& folder)
{
    for (const auto* usual : {"model.onnx", "onnx/model.onnx"}) {
        if (isThere(folder / usual)) {
            return folder / usual;
        }
    }
    std::vector<std::string> names;
    std::error_code closed;
    for (const auto& entry : fs::directory_iterator(folder, closed)) {
        if (entry.is_regular_file(closed) &&
            kindOfModelFile(entry.path().string()).value_or(Kind::PythonFile) != Kind::PythonFile) {
            names.push_back(entry.path().filename());
        }
    }
    if (names.size() == 1) {
        return folder / names.front();
    }
    std::ranges::sort(names);
    throw names.empty()
        ? noModel(folder, "is a folder without a model's weights", "Give a model's file, or its class as FILE.py:NAME.")
        : noModel(folder, "is a folder with several models", "Give one of them, such as " + names.front() + '.');
}

} // namespace

RecognisedModel recogniseBytes(std::string_view bytes, const fs::path& path)
{
    const auto byName = kindOfModelFile(path.string());
    if (byName == Kind::PythonFile || byName == Kind::Other) {
        return {*byName, path};
    }
    refuseOtherFormats(bytes, path);
    if (bytes.starts_with("GGUF")) {
        return ofGguf(bytes, path);
    }
    if (bytes.starts_with("PK\3\4")) {
        return ofArchive(bytes, path);
    }
    if (bytes.starts_with("\x89HDF")) {
        if (!contains(bytes.substr(0, longestDescription), "model_config")) {
            throw noModel(path, "holds Keras weights without the network",
                          "Save the whole model: model.save(\"model.h5\")");
        }
        return ofKeras(bytes, path);
    }
    if (const auto outline = outlineOfTorchFile(bytes)) {
        return ofPickle(*outline, path);
    }
    if (bytes.size() > 6 && bytes.substr(4).starts_with("{\"") && byName == Kind::Engine) { // Ultralytics' header.
        const auto task = textAfter(bytes.substr(0, longestDescription), "\"task\"", ",");
        return {.kind = Kind::Engine, .path = path, .preprocessing = preprocessingOfYoloTask(task.value_or(""))};
    }
    if (bytes.starts_with("ftrt") || bytes.starts_with("ptrt")) {
        return {Kind::Engine, path};
    }
    if (byName == Kind::Onnx || bytes.starts_with('\x08')) { // The first field is the version of the format.
        return ofOnnx(bytes, path);
    }
    if (byName == Kind::Gguf) {
        throw noModel(path, "is not a GGUF file", "Copy or download it again.");
    }
    if (byName) {
        return {*byName, path};
    }
    throw path.extension() == ".pb" ? noModel(path, "is a frozen TensorFlow graph",
                                              "Convert it: python3 -m tf2onnx.convert --graphdef FILE --inputs IN:0 "
                                              "--outputs OUT:0 --output model.onnx")
                                    : noModel(path, "is not in a model format that JetBench knows",
                                              "Export it to ONNX, or run the program that uses it as a command.");
}

RecognisedModel recogniseModel(const fs::path& path)
{
    auto file = path.has_filename() ? path : path.parent_path();
    const auto name = file.filename().string();
    const bool isFolder = fs::is_directory(file);
    const bool isPart = name == "config.json" || name == "saved_model.pb" ||
                        (name.starts_with("pytorch_model") && name.ends_with(".bin")) ||
                        (name.starts_with("model") && name.ends_with(".safetensors"));
    if (isFolder || isPart) {
        if (auto model = ofFolder(isFolder ? file : file.parent_path())) {
            return std::move(*model);
        }
        file = isFolder ? onlyModelIn(file) : file;
    }
    return recogniseBytes(MappedFile(file).bytes(), file);
}

std::vector<Input> withDynamicInputs(std::vector<Input> given, const RecognisedModel& model)
{
    constexpr int usualSide = 224;
    constexpr int usualLength = 128;
    // Those without a name are for the first that no name claims.
    auto unnamed = given;
    std::erase_if(unnamed, [](const Input& input) { return !input.name.empty(); });
    std::map<std::vector<std::int64_t>, std::vector<std::int64_t>> givenByDeclared;
    std::vector<Input> open;
    for (const auto& declared : model.inputs) {
        if (const auto named = std::ranges::find(given, declared.name, &Input::name); named != given.end()) {
            givenByDeclared[declared.shape] = named->shape;
        } else if (!unnamed.empty()) {
            givenByDeclared[declared.shape] = unnamed.front().shape;
            unnamed.erase(unnamed.begin());
        } else if (declared.shape.size() > 1 && std::count(declared.shape.begin() + 1, declared.shape.end(), 0) > 0 &&
                   declared.type != "unsupported") {
            open.push_back(declared);
        }
    }
    const auto batch = given.empty() || !given.front().hasBatchAxis() ? 1 : given.front().shape.front();
    for (auto& input : open) {
        auto& shape = input.shape;
        const bool isPicture = shape.size() == 4 || (shape.size() == 3 && shape[0] == 3);
        shape = givenByDeclared.contains(shape) ? givenByDeclared[shape] : shape;
        shape[0] = shape[0] == 0 ? batch : shape[0];
        if (shape.size() == 4 && shape[1] == 0 && shape[3] == 0) {
            shape[1] = 3;
        }
        std::ranges::replace(shape, 0, isPicture ? model.imageSize.value_or(usualSide) : usualLength);
        given.push_back(input);
    }
    return given;
}

Case settled(Case benchmark, const RecognisedModel& model)
{
    const auto before = benchmark;
    auto& setup = benchmark.setup;
    if (model.kind != before.source().kind && model.kind != Kind::Other) {
        setup.format = formatOf(model.kind).name;
        benchmark.runtime =
            before.runtime.name == usualRuntimeOf(before).name ? usualRuntimeOf(benchmark) : before.runtime;
    }
    if (model.kind == Kind::Gguf) {
        benchmark.target.precision = Precision::AsBuilt;
    }
    // Arrays bring their own shapes.
    const bool hasArrays =
        setup.data && (setup.data->ends_with(".npz") || !FunctionInFile(*setup.data).function.empty());
    if (model.kind == Kind::Onnx && !hasArrays) {
        if (const auto& first = model.inputs;
            setup.inputs.empty() && !first.empty() && !first[0].shape.empty() && !first[0].hasBatchAxis()) {
            setup.inputs = {first[0]};
        }
        setup.inputs = withDynamicInputs(setup.inputs, model);
    }
    if (setup.format != before.setup.format && before.id == before.derivedId()) {
        benchmark.id = benchmark.derivedId();
    }
    return benchmark;
}

} // namespace jetbench
