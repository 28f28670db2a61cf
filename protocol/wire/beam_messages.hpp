// Beams, as plain types. protocol/schema/beams.fbs says what each part means.
#pragma once

#include "protocol/wire/form_messages.hpp"

namespace farvox {

namespace limits {

constexpr float beam_height_blocks = 4096;
constexpr float beam_width_blocks = 64;

} // namespace limits

struct Beam {
    uint32_t key = 0;
    std::string name;
    glm::dvec3 foot{0};
    Rgb colour;
    float height = 0;
    float width = 0;
    bool is_new = false;

    bool operator==(const Beam&) const = default;
};

Result<> check_shown(const Beam& beam);

namespace message {

using Beams = BoardChanges<Beam>;

} // namespace message
} // namespace farvox
