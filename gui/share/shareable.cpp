#include "gui/share/shareable.h"

#include "gui/library/output_file.h"
#include "gui/share/anonymous.h"
#include "shared/base/text.h"
#include "shared/report/csv_export.h"
#include "shared/report/lineup_document.h"
#include "shared/report/report_text.h"

#include <QIODevice>
#include <QRegularExpression>

namespace jetbench {

QString Shareable::fileStem(const QString& kind) const
{
    static const QRegularExpression unsafe("[^a-z0-9]+");
    const auto date = dateLabel((lineup ? lineup->sides.back().snapshot : snapshot)->recording);
    return QString::fromStdString(joinNonEmpty({title(), kind.toStdString(), date}, " "))
        .toLower()
        .remove(':')
        .replace(unsafe, " ")
        .trimmed()
        .replace(' ', '-');
}

Shareable Shareable::anonymous() const
{
    std::vector<Recording> recordings;
    for (const auto& side : lineup ? lineup->sides : std::vector{Side{snapshot}}) {
        recordings.push_back(side.snapshot->recording);
    }
    makeAnonymous(recordings);
    std::vector<SnapshotPtr> snapshots(recordings.size());
    std::ranges::transform(recordings, snapshots.begin(), snapshotOf);
    return lineup ? Shareable{.lineup = lineUp(snapshots)} : Shareable{.snapshot = snapshots.front()};
}

Document Shareable::document(Length length) const
{
    return lineup ? lineupDocument(*lineup, length) : runDocument(*snapshot, length);
}

void Shareable::saveCsv(const QString& path) const
{
    saveFile(path, [this](const WriteBytes& write) {
        write(lineup ? "run," : "");
        write(csvHead);
        for (const auto& side : lineup ? lineup->sides : std::vector{Side{snapshot}}) {
            const auto opening = lineup ? side.letter + ',' : "";
            writeCsvRows(side.snapshot->recording, [&](std::string_view row) {
                write(opening);
                write(row);
            });
        }
    });
}

} // namespace jetbench
