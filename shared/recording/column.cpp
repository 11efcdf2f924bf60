#include "shared/recording/column.h"

#include <sys/mman.h>

namespace jetbench {

std::shared_ptr<void> mapPages(std::size_t bytes, std::size_t expectedBytes)
{
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) {
        throw std::bad_alloc();
    }
    madvise(pages, expectedBytes, MADV_HUGEPAGE);
    return {pages, [bytes](void* mapped) { munmap(mapped, bytes); }};
}

} // namespace jetbench
