#include "gui/library/recording_library.h"

#include "gui/library/output_file.h"
#include "gui/link/board_address.h"
#include "shared/base/text.h"
#include "shared/recording/recording_file.h"
#include "shared/report/report_text.h"

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace jetbench {

LibraryEntry LibraryEntry::of(const QString& path, const Recording& recording)
{
    const auto board =
        boardDisplayName(QString::fromStdString(recording.workstation.boardName.value_or(recording.boardLabel())));
    return {path, QString::fromStdString(recording.title()),
            QString::fromStdString(joinNonEmpty({dateLabel(recording), board.toStdString()}, " · "))};
}

QString library::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/jetbench/recordings";
}

QList<LibraryEntry> library::list()
{
    QList<LibraryEntry> entries;
    for (const auto& file : QDir(folder()).entryInfoList({"*.jbench"}, QDir::Files, QDir::Time)) {
        try {
            entries.append(LibraryEntry::of(file.filePath(), loadRecordingHead(file.filesystemFilePath())));
        } catch (const Failure&) {
            continue;
        }
    }
    return entries;
}

QString library::newPath(const Plan& plan)
{
    static const QRegularExpression unsafe(R"([^\w.-]+)");
    QDir().mkpath(folder());
    const auto stem = folder() + QDateTime::currentDateTime().toString("/yyyy-MM-dd-HHmmss-") +
                      QString::fromStdString(plan.cases.empty() ? "sensors" : plan.cases.front().subject())
                          .replace(unsafe, "-")
                          .left(48);
    QString path = stem + ".jbench";
    for (int number = 2; QFile::exists(path); ++number) {
        path = stem + "-" + QString::number(number) + ".jbench";
    }
    requireWritable(path, IfExists::Refuse);
    return path;
}

QString boardDisplayName(const QString& name)
{
    return name.toStdString() == localBoardName ? "This computer" : name;
}

} // namespace jetbench
