#include "common/formats/foreign_build.hpp"

namespace farvox {

bool is_foreign_air(std::string_view state) {
    return state == "minecraft:air" || state == "minecraft:cave_air" || state == "minecraft:void_air" ||
           state.starts_with("legacy:0:") || state == "air" || state.starts_with("air[") || state == "farvox:air";
}

std::vector<int64_t> count_cells(const ForeignBuild& build) {
    std::vector<int64_t> counts(build.palette.size());
    for (const uint16_t cell : build.cells) {
        if (cell != ForeignBuild::leave_alone) {
            ++counts[cell];
        }
    }
    return counts;
}

} // namespace farvox
