#include "agent/hosts/local/board_models.h"

#include "agent/runtimes/helper_process.h"
#include "agent/runtimes/hub.h"
#include "shared/base/text.h"
#include "shared/models/inspection.h"

namespace jetbench::agent {

Case BoardModels::settle(const Case& benchmark)
{
    try {
        const auto* model = recognise(benchmark);
        auto result = model != nullptr ? settled(benchmark, *model) : benchmark;
        if (model != nullptr && model->kind == ModelSource::Kind::Engine &&
            result.target.precision != Precision::AsBuilt && result.setup.format) {
            throw failedCase({.what = "The file is a TensorRT engine.", .remedy = "Give it the extension .engine."});
        }
        // The user is warned of pickles by what the plan says.
        if (formatOf(result.source().kind).runsCode && !formatOf(benchmark.source().kind).runsCode) {
            throw failedCase({.what = inQuotes(benchmark.source().label()) +
                                      " is not in the format that its name suggests, and loading it would run code.",
                              .because = asSentence("It is: " + std::string(formatOf(result.source().kind).title)),
                              .remedy = "If you trust the file, give it the correct extension, such as .pt."});
        }
        Plan{.cases = {result}}.validate();
        // Two cases may have become the same.
        result.id = std::ranges::count(m_job.plan.cases, result.id, &Case::id) > 0 ? benchmark.id : result.id;
        return result;
    } catch (const std::exception&) {
        m_errors[benchmark.id] = std::current_exception();
        return benchmark;
    }
}

void BoardModels::requireSettled(const Case& benchmark) const
{
    if (!isSettled(benchmark)) {
        std::rethrow_exception(m_errors.at(benchmark.id));
    }
}

InspectionRecord BoardModels::inspect(const Case& benchmark) const
{
    try {
        requireSettled(benchmark);
        const auto found = m_models.find(benchmark.source().location);
        const auto model = found == m_models.end() ? std::nullopt : found->second;
        return model ? inspectionOf(benchmark, *model, fileSetOnBoard(m_job, benchmark, benchmark.files().front()))
                     : inspectionOf(benchmark);
    } catch (const std::exception& error) {
        return {.model = benchmark.model, .problem = problemOf(error)};
    }
}

const RecognisedModel* BoardModels::recognise(const Case& benchmark)
{
    const auto source = benchmark.source();
    const auto& location = source.location;
    // An inspection neither uploads nor downloads.
    if (m_job.onlyInspects && !location.starts_with(onBoardPrefix)) {
        return nullptr;
    }
    if (!m_models.contains(location)) {
        const bool namesWeights =
            source.isTimmName() && (contains(location, ".") || benchmark.setup.arguments.contains("pretrained"));
        if (const auto path = source.isOnHub() || namesWeights ? fetchFromHub(benchmark, m_context) : std::nullopt) {
            m_job.files[location] = *path;
        }
        if (source.isTimmName() && !namesWeights && !benchmark.setup.checkpoint && benchmark.setup.data) {
            m_context.journal.add(
                NoticeRecord{{.what = location + " has random weights, so its accuracy means nothing.",
                              .remedy = "Name the weights too, as in timm:resnet18.a1_in1k."}});
        }
        std::optional<RecognisedModel> model;
        if (source.isFile()) {
            const auto path = fileOnBoard(m_job, location);
            try {
                model = source.name.empty() ? recogniseModel(path) : RecognisedModel{source.kind, path};
            } catch (const Failure& failure) {
                throw failedCase(failure.problem());
            }
            m_job.files[location] = model->path;
        }
        m_models[location] = model;
    }
    const auto& model = m_models.at(location);
    return model ? &*model : nullptr;
}

} // namespace jetbench::agent
