#include "server/store/unix_time.hpp"

#include <algorithm>
#include <array>
#include <ctime>

namespace farvox {
namespace {

std::tm in_utc(UnixTime time) {
    const std::time_t seconds = time;
    std::tm parts{};
    gmtime_r(&seconds, &parts);
    return parts;
}

} // namespace

UnixTime unix_time_now() {
    return std::time(nullptr);
}

std::string readable_time(UnixTime time) {
    const std::tm parts = in_utc(time);
    std::array<char, 40> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S UTC", &parts)};
}

std::string file_name_time(UnixTime time) {
    const std::tm parts = in_utc(time);
    std::array<char, 40> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y%m%d-%H%M%S", &parts)};
}

std::string short_duration(int64_t seconds) {
    for (const auto& [length, unit] : {std::pair<int64_t, char>{seconds_per_day, 'd'}, {3600, 'h'}, {60, 'm'}}) {
        if (seconds >= length) {
            return std::to_string(seconds / length) + unit;
        }
    }
    return std::to_string(std::max<int64_t>(seconds, 0)) + 's';
}

} // namespace farvox
