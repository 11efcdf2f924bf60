#include "agent/hosts/container/docker.h"

#include "agent/os/digest.h"
#include "agent/os/scratch_folder.h"
#include "shared/base/text.h"

#include <unistd.h>

#include <set>

namespace jetbench::agent {
namespace {

std::string dockerProgram()
{
    return environmentVariable("JETBENCH_DOCKER").value_or("docker");
}

std::string homeFolder()
{
    return environmentVariable("HOME").value_or("/tmp");
}

CommandResult docker(const Arguments& arguments, const StopRequest& stop, Seconds timeout = Seconds(30),
                     const Path& input = "/dev/null")
{
    return runCommand({.arguments = Arguments{dockerProgram()} + arguments, .inputFile = input},
                      [&](Seconds elapsed) { return elapsed < timeout && !stop.isRequested(); });
}

/// Those of the plan's files that the board has. The others may be the container's own.
std::map<std::string, FileSet> filesOf(const Job& job)
{
    std::map<std::string, FileSet> sets;
    for (const auto& benchmark : job.plan.cases) {
        for (const auto& file : benchmark.files()) {
            if (sets.contains(file.path) ||
                (job.onlyInspects && (file.isLocal() || file.role != CaseFile::Role::Model))) {
                continue;
            }
            std::optional<Path> path;
            try {
                path = fileOnBoard(job, file.path);
                sets.emplace(file.path, fileSetOnBoard(job, benchmark, file));
            } catch (const Failure&) {
                if (std::error_code closed;
                    path && is_regular_file(*path, closed)) { // The agent inside says what is wrong with it.
                    sets.emplace(file.path, FileSet{path->parent_path(), *path, {*path}});
                }
            }
        }
    }
    return sets;
}

std::string identityOf(const Path& file)
{
    return file.string() + std::to_string(std::filesystem::file_size(file)) +
           std::to_string(last_write_time(file).time_since_epoch().count());
}

/// Returns the path of its entry inside. As for the agent, the folder's name changes with the files.
Path copySetInto(const std::string& container, const FileSet& set, const Path& folderInside, const RunContext& context)
{
    std::string identity;
    std::string names;
    for (const auto& file : set.files) {
        identity += identityOf(file);
        names += "./" + file.lexically_relative(set.root).string() + '\0';
    }
    const auto folder = folderInside / hashName(identity);
    if (!docker({"exec", "-i", container, "test", "-d", folder}, context.stop).succeeded()) {
        context.journal.add(StageRecord{"prepare", "Copying " + set.entry.filename().string() + " into " + container});
        ScratchFolder scratch;
        const auto list = scratch.newFile(".list");
        writeFile(list, names);
        // The folder gets its name only once it has all the files.
        const auto* script = R"sh(tar -C "$1" --null -T "$2" -chf - | "$3" exec -i "$4" sh -c '
            umask 077; mkdir "$1.$$" && tar -C "$1.$$" -xof - && test "$(find "$1.$$" -type f -exec printf %.0s. {} + | wc -c)" -eq "$2" && mv "$1.$$" "$1" ||
                { rm -rf "$1.$$"; exit 1; }' sh "$5" "$6")sh";
        const auto result = runCommand({{"sh", "-c", script, "sh", set.root, list, dockerProgram(), container, folder,
                                         std::to_string(set.files.size())}},
                                       [&](Seconds) { return !context.stop.isRequested(); });
        if (!result.succeeded()) {
            throw failed({.what = "The model's files cannot be copied into the container " + inQuotes(container) + ".",
                          .because = asSentence(result.errors)});
        }
    }
    return (folder / set.entry.lexically_relative(set.root)).lexically_normal();
}

/// The path inside. Its name changes with the file, so one that is there already is not sent again.
std::string copyInto(const std::string& container, const Path& file, const RunContext& context)
{
    const auto* script = R"sh(
        folder=${TMPDIR:-/tmp}/jetbench-$(id -u); part=$folder/$1.$$; umask 077
        mkdir -p "$folder" && test -O "$folder" || exit 1
        test -f "$folder/$1" ||
            { cat >"$part" && test "$(wc -c <"$part")" -eq "$2" && chmod 700 "$part" && mv "$part" "$folder/$1"; } &&
            echo "$folder/$1")sh";
    const auto result = docker({"exec", "-i", container, "sh", "-c", script, "sh", hashName(identityOf(file)),
                                std::to_string(std::filesystem::file_size(file))},
                               context.stop, std::chrono::hours(1), file);
    if (!result.succeeded()) {
        throw failed({.what = "A file cannot be copied into the container " + inQuotes(container) + ".",
                      .because = asSentence(result.errors)});
    }
    return std::string(trimmed(result.output));
}

ContainerEntry enterRunning(const std::string& container, const Path& agent, const RunContext& context)
{
    writeFile(agentFolder("entered") / hashName(container), container);
    const Path inside = copyInto(container, agent, context);
    ContainerEntry entry{{dockerProgram(), "exec", "-i", "-e", "JETBENCH_HOME=" + inside.parent_path().string(),
                          container, inside, "serve"},
                         context.job};
    for (const auto& [file, set] : filesOf(context.job)) {
        entry.job.files[file] = copySetInto(container, set, inside.parent_path(), context);
    }
    return entry;
}

/// At the same path. The option is a row of CSV.
Arguments mount(const Path& path)
{
    std::string quoted;
    for (const char character : path.string()) {
        quoted.append(character == '"' ? 2 : 1, character);
    }
    return {"--mount", "type=bind,\"source=" + quoted + "\",\"target=" + quoted + '"'};
}

/// As this user, so that the container leaves no file behind that they cannot remove.
Arguments userFlags()
{
    Arguments flags{"--user", std::to_string(getuid()) + ':' + std::to_string(getgid()), "-e",
                    "USER=" + environmentVariable("USER").value_or("jetbench")};
    std::vector<gid_t> groups(getgroups(0, nullptr));
    groups.resize(getgroups(static_cast<int>(groups.size()), groups.data()));
    for (const auto group : groups) { // Those for the GPU's devices among them.
        flags = flags + Arguments{"--group-add", std::to_string(group)};
    }
    return flags;
}

/// Not the set's root, which may be a folder such as /opt that the image needs as it is.
void addMountsOf(const FileSet& set, std::set<Path>& mounts)
{
    const auto root = canonical(set.root);
    for (const auto& file : set.files) {
        const auto top = set.entry == set.root ? root : root / *file.lexically_relative(set.root).begin();
        mounts.insert(top);
        if (top != root / file.filename() && is_symlink(file)) { // As in Hugging Face's cache.
            mounts.insert(canonical(file).parent_path());
        }
    }
}

ContainerEntry enterImage(const std::string& imageId, const Path& agent, const RunContext& context)
{
    const auto home = homeFolder();
    const auto ownFolder = agentFolder("containers") / hashName(imageId);
    create_directories(ownFolder);
    ContainerEntry entry{Arguments{dockerProgram(), "run", "-i", "--rm", "--init", "--network", "host", "--ipc", "host",
                                   // The usual driver would write every step to the disk again, during the timing.
                                   "--log-driver", "none", "--workdir", home, "-e", "HOME=" + home, "-e",
                                   "JETBENCH_HOME=" + ownFolder.string(),
                                   // The home's own Python packages are for the board, not for the image.
                                   "-e", "PYTHONNOUSERSITE=1", "-e", "JETBENCH_IN_IMAGE=1"} +
                             userFlags() + mount(home),
                         context.job};
    if (context.board.gpu) {
        entry.command =
            entry.command + (context.board.isJetson ? Arguments{"--runtime", "nvidia"} : Arguments{"--gpus", "all"});
    }
    std::set<Path> needed{agent, ownFolder};
    for (const auto& [file, set] : filesOf(context.job)) {
        if (set.files == std::set{set.entry}) {
            entry.job.files[file] = *needed.insert(canonical(set.entry)).first;
        } else {
            addMountsOf(set, needed);
            entry.job.files[file] = (canonical(set.root) / set.entry.lexically_relative(set.root)).lexically_normal();
        }
    }
    for (const auto& path : needed) {
        entry.command = entry.command + (path.string().starts_with(home + '/') ? Arguments() : mount(path));
    }
    const auto name = "jetbench-" + std::to_string(getpid()) + '-' + std::to_string(context.journal.clock().originNs());
    entry.command = entry.command + Arguments{"--name", name, "--entrypoint", agent, imageId, "serve"};
    entry.newContainer = name;
    return entry;
}

} // namespace

