// A file that is written under another name, and appears whole or not at all.
#pragma once

#include "common/base/files.hpp"
#include "common/platform/file_handle.hpp"
#include "server/store/sql/database.hpp"

#include <array>

namespace farvox::server {

constexpr std::string_view draft_suffix = ".partial";

// Of the files that SQLite keeps beside a database.
inline constexpr std::array log_suffixes{"-wal", "-shm", "-journal"};

void remove_logs(const Path& database);

// Returns once a file's contents, or a folder's names, would survive a power cut.
Result<> sync_path(const Path& path);

// Only its owner may read it. It is removed unless it is published.
class Draft {
public:
    explicit Draft(Path final_path);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    // Replaces a draft that a crash left behind.
    Result<> create();

    Result<> write(std::string_view content);

    // Makes it a copy of what `source` sees.
    Result<> copy_from(sql::Database& source, const std::stop_token& stop = {});

    Result<> publish();

    const Path& path() const { return path_; }

private:
    Result<> sync();

    Path final_path_;
    Path path_;
    FileHandle handle_;
};

} // namespace farvox::server
