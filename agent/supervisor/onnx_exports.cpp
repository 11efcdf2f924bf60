#include "agent/supervisor/onnx_exports.h"

#include "agent/supervisor/side_pass.h"
#include "shared/base/text.h"
#include "shared/plan/opset.h"

namespace jetbench::agent {

OnnxExports::Export OnnxExports::provide(const Case& benchmark, Precision precision, std::string_view tensorRtVersion,
                                         const Launcher& launcher)
{
    const Case source{.model = benchmark.model,
                      .runtime = Runtime::Python,
                      .setup = benchmark.setup,
                      .target = {Device::Cpu, precision},
                      .batch = benchmark.batch,
                      .tuning = {.opset = benchmark.tuning.opset}};
    const int newestOpset = opsetForTensorRt(tensorRtVersion);
    for (const auto& entry : m_entries) {
        if (entry.source == source && entry.newestOpset == newestOpset) {
            return entry.result;
        }
    }
    // Always the same name, since ONNX Runtime finds its cached engines by the name too.
    const auto file = m_scratch.newFile("") / "model.onnx";
    create_directory(file.parent_path());
    auto pass =
        SidePass{launcher.commandFor(source, {.name = "export", .outputsFile = file, .newestOpset = newestOpset}),
                 {"export", "Exporting " + source.subject() + " to ONNX"},
                 Seconds(benchmark.timeoutS)}
            .run(m_context);
    if (pass.mishap && pass.mishap->problem && contains(pass.log, "opset version")) {
        pass.mishap->problem->remedy = "Choose another opset with --opset, or under Options.";
    }
    pass.throwOnMishap();
    m_entries.push_back({source, newestOpset, {file, pass.facts().opset}});
    return m_entries.back().result;
}

} // namespace jetbench::agent
