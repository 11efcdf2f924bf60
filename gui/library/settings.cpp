#include "gui/library/settings.h"

#include "shared/records/job.h"

#include <QSettings>
#include <QStandardPaths>

void jetbench::SavedBoard::setEnvironmentOf(Job& job) const
{
    job.python = python.isEmpty() ? std::nullopt : std::optional(python.toStdString());
    job.container = container.isEmpty() ? std::nullopt : std::optional(container.toStdString());
}

namespace jetbench::settings {
namespace {

QSettings open()
{
    return {QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/jetbench/settings.ini",
            QSettings::IniFormat};
}

void storeBoards(const QList<SavedBoard>& saved)
{
    auto file = open();
    file.setValue("version", formatVersion);
    file.remove("boards");
    file.beginWriteArray("boards");
    for (int index = 0; index < saved.size(); ++index) {
        file.setArrayIndex(index);
        file.setValue("name", saved[index].name);
        file.setValue("python", saved[index].python);
        file.setValue("root", saved[index].allowsRoot);
        file.setValue("container", saved[index].container);
        if (!saved[index].keychainNames.isEmpty()) {
            file.setValue("keychain", saved[index].keychainNames);
        }
    }
    file.endArray();
}

} // namespace

QList<SavedBoard> boards()
{
    auto file = open();
    QList<SavedBoard> saved;
    const int count = file.beginReadArray("boards");
    for (int index = 0; index < count; ++index) {
        file.setArrayIndex(index);
        if (!file.contains("name")) {
            break;
        }
        saved.append({file.value("name").toString(), file.value("python").toString(), file.value("root").toBool(),
                      file.value("container").toString(), file.value("keychain").toStringList()});
    }
    file.endArray();
    return saved;
}

SavedBoard board(const QString& name)
{
    const auto saved = boards();
    const auto found = std::ranges::find(saved, name, &SavedBoard::name);
    return found == saved.end() ? SavedBoard{name} : *found;
}

void saveBoard(const SavedBoard& board)
{
    auto saved = boards();
    if (const auto found = std::ranges::find(saved, board.name, &SavedBoard::name); found != saved.end()) {
        *found = board;
    } else {
        saved.append(board);
    }
    storeBoards(saved);
}

void forgetBoard(const QString& name)
{
    auto saved = boards();
    saved.removeIf([&](const SavedBoard& other) { return other.name == name; });
    storeBoards(saved);
}

QString preference(const QString& name)
{
    return open().value("window/" + name).toString();
}

void setPreference(const QString& name, const QString& value)
{
    auto file = open();
    file.setValue("version", formatVersion);
    file.setValue("window/" + name, value);
}

} // namespace jetbench::settings
