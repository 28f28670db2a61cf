#include "server/livemap/tile_urls.hpp"

#include "common/base/text.hpp"
#include "server/livemap/limits.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace farvox::server {
namespace {

// Exactly `count` whole numbers.
template <size_t count>
std::optional<std::array<int32_t, count>> parse_numbers(std::string_view text, char separator) {
    const std::vector<std::string_view> words = split(text, separator);
    std::array<int32_t, count> numbers{};
    for (size_t index = 0; index < count && words.size() == count; ++index) {
        const char* end = words[index].data() + words[index].size();
        if (const auto read = std::from_chars(words[index].data(), end, numbers[index]);
            read.ec != std::errc() || read.ptr != end) {
            return std::nullopt;
        }
    }
    return words.size() == count ? std::optional(numbers) : std::nullopt;
}

} // namespace

std::optional<TileKey> parse_tile_path(std::string_view path) {
    constexpr std::string_view ending = ".png";
    const bool is_closeup = path.starts_with("/closeups/");
    if (!(is_closeup || path.starts_with("/tiles/")) || !path.ends_with(ending)) {
        return std::nullopt;
    }
    path.remove_suffix(ending.size());
    const auto numbers = parse_numbers<3>(path.substr(path.find('/', 1) + 1), '/');
    if (!numbers || (*numbers)[0] < (is_closeup ? 1 : 0)) {
        return std::nullopt;
    }
    const auto [level, x, z] = *numbers;
    const TileKey key{is_closeup ? -level : level, x, z};
    return key.exists() ? std::optional(key) : std::nullopt;
}

std::optional<std::vector<TileKey>> parse_tile_range(std::string_view text) {
    const auto numbers = parse_numbers<5>(text, ',');
    if (!numbers) {
        return std::nullopt;
    }
    const auto [level, x, z, width, depth] = *numbers;
    if (!TileKey{level, x, z}.exists() || std::min(width, depth) < 1 ||
        int64_t{width} * depth > limits::web_tiles_watched) {
        return std::nullopt;
    }
    std::vector<TileKey> keys;
    keys.reserve(static_cast<size_t>(width) * depth);
    for (int32_t index = 0; index < width * depth; ++index) {
        keys.push_back({level, x + index % width, z + index / width});
    }
    return keys;
}

} // namespace farvox::server
