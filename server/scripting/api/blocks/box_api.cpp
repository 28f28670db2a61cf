// Many blocks at once, and the columns that a mod keeps loaded.

#include "server/game/game.hpp"
#include "server/modding/box_edits.hpp"
#include "server/modding/limits.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/state/kept_areas.hpp"
#include "server/scripting/types/block_types.hpp"
#include "server/scripting/types/stored_values.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr int64_t reads_per_written_cell = 5;
constexpr int64_t steps_per_data_byte = 2;

struct AreaHandle {
    std::weak_ptr<Script> owner; // a handle may be passed to another mod
    KeptAreas::Id id = 0;

    static constexpr RecordName lua_handle{"KeptArea",
                                           "Columns that stay in memory, until they are released or the mod stops."};
};

const ModEdits& open_to_read(Script& script, const Cuboid& box) {
    open_box(script, box);
    script.charge_cells(box.volume() / reads_per_written_cell);
    return script.game().mod_world().edits;
}

BlockList read_cells(Script& script, BlockPos from, BlockPos to) {
    const Cuboid box = box_between(from, to);
    return {read_box(open_to_read(script, box), box)};
}

int write_cells(lua_State* lua, const Binding& /*binding*/) {
    Script& script = Script::of(lua);
    const auto argument = [&](int index, const char* name) {
        lua_pushvalue(lua, index);
        return pop_value<BlockPos>(lua, [&] { return name; });
    };
    lua_settop(lua, 3);
    const BlockPos from = argument(1, "from");
    const Cuboid box = box_between(from, argument(2, "to"));
    script.charge_cells(box.volume() / reads_per_written_cell);
    const BlockList list = read_block_list(lua, 3, static_cast<size_t>(box.volume()));
    LuaResults<BoxWritten>::push(
        lua, write_into(script, box, [&](ModEdits& edits) { return write_box(edits, box, list.states); }));
    return LuaResults<BoxWritten>::count;
}

BoxWritten fill_cells(Script& script, BlockPos from, BlockPos to, LuaBlock block, const std::optional<BlockSet>& only) {
    if (const BlockState& state = script.game().registry()[block.state]; state.other_part) {
        throw_error("{} takes two cells, so set each with set_block", state.name);
    }
    const Cuboid box = box_between(from, to);
    return write_into(script, box, [&](ModEdits& edits) {
        return fill_box(edits, box, block.state, only.value_or(BlockSet()).by_state);
    });
}

std::vector<BlockPos> find_cells(Script& script, BlockPos from, BlockPos to, const BlockSet& wanted,
                                 std::optional<size_t> most) {
    const Cuboid box = box_between(from, to);
    const size_t limit = std::min(most.value_or(SIZE_MAX), limits::mod_found_blocks + 1);
    std::vector<BlockPos> found = find_in_box(open_to_read(script, box), box, wanted.by_state, limit);
    if (found.size() > limits::mod_found_blocks) {
        throw_error("more than {} blocks match; search a smaller box, or give `most`", limits::mod_found_blocks);
    }
    return found;
}

ModKey key_of_box(Script& script, std::string_view name) {
    return {script.name(), "box", checked_key(name)};
}

void save_box(Script& script, std::string_view name, BlockPos from, BlockPos to) {
    const Cuboid box = box_between(from, to);
    const SavedBox saved = or_throw(SavedBox::of(open_to_read(script, box), box));
    std::string encoded = saved.encode();
    if (encoded.size() > limits::mod_saved_box_bytes) {
        throw_error("that box packs to {} bytes, and the limit is {}; save it in parts", encoded.size(),
                    limits::mod_saved_box_bytes);
    }
    script.charge(std::ssize(encoded));
    or_throw(script.game().mod_world().storage.set(key_of_box(script, name), std::move(encoded)));
}

