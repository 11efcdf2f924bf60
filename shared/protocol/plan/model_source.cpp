#include "shared/protocol/plan/model_source.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/probes.h"
#include "shared/protocol/plan/runtime_info.h"

namespace jetbench {
namespace {

/// These were ways to name a Python function before timm's own names were known.
bool namesTimmFunction(std::string_view model)
{
    return model == "timm:create_model" || model.starts_with("timm:models.");
}

} // namespace

bool isPythonName(std::string_view text)
{
    return !text.empty() && std::ranges::all_of(text, [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte == '.' || byte > 127;
    });
}

const std::vector<ModelFormat>& modelFormats()
{
    using enum ModelSource::Kind;
    static const std::vector<ModelFormat> formats{
        {Builtin, "builtin", "A built-in model"},
        {PythonFile, "python", "Python source"},
        {PythonModule, "python", "A Python module on the board"},
        {TorchScript, "torchscript", "TorchScript", "", true},
        {Onnx, "onnx", "ONNX"},
        {Engine, "engine", "A TensorRT engine"},
        {Ultralytics, "ultralytics", "An Ultralytics model", "ultralytics", true},
        {PickledModule, "pickled-module", "A whole PyTorch module, from torch.save", "", true},
        {TorchExport, "torch-export", "A program from torch.export", "", true},
        {Transformers, "transformers", "A Hugging Face Transformers model", "transformers", true},
        {Timm, "timm", "A timm model", "timm", true},
        {Keras, "keras", "A Keras model", "", true},
        {SavedModel, "saved-model", "A TensorFlow SavedModel", "", true},
        {Gguf, "gguf", "A GGUF language model"},
        {Unrecognised, "unrecognised", "A model that the board will recognise", "", true},
        {Other, "other", "A model"},
        {Ollama, "ollama", "A language model in Ollama"},
        {Served, servedFormat, "A language model on a server"},
        {Probe, "probe", "A probe of the board"}};
    return formats;
}

const ModelFormat& formatOf(ModelSource::Kind kind)
{
    return modelFormats().at(static_cast<std::size_t>(kind));
}

const std::vector<ModelEnding>& modelEndings()
{
    static const auto endings = [] {
        using enum ModelSource::Kind;
        std::vector<ModelEnding> all{{".py", PythonFile},
                                     {".pt", TorchScript},
                                     {".pth", TorchScript},
                                     {".ts", TorchScript},
                                     {".torchscript", TorchScript},
                                     {".pt2", TorchExport},
                                     {".onnx", Onnx},
                                     {".engine", Engine},
                                     {".trt", Engine},
                                     {".plan", Engine},
                                     {".keras", Keras},
                                     {".h5", Keras},
                                     {".hdf5", Keras},
                                     {".gguf", Gguf}};
        for (const auto& runtime : runtimeDescriptions()) {
            for (const auto& model : runtime.models) {
                if (model.starts_with('.')) {
                    all.push_back({model, Other});
                }
            }
        }
        return all;
    }();
    return endings;
}

std::optional<ModelSource::Kind> kindOfModelFile(std::string_view path)
{
    const auto lower = lowerCase(path);
    for (const auto& ending : modelEndings()) {
        if (lower.ends_with(ending.text)) {
            return ending.kind;
        }
    }
    return std::nullopt;
}

ModelSource::ModelSource(std::string_view model, const std::optional<std::string>& format) : location(model)
{
    if (model.starts_with(ollamaPrefix) || format == servedFormat) {
        kind = model.starts_with(ollamaPrefix) ? Kind::Ollama : Kind::Served;
        return;
    }
    if (findProbe(model) != nullptr) {
        kind = Kind::Probe;
        return;
    }
    const auto fileKind = kindOfModelFile(model);
    const auto start = model.starts_with(onBoardPrefix) ? onBoardPrefix.size() : 0;
    const auto colon = model.rfind(':');
    if (fileKind == Kind::PythonFile) {
        throw badInput({.what = "Name the class or function in " + inQuotes(model) + " that makes the model.",
                        .remedy = "Write it as " + location + ":Net."});
    }
    if (fileKind || isOnHub()) {
        kind = fileKind.value_or(Kind::Unrecognised);
    } else if (model.starts_with("timm:") && !namesTimmFunction(model)) {
        kind = Kind::Timm;
    } else if (colon != std::string_view::npos && colon >= start && !contains(model.substr(colon), "/")) {
        location = model.substr(0, colon);
        name = model.substr(colon + 1);
        kind = kindOfModelFile(location) == Kind::PythonFile ? Kind::PythonFile : Kind::PythonModule;
        if (!isPythonName(name) || (kind == Kind::PythonModule && !isPythonName(location))) {
            throw badInput({.what = inQuotes(model) + " does not name a model.",
                            .remedy = "Write it as FILE.py:NAME or package.module:NAME."});
        }
    } else if (format || model.find_first_of(":/.") != std::string_view::npos) {
        kind = Kind::Unrecognised;
    }
    const auto stated = std::ranges::find(modelFormats(), format.value_or(""), &ModelFormat::name);
    if (stated != modelFormats().end() && isFile() && name.empty()) {
        kind = stated->kind;
    }
}

std::vector<std::string> ModelSource::runtimes() const
{
    const auto isThis = [&](const std::string& model) {
        return kind == Kind::Other ? model.starts_with('.') && lowerCase(location).ends_with(model)
                                   : model == formatOf(kind).name;
    };
    std::vector<std::string> names;
    for (const auto& runtime : runtimeDescriptions()) {
        if (std::ranges::any_of(runtime.models, isThis)) {
            names.push_back(runtime.name);
        }
    }
    return names;
}

bool ModelSource::isPyTorch() const
{
    using enum Kind;
    return std::ranges::count(std::array{PythonFile, PythonModule, TorchScript, Ultralytics, PickledModule, TorchExport,
                                         Transformers, Timm},
                              kind) > 0;
}

std::string ModelSource::label() const
{
    if (isOnHub() || isTimmName() || (isServed() && !location.starts_with('/'))) {
        return location;
    }
    const auto path = location.substr(0, location.find_last_not_of('/') + 1);
    const auto start = path.starts_with(onBoardPrefix) ? onBoardPrefix.size() : 0;
    return joinNonEmpty({path.substr(std::max(start, path.rfind('/') + 1)), name}, ":");
}

} // namespace jetbench
