#include "gui/library/plan_file.h"

#include "gui/files/output_file.h"
#include "shared/analysis/findings/paired_test.h"
#include "shared/base/text.h"
#include "shared/protocol/plan/plan_json.h"
#include "shared/protocol/plan/purpose.h"
#include "shared/protocol/plan/study_model.h"

#include <QResource>

namespace jetbench {
namespace {

QString studyResource(std::string_view id, bool isForOwnModel)
{
    return ":/studies/" + QString::fromUtf8(id) + (isForOwnModel ? ".own-model.json" : ".json");
}

} // namespace

Plan openPlan(const std::filesystem::path& path)
{
    auto plan = loadPlan(path);
    requireKnownTest(plan);
    return plan;
}

Plan studyPlan(std::string_view id, const std::optional<RunRequest>& model)
{
    if (model && !studyTakesModel(id)) {
        throw badInput({.what = "The study " + inQuotes(id) + " measures the board itself, and takes no model."});
    }
    const auto plan = parsePlan(QResource(studyResource(id, model.has_value())).uncompressedData().toStdString());
    return model ? withModel(plan, *model) : plan;
}

bool studyTakesModel(std::string_view id)
{
    return QResource(studyResource(id, true)).isValid();
}

void savePlan(const Plan& plan, const QString& path)
{
    saveFile(path, planFileText(plan));
}

} // namespace jetbench
