// What a mod keeps: for the world, a player, a block or an entity.

#include "common/base/text.hpp"
#include "server/game/game.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/stored_values.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr std::string_view player_prefix = "player:";
constexpr int64_t steps_per_owner_lookup = 3000; // it asks world.db
constexpr int64_t steps_per_listed_key = 20;

using PlayerOrName = std::variant<PlayerHandle, std::string>;

ModStorage& storage_of(const Script& script) {
    return script.game().mod_world().storage;
}

Value get_value(Script& script, std::string owner, std::string_view key) {
    return decode_value(script, storage_of(script).get({script.name(), std::move(owner), checked_key(key)}));
}

Result<> set_value(Script& script, std::string owner, std::string_view key, const Value& value) {
    return storage_of(script).set({script.name(), std::move(owner), checked_key(key)}, encode_value(script, value));
}

std::vector<std::string> list_keys(Script& script, const std::optional<std::string>& prefix) {
    std::vector<std::string> keys = storage_of(script).keys({script.name(), "", prefix.value_or("")});
    script.charge(std::ssize(keys) * steps_per_listed_key);
    return keys;
}

// Data is a character's, so it stays with a person who takes a new name. Nothing if nobody ever joined as that.
std::optional<std::string> owner_of(Script& script, const PlayerOrName& given) {
    const auto* handle = std::get_if<PlayerHandle>(&given);
    const std::string& name = handle != nullptr ? handle->name : std::get<std::string>(given);
    or_throw(check_player_name(name));
    Players& players = script.game().play().players;
    if (const Player* player = players.find(name)) {
        return std::string(player_prefix) + *player->character;
    }
    script.charge(steps_per_owner_lookup);
    const Result<std::string> character = players.character_of(name);
    if (!character && character.error().code == ErrorCode::not_found) {
        return std::nullopt;
    }
    return std::string(player_prefix) + or_throw(character);
}

Value get_for_player(Script& script, const PlayerOrName& player, std::string_view key) {
    const std::optional<std::string> owner = owner_of(script, player);
    return owner ? get_value(script, *owner, key) : Value();
}

bool set_for_player(Script& script, const PlayerOrName& player, std::string_view key, const Value& value) {
    const std::optional<std::string> owner = owner_of(script, player);
    if (owner) {
        or_throw(set_value(script, *owner, key, value));
    }
    return owner.has_value();
}

std::vector<std::string> list_stored_players(Script& script) {
    std::vector<std::string> names = storage_of(script).owners(script.name(), std::string(player_prefix));
    script.charge(std::ssize(names) * steps_per_stored_entry / 4);
    for (std::string& name : names) {
        name.erase(0, player_prefix.size());
    }
    return names;
}

Value get_for_block(Script& script, BlockPos pos, std::string_view key) {
    const BlockData* data = script.game().play().world.data(holder_for(script, pos));
    return decode_value(script, field_of(data, mod_field(script.name(), checked_key(key))));
}

Written set_for_block(Script& script, BlockPos pos, std::string_view key, const Value& value) {
    const BlockPos holder = holder_for(script, pos);
    if (block_for(script, holder) == air) {
        return written(Outcome::nothing_there);
    }
    ModEdits& edits = edits_by(script);
    const BlockData* present = edits.world().data(holder);
    std::optional<BlockData> changed =
        or_throw(with_mod_field(present, script.name(), checked_key(key), encode_value(script, value)));
    if (present == nullptr ? !changed : changed == *present) {
        return written(Outcome::accepted);
    }
    or_throw(
        storage_of(script).check_room(script.name(), bytes_of_mod_fields(changed ? &*changed : nullptr, script.name()) -
                                                         bytes_of_mod_fields(present, script.name())));
    script.charge(2 * steps_per_stored_entry + (changed ? std::ssize(changed->bytes) : 0));
    return written(edits.world().set_data(holder, std::move(changed), edits.dropping_cause()));
}

// An entity's data is laid out as a block's fields are.
BlockData fields_of(const Entity& entity) {
    return {BlockDataKind::fields, entity.data};
}

Value get_for_entity(Script& script, const EntityHandle& handle, std::string_view key) {
    const BlockData data = fields_of(handle.get_creature(script));
    return decode_value(script, data.field(mod_field(script.name(), checked_key(key))));
}

void set_for_entity(Script& script, const EntityHandle& handle, std::string_view key, const Value& value) {
    Entity& entity = handle.get_creature(script);
    const BlockData present = fields_of(entity);
    script.charge(std::ssize(entity.data));
    const std::optional<BlockData> changed =
        or_throw(with_mod_field(&present, script.name(), checked_key(key), encode_value(script, value)));
    if (std::string bytes = changed ? changed->bytes : ""; bytes != entity.data) {
        entity.data = std::move(bytes);
        script.game().entities().changed(entity);
    }
}

} // namespace

void storage_api(Api& api) {
    api.topic("Storage",
              "A value is nil, a boolean, a number, a string, or a table of those. It is copied both ways, so "
              "set a table again after changing it. Nil removes it. Each mod sees only its own, and all that "
              "one callback stores, gives and builds reaches the disk together or not at all.");
    api.function("storage.get(key)", "What the mod keeps for the world under that key.",
                 [](Script& script, std::string_view key) { return get_value(script, "", key); })
        .sees_deferred_work = true;
    api.function(
           "storage.set(key, value)", "Keeps a value for the world.",
           [](Script& script, std::string_view key, const Value& value) { return set_value(script, "", key, value); })
        .sees_deferred_work = true;
    api.function("storage.keys(prefix)",
                 "The keys that have a value, in order; with `prefix`, those that start with it.", list_keys);
    api.function("storage.bytes()", "How much of its limit the mod uses.",
                 [](Script& script) { return storage_of(script).bytes_of_mod(script.name()); });
    api.function("storage.players()", "The names, in lower case, under which the mod keeps anything for players.",
                 list_stored_players);

    api.function("player_data(player, key)",
                 "What the mod keeps for a player, who may be away and may be given by name.", get_for_player);
    api.function("set_player_data(player, key, value)",
                 "Keeps a value for a player, also across a change of name. False if nobody has ever joined as that.",
                 set_for_player);
    api.function("block_data(pos, key)", "What the mod keeps on a block. Both cells of a door have the same.",
                 get_for_block);
    api.function("set_block_data(pos, key, value)",
                 "Keeps a value on a block, for as long as that block stands. It is copied, moved and rolled back with "
                 "the block. The reason is `nothing_there` for air.",
                 set_for_block);
    api.function("entity_data(entity, key)", "What the mod keeps on a creature.", get_for_entity);
    api.function("set_entity_data(entity, key, value)", "Keeps a value on a creature, for as long as that exists.",
                 set_for_entity);
}

} // namespace farvox::server
