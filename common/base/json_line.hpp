// JSON as every program here prints it: one object on one line, with its keys in the order given.
#pragma once

#include <nlohmann/json.hpp>

#include <string>

namespace farvox {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8 become U+FFFD.
inline std::string json_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Null for an empty text.
inline Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

} // namespace farvox
