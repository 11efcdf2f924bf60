#include "shared/analysis/verify/check.h"
#include "shared/base/text.h"

namespace jetbench {
namespace {

/// Its lines, without the readings that move by themselves.
std::vector<std::string> settingsIn(std::string_view state)
{
    std::vector<std::string> lines;
    for (const auto line : split(state, "\n")) {
        std::vector<std::string> words;
        for (const auto word : split(line, " ")) {
            const bool moves =
                word.starts_with("CurrentFreq=") || word.starts_with("speed=") || contains(lowerCase(word), "pwm");
            words.emplace_back(moves ? "" : word);
        }
        lines.push_back(joinNonEmpty(words, " "));
    }
    return lines;
}

struct Change {
    std::string name;
    std::string_view tool;
    std::string whyNotTried;
    bool (*isAskedIn)(const Case&);
    bool (*tookEffectIn)(const CaseResult&);
};

Check judge(const Change& change, const Snapshot& snapshot)
{
    const auto& cases = snapshot.results->cases;
    const auto result = std::ranges::find_if(cases, change.isAskedIn, &CaseResult::settings);
    if (result == cases.end()) {
        return {change.name, Check::skipped, change.whyNotTried};
    }
    std::vector<const ReferenceRecord*> states;
    for (const auto& [timeS, record] : snapshot.recording.references.values()) {
        if (record->tool == change.tool) {
            states.push_back(record.get());
        }
    }
    const auto tool = std::string(change.tool);
    const bool isSeenTwice = states.size() >= 2 && !states.front()->problem && !states.back()->problem;
    if (isSeenTwice) {
        const auto before = settingsIn(states.front()->text);
        const auto after = settingsIn(states.back()->text);
        if (const auto [was, is] = std::ranges::mismatch(before, after); before != after) {
            return {change.name, Check::failed,
                    tool + " said " + inQuotes(was == before.end() ? "" : *was) + " before, and " +
                        inQuotes(is == after.end() ? "" : *is) + " after."};
        }
    }
    if (result->status != status::ok) {
        return checkOfUnfinished(change.name, *result);
    }
    if (!change.tookEffectIn(*result)) {
        return {change.name, Check::failed, "The case ran without the change."};
    }
    if (!isSeenTwice || settingsIn(states.front()->text).empty()) {
        return {change.name, Check::skipped, tool + " did not report the board's state both before and after."};
    }
    return {change.name, Check::passed,
            "The change took effect, and " + tool + " reports the same state afterwards as before."};
}

} // namespace

Checks restorationChecks(const Snapshot& snapshot)
{
    const auto whyNot = [&](const std::string& withRoot) {
        return snapshot.recording.board.isJetson ? "That needs root, and " + withRoot + '.'
                                                 : "This board is not a Jetson.";
    };
    return {
        judge({"Clocks are locked and put back", reference::jetsonClocks, whyNot("clocks that are not locked already"),
               [](const Case& benchmark) { return benchmark.clocks.has_value(); },
               [](const CaseResult& result) { return result.facts.areClocksLocked == true; }},
              snapshot),
        judge({"The power mode is changed and put back", reference::nvpmodel,
               whyNot("another mode that needs no reboot"),
               [](const Case& benchmark) { return benchmark.powerMode.has_value(); },
               [](const CaseResult& result) { return result.facts.powerMode == result.settings.powerMode; }},
              snapshot)};
}

} // namespace jetbench
