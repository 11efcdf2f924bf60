#include "gui/state/verification.h"

#include "gui/files/file_names.h"
#include "gui/library/anonymous.h"
#include "shared/analysis/readiness/board_facts.h"
#include "shared/base/text.h"
#include "shared/report/markdown.h"
#include "shared/report/printed_json.h"

namespace jetbench {
namespace {

namespace fs = std::filesystem;

constexpr auto sysrootName = "sysroot";
constexpr auto referencesName = "references";

void makeFolder(const fs::path& folder)
{
    if (std::error_code error; !create_directories(folder, error) && error) {
        throw badInput(cannotWrite(pathFromBytes(folder.native()), error.message()));
    }
}

void saveIn(const fs::path& folder, const fs::path& name, std::string_view bytes)
{
    // The name comes from a board or a recording.
    if (name.is_absolute() || !name.has_filename() || std::ranges::count(name, "..") > 0) {
        throw failed({.what = "The files copied from the board include a path outside the output folder."});
    }
    makeFolder((folder / name).parent_path());
    saveFile(pathFromBytes((folder / name).native()), bytes);
}

int rankOf(const Check& check)
{
    return check.status == Check::failed ? 0 : 1 + (check.status == Check::skipped ? 1 : 0);
}

} // namespace

Verification::Verification(const SnapshotPtr& snapshot)
{
    const auto words = privateWordsOf({snapshot->recording});
    for (const auto& checks :
         {caseChecks(*snapshot), restorationChecks(*snapshot), sensorChecks(snapshot->recording)}) {
        for (const auto& check : checks) {
            m_checks.push_back({check.name, check.status, words.removedFrom(check.detail)});
        }
    }
    std::ranges::stable_sort(m_checks, {}, rankOf);
    std::vector recordings{snapshot->recording};
    makeAnonymous(recordings);
    m_snapshot = snapshotOf(std::move(recordings.front()));
}

std::ptrdiff_t Verification::count(std::string_view status) const
{
    return std::ranges::count(m_checks, status, &Check::status);
}

std::string Verification::summary() const
{
    const auto& end = m_snapshot->recording.end;
    return "Checks: " + std::to_string(count(Check::passed)) + " passed, " + std::to_string(count(Check::failed)) +
           " failed, " + std::to_string(count(Check::skipped)) + " skipped." +
           (!end || end->wasStopped || end->wasAborted ? " The run ended early." : "");
}

Table Verification::table() const
{
    Table table{{Table::text("Result"), Table::text("Check"), Table::text("Detail")}};
    for (const auto& check : m_checks) {
        table.rows.push_back({check.status, check.name, check.detail});
    }
    return table;
}

Document Verification::document() const
{
    Document document{"JetBench " JETBENCH_VERSION " verified on " + m_snapshot->recording.boardLabel()};
    document.add(Paragraph{summary(), Paragraph::Emphasis::Lead});
    document.add(table());
    Table board{{Table::text("Fact"), Table::text("Value")}};
    for (const auto& section : boardFacts(m_snapshot->recording, *m_snapshot->results)) {
        for (const auto& [label, value] : section.facts) {
            board.rows.push_back({section.title + ": " + label, value});
        }
    }
    document.addSection("The board", {board});
    return document;
}

std::string Verification::json() const
{
    const auto& recording = m_snapshot->recording;
    return printed(Json{{"version", JETBENCH_VERSION},
                        {"passed", count(Check::passed)},
                        {"failed", count(Check::failed)},
                        {"skipped", count(Check::skipped)},
                        {"checks", m_checks},
                        {"duration_s", recording.durationS},
                        {"board", recording.board},
                        {"pytorch", jsonOf(recording.pytorch)}});
}

void Verification::requireFolder(const QString& folder, IfExists ifExists)
{
    const auto path = nativePath(folder);
    makeFolder(path);
    for (const auto* name : {"report.md", "report.json"}) {
        requireWritable(pathFromBytes((path / name).native()), ifExists);
    }
    // Only what an earlier verification has left is ever replaced.
    for (const auto* name : {sysrootName, referencesName}) {
        if (std::error_code ignored; exists(path / name, ignored) && !exists(path / "report.json", ignored)) {
            throw badInput(
                {.what = inQuotes((path / name).string()) + " already exists.", .remedy = "Choose another folder."});
        }
    }
}

void Verification::save(const QString& folder) const
{
    requireFolder(folder, IfExists::Replace);
    const auto path = nativePath(folder);
    const auto& recording = m_snapshot->recording;
    saveIn(path, "report.json", json());
    saveIn(path, "report.md", markdownOf(document()));
    std::error_code ignored;
    remove_all(path / sysrootName, ignored);
    remove_all(path / referencesName, ignored);
    for (const auto& file : recording.boardFiles.values()) {
        saveIn(path / sysrootName, file->path, file->text);
    }
    std::map<std::string, std::string> outputs;
    for (const auto& [timeS, record] : recording.references.values()) {
        if (!record->text.empty()) {
            outputs[record->tool] += record->text + '\n';
        }
    }
    for (const auto& [tool, text] : outputs) {
        saveIn(path / referencesName, tool + ".txt", text);
    }
}

} // namespace jetbench
