#include "server/admin/audit_log.hpp"

#include "common/base/file_handle.hpp"
#include "common/base/json.hpp"
#include "common/base/log.hpp"
#include "server/moderation/limits.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cstdio>
#include <ctime>

namespace farvox {
namespace {

std::string utc_timestamp() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    std::array<char, sizeof("2000-01-01T00:00:00Z")> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&now, &parts))};
}

} // namespace

void write_audit_entry(const std::string& folder, const AuditEntry& entry, const Result<std::string>& outcome) {
    const std::string path = folder + "/audit.log";
    if (struct stat status{};
        stat(path.c_str(), &status) == 0 && std::cmp_greater(status.st_size, limits::audit_log_bytes)) {
        std::rename(path.c_str(), (path + ".1").c_str());
    }

    const auto or_null = [](const std::string& text) { return text.empty() ? "null" : json_string(text); };
    const std::string line = fmt::format(
        R"({{"time":"{}","player":{},"key":{},"command":{},"error":{}}}{})", utc_timestamp(), or_null(entry.who),
        or_null(entry.key), json_string(entry.command), or_null(outcome ? "" : outcome.error().message), '\n');
    const FileHandle file(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (!file || write(file.get(), line.data(), line.size()) != std::ssize(line)) {
        const std::string cause = last_system_error();
        log::warn("cannot write {} ({}); its entry was {}", path, cause, line.substr(0, line.size() - 1));
    }
}

} // namespace farvox
