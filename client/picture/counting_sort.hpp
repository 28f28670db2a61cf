// A stable sort by small keys.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace farvox::client {

// `key_of` gives a number below `Keys` for each of `unsorted`.
template <size_t Keys, typename KeyOf>
void counting_sort(const std::vector<uint32_t>& unsorted, std::vector<uint32_t>& sorted, const KeyOf& key_of) {
    std::array<uint32_t, Keys> starts{};
    for (const uint32_t each : unsorted) {
        ++starts[key_of(each)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    sorted.resize(unsorted.size());
    for (const uint32_t each : unsorted) {
        sorted[starts[key_of(each)]++] = each;
    }
}

} // namespace farvox::client
