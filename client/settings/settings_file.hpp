// The player's settings as a TOML file.
#pragma once

#include "client/settings/settings.hpp"
#include "common/base/files.hpp"

namespace farvox::client {

// What the file leaves out keeps its value in `defaults`, except that the effects follow the file's preset. A mistake
// is reported with its line.
Result<Settings> parse_settings(std::string_view text, const Path& path, Settings defaults);

std::string format_settings(const Settings& settings);

std::string quoted_for_toml(std::string_view text);

// `defaults` if there is no file.
Result<Settings> load_settings(const Path& path, const Settings& defaults);

} // namespace farvox::client
