#include "gui/library/plan_file.h"

#include "gui/library/output_file.h"
#include "shared/plan/plan_json.h"

#include <QIODevice>

namespace jetbench {

void savePlan(const Plan& plan, const QString& path)
{
    saveFile(path, [&](QIODevice& file) { file.write(QByteArray::fromStdString(planFileText(plan))); });
}

} // namespace jetbench
