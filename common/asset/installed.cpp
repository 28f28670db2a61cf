#include "common/asset/installed.hpp"

#include "common/asset/limits.hpp"
#include "common/base/limits.hpp"

#include <fmt/ranges.h>

namespace farvox {
namespace {

Bytes read_or_empty(const Path& path, size_t max_bytes) {
    const Result<std::string> file = read_file(path, max_bytes);
    return file ? Bytes(file->begin(), file->end()) : Bytes();
}

} // namespace

Path installed_folder() {
    return shared_path("installed");
}

std::string file_name_of(ByteView hash) {
    return fmt::format("{:02x}", fmt::join(hash, ""));
}

std::optional<Bytes> read_asset_file(const Path& folder, const AssetId& id) {
    Bytes bytes = read_or_empty(folder / file_name_of(id.hash), id.size);
    return AssetId::of(bytes) == id ? std::optional(std::move(bytes)) : std::nullopt;
}

Bytes read_installed_catalogue() {
    return read_or_empty(installed_folder() / installed_catalogue_file, limits::max_server_message_bytes);
}

Bytes read_installed_list() {
    return read_or_empty(installed_folder() / installed_list_file, limits::asset_bytes);
}

} // namespace farvox
