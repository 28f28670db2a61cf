#include "server/nature/nature_file.hpp"

#include "server/content/blocks.hpp"

namespace farvox::server {

NatureFile::NatureFile(DataFiles files, const BlockRegistry& registry) : DataFiles(std::move(files)), blocks(registry) {
    for (const BlockState& state : blocks.states()) {
        const auto id = static_cast<StateId>(natures.size());
        natures.push_back({.state = id,
                           .solid = state.solid,
                           .yields = state.replaceable && state.shape != Shape::liquid,
                           .shades = state.blocks_sky && state.look != Look::cutout});
        if (state.supports != 0) {
            require_support(id, state.supports);
        }
    }
}

StateId NatureFile::block(const DataValue& name) const {
    const StateId state = read_block_name(name, blocks);
    if (state == air) {
        name.reject("must be a block other than air");
    }
    return state;
}

std::vector<StateId> NatureFile::states(const DataValue& name) const {
    const std::string& wanted = blocks[block(name)].name;
    std::vector<StateId> found;
    for (const BlockNature& nature : natures) {
        if (blocks[nature.state].name == wanted) {
            found.push_back(nature.state);
        }
    }
    return found;
}

TickRange NatureFile::tick_range(const DataValue& list) {
    const std::vector<DataValue> ends = list.items(2, 2);
    const int min = ends[0].integer(1, longest_wait_ticks);
    return {min, ends[1].integer(min, longest_wait_ticks)};
}

void NatureFile::require_support(StateId state, FaceMask sides) {
    BlockNature& nature = natures[state];
    nature.supports = sides;
    const BlockState& block = blocks[state];
    nature.yields = nature.yields || (!block.solid && !block.holds_text && !block.climbable);
    nature.is_lively = true;
}

} // namespace farvox::server
