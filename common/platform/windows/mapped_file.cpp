#include "common/platform/mapped_file.hpp"

#include "common/platform/disk.hpp"
#include "common/platform/windows/system.hpp"

namespace farvox {

// The view outlasts both handles.
std::optional<MappedFile> MappedFile::open(const std::filesystem::path& file) {
    const FileHandle opened = open_to_read(file);
    LARGE_INTEGER size{};
    if (!opened || GetFileSizeEx(native_of(opened), &size) == 0) {
        return std::nullopt;
    }
    const FileHandle mapping = owning(CreateFileMappingW(native_of(opened), nullptr, PAGE_READONLY, 0, 0, nullptr));
    const void* start = mapping ? MapViewOfFile(native_of(mapping), FILE_MAP_READ, 0, 0, 0) : nullptr;
    if (start == nullptr) {
        return std::nullopt;
    }
    return MappedFile(static_cast<const unsigned char*>(start), static_cast<size_t>(size.QuadPart));
}

void MappedFile::Unmap::operator()(const unsigned char* start) const {
    UnmapViewOfFile(start);
}

} // namespace farvox
