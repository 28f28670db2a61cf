#include "protocol/wire/border_messages.hpp"

namespace farvox {

Result<> check_shown(const Border& border) {
    FARVOX_TRY(check_line("the name", border.name));
    FARVOX_TRY(check_in_world(border.box.low));
    FARVOX_TRY(check_in_world(border.box.high));
    if (border.box != Cuboid::around(border.box.low, border.box.high)) {
        return fail("a border's corners are the wrong way round");
    }
    return border.kind <= BorderKind::world ? Result<>() : fail("a border is of no known kind");
}

} // namespace farvox
