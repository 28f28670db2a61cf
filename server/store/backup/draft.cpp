#include "server/store/backup/draft.hpp"

#include "common/base/system_failure.hpp"
#include "common/platform/disk.hpp"

namespace farvox::server {

void remove_logs(const Path& database) {
    for (const char* suffix : log_suffixes) {
        remove_file(database.string() + suffix);
    }
}

Result<> sync_path(const Path& path) {
    return sync_to_disk(path) ? Result<>() : system_failure("write", path);
}

Draft::Draft(Path final_path) : final_path_(std::move(final_path)), path_(Path(final_path_) += draft_suffix) {}

Draft::~Draft() {
    if (handle_) {
        remove_file(path_);
        remove_logs(path_);
    }
}

Result<> Draft::create() {
    remove_file(path_);
    remove_logs(path_);
    handle_ = create_new_file(path_, Readers::owner);
    return handle_ ? Result<>() : system_failure("write", final_path_);
}

Result<> Draft::write(std::string_view content) {
    return write_all(handle_, content) ? Result<>() : system_failure("write", final_path_);
}

// Syncs as it goes: one large sync at the end would hold up the world's commits behind it.
Result<> Draft::copy_from(sql::Database& source, const std::stop_token& stop) {
    sql::Database copy = FARVOX_TRY(sql::Database::open(path_.string(), sql::Access::write));
    FARVOX_TRY(copy.run_script("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF"));
    return copy.copy_from(source, [&] { return stop.stop_requested() ? fail("the server is stopping") : sync(); });
}

Result<> Draft::publish() {
    FARVOX_TRY(sync());
    if (!replace_file(path_, final_path_)) {
        return system_failure("write", final_path_);
    }
    handle_ = FileHandle();
    return sync_path(final_path_.has_parent_path() ? final_path_.parent_path() : ".");
}

Result<> Draft::sync() {
    return sync_to_disk(handle_) ? Result<>() : system_failure("write", final_path_);
}

} // namespace farvox::server
