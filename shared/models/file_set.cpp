#include "shared/models/file_set.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"
#include "shared/models/mapped_file.h"
#include "shared/models/python_project.h"
#include "shared/models/recognition.h"
#include "shared/parsers/onnx_inputs.h"

namespace jetbench {
namespace {

namespace fs = std::filesystem;

bool liesIn(const fs::path& path, const fs::path& folder)
{
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

FileSet withRoot(FileSet set)
{
    set.root = set.root.empty() ? set.entry.parent_path() : set.root;
    for (const auto& file : set.files) {
        while (!liesIn(file, set.root)) {
            set.root = set.root.parent_path();
        }
    }
    return set;
}

FileSet ofFolder(const fs::path& folder, const std::vector<fs::path>& files)
{
    return {folder, folder, {files.begin(), files.end()}};
}

FileSet ofOnnxFile(const fs::path& path)
{
    FileSet set{.entry = path, .files = {path}};
    for (const auto& name : onnxWeightFiles(MappedFile(path).bytes())) {
        const auto part = (path.parent_path() / name).lexically_normal();
        // A model from elsewhere must not have any other file of this machine sent to a board.
        if (std::error_code closed; !liesIn(part, path.parent_path()) || !is_regular_file(part, closed)) {
            throw failed({.what = "The model's weights are in " + inQuotes(name) + ", which is not in the same folder.",
                          .remedy = "Put that file into the model's folder."});
        }
        set.files.insert(part);
    }
    return set;
}

/// A repository often holds its weights in several forms.
FileSet ofHubFolder(const fs::path& folder)
{
    const bool hasSafetensors = exists(folder / "model.safetensors") || exists(folder / "model.safetensors.index.json");
    const auto weights = folder / (hasSafetensors ? "model.safetensors" : "pytorch_model.bin");
    const auto index = exists(weights) ? std::nullopt : std::optional(MappedFile(fs::path(weights) += ".index.json"));
    const auto takes = [&](const fs::path& file) {
        return file.extension() == ".json" || file == weights ||
               (index && contains(index->bytes(), '"' + file.filename().string() + '"'));
    };
    return ofFolder(folder, filesBelow(folder, limits::projectFiles, [](const fs::path&) { return false; }, takes));
}

FileSet ofSavedModel(const fs::path& folder)
{
    const auto isPart = [&](const fs::path& path) {
        const auto first = path.lexically_relative(folder).begin()->string();
        return first == "variables" || first.starts_with("assets") || first.ends_with(".pb");
    };
    return ofFolder(folder, filesBelow(folder, limits::projectFiles, isPart, isPart));
}

FileSet ofModel(const fs::path& path)
{
    using enum ModelSource::Kind;
    const auto model = recogniseModel(path);
    switch (model.kind) {
    case Onnx: return ofOnnxFile(model.path);
    case Transformers:
    case Timm: return ofHubFolder(model.path);
    case Gguf: {
        FileSet set{.entry = model.path, .files = {model.laterParts.begin(), model.laterParts.end()}};
        set.files.insert(model.path);
        return set;
    }
    case SavedModel: return ofSavedModel(model.path);
    default: return filesOfPickle(model.path, model.modules);
    }
}

FileSet ofPictures(const fs::path& folder)
{
    auto set =
        ofFolder(folder, filesBelow(folder, limits::dataFiles, [](const fs::path&) { return true; }, isPictureName));
    if (set.files.empty()) {
        throw badInput({.what = "The folder " + inQuotes(folder.string()) + " has no pictures.",
                        .remedy = "Give a folder of JPEG or PNG files, an .npz file, or FILE.py:FUNCTION."});
    }
    return set;
}

fs::path tidied(const fs::path& path)
{
    const auto whole = absolute(path).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

} // namespace

std::int64_t FileSet::sizeBytes() const
{
    std::int64_t sum = 0;
    for (const auto& file : files) {
        sum += static_cast<std::int64_t>(file_size(file));
    }
    return sum;
}

bool isPictureName(const fs::path& path)
{
    return path.has_extension() && contains(" .jpg .jpeg .png .bmp .ppm .pgm .tif .tiff .webp ",
                                            ' ' + lowerCase(path.extension().string()) + ' ');
}

std::vector<fs::path> filesBelow(const fs::path& folder, std::size_t limit,
                                 const std::function<bool(const fs::path&)>& enters,
                                 const std::function<bool(const fs::path&)>& takes)
{
    using enum fs::directory_options;
    std::vector<fs::path> files;
    std::set<fs::path> linkedFolders;
    std::error_code closed;
    for (fs::recursive_directory_iterator entry(folder, follow_directory_symlink | skip_permission_denied), end;
         entry != end; ++entry) {
        const auto& path = entry->path();
        const bool isHidden = path.filename().string().starts_with('.');
        if (entry->is_directory(closed)) {
            const bool leadsBack = entry->is_symlink(closed) && (liesIn(canonical(folder), canonical(path)) ||
                                                                 !linkedFolders.insert(canonical(path)).second);
            if (isHidden || leadsBack || !enters(path)) {
                entry.disable_recursion_pending();
            }
        } else if (!isHidden && entry->is_regular_file(closed) && takes(path)) {
            files.push_back(path);
        }
        if (files.size() > limit) {
            throw badInput(
                {.what = inQuotes(folder.string()) + " has more than the limit of " + std::to_string(limit) + " files.",
                 .remedy = "Give a smaller folder."});
        }
    }
    return files;
}

FileSet fileSetOf(const Case& benchmark, const CaseFile& file, const fs::path& path,
                  const std::optional<fs::path>& project)
{
    using enum CaseFile::Role;
    const auto entry = tidied(path);
    const bool isPython = file.role != Alone && kindOfModelFile(file.path) == ModelSource::Kind::PythonFile;
    std::vector<std::string> texts;
    texts.reserve(benchmark.setup.arguments.size());
    for (const auto& [name, json] : benchmark.setup.arguments) {
        texts.emplace_back(textAfter(json, "\"", "\"").value_or(""));
    }
    if (file.role == Project && !is_directory(entry)) {
        throw badInput({.what = "The project " + inQuotes(file.path) + " is not a folder."});
    }
    if (file.role == Project || (isPython && project && liesIn(entry, tidied(*project)))) {
        auto set = filesOfProject(file.role == Project ? entry : tidied(project.value_or("")), texts);
        if (isPython) {
            set.files.insert(set.entry = entry);
        }
        return set;
    }
    if (isPython) {
        return withRoot(project ? FileSet{.entry = entry, .files = {entry}} : filesOfScript(entry, texts));
    }
    if (file.role == Model) {
        return withRoot(ofModel(entry));
    }
    return file.role == Data && is_directory(entry) ? ofPictures(entry) : withRoot({.entry = entry, .files = {entry}});
}

} // namespace jetbench
