// Free-form values as world.db keeps them: in CBOR.
#pragma once

#include "server/scripting/binding/value.hpp"

namespace farvox::server {

class Script;

// What finding, changing and saving one costs, besides its bytes.
constexpr int64_t steps_per_stored_entry = 400;

// These charge the script, and throw ScriptError.

// Empty for nil.
std::string encode_value(Script& script, const Value& value);
Value decode_value(Script& script, std::string_view encoded);

std::string checked_key(std::string_view key);

} // namespace farvox::server
