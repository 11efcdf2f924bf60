#include "agent/sensors/sensor.h"

#include <array>
#include <unistd.h>

namespace jetbench::agent {

void findPaging(SensorHub& hub)
{
    const SensorFile file(hub.tree().path("proc/vmstat"));
    if (file.openError() != 0) {
        return;
    }
    const std::int64_t pagesPerMib = (1 << 20) / sysconf(_SC_PAGESIZE);
    hub.add({{{"swap.in", "MiB/s", pagesPerMib},
              {"swap.out", "MiB/s", pagesPerMib},
              {"faults.major", "/s"},
              {"faults.refault", "/s"}},
             period::slow,
             [file, rates = std::array<CounterRate, 4>()](std::span<Reading> readings) mutable {
                 const auto vmstat = file.text();
                 // Pages that were evicted and needed again. Linux 5.9 split the counter.
                 const auto refaults = numberAfterKey(vmstat, "workingset_refault_file ");
                 readings[0] = rates[0].perSecond(numberAfterKey(vmstat, "pswpin "));
                 readings[1] = rates[1].perSecond(numberAfterKey(vmstat, "pswpout "));
                 readings[2] = rates[2].perSecond(numberAfterKey(vmstat, "pgmajfault "));
                 readings[3] = rates[3].perSecond(refaults ? refaults : numberAfterKey(vmstat, "workingset_refault "));
                 return true;
             }});
}

} // namespace jetbench::agent
