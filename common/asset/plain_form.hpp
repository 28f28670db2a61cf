// Writes and reads the fields that assets' plain forms are made of. docs/bots/protocol.md gives each form.
#pragma once

#include "common/base/assert.hpp"
#include "common/base/byte_io.hpp"
#include "common/base/limits.hpp"
#include "common/base/result.hpp"
#include "common/base/text.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace farvox {

struct PlainWriter {
    Bytes bytes;

    void byte(uint8_t value) { bytes.push_back(value); }
    void count(size_t value) { append(bytes, static_cast<uint32_t>(value)); }
    void number(float value) { append(bytes, std::bit_cast<uint32_t>(value)); }
    void raw(ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }

    template <glm::length_t Length>
    void numbers(const glm::vec<Length, float>& values) {
        for (glm::length_t part = 0; part < Length; ++part) {
            number(values[part]);
        }
    }

    void name(std::string_view text) {
        FARVOX_ASSERT(text.size() <= limits::asset_name_bytes);
        byte(static_cast<uint8_t>(text.size()));
        raw(bytes_of(text));
    }
};

// A read that fails gives a value within the bounds asked for and is remembered, so a decoder checks once, at its end.
class PlainReader {
public:
    explicit PlainReader(ByteView bytes) : in_(bytes) {}

    bool require(bool condition, const char* fault) {
        fault_ = fault_ == nullptr && !condition ? fault : fault_;
        return condition;
    }

    uint8_t byte() { return in_.read<uint8_t>(); }
    ByteView raw(size_t size) { return in_.take(size); }
    ByteView rest() { return in_.take(in_.rest().size()); }

    // Each item takes at least a byte, so a short input cannot ask for much memory.
    size_t count(size_t most) {
        const size_t value = in_.read<uint32_t>();
        return require(value <= most && value <= in_.rest().size(), "a list is too long") && fault_ == nullptr ? value
                                                                                                               : 0;
    }

    uint32_t integer(uint32_t least, uint32_t most) { return bounded(in_.read<uint32_t>(), least, most); }
    float number(float least, float most) { return bounded(std::bit_cast<float>(in_.read<uint32_t>()), least, most); }

    template <glm::length_t Length>
    glm::vec<Length, float> numbers(float least, float most) {
        glm::vec<Length, float> values(0);
        for (glm::length_t part = 0; part < Length; ++part) {
            values[part] = number(least, most);
        }
        return values;
    }

    std::string name() {
        const std::string_view text = text_of(raw(byte()));
        const bool is_sound = text.size() <= limits::asset_name_bytes && is_plain_text(text);
        return std::string(require(is_sound, "a name is too long, or holds control characters") ? text : "");
    }

    template <typename T>
    Result<T> finish(T value) {
        if (in_.overran()) {
            return fail("it is cut short");
        }
        require(in_.rest().empty(), "it has bytes to spare");
        if (fault_ != nullptr) {
            return fail("{}", fault_);
        }
        return value;
    }

private:
    // Written so that NaN fails.
    template <typename Number>
    Number bounded(Number value, Number least, Number most) {
        return require(value >= least && value <= most, "a number is out of range") ? value : least;
    }

    ByteReader in_;
    const char* fault_ = nullptr;
};

} // namespace farvox
