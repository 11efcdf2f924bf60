#include "agent/sensors/process_stat.h"

#include "shared/base/text.h"

#include <unistd.h>

namespace jetbench::agent {

std::optional<ProcessStat> readProcessStat(const Path& folder)
{
    enum Column : std::uint8_t {
        Parent = 1,
        MajorFaults = 9,
        ChildrenMajorFaults = 10,
        UserTicks = 11,
        SystemTicks = 12,
        ChildrenUserTicks = 13,
        ChildrenSystemTicks = 14,
        ResidentPages = 21
    };

    // "PID (NAME) STATE PARENT ...", where the name may hold spaces and brackets of its own.
    const auto text = readFile(folder / "stat").value_or("");
    const std::string_view stat = text;
    const auto nameStart = stat.find('(') + 1;
    const auto nameEnd = stat.rfind(')');
    const auto columns = split(stat.substr(nameEnd + 1), " ");
    if (nameStart == 0 || nameEnd == std::string_view::npos || columns.size() <= ResidentPages) {
        return std::nullopt;
    }
    const auto number = [&](Column column) { return leadingNumber<std::int64_t>(columns[column]).value_or(0); };
    return ProcessStat{{.id = leadingNumber<std::int64_t>(stat).value_or(0),
                        .name = std::string(stat.substr(nameStart, nameEnd - nameStart)),
                        .rssKib = number(ResidentPages) * sysconf(_SC_PAGESIZE) / 1024},
                       number(Parent),
                       number(UserTicks) + number(SystemTicks),
                       number(ChildrenUserTicks) + number(ChildrenSystemTicks),
                       number(MajorFaults) + number(ChildrenMajorFaults)};
}

} // namespace jetbench::agent
