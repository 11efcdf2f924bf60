#include "gui/state/export_subject.h"

#include "gui/files/output_file.h"
#include "gui/library/anonymous.h"
#include "shared/base/text.h"
#include "shared/report/comparison_document.h"
#include "shared/report/csv_export.h"
#include "shared/report/report_text.h"
#include "shared/report/trace_export.h"

#include <QIODevice>
#include <QRegularExpression>

namespace jetbench {

QString ExportSubject::fileStem(const QString& kind) const
{
    static const QRegularExpression unsafe("[^a-z0-9]+");
    const auto date = (comparison ? comparison->sides.back().snapshot : snapshot)->recording.dateLabel();
    return QString::fromStdString(joinNonEmpty({title(), kind.toStdString(), date}, " "))
        .toLower()
        .remove(':')
        .replace(unsafe, " ")
        .trimmed()
        .replace(' ', '-');
}

ExportSubject ExportSubject::anonymous() const
{
    std::vector<Recording> recordings;
    for (const auto& side : comparison ? comparison->sides : std::vector{Side{snapshot}}) {
        recordings.push_back(side.snapshot->recording);
    }
    makeAnonymous(recordings);
    std::vector<SnapshotPtr> snapshots(recordings.size());
    std::ranges::transform(recordings, snapshots.begin(), snapshotOf);
    return comparison ? ExportSubject{.comparison = compareRecordings(snapshots)}
                      : ExportSubject{.snapshot = snapshots.front()};
}

Document ExportSubject::document(ReportLength length) const
{
    return comparison ? comparisonDocument(*comparison, length) : runDocument(*snapshot, length);
}

void ExportSubject::saveTrace(const QString& path) const
{
    if (comparison) {
        throw badInput({.what = "A trace holds one recording.", .remedy = "Export each recording separately."});
    }
    saveFile(path, [this](const WriteBytes& write) { writeChromeTrace(snapshot->recording, write); });
}

void ExportSubject::saveCsv(const QString& path) const
{
    saveFile(path, [this](const WriteBytes& write) {
        write(comparison ? "run," : "");
        write(csvHead);
        for (const auto& side : comparison ? comparison->sides : std::vector{Side{snapshot}}) {
            const auto opening = comparison ? side.letter + ',' : "";
            writeCsvRows(side.snapshot->recording, [&](std::string_view row) {
                write(opening);
                write(row);
            });
        }
    });
}

} // namespace jetbench
