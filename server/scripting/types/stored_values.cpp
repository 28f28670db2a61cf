#include "server/scripting/types/stored_values.hpp"

#include "common/base/text.hpp"
#include "server/modding/limits.hpp"
#include "server/scripting/script.hpp"

namespace farvox::server {
namespace {

// Each byte that is stored is written to the disk twice.
constexpr int64_t steps_per_stored_byte = 4;

// The parser recurses, and anyone may have made the world's file.
class ShallowBuilder : public nlohmann::detail::json_sax_dom_parser<Value> {
public:
    explicit ShallowBuilder(Value& value) : json_sax_dom_parser(value, false) {}

    bool start_object(size_t size) {
        return ++depth_ <= limits::mod_table_depth && json_sax_dom_parser::start_object(size);
    }
    bool start_array(size_t size) {
        return ++depth_ <= limits::mod_table_depth && json_sax_dom_parser::start_array(size);
    }
    bool end_object() { return --depth_ >= 0 && json_sax_dom_parser::end_object(); }
    bool end_array() { return --depth_ >= 0 && json_sax_dom_parser::end_array(); }

private:
    int depth_ = 0;
};

} // namespace

std::string encode_value(Script& script, const Value& value) {
    std::string encoded;
    if (!value.is_null()) {
        Value::to_cbor(value, encoded);
    }
    if (encoded.size() > limits::mod_value_bytes) {
        throw_error("that value takes {} bytes, and the limit is {}; spread it over several keys", encoded.size(),
                    limits::mod_value_bytes);
    }
    script.charge(steps_per_stored_entry + std::ssize(encoded) * steps_per_stored_byte);
    return encoded;
}

Value decode_value(Script& script, std::string_view encoded) {
    script.charge(steps_per_stored_entry / 8 + std::ssize(encoded));
    Value value;
    if (ShallowBuilder builder(value);
        !encoded.empty() && !Value::sax_parse(encoded, &builder, Value::input_format_t::cbor)) {
        throw_error("the value in world.db is damaged; setting it anew mends it");
    }
    return value;
}

std::string checked_key(std::string_view key) {
    if (key.empty() || key.size() > limits::mod_key_bytes || !is_plain_text(key)) {
        throw_error("a key is 1 to {} bytes of text, with no control characters", limits::mod_key_bytes);
    }
    return std::string(key);
}

} // namespace farvox::server
