#include "shared/models/mapped_file.h"

#include "shared/base/problem.h"
#include "shared/base/text.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace jetbench {

MappedFile::MappedFile(const std::filesystem::path& path)
{
    const auto refusal = [&](const std::string& because) {
        return badInput({.what = "Cannot use " + inQuotes(path.string()) + ".", .because = because});
    };
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    if (error) {
        const bool isOther = error == std::errc::not_supported || error == std::errc::is_a_directory;
        throw refusal(isOther ? "It is not a regular file." : systemErrorSentence(error.value()));
    }
    if (size == 0) {
        return;
    }
    const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* start = descriptor < 0 ? MAP_FAILED : mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    const int errorNumber = errno;
    if (descriptor >= 0) {
        close(descriptor);
    }
    if (start == MAP_FAILED) {
        throw refusal(systemErrorSentence(errorNumber));
    }
    m_mapping.reset(start, [size](void* mapped) { munmap(mapped, size); });
    m_bytes = {static_cast<const char*>(start), size};
}

} // namespace jetbench
