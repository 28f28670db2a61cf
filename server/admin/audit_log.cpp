#include "server/admin/audit_log.hpp"

#include "common/base/json_line.hpp"
#include "common/base/log.hpp"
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

void write_audit_entry(const std::string& path, const AuditEntry& entry, const Result<std::string>& outcome) {
    if (size_or_zero(path) > limits::audit_log_bytes) {
        std::rename(path.c_str(), (path + ".1").c_str());
    }

    const std::string line = json_line({{"time", utc_timestamp()},
                                        {"player", text_or_null(entry.who)},
                                        {"key", text_or_null(entry.key)},
                                        {"command", entry.command},
                                        {"error", text_or_null(outcome ? "" : outcome.error().message)}}) +
                             '\n';
    const uintmax_t size_before = size_or_zero(path);
    const FileHandle file = open_to_append(path, Readers::owner);
    if (!file || !write_all(file, line)) {
        const std::string cause = last_system_error();
        std::error_code ignored;
        std::filesystem::resize_file(path, size_before, ignored); // Half a line would spoil the next one too.
        log::warn("cannot write {} ({}); its entry was {}", path, cause, line.substr(0, line.size() - 1));
    }
}

} // namespace farvox::server
