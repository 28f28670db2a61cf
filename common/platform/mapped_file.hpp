// A whole file to read as memory, of which only the pages that are touched are loaded.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

namespace farvox {

class MappedFile {
public:
    // Nothing if it cannot be read, or is empty.
    static std::optional<MappedFile> open(const std::filesystem::path& file);

    std::span<const unsigned char> bytes() const { return {start_.get(), start_.get_deleter().size}; }

private:
    struct Unmap {
        void operator()(const unsigned char* start) const;

        size_t size;
    };

    MappedFile(const unsigned char* start, size_t size) : start_(start, Unmap{size}) {}

    std::unique_ptr<const unsigned char, Unmap> start_;
};

} // namespace farvox
