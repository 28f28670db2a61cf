// Who runs this program, where it lies, and where it may keep things.
#pragma once

#include <filesystem>
#include <string>

namespace farvox {

// The running program, with links resolved.
std::filesystem::path program_file();

// The working folder if it is not known.
std::filesystem::path home_folder();

// $XDG_DATA_HOME, or ~/.local/share.
std::filesystem::path user_data_folder();

// Empty if it is not known.
std::string login_name();

unsigned user_number();

} // namespace farvox
