#include "protocol/wire/server_messages.hpp"

#include <cmath>

namespace farvox {

Abilities message::Mode::abilities(const ItemBook& items) const {
    Abilities scaled{.may_fly = may_fly, .glider = items[glider].glider};
    scaled.passes_blocks = is_spectating;
    scaled.walk_speed *= speed;
    scaled.sprint_speed *= speed;
    scaled.swim_speed *= speed;
    scaled.jump_speed *= std::sqrt(double{jump});
    return scaled;
}

} // namespace farvox
