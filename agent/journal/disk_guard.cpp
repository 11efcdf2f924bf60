#include "agent/journal/disk_guard.h"

#include <unistd.h>

namespace jetbench::agent {

DiskGuard::DiskGuard(int descriptor, std::optional<std::int64_t> limitBytes, Journal& journal, StopRequest& stop)
    : m_thread([descriptor, limitBytes, &journal, &stop](const std::stop_token& done) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any never;
          while (!never.wait_for(lock, done, std::chrono::seconds(2), [&] { return done.stop_requested(); })) {
              fdatasync(descriptor);
              if (limitBytes && lseek(descriptor, 0, SEEK_CUR) > *limitBytes && !stop.isRequested()) {
                  journal.add(NoticeRecord{{.what = "The run was stopped, since its journal reached the limit of " +
                                                    std::to_string(*limitBytes / 1024 / 1024) + " MiB.",
                                            .remedy = "To raise that, set JETBENCH_LIMIT_MIB on the board."}});
                  stop.request();
              }
          }
      })
{
}

} // namespace jetbench::agent
