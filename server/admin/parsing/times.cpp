#include "server/admin/parsing/times.hpp"

#include "common/base/text.hpp"
#include "server/admin/limits.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/store/unix_time.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace farvox::server {
namespace {

constexpr int hours_per_day = 24;
constexpr int minutes_per_hour = 60;
constexpr int minutes_per_day = hours_per_day * minutes_per_hour;

constexpr std::string_view digits_and_point = "0123456789.";

// Those of more than one letter may also end in s.
constexpr auto time_units = std::to_array<std::pair<std::string_view, int64_t>>({{"s sec second", 1},
                                                                                 {"m min minute", 60},
                                                                                 {"h hr hour", 3600},
                                                                                 {"d day", seconds_per_day},
                                                                                 {"w wk week", 7 * seconds_per_day},
                                                                                 {"mo month", 30 * seconds_per_day},
                                                                                 {"y yr year", 365 * seconds_per_day}});

constexpr auto named_times = std::to_array<std::pair<std::string_view, std::string_view>>({{"dawn", "06:00"},
                                                                                           {"sunrise", "06:00"},
                                                                                           {"morning", "08:00"},
                                                                                           {"day", "08:00"},
                                                                                           {"noon", "12:00"},
                                                                                           {"midday", "12:00"},
                                                                                           {"afternoon", "15:00"},
                                                                                           {"evening", "17:30"},
                                                                                           {"sunset", "18:00"},
                                                                                           {"dusk", "18:00"},
                                                                                           {"night", "22:00"},
                                                                                           {"midnight", "00:00"}});

std::optional<int64_t> seconds_of_unit(std::string_view word) {
    const std::string_view singular = word.size() > 2 && word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    for (const auto& [names, seconds] : time_units) {
        if (std::ranges::count(split(names, ' '), singular) > 0) {
            return seconds;
        }
    }
    return std::nullopt;
}

// A sum of counts with units. The units must fall, which is how it ends before a reason such as "3d printer".
struct DurationSum {
    double seconds = 0;
    int64_t last_unit = INT64_MAX;

    // Of a text such as "1h30m" or "2 days" in lower case. Changes nothing unless all of it fits.
    bool add(std::string_view text) {
        DurationSum sum = *this;
        do {
            const std::string_view count = text.substr(0, text.find_first_not_of(digits_and_point));
            text = trim(text.substr(count.size()));
            const std::string_view unit = text.substr(0, text.find_first_of(digits_and_point));
            text.remove_prefix(unit.size());

            const std::optional<double> number = parse_decimal(count);
            const std::optional<int64_t> length = seconds_of_unit(trim(unit));
            if (!number || !length || *length >= sum.last_unit) {
                return false;
            }
            sum = {sum.seconds + *number * static_cast<double>(*length), *length};
        } while (!text.empty());
        *this = sum;
        return true;
    }
};

// Takes one word such as "30m", or with `spelled_out` two such as "30 minutes" or "an hour".
bool take_duration_part(Words& words, bool spelled_out, DurationSum& sum) {
    Words after = words;
    std::string text = fold_case(after.take());
    if (spelled_out) {
        text = (text == "a" || text == "an" || text == "one" ? "1" : text) + " " + fold_case(after.take());
    }
    if (!sum.add(text)) {
        return false;
    }
    words = after;
    return true;
}

// In minutes since midnight, of a text in lower case.
std::optional<int64_t> minutes_on_clock(std::string_view text) {
    constexpr int half_day = hours_per_day / 2;
    const bool is_pm = text.ends_with("pm");
    const bool has_half = is_pm || text.ends_with("am");
    const std::vector<std::string_view> parts = split(trim(text.substr(0, text.size() - (has_half ? 2 : 0))), ':');
    if (parts.size() == 1 ? !has_half : parts.size() != 2 || parts[1].size() != 2) {
        return std::nullopt;
    }
    const Result<int64_t> hours = parse_integer(parts[0], has_half ? 1 : 0, has_half ? half_day : hours_per_day - 1);
    const Result<int64_t> minutes = parse_integer(parts.size() == 2 ? parts[1] : "0", 0, minutes_per_hour - 1);
    if (!hours || !minutes) {
        return text == "24:00" ? std::optional<int64_t>(0) : std::nullopt;
    }
    return (has_half ? *hours % half_day + (is_pm ? half_day : 0) : *hours) * minutes_per_hour + *minutes;
}

Error not_a_duration(std::string_view text) {
    return fail("\"{}\" is not a duration such as 45s, 10m, 1h30m or 7d{}", text,
                parse_decimal(text) ? ", since it has no unit" : "");
}

} // namespace

Result<int64_t> read_duration(Words& words) {
    const std::string_view first = words.peek();
    DurationSum sum;
    const bool is_spelled_out = !take_duration_part(words, false, sum);
    if (is_spelled_out && !take_duration_part(words, true, sum)) {
        return not_a_duration(words.take());
    }
    for (Words after = words;; after = words) {
        after.take_if("and");
        if (!take_duration_part(after, is_spelled_out, sum)) {
            break;
        }
        words = after;
    }
    if (sum.seconds < 1 || sum.seconds > static_cast<double>(limits::duration_days * seconds_per_day)) {
        return fail("\"{}\" is not a duration from 1s to {}d", first, limits::duration_days);
    }
    return std::llround(sum.seconds);
}

Result<int64_t> parse_duration(std::string_view text) {
    Words words(text);
    const int64_t seconds = FARVOX_TRY(read_duration(words));
    return words.empty() ? Result<int64_t>(seconds) : not_a_duration(text);
}

bool is_time_unit(std::string_view word) {
    return word.size() > 2 && seconds_of_unit(fold_case(word));
}

Result<double> parse_time_of_day(std::string_view text) {
    std::string folded = fold_case(trim(text));
    if (folded.ends_with(".m.") || folded.ends_with(".m")) {
        folded.replace(folded.rfind(".m"), std::string::npos, "m");
    }
    const auto named = std::ranges::find_if(named_times, [&](const auto& entry) { return entry.first == folded; });
    if (const std::optional<int64_t> minutes = minutes_on_clock(named != named_times.end() ? named->second : folded)) {
        return static_cast<double>(*minutes) / minutes_per_day;
    }
    return fail("\"{}\" is not a time of day; write HH:MM, 6pm, morning, noon, evening, night or midnight", text);
}

std::string format_time_of_day(double fraction) {
    const auto minutes = std::lround(fraction * minutes_per_day) % minutes_per_day;
    return fmt::format("{:02}:{:02}", minutes / minutes_per_hour, minutes % minutes_per_hour);
}

std::vector<std::string> time_names() {
    std::vector<std::string> names;
    for (const auto& [name, time] : named_times) {
        names.emplace_back(name);
    }
    return names;
}

} // namespace farvox::server
