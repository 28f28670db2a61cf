#include "server/admin/values.hpp"

#include "common/base/bytes.hpp"
#include "common/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace farvox::server {
namespace {

constexpr int hours_per_day = 24;
constexpr int minutes_per_hour = 60;
constexpr int minutes_per_day = hours_per_day * minutes_per_hour;

struct NamedTime {
    std::string_view name;
    std::string_view time;
};

constexpr auto named_times =
    std::to_array<NamedTime>({{"morning", "08:00"}, {"noon", "12:00"}, {"evening", "17:30"}, {"midnight", "00:00"}});

template <typename Number>
std::optional<Number> read_number(std::string_view text) {
    Number value = 0;
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && rest == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

} // namespace

Result<int64_t> parse_integer(std::string_view text, int64_t min, int64_t max) {
    const std::optional<int64_t> value = read_number<int64_t>(text);
    if (!value || *value < min || *value > max) {
        return fail("\"{}\" is not a whole number from {} to {}", text, min, max);
    }
    return *value;
}

Result<BlockPos> parse_block_pos(std::span<const std::string_view> coordinates) {
    FARVOX_ASSERT(coordinates.size() == 3);
    constexpr int32_t radius = limits::world_radius_blocks;
    const Result<int64_t> x = parse_integer(trim(coordinates[0]), -radius, radius - 1);
    const Result<int64_t> y = parse_integer(trim(coordinates[1]), limits::world_bottom, limits::world_top);
    const Result<int64_t> z = parse_integer(trim(coordinates[2]), -radius, radius - 1);
    if (!x || !y || !z) {
        const auto& [axis, wrong] = !x ? std::pair('X', x) : !y ? std::pair('Y', y) : std::pair('Z', z);
        return fail("{} must be inside the world: {}", axis, wrong.error().message);
    }
    return BlockPos{static_cast<int32_t>(*x), static_cast<int32_t>(*y), static_cast<int32_t>(*z)};
}

Result<BlockPos> parse_block_pos(std::string_view text) {
    const std::vector<std::string_view> coordinates = split(text, ',');
    if (coordinates.size() != 3) {
        return fail("\"{}\" is not a position; write X,Y,Z, such as 0,80,-20", text);
    }
    return parse_block_pos(coordinates);
}

Result<double> parse_time_of_day(std::string_view text) {
    for (const NamedTime& named : named_times) {
        text = text == named.name ? named.time : text;
    }
    if (const std::vector<std::string_view> parts = split(text, ':'); parts.size() == 2 && parts[1].size() == 2) {
        const Result<int64_t> hours = parse_integer(parts[0], 0, hours_per_day - 1);
        const Result<int64_t> minutes = parse_integer(parts[1], 0, minutes_per_hour - 1);
        if (hours && minutes) {
            return static_cast<double>(*hours * minutes_per_hour + *minutes) / minutes_per_day;
        }
    }
    return fail("\"{}\" is not a time of day; write HH:MM, morning, noon, evening or midnight", text);
}

std::string format_time_of_day(double fraction) {
    const auto minutes = std::lround(fraction * minutes_per_day) % minutes_per_day;
    return fmt::format("{:02}:{:02}", minutes / minutes_per_hour, minutes % minutes_per_hour);
}

Result<uint64_t> parse_seed(std::string_view text) {
    if (text.empty()) {
        return fail("a seed cannot be empty; leave it out for a random one");
    }
    if (const std::optional<int64_t> number = read_number<int64_t>(text)) {
        return static_cast<uint64_t>(*number);
    }
    return read_number<uint64_t>(text).value_or(hash_bytes(bytes_of(text)));
}

Result<int64_t> parse_duration(std::string_view text) {
    constexpr int64_t max_count = 999'999;
    for (const auto& [unit, seconds] : {std::pair('s', 1), {'m', 60}, {'h', 3600}, {'d', 86400}}) {
        if (const Result<int64_t> count = parse_integer(text.substr(0, text.size() - 1), 1, max_count);
            count && text.ends_with(unit)) {
            return *count * seconds;
        }
    }
    return fail("\"{}\" is not a duration such as 45s, 10m, 2h or 7d", text);
}

Result<size_t> parse_choice(std::string_view text, const std::vector<std::string_view>& choices) {
    if (const auto found = std::ranges::find(choices, text); found != choices.end()) {
        return static_cast<size_t>(found - choices.begin());
    }
    const std::optional<std::string_view> nearest = nearest_word(fold_case(text), choices);
    return fail("\"{}\" is not one of {}{}", text, fmt::join(choices, ", "),
                nearest ? fmt::format("; did you mean {}?", *nearest) : "");
}

Result<bool> parse_flag(std::string_view text) {
    const Result<size_t> choice = parse_choice(text, {"false", "true", "off", "on", "no", "yes", "0", "1"});
    if (!choice) {
        return fail("\"{}\" is neither true nor false", text);
    }
    return *choice % 2 == 1;
}

} // namespace farvox::server
