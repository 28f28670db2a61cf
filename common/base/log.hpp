// Log lines on standard error. Control characters are escaped, so a player's text cannot forge a line.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string_view>

namespace farvox::log {

enum class Level : uint8_t { debug, info, warn, error };

// Lines below `level` are dropped. The default is info.
void set_level(Level level);

void write(Level level, std::string_view text);

template <typename... Args>
void debug(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::debug, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::warn, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
    write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

} // namespace farvox::log
