#include "gui/library/recording_library.h"

#include "gui/files/file_names.h"
#include "gui/files/output_file.h"
#include "gui/link/recording_writer.h"
#include "gui/link/ssh/board_address.h"
#include "shared/base/text.h"
#include "shared/recording/recording_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMutex>
#include <QRegularExpression>
#include <QSet>
#include <QStandardPaths>

namespace jetbench {
namespace {

QString indexPath()
{
    return library::folder() + "/index.json";
}

QJsonObject readIndex()
{
    QFile file(indexPath());
    return QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray()).object();
}

} // namespace

LibraryEntry LibraryEntry::of(const QString& path, const Recording& recording)
{
    const auto date =
        QDateTime::fromString(QString::fromStdString(recording.workstation.date.value_or("")), Qt::ISODate);
    return {.path = path,
            .runId = recording.header.runId,
            .workload = QString::fromStdString(recording.workloadTitle()),
            .board = boardDisplayName(
                QString::fromStdString(recording.workstation.boardName.value_or(recording.boardLabel()))),
            .boardModel = QString::fromStdString(recording.board.model.value_or("")),
            .date = date.isValid()
                        ? date
                        : QFileInfo(path).lastModified().toOffsetFromUtc(QDateTime::currentDateTime().offsetFromUtc()),
            .name = QString::fromStdString(recording.label.name),
            .note = QString::fromStdString(recording.label.note),
            .plan = recording.import ? nullptr : std::make_shared<const Plan>(recording.plan())};
}

bool LibraryEntry::matches(const QString& search) const
{
    if (search.isEmpty()) {
        return true;
    }
    const auto text = QStringList{name, workload, board, boardModel, dateText(), note, headline}.join(' ');
    return std::ranges::all_of(search.simplified().split(' '),
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

QString library::folder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/jetbench/recordings";
}

bool library::holds(const QString& path)
{
    return QFileInfo(path).path() == folder();
}

QList<LibraryEntry> library::list()
{
    const auto index = readIndex();
    auto paths = index.keys();
    for (const auto& file : QDir(folder()).entryInfoList({"*.jbench"}, QDir::Files, QDir::Time)) {
        paths.append(file.filePath());
    }
    paths.removeDuplicates();
    QList<LibraryEntry> entries;
    for (const auto& path : paths) {
        try {
            if (std::error_code ignored; !std::filesystem::is_regular_file(nativePath(path), ignored)) {
                continue;
            }
            auto entry = LibraryEntry::of(path, loadRecordingHead(nativePath(path)));
            if (const auto known = index[path].toObject(); known["stamp"] == stampOf(path)) {
                entry.headline = known["headline"].toString();
                entry.stamp = known["stamp"].toString();
            }
            entries.append(entry);
        } catch (const Failure&) {
            continue;
        }
    }
    std::ranges::stable_sort(entries, std::greater(), &LibraryEntry::date);
    return entries;
}

void library::saveIndex(const QList<LibraryEntry>& entries)
{
    QJsonObject index;
    for (const auto& entry : entries) {
        index[entry.path] = QJsonObject{{"stamp", entry.stamp}, {"headline", entry.headline}};
    }
    QDir().mkpath(folder());
    try {
        saveFile(indexPath(), QJsonDocument(index).toJson().toStdString());
    } catch (const Failure&) {
        return; // The old index stays, and what it lacks is worked out again.
    }
}

QString library::stampOf(const QString& path)
{
    const QFileInfo file(path);
    return QString("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
}

QMap<std::string, QString> library::pathsOfRuns(const std::vector<RunOnBoard>& runs)
{
    QMap<std::string, QString> paths;
    for (const auto& entry : runs.empty() ? QList<LibraryEntry>() : list()) {
        if (holds(entry.path) && std::ranges::count(runs, entry.runId, &RunOnBoard::runId) > 0 &&
            !RecordingWriter::isInUse(entry.path)) {
            paths[entry.runId] = entry.path;
        }
    }
    return paths;
}

QString library::newPath(const Plan& plan)
{
    return newPathAbout(QString::fromStdString(plan.cases.empty() ? "sensors" : plan.cases.front().subject()));
}

QString library::newPathAbout(const QString& subject)
{
    static const QRegularExpression unsafe(R"([^\w.-]+)");
    QDir().mkpath(folder());
    const auto stem = folder() + QDateTime::currentDateTime().toString("/yyyy-MM-dd-HHmmss-") +
                      QString(subject).replace(unsafe, "-").left(48);
    // Boards that start in the same second ask before any of them has written its file.
    static QMutex turn;
    static QSet<QString> given;
    const QMutexLocker locker(&turn);
    QString path = stem + ".jbench";
    for (int number = 2; given.contains(path) || QFile::exists(path); ++number) {
        path = stem + "-" + QString::number(number) + ".jbench";
    }
    requireWritable(path, IfExists::Refuse);
    given.insert(path);
    return path;
}

void library::moveToTrash(const QString& path)
{
    if (QFile file(path); file.exists() && !file.moveToTrash()) {
        throw failed({.what = "Cannot move " + inQuotes(path.toStdString()) + " to the trash.",
                      .because = asSentence(file.errorString().toStdString()),
                      .remedy = "The file was not moved."});
    }
}

QString boardDisplayName(const QString& name)
{
    return name.toStdString() == localBoardName ? "This computer" : name;
}

} // namespace jetbench
