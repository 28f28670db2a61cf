#include "common/platform/mapped_file.hpp"

#include "common/platform/posix/descriptor.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

namespace farvox {

std::optional<MappedFile> MappedFile::open(const std::filesystem::path& file) {
    const FileHandle handle = owning(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat facts {};
    if (!handle || fstat(descriptor_of(handle), &facts) != 0) {
        return std::nullopt;
    }
    const auto size = static_cast<size_t>(facts.st_size);
    const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_of(handle), 0);
    if (start == MAP_FAILED) {
        return std::nullopt;
    }
    return MappedFile(static_cast<const unsigned char*>(start), size);
}

void MappedFile::Unmap::operator()(const unsigned char* start) const {
    munmap(const_cast<unsigned char*>(start), size);
}

} // namespace farvox
