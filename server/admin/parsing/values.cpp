#include "server/admin/parsing/values.hpp"

#include "common/base/bytes.hpp"
#include "common/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace farvox::server {
namespace {

template <typename Number>
std::optional<Number> read_number(std::string_view text) {
    Number value = 0;
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && rest == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

} // namespace

Result<int64_t> parse_integer(std::string_view text, int64_t min, int64_t max) {
    const bool has_plus = text.starts_with('+') && !text.starts_with("+-");
    const std::optional<int64_t> value = read_number<int64_t>(text.substr(has_plus ? 1 : 0));
    if (!value || *value < min || *value > max) {
        return fail("\"{}\" is not a whole number from {} to {}", text, min, max);
    }
    return *value;
}

std::optional<double> parse_decimal(std::string_view text) {
    double sign = 1;
    for (const std::string_view mark : {"+", "-", "\u2212", "\u2013"}) { // also the typeset minus and dash
        if (text.starts_with(mark)) {
            text.remove_prefix(mark.size());
            sign = mark == "+" ? 1 : -1;
            break;
        }
    }
    const bool is_plain = text.find_first_not_of("0123456789.") == std::string_view::npos;
    const std::optional<double> size = is_plain ? read_number<double>(text) : std::nullopt;
    return size ? std::optional(sign * *size) : std::nullopt;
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

Result<size_t> parse_choice(std::string_view text, const std::vector<std::string_view>& choices) {
    if (const auto found = std::ranges::find(choices, fold_case(text)); found != choices.end()) {
        return static_cast<size_t>(found - choices.begin());
    }
    return fail("\"{}\" is not one of {}{}", text, fmt::join(choices, ", "), suggest(text, choices));
}

Result<bool> parse_flag(std::string_view text) {
    const Result<size_t> choice = parse_choice(text, {"false", "true", "off", "on", "no", "yes", "0", "1"});
    if (!choice) {
        return fail("\"{}\" is neither true nor false", text);
    }
    return *choice % 2 == 1;
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& choices, std::string_view otherwise) {
    const std::optional<std::string_view> nearest = nearest_word(fold_case(word), choices);
    return nearest ? fmt::format("; did you mean {}?", *nearest) : std::string(otherwise);
}

} // namespace farvox::server
