#include "agent/runtimes/libtorch/runner_build.h"

#include "agent/board/sensor_file.h"
#include "agent/os/digest.h"
#include "agent/os/process.h"
#include "agent/runtimes/environment/runner_sources.h"
#include "shared/base/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cmath>
#include <csignal>

namespace jetbench::agent {
namespace {

/// Preprocessing takes seconds even on a slow board, and tells how fast it compiles. See docs/measurements.md.
constexpr double compileToPreprocessRatio = 20;

struct Compiler {
    std::string program;
    std::string version;
};

std::string compilerName()
{
    return environmentVariable("CXX").value_or("g++");
}

Compiler findCompiler(const StopRequest& stop)
{
    if (const auto problem = missingCompiler()) {
        throw failed(*problem);
    }
    const auto program = findProgram(compilerName()).value_or("");
    const auto output = runCommand({{program, "--version"}}, [&](Seconds) { return !stop.isRequested(); }).output;
    return {program, output.substr(0, output.find('\n'))};
}

/// Asked once, by a process of its own, since asking loads the GPU's driver.
std::optional<std::string> buildConfigOf(const Path& folder, const PyTorchInstall& install, const StopRequest& stop)
{
    const auto file = folder / "build-config";
    if (!isPresent(file)) {
        const auto result =
            runCommand({{folder / "runner", "describe"}, install.loaderEnvironment()},
                       [&](Seconds elapsed) { return elapsed < std::chrono::minutes(5) && !stop.isRequested(); });
        if (result.succeeded()) {
            writeFileDurably(file, result.output);
        }
    }
    return readTrimmed(file);
}

Arguments systemInclude(const Path& folder)
{
    // Naming the compiler's own folder again would break its #include_next.
    return folder == "/usr/include" ? Arguments() : Arguments{"-isystem", folder};
}

Arguments compileFlags(const PyTorchInstall& install, bool hasCxx11Abi)
{
    // The work is in PyTorch's libraries; -O1 inlines their thin wrappers, and more would only slow the build.
    return Arguments{"-std=" + install.standard(), "-O1", "-w", "-pthread",
                     std::string("-D_GLIBCXX_USE_CXX11_ABI=") + (hasCxx11Abi ? "1" : "0")} +
           (install.hasAcceleratorStats() ? Arguments{"-DJETBENCH_ACCELERATOR_STATS"} : Arguments()) +
           systemInclude(install.includeFolder) + systemInclude(install.includeFolder / "torch/csrc/api/include");
}

Arguments cudaFlags(const PyTorchInstall& install)
{
    const auto folder = install.hasCuda() ? install.cudaIncludeFolder() : std::nullopt;
    return folder ? Arguments{"-DJETBENCH_CUDA_HEADERS"} + systemInclude(*folder) : Arguments();
}

Arguments linkFlags(const PyTorchInstall& install)
{
    // A library that PyTorch needs and the board lacks should fail at the start, where the loader names it.
    // The old kind of rpath also serves the libraries' own dependencies.
    Arguments flags{"-pthread",           "-ldl", "-Wl,--allow-shlib-undefined", "-Wl,--disable-new-dtags", "-L",
                    install.libraryFolder};
    for (const auto& folder : install.runtimeLibraryFolders()) {
        flags = flags + Arguments{"-Xlinker", "-rpath", "-Xlinker", folder};
    }
    // The runner names no symbol of libtorch_cuda, so the linker would drop it, and the GPU with it.
    flags.emplace_back("-Wl,--no-as-needed");
    for (const std::string library : {"torch", "torch_cpu", "c10", "torch_cuda", "c10_cuda"}) {
        if (install.hasLibrary(library)) {
            flags.push_back("-l" + library);
        }
    }
    return flags;
}

std::string cacheKey(const PyTorchInstall& install, const Compiler& compiler, const Arguments& flags)
{
    const auto library = install.libraryFolder / "libtorch_cpu.so";
    const auto inputs =
        joinNonEmpty(flags + Arguments{compiler.program, compiler.version, install.version,
                                       std::to_string(std::filesystem::file_size(library)),
                                       std::to_string(last_write_time(library).time_since_epoch().count())},
                     "\n");
    return hashName(inputs + runnerSourceText("libtorch"));
}

std::string firstErrorIn(std::string_view compilerOutput)
{
    constexpr std::size_t longestQuote = 400;
    const auto lines = split(compilerOutput, "\n");
    const auto found = std::ranges::find_if(lines, [](std::string_view line) {
        return contains(line, "error") || contains(line, "undefined reference") || contains(line, "cannot find");
    });
    return asSentence((found == lines.end() ? compilerOutput : *found).substr(0, longestQuote));
}

/// The compiler's runs in one folder, with their progress and their cost.
class Build {
public:
    Build(const PyTorchInstall& install, const Compiler& compiler, Path folder, const StopRequest& stop,
          const BuildProgress& progress)
        : m_install(install), m_compiler(compiler), m_folder(std::move(folder)), m_stop(stop), m_progress(progress)
    {
    }

