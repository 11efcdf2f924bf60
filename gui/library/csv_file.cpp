#include "gui/library/csv_file.h"

#include "gui/library/output_file.h"
#include "shared/report/csv_export.h"

#include <QIODevice>

namespace jetbench {

void saveCsv(const Recording& recording, const QString& path)
{
    saveFile(path, [&](QIODevice& file) {
        writeCsv(recording, [&](std::string_view row) { file.write(row.data(), std::ssize(row)); });
    });
}

} // namespace jetbench
