#include "server/admin/audit_log.hpp"

#include "common/base/json_line.hpp"
#include "common/base/log.hpp"
#include "common/base/system_failure.hpp"
#include "common/platform/disk.hpp"
#include "server/moderation/limits.hpp"

#include <fmt/chrono.h>

#include <cstdio>
#include <ctime>
#include <filesystem>

namespace farvox::server {
namespace {

std::string utc_timestamp() {
    return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
}

uintmax_t size_or_zero(const std::string& path) {
    std::error_code missing;
    const uintmax_t size = std::filesystem::file_size(path, missing);
    return missing ? 0 : size;
}

} // namespace

void AuditLog::write(const AuditEntry& entry, const Result<std::string>& outcome) {
    const std::string line = json_line({{"time", utc_timestamp()},
                                        {"player", text_or_null(entry.who)},
                                        {"key", text_or_null(entry.key)},
                                        {"command", entry.command},
                                        {"error", text_or_null(outcome ? "" : outcome.error().message)}});
    unwritten_ += line + '\n';
    if (const Result<> written = flush(); !written) {
        log::warn("{}; its entry was {}", written.error().message, line);
        if (unwritten_.size() > limits::audit_log_bytes) {
            unwritten_.resize(unwritten_.size() - line.size() - 1);
        }
    }
}

Result<> AuditLog::flush() {
    if (unwritten_.empty()) {
        return {};
    }
    if (size_or_zero(path_) > limits::audit_log_bytes) {
        replace_file(path_, path_ + ".1");
    }
    const uintmax_t size_before = size_or_zero(path_);
    const FileHandle file = open_to_append(path_, Readers::owner);
    if (!file || !write_all(file, unwritten_)) {
        const Error error = system_failure("write", path_);
        std::error_code ignored;
        std::filesystem::resize_file(path_, size_before, ignored); // Half a line would spoil the next one too.
        return error;
    }
    unwritten_.clear();
    return {};
}

} // namespace farvox::server
