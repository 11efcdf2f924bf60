#include "agent/board/devices.h"

#include "shared/base/text.h"

#include <algorithm>
#include <array>

namespace jetbench::agent {

std::optional<Path> findGpuDevfreq(const BoardTree& tree)
{
    // Other engines are listed there too, and the GPU's name differs from board to board.
    static constexpr std::array<std::string_view, 4> nodeNames{"gpu", "gp10b", "gv11b", "ga10b"};
    for (auto& entry : tree.find("sys/class/devfreq/*")) {
        if (entry.filename() == "gpu-gpc-0" ||
            std::ranges::count(nodeNames, readTrimmed(entry / "device/of_node/name").value_or("")) > 0) {
            return std::move(entry);
        }
    }
    return std::nullopt;
}

std::vector<Path> findHwmons(const BoardTree& tree, std::string_view driver)
{
    auto folders = tree.find("sys/class/hwmon/hwmon*");
    std::erase_if(folders, [&](const Path& folder) { return readTrimmed(folder / "name") != driver; });
    return folders.empty() ? tree.find("sys/bus/i2c/drivers/" + std::string(driver) + "/*/hwmon/hwmon*") : folders;
}

bool isCoreOnline(std::string_view onlineRanges, const Path& coreFolder)
{
    const auto& name = coreFolder.native();
    const auto core = leadingNumber<int>(std::string_view(name).substr(name.rfind("cpu") + 3));
    return onlineRanges.empty() || std::ranges::any_of(split(onlineRanges, ","), [core](std::string_view range) {
               return core >= leadingNumber<int>(range) &&
                      core <= leadingNumber<int>(textAfter(range, "-", ",").value_or(range));
           });
}

} // namespace jetbench::agent
