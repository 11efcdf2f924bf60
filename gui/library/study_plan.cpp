#include "gui/library/study_plan.h"

#include "shared/plan/plan_json.h"

#include <QResource>

namespace jetbench {

Plan studyPlan(std::string_view id)
{
    return parsePlan(QResource(":/studies/" + QString::fromUtf8(id) + ".json").uncompressedData().toStdString());
}

} // namespace jetbench
