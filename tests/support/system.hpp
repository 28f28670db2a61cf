// What tests do to the operating system, in each system's own way.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <string>

namespace farvox {

// An empty value removes the variable.
void set_variable(const char* name, const std::string& value);

// Has SDL draw where nobody looks, if the system has such a place, and play to nobody.
void use_unseen_devices();

// While `work` runs, no write to a database succeeds.
void with_broken_disk(const std::function<void()>& work);

// A message, with the paths in it as a system with one kind of slash writes them.
inline std::string with_slashes(std::string message) {
    std::ranges::replace(message, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return message;
}

// Whether other users may read or write the file.
bool is_open_to_others(const std::string& path);

} // namespace farvox
