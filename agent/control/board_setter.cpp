#include "agent/control/board_setter.h"

#include "agent/board/clock_switches.h"
#include "agent/board/identity.h"
#include "agent/board/power_state.h"
#include "agent/control/board_control.h"
#include "shared/base/text.h"

namespace jetbench::agent {
namespace {

Problem alreadyLocked()
{
    return {.what = "The clocks were already locked before this run.",
            .because = "After jetson_clocks, the memory clock stays locked even through a change of mode.",
            .remedy = "Unlock them with sudo jetson_clocks --restore, or reboot the board."};
}

} // namespace

BoardSetter::BoardSetter(const Job& job, BoardTree tree, Journal& journal)
    : m_job(job), m_tree(std::move(tree)), m_journal(journal)
{
    const bool wasLeftChanged = BoardControl::findsAbandonedChange(m_tree);
    if (job.allowsRoot) {
        try {
            m_root.emplace(m_tree, job.sudoPassword, job.plan.sampleHz, journal, job.recordsReferences);
        } catch (const Failure& failure) {
            m_whyNoRoot = failure.problem();
            journal.add(NoticeRecord{failure.problem()});
        }
    }
    if (wasLeftChanged) {
        if (!m_root) {
            undoAbandonedChange();
        }
        journal.add(identifyBoard(m_tree));
    }
    const PowerState state(m_tree);
    m_formerMode = state.mode;
    m_wereClocksLocked = state.areClocksLocked == true;
    m_wereSwitchesLocked = areSwitchesLocked(m_tree);
    if (m_wereSwitchesLocked && !m_wereClocksLocked) {
        auto problem = alreadyLocked();
        problem.what = "The clocks are partly locked.";
        journal.add(NoticeRecord{problem});
    }
}

BoardSetter::~BoardSetter() // NOLINT(bugprone-exception-escape): only for a JSON type that does not exist
{
    if (m_root && !m_root->finish() && BoardControl::findsAbandonedChange(m_tree)) {
        undoAbandonedChange();
    }
}

bool BoardSetter::prepareFor(const Case& benchmark)
{
    const auto wanted = settingsFor(benchmark);
    if (benchmark.clocks == Clocks::Free && (m_wereClocksLocked || m_wereSwitchesLocked)) {
        throw failed(alreadyLocked());
    }
    const bool changes = wanted != m_applied;
    if (changes) {
        if (!m_root) {
            throw failed(m_whyNoRoot.value_or(Problem{.what = "Setting the clocks or the power mode needs root.",
                                                      .remedy = "Allow root under Options, or add --sudo."}));
        }
        m_journal.add(StageRecord{"control", "Setting the power mode and the clocks"});
        m_applied.reset();

        if (const auto problem = m_root->apply(wanted)) {
            throw failed(*problem);
        }
        m_applied = wanted;
    }
    if (benchmark.clocks == Clocks::Free && PowerState(m_tree).areClocksLocked == true) {
        throw failed({.what = "The clocks could not be unlocked.",
                      .because = "The power mode, or another program, sets each minimum frequency to the maximum."});
    }
    return changes;
}

FactsRecord BoardSetter::facts() const
{
    const PowerState state(m_tree);
    const bool isPartlyLocked = state.areClocksLocked == false && areSwitchesLocked(m_tree);
    return {.powerMode = state.mode ? std::optional(state.mode->name) : std::nullopt,
            .areClocksLocked = isPartlyLocked ? std::nullopt : state.areClocksLocked};
}

BoardSettings BoardSetter::settingsFor(const Case& benchmark) const
{
    // A change of mode frees the clocks, so "as they are" may take locking them again.
    BoardSettings settings{.locksClocks = benchmark.clocks ? benchmark.clocks == Clocks::Locked : m_wereClocksLocked};
    if (benchmark.powerMode) {
        const PowerState state(m_tree);
        const auto mode = state.findMode(*benchmark.powerMode);
        if (!mode) {
            std::vector<std::string> names(state.modes.size());
            std::ranges::transform(state.modes, names.begin(), &PowerMode::name);
            throw failed(
                {.what = "The board has no power mode " + inQuotes(*benchmark.powerMode) + ".",
                 .remedy = names.empty() ? "Only a Jetson has power modes." : "It has " + listInWords(names) + "."});
        }
        settings.powerModeId = mode == m_formerMode ? std::nullopt : std::optional(mode->id);
    }
    // What the board already has takes no root.
    settings.locksClocks = settings.locksClocks && (!m_wereClocksLocked || settings.powerModeId);
    if (settings.locksClocks && !m_tree.tool("jetson_clocks")) {
        throw failed({.what = "This board's clocks cannot be locked.", .because = "It has no jetson_clocks."});
    }
    return settings;
}

/// The consent to a change covers undoing it, so this tries sudo even if the present job does not allow root.
void BoardSetter::undoAbandonedChange()
{
    try {
        const RootLink undoing(m_tree, m_job.sudoPassword, 0, m_journal);
    } catch (const std::exception&) {
        m_journal.add(NoticeRecord{{.what = "An interrupted run has left the power mode or the clocks changed.",
                                    .because = "Restoring them needs root.",
                                    .remedy = "Allow root under Options, or run jetbench check with --sudo."}});
    }
}

} // namespace jetbench::agent
