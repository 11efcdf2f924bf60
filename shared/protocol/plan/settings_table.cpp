#include "shared/protocol/plan/settings_table.h"

#include "shared/protocol/plan/setting_members.h"

namespace jetbench {
namespace {

using enum Setting::Type;
using Scope = Setting::Scope;

std::vector<Setting::Choice> runtimeChoices()
{
    std::vector<Setting::Choice> choices;
    std::ranges::transform(runtimeDescriptions(), std::back_inserter(choices), [](const RuntimeDescription& runtime) {
        return Setting::Choice{runtime.name, runtime.title};
    });
    return choices;
}

/// Those that only a file's content can tell.
std::vector<Setting::Choice> formatChoices()
{
    std::vector<Setting::Choice> choices;
    for (const auto& format : modelFormats()) {
        if (format.kind >= ModelSource::Kind::TorchScript && format.kind < ModelSource::Kind::Unrecognised) {
            choices.push_back({std::string(format.name)});
        }
    }
    return choices;
}

} // namespace

// Phrases appear in ids in the order of these rows, so a new one goes last.
const std::vector<Setting>& settingsTable()
{
    // clang-format off
    static const std::vector<Setting> rows{
        {.field = "id", .type = Text, .member = memberAt<&Case::id>},
        {.field = "model", .type = Text, .scope = Scope::Model, .member = memberAt<&Case::model>},
        {.field = "inputs", .type = Texts, .scope = Scope::Model, .member = memberAt<&Case::setup, &ModelSetup::inputs>},
        {.field = "arguments", .type = JsonTable, .scope = Scope::Model, .member = argumentsMember,
         .label = "Arguments", .isCompared = true},
        {.field = "checkpoint", .type = Text, .scope = Scope::Model,
         .member = memberAt<&Case::setup, &ModelSetup::checkpoint>, .label = "Checkpoint", .isCompared = true},
        {.field = "format", .type = Choice, .scope = Scope::Model, .member = memberAt<&Case::setup, &ModelSetup::format>,
         .choices = formatChoices()},
        {.field = "project", .type = Text, .scope = Scope::Model, .member = memberAt<&Case::setup, &ModelSetup::project>},
        {.field = "data", .type = Text, .scope = Scope::Model, .member = memberAt<&Case::setup, &ModelSetup::data>,
         .need = {"data", "Real data", true}, .label = "Data", .isCompared = true},
        {.field = "metric", .type = Text, .scope = Scope::Model, .member = memberAt<&Case::setup, &ModelSetup::metric>,
         .label = "Metric", .isCompared = true},
        {.field = "calibration", .type = Text, .scope = Scope::Model,
         .member = memberAt<&Case::setup, &ModelSetup::calibration>, .need = {"int8", "A calibration cache", true},
         .label = "Calibration cache", .isCompared = true},
        {.field = "plugins", .type = Texts, .scope = Scope::Model, .member = memberAt<&Case::setup, &ModelSetup::plugins>,
         .need = {"plugins", "A plug-in", true}, .label = "Plug-ins", .isCompared = true},
        {.field = "command", .type = Texts, .scope = Scope::Command,
         .member = memberAt<&Case::command, &CommandLine::words>},
        {.field = "step_pattern", .type = Text, .scope = Scope::Command,
         .member = memberAt<&Case::command, &CommandLine::stepPattern>, .label = "Step pattern", .isCompared = true},
        {.field = "folder", .type = Text, .scope = Scope::Command,
         .member = memberAt<&Case::command, &CommandLine::folder>, .label = "Folder", .isCompared = true},
        {.field = "environment", .type = TextTable, .scope = Scope::Command,
         .member = memberAt<&Case::command, &CommandLine::environment>, .label = "Environment", .isCompared = true},
        {.field = "runtime", .type = Choice, .member = memberAt<&Case::runtime>, .choices = runtimeChoices()},
        {.field = "device", .type = Choice, .member = memberAt<&Case::target, &Target::device>,
         .choices = {{"cpu"}, {"gpu"}, {"dla"}}},
        {.field = "precision", .type = Choice, .member = memberAt<&Case::target, &Target::precision>,
         .choices = {{"fp32"}, {"fp16"}, {"tf32"}, {"bf16"}, {"int8"}, {"as-built"}}},
        {.field = "mode", .type = Choice, .member = memberAt<&Case::mode>,
         .choices = {{"inference"}, {"training", "", {"training", "Training"}}}, .label = "Mode", .isCompared = true},
        {.field = "batch", .type = Whole, .member = memberAt<&Case::batch>, .range = {1, limits::batch}},
        {.field = "largest_batch", .scope = Scope::Model, .member = memberAt<&Case::findsLargestBatch>,
         .need = {"batch-search", "The search for the largest batch"}},
        {.field = "threads", .type = Whole, .member = memberAt<&Case::threads>, .range = {1, limits::threads},
         .need = {"threads", "Choosing threads"}},
        {.field = "clocks", .type = Choice, .member = memberAt<&Case::clocks>, .choices = {{"free"}, {"pinned"}}},
        {.field = "power_mode", .type = TextOrWhole, .member = memberAt<&Case::powerMode>},
        {.field = "python", .type = Text, .member = memberAt<&Case::python>, .label = "Python", .isCompared = true},
        {.field = "duration_s", .type = Number, .member = memberAt<&Case::durationS>, .range = {0.01, limits::durationS}},
        {.field = "repeats", .type = Whole, .member = memberAt<&Case::repeats>, .range = {1, limits::repeats}},
        {.field = "warmup_steps", .type = Whole, .member = memberAt<&Case::warmupSteps>,
         .range = {0, limits::warmupSteps}, .label = "Warm-up steps", .isCompared = true},
        {.field = "warmup_s", .type = Number, .member = memberAt<&Case::warmupS>, .range = {0, limits::durationS},
         .label = "Warm-up seconds", .isCompared = true},
        {.field = "timeout_s", .type = Number, .member = memberAt<&Case::timeoutS>, .range = {1, limits::durationS}},

        {.field = "gpu_memory_mib", .type = Whole, .scope = Scope::Gpu, .range = {1, limits::gpuMemoryMib},
         .label = "GPU memory cap", .phrase = "{} MiB cap",
         .flag = {"--gpu-memory", "MIB", "Cap the GPU memory of the runtime's allocator"},
         .control = {"Caps the runtime's allocator, or TensorRT's workspace.", "None", " MiB", 128}},
        {.field = "copy", .type = Choice, .scope = Scope::Gpu,
         .choices = {{"pageable", "Copied, pageable", {"pageable-copy", "A copy from pageable memory"}},
                     {"pinned", "Copied, pinned", {"pinned-copy", "A copy from pinned memory"}}},
         .label = "GPU input", .phrase = "{} copy",
         .flag = {"--copy", "", "Copy the input to the GPU in each step, from that kind of memory"},
         .control = {"Copy time and compute time are then shown separately.", "Stays on the GPU"}},
        {.field = "autotune", .scope = Scope::Gpu, .need = {"cudnn", "Choosing cuDNN's autotune"},
         .label = "cuDNN autotune", .phrase = "autotune", .flag = {"--autotune", "", "Let cuDNN try its algorithms"},
         .control = {"The first step tries each algorithm, and keeps the fastest."}},
        {.field = "provider", .type = Choice, .scope = Scope::Gpu, .choices = {{"cuda", "CUDA"}, {"tensorrt", "TensorRT"}},
         .need = {"providers", "Choosing a provider"}, .label = "Execution provider", .phrase = "{} provider",
         .flag = {"--provider", "", "ONNX Runtime's provider on the GPU (default: cuda, and tensorrt for FP16)"},
         .control = {"ONNX Runtime uses CUDA on the GPU, and TensorRT for FP16.", "Automatic"}},
        {.field = "fps", .type = Number, .range = {0.01, 10'000},
         .need = {"frame-rate", "A fixed rate"}, .label = "Frame rate", .phrase = "{} fps",
         .flag = {"--fps", "HZ",
                  "Start a model's steps at this rate, or check that a command sustains it; count missed frames"},
         .control = {"A model starts its steps at this rate, like a camera. For a command, this rate sets the "
                     "deadline of each frame.",
                     "Unlimited", " FPS"}},
        {.field = "opset", .type = Whole, .scope = Scope::Model, .range = {7, 30}, .label = "ONNX opset",
         .phrase = "opset {}",
         .flag = {"--opset", "N", "ONNX opset of an export (default: one that suits the board's TensorRT)"},
         .control = {"For a PyTorch model that is exported for ONNX Runtime or TensorRT.", "Automatic"}},
        {.field = "profile", .member = memberAt<&Case::isProfiled>,
         .label = "Profile operators, layers or Python lines",
         .flag = {"--profile", "", "Measure a model's operators or layers, or sample a Python command's stacks"},
         .control = {"A model is profiled in a separate process, after all timings. A command is sampled as it runs."}},
        {.field = "compile", .scope = Scope::Model, .need = {"compile", "torch.compile", true}, .label = "torch.compile",
         .phrase = "compiled", .flag = {"--compile", "", "Run a PyTorch model through torch.compile"},
         .control = {"The first step compiles the model. That needs PyTorch 2, and can take minutes."}},
        {.field = "preprocess", .type = Choice, .scope = Scope::Model,
         .choices = {{"imagenet", "ImageNet"}, {"yolo", "YOLO"}, {"0-1", "Values from 0 to 1"}, {"0-255", "Values from 0 to 255"}},
         .label = "Picture preprocessing", .phrase = "{} pictures",
         .flag = {"--preprocess", "",
                  "How to convert a folder of pictures into inputs (default: chosen by the kind of model)"},
         .control = {"For data that is a folder of pictures.", "Automatic"}},
        {.field = "frame", .type = Text, .scope = Scope::Command, .label = "Frame range", .isCompared = true,
         .flag = {"--frame", "RANGE",
                  "The NVTX range or the stage of a command that is one frame (default: automatic)"},
         .control = {"For a command: the NVTX range or the stage that is one frame.", "Automatic"}},
        {.field = "step_unit", .type = Choice, .scope = Scope::Command,
         .choices = {{"ms", "Milliseconds"}, {"s", "Seconds"}, {"us", "Microseconds"}, {"fps", "Frames per second"}},
         .label = "Step unit", .isCompared = true,
         .flag = {"--step-unit", "",
                  "The unit of the number that a step pattern reads (default: from the text next to it, or ms)"},
         .control = {"For a command: the unit of the number that your step pattern reads.", "Automatic"}},
        {.field = "prompts", .type = Text, .scope = Scope::LanguageModel,
         .member = memberAt<&Case::setup, &ModelSetup::prompts>, .label = "Prompts", .isCompared = true},
        {.field = "server", .type = Text, .scope = Scope::LanguageModel,
         .member = memberAt<&Case::setup, &ModelSetup::server>, .need = {"server-path", "Naming the server's program"},
         .label = "Server", .isCompared = true},
        {.field = "endpoint", .type = Text, .scope = Scope::LanguageModel,
         .member = memberAt<&Case::setup, &ModelSetup::endpoint>, .need = {"endpoint", "An endpoint"},
         .label = "Endpoint", .isCompared = true},
        {.field = "prompt_tokens", .type = Whole, .scope = Scope::LanguageModel, .range = {1, limits::tokens},
         .label = "Prompt tokens", .isList = true, .phrase = "prompt {}",
         .flag = {"--prompt-tokens", "N,", "Lengths of a language model's prompt (default: 512)"},
         .control = {"The length of the generated prompt. Enter a list to try several lengths.", "512"}},
        {.field = "output_tokens", .type = Whole, .scope = Scope::LanguageModel, .range = {1, limits::tokens},
         .label = "Output tokens", .isList = true, .phrase = "output {}",
         .flag = {"--output-tokens", "N,", "Lengths of a language model's answer (default: 128)"},
         .control = {"The length of each answer. Enter a list to try several lengths.", "128"}},
        {.field = "gpu_layers", .type = Whole, .scope = Scope::LanguageModel, .range = {0, 10'000},
         .need = {"gpu-layers", "Choosing the layers on the GPU"}, .label = "GPU layers", .isList = true,
         .phrase = "{} GPU layers", .flag = {"--gpu-layers", "N,", "Layers of a language model on the GPU (default: all)"},
         .control = {"How many layers run on the GPU. A list tries several numbers, and replaces the CPU case.",
                     "All"}},
        {.field = "context_tokens", .type = Whole, .scope = Scope::LanguageModel, .range = {16, limits::tokens},
         .need = {"context", "Choosing the context"}, .label = "Context tokens", .isList = true, .phrase = "context {}",
         .flag = {"--context-tokens", "N,", "The server's context size per request (default: as large as needed)"},
         .control = {"The size of the KV cache for one request.", "Automatic"}},
        {.field = "cache_prompts", .scope = Scope::LanguageModel, .label = "Let the server cache prompts",
         .phrase = "cached prompts", .flag = {"--cache-prompts", "", "Repeat the same prompts, and let the server cache them"},
         .control = {"Without the cache, the server processes every prompt in full."}},

        {.field = "expect", .type = Text, .label = "Expected speed",
         .flag = {"--expect", "SPEED",
                  "Compare with a speed that you expect, such as 4.5ms or 220fps, and explain the gap"},
         .control = {"A speed that you expect, such as a published one. The report says how much of the gap each "
                     "finding explains.",
                     "Such as 4.5ms or 220fps"}},
        {.field = "roofline", .scope = Scope::Model, .need = {"roofline", "A roofline"},
         .label = "Roofline analysis",
         .flag = {"--roofline", "",
                  "Count a model's operations and bytes, and say whether compute, memory or kernel launches limit it"},
         .control = {"After all timings, JetBench counts the operations and bytes, and measures the board's ceilings."}},
    };
    // clang-format on
    return rows;
}

} // namespace jetbench
