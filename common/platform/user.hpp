// Who runs this program, where it lies, and where it may keep things.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace farvox {

// What ends the name of a program's file.
extern const std::string_view program_suffix;

// The running program, with links resolved.
std::filesystem::path program_file();

// Where assets and shaders are installed: share/farvox, beside the program's folder or on Windows in it.
std::filesystem::path installed_data_folder();

std::optional<std::filesystem::path> home_folder();

// $XDG_DATA_HOME, or ~/.local/share; %LOCALAPPDATA% on Windows.
std::filesystem::path user_data_folder();

// Empty if it is not known.
std::string login_name();

// What a user does about a folder that they may not write to, as the start of a sentence.
std::string how_to_gain_a_folder();

} // namespace farvox
