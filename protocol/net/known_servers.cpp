#include "protocol/net/known_servers.hpp"

#include "common/base/files.hpp"
#include "common/platform/system_error.hpp"
#include "protocol/net/limits.hpp"

#include <fstream>
#include <sstream>

namespace farvox {
namespace {

// True also for a file that is empty or missing. An editor may have saved it without the last line break.
bool ends_its_line(const std::string& path) {
    std::ifstream file(path);
    return !file.seekg(-1, std::ios::end) || file.get() == '\n';
}

} // namespace

Result<std::optional<PublicKey>> find_pinned_key(const std::string& path, const HostPort& server) {
    std::optional<PublicKey> pinned;
    if (std::error_code failure; !std::filesystem::exists(path, failure) && !failure) {
        return pinned;
    }
    const Result<std::string> text = read_text_file(path, limits::known_servers_bytes);
    FARVOX_TRY(text);

    std::istringstream file(*text);
    const std::string wanted = to_string(server);
    std::string line;
    for (int number = 1; std::getline(file, line); ++number) {
        std::string name;
        std::string digits;
        std::istringstream(line) >> name >> digits;
        if (name != wanted) {
            continue;
        }
        const Result<PublicKey> key = parse_key(digits);
        if (!key) {
            return Error{path + ":" + std::to_string(number) + ": " + key.error().message + "; fix or delete the line"};
        }
        pinned = *key;
    }
    return pinned;
}

Result<> pin_key(const std::string& path, const HostPort& server, const PublicKey& key) {
    if (const auto pinned = find_pinned_key(path, server); pinned && *pinned == key) {
        return {};
    }

    // One short append is atomic, so clients that share a profile cannot tear each other's lines.
    const std::string line = (ends_its_line(path) ? "" : "\n") + to_string(server) + " " + format_key(key) + "\n";
    std::ofstream file(path, std::ios::app);
    if (!(file << line << std::flush)) {
        return Error{"cannot write " + path + ": " + last_system_error()};
    }
    return {};
}

} // namespace farvox
