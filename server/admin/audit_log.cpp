#include "server/admin/audit_log.hpp"

#include "common/base/json.hpp"
#include "common/base/log.hpp"
#include "common/platform/disk.hpp"
#include "server/moderation/limits.hpp"

#include <fmt/chrono.h>

#include <cstdio>
#include <ctime>

namespace farvox {
namespace {

std::string utc_timestamp() {
    return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
}

} // namespace

void write_audit_entry(const std::string& folder, const AuditEntry& entry, const Result<std::string>& outcome) {
    const std::string path = folder + "/audit.log";
    if (std::error_code missing; std::filesystem::file_size(path, missing) > limits::audit_log_bytes && !missing) {
        std::rename(path.c_str(), (path + ".1").c_str());
    }

    const auto or_null = [](const std::string& text) { return text.empty() ? "null" : json_string(text); };
    const std::string line = fmt::format(
        R"({{"time":"{}","player":{},"key":{},"command":{},"error":{}}}{})", utc_timestamp(), or_null(entry.who),
        or_null(entry.key), json_string(entry.command), or_null(outcome ? "" : outcome.error().message), '\n');
    const FileHandle file = open_to_append(path, Readers::owner);
    if (!file || !write_all(file, line)) {
        const std::string cause = last_system_error();
        log::warn("cannot write {} ({}); its entry was {}", path, cause, line.substr(0, line.size() - 1));
    }
}

} // namespace farvox
