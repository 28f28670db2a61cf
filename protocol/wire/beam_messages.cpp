#include "protocol/wire/beam_messages.hpp"

#include <cmath>

namespace farvox {

Result<> check_shown(const Beam& beam) {
    FARVOX_TRY(check_line("the name", beam.name));
    for (const double along : {beam.foot.x, beam.foot.y, beam.foot.z}) {
        if (!(std::abs(along) <= limits::world_radius_blocks)) {
            return fail("the position is outside the world");
        }
    }
    if (!(beam.height > 0 && beam.height <= limits::beam_height_blocks)) {
        return fail("a beam's height is above 0 and at most {}, not {}", limits::beam_height_blocks, beam.height);
    }
    if (!(beam.width > 0 && beam.width <= limits::beam_width_blocks)) {
        return fail("a beam's width is above 0 and at most {}, not {}", limits::beam_width_blocks, beam.width);
    }
    return {};
}

} // namespace farvox
