// server.toml in the data folder.
#pragma once

#include "server/settings/settings.hpp"

namespace farvox::server {

// No values if there is no file. Errors name the file and the line.
Result<SettingValues> read_settings_file(const std::string& folder);

// Writes a file that explains every setting and sets none, unless there is one.
Result<> create_settings_file(const std::string& folder);

// Sets one setting to a line of text, and leaves the rest of the file as it is.
Result<> write_setting(const std::string& folder, std::string_view name, std::string_view word);

} // namespace farvox::server
