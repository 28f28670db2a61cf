// The files of a Minecraft world, on the disk or in a zip that is read in place.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/files.hpp"

namespace farvox::server::importing {

// Paths are absolute; a zip's own folder is "/". Any thread may use it.
class SourceFiles {
public:
    struct Facts {
        uint64_t size = 0;
        uint64_t signature = 0; // changes with its contents
    };

    virtual ~SourceFiles() = default;

    // The names in a folder, in order. None if there is no such folder.
    virtual Result<std::vector<std::string>> list(const Path& folder) const = 0;

    // Nothing unless it is a plain file.
    virtual std::optional<Facts> find(const Path& file) const = 0;

    // Gives fewer bytes where the file ends sooner.
    virtual Result<Bytes> read(const Path& file, uint64_t offset, size_t count) const = 0;

    // For messages.
    virtual std::string describe(const Path& path) const = 0;

    Result<Bytes> read_whole(const Path& file, size_t max_bytes) const;
};

using SourceFilesPtr = std::unique_ptr<const SourceFiles>;

SourceFilesPtr disk_files();
Result<SourceFilesPtr> open_zip(const Path& file);

} // namespace farvox::server::importing