void removeCopiesInContainers()
{
    for (const auto& note : findPaths(agentHome() / "entered", "*")) {
        if (const auto container = readTrimmed(note); container && findProgram(dockerProgram())) {
            docker({"exec", "-i", *container, "sh", "-c", R"sh(rm -rf "${TMPDIR:-/tmp}/jetbench-$(id -u)")sh"},
                   StopRequest());
        }
    }
}

ContainerEntry enterContainer(const RunContext& context)
{
    const auto name = context.job.container.value_or("");
    if (!findProgram(dockerProgram())) {
        throw failed({.what = "There is no Docker on the board.", .remedy = "Install it, or run without a container."});
    }
    const auto inspect = [&](const char* type, const char* format) {
        return docker({"inspect", "--type", type, "--format", format, "--", name}, context.stop);
    };
    const auto agent = std::filesystem::canonical("/proc/self/exe");
    const auto container = inspect("container", "{{.State.Running}}");
    if (trimmed(container.output) == "true") {
        return enterRunning(name, agent, context);
    }
    const auto image = inspect("image", "{{.Id}}");
    if (image.succeeded()) {
        return enterImage(std::string(trimmed(image.output)), agent, context);
    }
    if (container.succeeded()) {
        throw failed(
            {.what = "The container " + inQuotes(name) + " is not running.", .remedy = "Start it with docker start."});
    }
    if (contains(lowerCase(image.errors), "no such")) {
        throw failed({.what = "The board has no container and no image named " + inQuotes(name) + ".",
                      .remedy = "Download an image on the board first, with docker pull."});
    }
    throw failed({.what = "Docker does not answer.",
                  .because = asSentence(image.errors),
                  .remedy = contains(image.errors, "permission denied")
                                ? "Add your user to the docker group, and connect again: sudo usermod -aG docker $USER"
                                : ""});
}

void openRootsFolder(const std::string& newContainer, const StopRequest& stop)
{
    // Where /root is this user's home, the container has the board's own folder, which must stay as it is.
    if (std::error_code closed; !std::filesystem::equivalent(homeFolder(), "/root", closed)) {
        docker({"exec", "--user", "0", newContainer, "chmod", "o+x", "/root"}, stop);
    }
}

void addContainers(EnvironmentsRecord& environments, const StopRequest& stop)
{
    if (!(environmentVariable("JETBENCH_DOCKER") || isPresent("/var/run/docker.pid")) ||
        !findProgram(dockerProgram())) {
        return;
    }
    const auto list = [&](const Arguments& arguments) {
        const auto output = docker(arguments, stop, Seconds(5)).output;
        auto names = split(output, "\n");
        std::erase_if(names, [](std::string_view name) { return contains(name, "<none>"); });
        return std::vector<std::string>(names.begin(), names.end());
    };
    environments.containers = list({"ps", "--format", "{{.Names}}"});
    environments.images = list({"images", "--format", "{{.Repository}}:{{.Tag}}"});
}

} // namespace jetbench::agent
