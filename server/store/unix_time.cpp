#include "server/store/unix_time.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

namespace farvox::server {
namespace {

// A stored time may be anything, and fmt throws on a year that it cannot hold.
std::tm in_utc(UnixTime time) {
    constexpr UnixTime end_of_9999 = 253'402'300'799;
    return fmt::gmtime(std::clamp<UnixTime>(time, 0, end_of_9999));
}

} // namespace

UnixTime unix_time_now() {
    return std::time(nullptr);
}

std::string readable_time(UnixTime time) {
    return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", in_utc(time));
}

std::string file_name_time(UnixTime time) {
    return fmt::format("{:%Y%m%d-%H%M%S}", in_utc(time));
}

std::string short_duration(int64_t seconds) {
    for (const auto& [length, unit] : {std::pair<int64_t, char>{seconds_per_day, 'd'}, {3600, 'h'}, {60, 'm'}}) {
        if (seconds >= length) {
            return std::to_string(seconds / length) + unit;
        }
    }
    return std::to_string(std::max<int64_t>(seconds, 0)) + 's';
}

} // namespace farvox::server
