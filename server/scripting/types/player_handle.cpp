#include "server/scripting/types/player_handle.hpp"

#include "common/asset/asset.hpp"
#include "common/base/text.hpp"
#include "server/game/game.hpp"
#include "server/scripting/script.hpp"

#include <cstring>

namespace farvox::server {

Player* PlayerHandle::find(const Script& script) const {
    return script.game().play().players.find(name);
}

Player& PlayerHandle::get(const Script& script) const {
    Player* player = find(script);
    if (player == nullptr) {
        throw_error(
            "{} is not in the world; `player.online` tells, and farvox.follow(\"join\") hears of them once they are",
            name);
    }
    return *player;
}

PublicKey PlayerHandle::key(Script& script) const {
    constexpr int64_t steps_per_lookup = 3000; // in world.db
    if (const Player* player = find(script)) {
        return player->key;
    }
    script.charge(steps_per_lookup);
    return or_throw(script.game().key_of(name));
}

// Players choose their names, so the hash has to be one whose collisions cannot be worked out.
uint64_t PlayerHandle::lua_id() const {
    const AssetHash hash = hash_asset(bytes_of(fold_case(name)));
    uint64_t id = 0;
    std::memcpy(&id, &hash, sizeof(id));
    return id;
}

} // namespace farvox::server
