#include "agent/runtimes/probe/probe_steps.h"

#include "agent/board/sensor_file.h"
#include "agent/os/files.h"
#include "agent/runtimes/probe/kernels/kernels.h"
#include "shared/base/text.h"
#include "shared/protocol/failure_codes.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <atomic>
#include <numeric>
#include <random>
#include <thread>

namespace jetbench::agent {
namespace {

constexpr std::size_t probeMib = 1U << 20U;
constexpr std::size_t wordsInMib = probeMib / sizeof(std::uint64_t);

std::vector<int> allowedCores()
{
    cpu_set_t allowed;
    sched_getaffinity(0, sizeof allowed, &allowed);
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &allowed)) {
            cores.push_back(core);
        }
    }
    return cores;
}

/// Threads take the parts as they get free, so that a slower core does not hold up the step.
std::function<void()> inParts(int parts, int threads, std::function<bool(int part)> doPart)
{
    return [parts, threads, doPart = std::move(doPart), cores = allowedCores()] {
        std::atomic<int> next = 0;
        std::atomic<bool> isRight = true;
        const auto work = [&](std::size_t thread) {
            if (threads > 1) { // A new thread would often start on a busy core.
                cpu_set_t own;
                CPU_ZERO(&own);
                CPU_SET(cores[thread % cores.size()], &own);
                sched_setaffinity(0, sizeof own, &own);
            }
            for (int part = next++; part < parts; part = next++) {
                if (!doPart(part)) {
                    isRight = false;
                }
            }
        };
        std::vector<std::jthread> others;
        for (int thread = 1; thread < threads; ++thread) {
            others.emplace_back(work, thread);
        }
        std::this_thread::yield(); // They begin on this thread's core, and leave it.
        work(0);
        others.clear();
        if (!isRight) {
            throw failed({.what = "The probe computed a wrong result, which points to faulty hardware."});
        }
    };
}

/// Aligned to pages. It lasts as long as the probe's process.
std::span<std::uint64_t> probeMemory(std::size_t mib)
{
    void* address = mmap(nullptr, mib * probeMib, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (address == MAP_FAILED) {
        throw failed({.what = "The probe cannot allocate its memory.", .code = failure_code::outOfMemory});
    }
    return {static_cast<std::uint64_t*>(address), mib * wordsInMib};
}

ProbeStep bandwidthStep(int threads)
{
    constexpr int stepMib = 1024;
    constexpr std::int64_t leastMib = 64; // Four times a Jetson's largest cache.
    const auto availableMib =
        numberAfterKey(readFile("/proc/meminfo").value_or(""), "MemAvailable:").value_or(0) / 1024;
    const auto mib = static_cast<std::size_t>(std::clamp<std::int64_t>(availableMib / 4, leastMib, stepMib));
    const auto words = probeMemory(mib);
    std::iota(words.begin(), words.end(), 0); // NOLINT(modernize-use-ranges): that one is C++23.
    const auto readPart = [words, mib](int part) {
        const auto own = words.subspan((part % mib) * wordsInMib, wordsInMib);
        return sumOfWords(own) == (own.front() + own.back()) * (wordsInMib / 2);
    };
    return {{.bytes = stepMib * probeMib}, threads, inParts(stepMib, threads, readPart)};
}

ProbeStep matrixStep(int threads)
{
    constexpr int parts = 48;
    constexpr std::int64_t flopsOfPart = 2048 * flopsOfPanels;
    return {{.flops = parts * flopsOfPart}, threads, inParts(parts, threads, [](int) {
                return multiplyPanels(flopsOfPart);
            })};
}

/// Without a name, so that nothing stays behind however the probe ends.
FileDescriptor fileToRead(std::size_t mib, std::span<std::uint64_t> buffer)
{
    const auto folder = agentFolder("runs");
    const auto cannot = [&](const std::string& because) {
        return failed({.what = "The storage of " + inQuotes(agentHome().string()) + " cannot be measured.",
                       .because = because,
                       .code = failure_code::unsupported});
    };
    if (struct statfs disk{}; statfs(folder.c_str(), &disk) == 0 && disk.f_type == TMPFS_MAGIC) {
        throw cannot("That folder is in memory.");
    }
    const auto path = folder / ("probe-" + std::to_string(getpid()));
    auto file = openFile(path, O_RDWR | O_CREAT | O_TRUNC | O_DIRECT);
    const int errorNumber = errno;
    unlink(path.c_str());
    if (!file.isOpen()) {
        throw cannot(errorNumber == EINVAL ? "Its file system does not support direct I/O."
                                           : systemErrorSentence(errorNumber));
    }
    std::mt19937_64 random(std::random_device{}()); // A disk might compress anything else.
    for (std::size_t written = 0; written < mib; ++written) {
        std::ranges::generate(buffer, std::ref(random));
        if (write(file.get(), buffer.data(), probeMib) != ssize_t{probeMib}) {
            throw cannot("The probe could not write its file of " + std::to_string(mib) + " MiB.");
        }
    }
    fsync(file.get());
    return file;
}

ProbeStep storageStep()
{
    constexpr std::size_t fileMib = 64;
    constexpr std::size_t stepMib = 16;
    const auto buffer = probeMemory(1);
    const auto file = std::make_shared<FileDescriptor>(fileToRead(fileMib, buffer));
    return {{.bytes = stepMib * probeMib}, 1, [file, buffer, next = std::size_t{0}]() mutable {
                for (std::size_t count = 0; count < stepMib; ++count, next = (next + 1) % fileMib) {
                    if (pread(file->get(), buffer.data(), probeMib, static_cast<off_t>(next * probeMib)) !=
                        ssize_t{probeMib}) {
                        throw failed({.what = "A read from storage failed.", .because = systemErrorSentence(errno)});
                    }
                }
            }};
}

} // namespace

ProbeStep makeProbeStep(const Probe& kind, int threads)
{
    threads = threads > 0 ? threads : static_cast<int>(allowedCores().size());
    if (&kind == &probe::storage) {
        return storageStep();
    }
    return &kind == &probe::cpuMatrix ? matrixStep(threads) : bandwidthStep(threads);
}

} // namespace jetbench::agent
