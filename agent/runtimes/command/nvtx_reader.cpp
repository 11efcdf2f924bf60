#include "agent/runtimes/command/nvtx_reader.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

extern const char nvtxToolBegin[] asm("jetbench_nvtx_begin"); // NOLINT(*-avoid-c-arrays)
extern const char nvtxToolEnd[] asm("jetbench_nvtx_end");     // NOLINT(*-avoid-c-arrays)

namespace jetbench::agent {
namespace {

constexpr auto toolVariable = "NVTX_INJECTION64_PATH";

std::string textOf(const nvtx::Text& text)
{
    return {text.data(), strnlen(text.data(), text.size())};
}

} // namespace

NvtxReader::NvtxReader(StageRecorder& stages, RunJournal journal, Environment& environment)
    : m_stages(stages), m_journal(journal), m_lastReadNs(1000 * journal.nowUs())
{
    constexpr auto bytes = sizeof(nvtx::SharedRanges);
    const int file = m_ranges.descriptor();
    const bool isReady = writeAll(m_tool.descriptor(), {nvtxToolBegin, nvtxToolEnd}) && ftruncate(file, bytes) == 0 &&
                         fcntl(file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0;
    void* memory = isReady ? mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file, 0) : MAP_FAILED;
    if (memory == MAP_FAILED) {
        journal.add(NoticeRecord{{.what = "NVTX ranges are not recorded.", .because = systemErrorSentence(errno)}});
        return;
    }
    m_shared = {static_cast<const nvtx::SharedRanges*>(memory), [memory](const void*) { munmap(memory, bytes); }};
    if (!environmentVariable(toolVariable) && environment.emplace(toolVariable, m_tool.path()).second) {
        environment[nvtx::rangesVariable] = m_ranges.path();
    }
}

void NvtxReader::read()
{
    if (!m_shared) {
        return;
    }
    const auto startNs = 1000 * m_journal.nowUs();
    const auto count = std::min<std::size_t>(m_shared->stageCount, m_shared->stages.size());
    for (std::int32_t index = 0; std::cmp_less(index, count); ++index) {
        if (const auto& stage = m_shared->stages.at(index); stage.isDeclared) {
            if (!m_progress.contains(index)) {
                m_progress.emplace(index, Progress{declare(stage)});
            }
            readRanges(stage, m_progress[index]);
        }
    }
    m_lastReadNs = startNs;
    if (m_shared->hasLostRanges && !std::exchange(m_hasToldOfLoss, true)) {
        m_journal.add(
            NoticeRecord{{.what = "Some NVTX ranges are not shown. Their time counts for the stage around them.",
                          .because = "JetBench keeps 512 stages, 256 within one stage, 32 levels, 64 threads of a "
                                     "process and 1024 open ranges.",
                          .remedy = "If a name contains a counter, write it as name=12."}});
    }
}

std::optional<int> NvtxReader::declare(const nvtx::Stage& stage)
{
    const auto parent = m_progress.find(stage.parent);
    return m_stages.declare({.name = textOf(stage.name),
                             .thread = m_stages.nameThread(std::to_string(stage.thread), textOf(stage.threadName)),
                             .timing = std::string(stage_timing::cpu),
                             .parent = parent == m_progress.end() ? std::nullopt : parent->second.stage,
                             .domain = textOf(stage.domain)});
}

void NvtxReader::readRanges(const nvtx::Stage& stage, Progress& progress)
{
    const std::uint64_t size = stage.latest.size();
    const auto end = stage.count.load(std::memory_order_acquire);
    if (end <= progress.count) {
        return;
    }
    const auto latest = stage.latest;
    // The program writes on meanwhile, and may have begun to overwrite one more than it has counted.
    std::atomic_thread_fence(std::memory_order_acquire);
    const auto first = std::max(progress.count + size, stage.count.load() + 1) - size;
    const auto originNs = m_journal.journal.clock().originNs();
    const auto nowNs = 1000 * (m_journal.nowUs() + 1);
    // The memory is the program's to damage, so no time is taken on trust.
    const auto sinceOrigin = [&](std::int64_t ns) { return std::clamp(ns, originNs, originNs + nowNs) - originNs; };
    for (auto number = first; number < end; ++number) {
        const auto& marked = latest.at(number % size);
        const MarkedRange range{sinceOrigin(marked.startNs), sinceOrigin(marked.endNs)};
        const auto totalNs = std::clamp<std::int64_t>(marked.totalNs, 0, INT64_MAX / 4);
        if (const auto overwritten = static_cast<std::int64_t>((number - progress.count) & UINT32_MAX)) {
            const auto lostNs = totalNs - range.totalNs - progress.totalNs;
            const auto fromNs = std::max(progress.endNs, std::min(m_lastReadNs, range.startNs - lostNs));
            m_stages.add(progress.stage, {overwritten > 1 ? std::min(fromNs, range.startNs) : range.startNs - lostNs,
                                          range.startNs, overwritten, lostNs});
        }
        m_stages.add(progress.stage, range);
        progress = {progress.stage, number + 1, totalNs, range.endNs};
    }
}

} // namespace jetbench::agent