BoxWritten restore_box(Script& script, std::string_view name, std::optional<BlockPos> corner) {
    ModStorage& storage = script.game().mod_world().storage;
    const std::string_view encoded = storage.get(key_of_box(script, name));
    if (encoded.empty()) {
        return {std::nullopt, "not_saved"};
    }
    const SavedBox saved = or_throw(SavedBox::decode(encoded, script.game().registry().size()));
    int64_t own_bytes = 0;
    for (const auto& [pos, data] : saved.data) {
        script.charge(std::ssize(data.bytes) * steps_per_data_byte + steps_per_stored_entry);
        own_bytes += bytes_of_mod_fields(&data, script.name());
    }
    or_throw(storage.check_room(script.name(), corner ? own_bytes : 0)); // a copy elsewhere is new data

    const BlockPos low = corner.value_or(saved.box.low);
    const BoxSize size = saved.box.size();
    const Cuboid place = or_throw(Cuboid::between(low, moved_by(low, size.x - 1, size.y - 1, size.z - 1)));
    return write_into(script, place, [&](ModEdits& edits) { return saved.restore(edits, place); });
}

void add_loading(Api& api) {
    api.function(
        "is_loaded(pos)", "Whether its column is in memory, so that reading and writing there cost little.",
        [](Script& script, BlockPos pos) { return script.game().play().world.find(column_of(pos)) != nullptr; });
    api.function("keep_loaded(from, to, on_loaded)",
                 "Has workers load the columns under a box, at no cost to the mod's budget, and keeps them. Calls "
                 "`on_loaded` in a later tick, once all are there.",
                 [](Script& script, BlockPos from, BlockPos to, std::optional<Callback<void()>> on_loaded) {
                     return AreaHandle{script.weak_from_this(), script.state<KeptAreas>().add(
                                                                    Cuboid::around(from, to),
                                                                    std::move(on_loaded).value_or(Callback<void()>()))};
                 });
    api.method("release()", "Lets the columns go, once nobody is near them.",
               [](Script& /*script*/, const AreaHandle& area) {
                   if (const std::shared_ptr<Script> owner = area.owner.lock()) {
                       owner->state<KeptAreas>().remove(area.id);
                   }
               });
    api.on_start([](ScriptHost& host) {
        host.game().events().follow<TickEvent>([&host](const TickEvent& /*tick*/) {
            for (const ScriptHost::Slot& slot : host.slots()) {
                if (slot.runs()) {
                    slot.script->state<KeptAreas>().tick();
                }
            }
        });
    });
}

} // namespace

void box_api(Api& api) {
    api.topic("Boxes", "A box is given by any two opposite corners, which are both inside it. A write is whole when it "
                       "returns, and gives the number of cells that changed, or nil and a reason.");
    api.function("read_box(from, to)",
                 "The blocks of a box in one list, from its lowest corner: X varies fastest, then Z, then Y.",
                 read_cells);
    api.raw(Binding::Kind::function, "write_box(from, to, blocks)",
            "Writes a list like that of `read_box`. Where it has nil or false, the cell stays as it is.",
            {"Vector", "Vector", "(string|false)[]"}, LuaResults<BoxWritten>::names(api.types), write_cells);
    api.function("fill(from, to, block, only)", "Fills a box. With `only`, it replaces just those blocks.", fill_cells);
    api.function("find_blocks(from, to, blocks, most)",
                 "Where the box has any of `blocks`. A name stands for all its states, and `lamp[lit=true]` for those "
                 "with that property.",
                 find_cells);
    api.function(
        "save_box(name, from, to)",
        "Keeps the blocks of a box in the mod's storage, with the contents of chests, signs and all other data.",
        save_box);
    api.function("restore_box(name, corner)",
                 "Makes the box as it was saved, in its own place or with its lowest corner at `corner`. The reason is "
                 "`not_saved` if there is none of that name.",
                 restore_box);
    api.function("forget_box(name)", "Removes a saved box from the storage.",
                 [](Script& script, std::string_view name) {
                     return script.game().mod_world().storage.set(key_of_box(script, name), "");
                 });
    add_loading(api);
}

} // namespace farvox::server
