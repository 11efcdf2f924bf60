#include "agent/control/board_control.h"

#include "agent/board/power_state.h"
#include "agent/control/jetson_tools.h"

#include <fcntl.h>
#include <sys/file.h>

namespace jetbench::agent {
namespace {

constexpr auto undoFile = "var/lib/jetbench/undo.json";
constexpr auto clocksFile = "var/lib/jetbench/clocks";

std::optional<int> modeIdOf(const BoardTree& tree)
{
    const auto mode = PowerState(tree).mode;
    return mode ? std::optional(mode->id) : std::nullopt;
}

/// The driver takes a new gating mask only until the GPU is first used. So on a board fresh from boot, nvpmodel would
/// make a change that it cannot undo after the case.
void requireAWayBack(const BoardTree& tree, std::optional<int> formerId, int wantedId)
{
    const PowerState state(tree);
    const auto wanted = state.findMode(std::to_string(wantedId));
    const auto former = formerId ? state.findMode(std::to_string(*formerId)) : std::nullopt;
    if (!wanted || wantedId == formerId) {
        return;
    }
    if (!former) {
        throw failed(
            {.what = "The power mode " + wanted->name + " was not set.",
             .because = "The current mode is not in nvpmodel's file, so JetBench could not restore it afterwards."});
    }
    if (!wanted->gatesLike(*former)) {
        throw RebootNeeded(*wanted, "It turns on other parts of the GPU than " + former->name + " does.");
    }
}

} // namespace

bool BoardControl::findsAbandonedChange(const BoardTree& tree)
{
    return isPresent(tree.path(undoFile)) &&
           flock(openFile(tree.path(controlFolder), O_RDONLY).get(), LOCK_SH | LOCK_NB) == 0;
}

void BoardControl::undoAbandonedChange()
{
    lock();
    m_undo = Json::parse(m_tree.text(undoFile).value_or("{}")).get<Undo>();
    if (m_undo.bootId != m_tree.bootId()) {
        // A reboot frees the clocks but keeps the mode. One that the user has chosen since then stays.
        m_undo.formerlyFreeClocks.reset();
        m_undo.wereClocksLocked = false;
        m_undo.isModeUncertain = false;
    }
    if (!m_undo.isModeUncertain && std::ranges::count(m_undo.triedModeIds, modeIdOf(m_tree)) == 0) {
        m_undo.formerModeId.reset();
    }
    restore();
}

void BoardControl::apply(const BoardSettings& wanted)
{
    if (!m_lock.isOpen()) {
        lock();
        m_undo = {m_tree.bootId(), modeIdOf(m_tree), PowerState(m_tree).areClocksLocked == true};
    }
    if (wanted.powerModeId) {
        requireAWayBack(m_tree, m_undo.formerModeId, *wanted.powerModeId);
    }
    // What jetson_clocks stores holds for one mode only.
    const auto modeId = wanted.powerModeId ? wanted.powerModeId : m_undo.formerModeId;
    if (modeId != modeIdOf(m_tree) || m_undo.isModeUncertain || !wanted.locksClocks) {
        unlockClocks();
    }
    changeMode(modeId);
    if (wanted.locksClocks && PowerState(m_tree).areClocksLocked != true) {
        lockClocks();
    }
}

void BoardControl::restore()
{
    if (!m_lock.isOpen()) {
        return;
    }
    try {
        unlockClocks();
    } catch (const Failure&) {
        if (modeIdOf(m_tree) == m_undo.formerModeId) {
            throw;
        }
    }
    changeMode(m_undo.formerModeId); // This outlasts a reboot, so it matters more. It may free the clocks, too.
    unlockClocks();
    std::filesystem::remove_all(m_tree.path(controlFolder));
    m_lock = FileDescriptor();
}

void BoardControl::lock()
{
    create_directories(m_tree.path(controlFolder));
    auto locked = openFile(m_tree.path(controlFolder), O_RDONLY);
    if (flock(locked.get(), LOCK_EX | LOCK_NB) != 0) {
        throw failed({.what = "Another run is setting this board's clocks or power mode.",
                      .remedy = "Wait until that run ends."});
    }
    m_lock = std::move(locked);
}

void BoardControl::save() const
{
    writeFileDurably(m_tree.path(undoFile), jsonText(m_undo));
}

void BoardControl::changeMode(std::optional<int> modeId)
{
    if (modeId && (modeId != modeIdOf(m_tree) || m_undo.isModeUncertain)) {
        m_undo.triedModeIds.push_back(*modeId);
        const bool wasUncertain = std::exchange(m_undo.isModeUncertain, true);
        save();
        try {
            setPowerMode(m_tree, *modeId);
        } catch (const RebootNeeded&) {
            m_undo.triedModeIds.pop_back();
            m_undo.isModeUncertain = wasUncertain;
            save();
            throw;
        }
        m_undo.isModeUncertain = false;
        save();
    }
    // Setting a mode frees the clocks, also those that the user had locked.
    if (modeId == m_undo.formerModeId && m_undo.wereClocksLocked && PowerState(m_tree).areClocksLocked == false) {
        lockAllClocks(m_tree);
    }
}

void BoardControl::lockClocks()
{
    if (!m_undo.formerlyFreeClocks) {
        storeClocks(m_tree, m_tree.path(clocksFile));
        m_undo.formerSwitches = readClockSwitches(m_tree);
        auto& names = m_undo.formerlyFreeClocks.emplace();
        for (const auto& limits : PowerState(m_tree).clocks) {
            if (!limits.isLocked() && limits.name != "emc") {
                names.push_back(limits.name);
            }
        }
        save();
    }
    lockAllClocks(m_tree);
}

void BoardControl::unlockClocks()
{
    if (m_undo.formerlyFreeClocks) {
        restoreClocks(m_tree, m_tree.path(clocksFile), *m_undo.formerlyFreeClocks, m_undo.formerSwitches);
        m_undo.formerlyFreeClocks.reset();
        save();
    }
}

} // namespace jetbench::agent
