#include "server/scripting/world_access.hpp"

#include "common/sim/blocks/edit_rules.hpp"
#include "server/game/game.hpp"
#include "server/land/land.hpp"
#include "server/modding/limits.hpp"
#include "server/scripting/binding/lua_type.hpp"

namespace farvox::server {
namespace {

constexpr int64_t cells_per_loaded_column = 16'384;
constexpr int64_t cells_per_loaded_chunk = 2048;
constexpr int64_t cells_per_opened_chunk = 512;
constexpr int64_t steps_per_edited_chunk = 1000;
constexpr int64_t steps_per_region_check = 50;

[[noreturn]] void throw_unreadable(BlockPos pos) {
    throw_error("the world cannot be read at {} {} {}; the server's log says why", pos.x, pos.y, pos.z);
}

} // namespace

ModEdits& edits_by(Script& script) {
    ModEdits& edits = script.game().mod_world().edits;
    edits.act_for(script.name(), script.causer());
    return edits;
}

void charge_edits(Script& script) {
    const auto [columns, buried, edited] = script.game().mod_world().edits.take_work();
    if (columns + buried + edited > 0) {
        script.charge_cells(columns * cells_per_loaded_column + buried * cells_per_loaded_chunk);
        script.charge(edited * steps_per_edited_chunk);
    }
}

StateId block_for(Script& script, BlockPos pos) {
    const std::optional<StateId> state = script.game().mod_world().edits.block(pos);
    charge_edits(script);
    if (!state) {
        throw_unreadable(pos);
    }
    return *state;
}

BlockPos holder_for(Script& script, BlockPos pos) {
    block_for(script, pos);
    return main_cell_of(script.game().mod_world().edits, pos);
}

Cuboid box_between(BlockPos corner, BlockPos other_corner) {
    const Cuboid box = Cuboid::around(corner, other_corner);
    const BoxSize size = box.size();
    if (const double cells = 1.0 * size.x * size.y * size.z; cells > limits::mod_box_cells) {
        throw_error("that box has {:.0f} cells, and the limit is {}; do it in parts, in a task", cells,
                    limits::mod_box_cells);
    }
    return or_throw(Cuboid::between(corner, other_corner));
}

Outcome open_box(Script& script, const Cuboid& box) {
    Outcome all = Outcome::accepted;
    for (const ChunkKey key : box.chunks()) {
        const Outcome writable = script.game().mod_world().edits.open(key);
        script.charge_cells(cells_per_opened_chunk);
        charge_edits(script);
        if (writable == Outcome::not_loaded) {
            throw_unreadable(key.block());
        }
        all = writable == Outcome::accepted ? all : writable;
    }
    return all;
}

BoxWritten write_into(Script& script, const Cuboid& box, const std::function<int64_t(ModEdits&)>& write) {
    if (const Outcome writable = open_box(script, box); writable != Outcome::accepted) {
        return {std::nullopt, name_of(writable)};
    }
    script.charge_cells(box.volume());
    ModEdits& edits = edits_by(script);
    const int64_t changed = write(edits);
    edits.take_work(); // paid for as the chunks were opened
    return {changed, std::nullopt};
}

bool may_affect(Script& script, BlockPos from, BlockPos to) {
    script.charge(steps_per_region_check);
    return script.game().may_reach(from, to) && script.game().land().locks().owner_at(to) == nullptr &&
           script.game().events().ask(AffectEvent{from, to});
}

} // namespace farvox::server
