#include "gui/library/plan_file.h"

#include "gui/library/output_file.h"
#include "shared/plan/plan_json.h"

namespace jetbench {

void savePlan(const Plan& plan, const QString& path)
{
    saveFile(path, planFileText(plan));
}

} // namespace jetbench