    /// Two runs may need the same runner at once. The second waits here, and then finds it built.
    FileDescriptor lockFolder()
    {
        auto lock = openFile(m_folder / "lock", O_WRONLY | O_CREAT);
        while (flock(lock.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            if (!carryOn("waiting for another build of it")) {
                throw stopped();
            }
            m_stop.sleepFor(stopPollPeriod);
        }
        return lock;
    }

    RunnerBuildCost make(const Arguments& compile, const Arguments& cuda, const Arguments& link)
    {
        requireMemoryToBuild(readFile("/proc/meminfo").value_or(""), m_install);
        unpackRunner("libtorch", m_folder);
        // CUDA's headers only add the allocator's figures. Those of another CUDA version must not cost the runner.
        const auto probe = m_folder / "cuda_probe.cpp";
        writeFile(probe, "#include <c10/cuda/CUDACachingAllocator.h>\n");
        const bool usesCuda =
            !cuda.empty() &&
            run("trying CUDA's headers", compile + cuda + Arguments{"-fsyntax-only", probe}).succeeded();
        std::filesystem::remove(probe);
        writeFile(m_folder / "cuda-headers", usesCuda ? "yes" : "no");

        const auto object = m_folder / "main.o";
        const auto unfinished = m_folder / "runner.part";
        const auto source = compile + (usesCuda ? cuda : Arguments()) + Arguments{m_folder / "main.cpp"};
        const auto reading = run("reading PyTorch's headers", source + Arguments{"-E", "-o", "/dev/null"});
        require(run("compiling", source + Arguments{"-c", "-o", object},
                    reading.exit.value_or(Exit()).userTime * compileToPreprocessRatio));
        require(run("linking", Arguments{object, "-s", "-o", unfinished} + link));
        std::filesystem::remove(object);
        fsync(openFile(unfinished, O_RDONLY).get()); // Or a power cut could leave an empty runner for good.
        std::filesystem::rename(unfinished, m_folder / "runner");
        return {Seconds(Clock::now() - m_start).count(), static_cast<double>(m_peakKib) / 1024};
    }

private:
    static Failure stopped() { return failed({.what = "The runner's build was stopped."}); }

    bool carryOn(const std::string& step)
    {
        const auto elapsedS = std::chrono::floor<std::chrono::seconds>(Clock::now() - m_start).count();
        auto text = "Building the runner for PyTorch " + m_install.version + ", this time only: " + step + ", " +
                    std::to_string(elapsedS) + " s";
        if (text != m_lastProgress) {
            m_progress(text);
            m_lastProgress = std::move(text);
        }
        return !m_stop.isRequested();
    }

    CommandResult run(const std::string& step, const Arguments& arguments, Seconds estimate = {})
    {
        auto result = runCommand({Arguments{m_compiler.program} + arguments, {{"LC_ALL", "C"}, {"TMPDIR", m_folder}}},
                                 [&](Seconds elapsed) { return carryOn(step + progressText(elapsed, estimate)); });
        if (!result.exit) {
            throw stopped();
        }
        m_peakKib = std::max(m_peakKib, result.exit->peakRssKib);
        return result;
    }

    void require(const CommandResult& result) const
    {
        if (result.succeeded()) {
            return;
        }
        if (contains(result.errors, "Killed") || contains(result.errors, "out of memory") ||
            result.exit.value_or(Exit()).signal == SIGKILL) {
            throw failed({.what = "The compiler ran out of memory while building the runner.",
                          .remedy = "Close other programs or add swap, and run again."});
        }
        const auto log = m_folder / "build.log";
        writeFile(log, result.errors);
        throw failed({.what = "The runner does not build against PyTorch " + m_install.version + " with " +
                              m_compiler.version + ".",
                      .because = firstErrorIn(result.errors),
                      .remedy = "This PyTorch needs a compiler with " + m_install.standard() +
                                ". Set CXX on the board to choose another compiler. The full output is in " +
                                log.string() + "."});
    }

    const PyTorchInstall& m_install;
    const Compiler& m_compiler;
    Path m_folder;
    const StopRequest& m_stop;
    const BuildProgress& m_progress;
    Clock::time_point m_start = Clock::now();
    std::string m_lastProgress;
    std::int64_t m_peakKib = 0;
};

} // namespace

std::string progressText(Seconds elapsed, Seconds estimate)
{
    if (estimate < Seconds(1)) {
        return {};
    }
    if (elapsed >= estimate) {
        return ", longer than estimated";
    }
    // In tenths, so that a log gets few lines.
    const auto tenths = static_cast<int>(10 * (elapsed / estimate));
    const double leftS = estimate.count() * (10 - tenths) / 10;
    const auto left =
        leftS >= 90 ? formatFixed(leftS / 60, 0) + " min" : formatFixed(5 * std::ceil(leftS / 5), 0) + " s";
    return ", " + std::to_string(10 * tenths) + "% (about " + left + " left)";
}

std::optional<Problem> missingCompiler()
{
    if (findProgram(compilerName())) {
        return std::nullopt;
    }
    return Problem{.what = "The board has no C++ compiler.",
                   .because = "JetBench builds its runner on the board, once, with " + compilerName() + ".",
                   .remedy = "Install one: sudo apt install g++"};
}

void requireMemoryToBuild(std::string_view meminfo, const PyTorchInstall& install)
{
    // A little above the peaks in docs/measurements.md.
    const std::int64_t neededMib = install.release < std::pair(2, 0) ? 800 : 1200;
    const auto availableKib = numberAfterKey(meminfo, "MemAvailable:");
    const auto freeMib = (availableKib.value_or(0) + numberAfterKey(meminfo, "SwapFree:").value_or(0)) / 1024;
    if (availableKib && freeMib < neededMib) {
        throw failed({.what = "There is too little memory to build the runner.",
                      .because = "The one-time build needs about " + std::to_string(neededMib) + " MiB, and " +
                                 std::to_string(freeMib) + " MiB of RAM and swap are free.",
                      .remedy = "Close the browser or the desktop session, or add swap, and run again."});
    }
}

Runner provideRunner(const PyTorchInstall& install, bool hasExtras, const StopRequest& stop,
                     const BuildProgress& progress)
{
    const auto compiler = findCompiler(stop);
    PyTorchRecord description{.version = install.version,
                              .libraryFolder = install.libraryFolder,
                              .python = install.python,
                              .compiler = compiler.version,
                              .standard = install.standard(),
                              .hasCxx11Abi = install.hasCxx11Abi(),
                              .hasCuda = install.hasCuda()};
    const auto compile =
        compileFlags(install, description.hasCxx11Abi) + (hasExtras ? Arguments{"-DJETBENCH_EXTRAS"} : Arguments());
    const auto cuda = cudaFlags(install);
    const auto link = linkFlags(install);
    const auto folder = agentFolder("runners") / cacheKey(install, compiler, compile + cuda + link);
    create_directories(folder);

    Build build(install, compiler, folder, stop, progress);
    const auto lock = build.lockFolder();
    if (!isPresent(folder / "runner")) {
        description.build = build.make(compile, cuda, link);
    }
    description.buildConfig = buildConfigOf(folder, install, stop);
    description.usesCudaHeaders = readTrimmed(folder / "cuda-headers") == "yes";
    description.readsGpuAllocator = description.usesCudaHeaders || (install.hasCuda() && install.hasAcceleratorStats());
    return {folder / "runner", description};
}

} // namespace jetbench::agent
