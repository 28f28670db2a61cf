#include "common/base/normal_form.hpp"

#include "common/base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

namespace farvox {
namespace {

// Sorting a letter's accents takes the square of their number, and no language has this many.
bool has_heap_of_accents(std::string_view text) {
    constexpr int most_accents = 30;
    int accents = 0;
    while (!text.empty() && accents <= most_accents) {
        const utf8proc_category_t kind =
            utf8proc_category(static_cast<utf8proc_int32_t>(take_character(text).value_or(0)));
        accents = kind == UTF8PROC_CATEGORY_MN || kind == UTF8PROC_CATEGORY_MC ? accents + 1 : 0;
    }
    return accents > most_accents;
}

} // namespace

std::string composed(std::string_view text) {
    constexpr uint8_t lead_byte_of_accents = 0xcc; // U+0300, before which nothing changes
    if (std::ranges::all_of(text, [](char byte) { return static_cast<uint8_t>(byte) < lead_byte_of_accents; }) ||
        has_heap_of_accents(text)) {
        return std::string(text);
    }
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                     static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owned(bytes, &std::free);
    return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

} // namespace farvox
