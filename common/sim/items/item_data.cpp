#include "common/sim/items/item_data.hpp"

#include "common/base/text.hpp"

#include <charconv>
#include <map>

namespace farvox {
namespace {

constexpr int hexadecimal = 16;

std::string percent_encoded(std::string_view value) {
    constexpr std::string_view reserved = " ,=%[]";
    std::string encoded;
    for (const char byte : value) {
        encoded += reserved.find(byte) == std::string_view::npos ? std::string(1, byte) : fmt::format("%{:02X}", byte);
    }
    return encoded;
}

// A percent sign with no two digits after it is itself.
std::string percent_decoded(std::string_view encoded) {
    std::string value;
    for (; !encoded.empty(); encoded.remove_prefix(1)) {
        const std::string_view digits = encoded.substr(1, 2);
        const char* end = digits.data() + digits.size();
        uint8_t byte = 0;
        const bool is_escape = encoded.front() == '%' && digits.size() == 2 &&
                               std::from_chars(digits.data(), end, byte, hexadecimal).ptr == end;
        value += is_escape ? static_cast<char>(byte) : encoded.front();
        encoded.remove_prefix(is_escape ? digits.size() : 0);
    }
    return value;
}

// Of a text that ItemData wrote. The values are still encoded.
std::map<std::string_view, std::string_view> entries_of(std::string_view text) {
    std::map<std::string_view, std::string_view> entries;
    for (const std::string_view entry : split(text, ',')) {
        if (const size_t equals = entry.find('='); equals != std::string_view::npos) {
            entries[entry.substr(0, equals)] = entry.substr(equals + 1);
        }
    }
    return entries;
}

Error too_much_item_data() {
    return fail(ErrorCode::bad_input, "a stack carries at most {} bytes of data", limits::item_data_bytes);
}

} // namespace

Result<ItemData> ItemData::parse(std::string_view text) {
    if (text.size() > limits::item_data_bytes) {
        return too_much_item_data();
    }
    ItemData data;
    for (const std::string_view entry : split(text, ',')) {
        if (const size_t equals = entry.find('='); equals != std::string_view::npos) {
            data =
                FARVOX_TRY(data.with(trim(entry.substr(0, equals)), percent_decoded(trim(entry.substr(equals + 1)))));
        } else if (!trim(entry).empty()) {
            return fail(ErrorCode::bad_input, "'{}' has no value; write key=value", escape_controls(trim(entry)));
        }
    }
    return data;
}

std::string ItemData::value(std::string_view key) const {
    return empty() ? "" : percent_decoded(entries_of(text())[key]);
}

Result<ItemData> ItemData::with(std::string_view key, std::string_view value) const {
    if (key.empty() || key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") != std::string_view::npos) {
        return fail(ErrorCode::bad_input, "'{}' is not a key; use lower-case letters, digits and underscores",
                    escape_controls(key));
    }
    if (!is_plain_text(value)) {
        return fail(ErrorCode::bad_input, "the value of {} holds control characters", key);
    }
    const std::string encoded = percent_encoded(value);
    std::map<std::string_view, std::string_view> entries = entries_of(text());
    entries[key] = encoded;

    std::string joined;
    for (const auto& [each_key, each_value] : entries) {
        if (!each_value.empty()) {
            joined += fmt::format("{}{}={}", joined.empty() ? "" : ",", each_key, each_value);
        }
    }
    if (joined.size() > limits::item_data_bytes) {
        return too_much_item_data();
    }
    ItemData changed;
    changed.text_ = joined.empty() ? nullptr : std::make_shared<const std::string>(std::move(joined));
    return changed;
}

} // namespace farvox
