#include "gui/library/output_file.h"

#include "shared/base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace jetbench {

Problem cannotWrite(const QString& path, const QString& cause)
{
    return {.what = "Cannot write " + inQuotes(path.toStdString()) + ".", .because = asSentence(cause.toStdString())};
}

void requireWritable(const QString& path, IfExists ifExists)
{
    const QFileInfo file(path);
    if (file.isDir()) {
        throw badInput(cannotWrite(path, "It is a folder"));
    }
    if (file.exists() && ifExists == IfExists::Refuse) {
        throw badInput({.what = inQuotes(path.toStdString()) + " already exists.",
                        .remedy = "Choose another name, or add --force to replace it."});
    }
    if (!file.dir().exists()) {
        throw badInput(cannotWrite(path, "Its folder does not exist"));
    }
    // Permission bits do not tell of read-only mounts, so really open it; a new file goes again at once.
    const bool isNew = !file.exists() && !file.isSymLink();
    QFile trial(path);
    if (!trial.open(QIODevice::Append)) {
        throw badInput(cannotWrite(path, trial.errorString()));
    }
    if (isNew) {
        trial.remove();
    }
}

void saveFile(const QString& path, const std::function<void(QIODevice&)>& write)
{
    requireWritable(path, IfExists::Replace);
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly)) {
        write(file);
        if (file.commit()) {
            return;
        }
    }
    throw failed(cannotWrite(path, file.errorString()));
}

} // namespace jetbench
