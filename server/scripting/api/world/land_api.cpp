// Claims, locks, the flags of regions and the world's border.

#include "server/land/land.hpp"
#include "server/scripting/binding/callback.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/entity_handle.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {

constexpr auto lua_names(RegionFlag /*flag*/) {
    return region_flag_names;
}

namespace {

constexpr int64_t steps_per_claim_table = 200;
constexpr int64_t steps_per_land_change = 5000;
constexpr int64_t steps_per_zone_look = 500;
constexpr int64_t cells_per_lock = 8192; // it may read the history

struct ClaimRecord {
    PlayerHandle owner;
    std::string key;
    BlockPos from;
    BlockPos to;
    UnixTime time = 0;

    static constexpr RecordName lua_record{"Claim", "A chunk column that a player has claimed."};
    static void fields(auto& field) {
        field("owner", &ClaimRecord::owner, "who may be away");
        field("key", &ClaimRecord::key, "the owner's, in hexadecimal; it is what owns the land");
        field("from", &ClaimRecord::from, "the lowest corner, at the bottom of the world");
        field("to", &ClaimRecord::to, "the highest, which is included");
        field("time", &ClaimRecord::time, "when it was claimed, in seconds since 1970");
    }
};

struct GuestRecord {
    std::string name;
    std::string key;

    static constexpr RecordName lua_record{"KeyHolder", "A player, who may be away."};
    static void fields(auto& field) {
        field("name", &GuestRecord::name, "");
        field("key", &GuestRecord::key, "in hexadecimal");
    }
};

struct ClaimEventRecord {
    PlayerHandle player;
    BlockPos from;
    BlockPos to;

    static constexpr RecordName lua_record{"ClaimEvent", ""};
    static void fields(auto& field) {
        field("player", &ClaimEventRecord::player, "");
        field("from", &ClaimEventRecord::from, "the column's lowest corner");
        field("to", &ClaimEventRecord::to, "the highest");
    }
};

ClaimRecord claim_record(Script& script, Plot plot, const Claim& claim) {
    script.charge(steps_per_claim_table);
    const Cuboid box = box_of(plot);
    return {PlayerHandle(claim.owner->name), format_key(claim.owner->key), box.low, box.high, claim.time};
}

std::optional<ClaimRecord> claim_at(Script& script, BlockPos pos) {
    const auto& all = script.game().land().claims().all();
    const auto found = all.find(plot_of(pos));
    return found != all.end() ? std::optional(claim_record(script, found->first, found->second)) : std::nullopt;
}

std::vector<ClaimRecord> claims_of(Script& script, const PlayerHandle& player) {
    const Claims& claims = script.game().land().claims();
    std::vector<ClaimRecord> records;
    if (const Landowner* owner = claims.find_owner(player.key(script))) {
        for (const Plot plot : owner->plots) {
            records.push_back(claim_record(script, plot, claims.all().at(plot)));
        }
    }
    return records;
}

std::vector<GuestRecord> guests_of(Script& script, const PlayerHandle& player) {
    std::vector<GuestRecord> guests;
    if (const Landowner* owner = script.game().land().claims().find_owner(player.key(script))) {
        for (const auto& [key, name] : owner->guests) {
            script.charge(steps_per_claim_table);
            guests.push_back({name, key});
        }
    }
    return guests;
}

using ClaimCallback = Callback<void(bool, std::optional<std::string>), "is_claimed, why">;

YesOrWhyNot claim_for(Script& script, const PlayerHandle& player, BlockPos pos, const ClaimCallback& done) {
    script.charge(steps_per_land_change);
    return yes_or_why_not(
        script.game().land().claim(player.get(script), plot_of(pos), [player, done](const Result<>& claimed) {
            const auto [is_claimed, why] = yes_or_why_not(claimed);
            static_cast<void>(done.caused_by(player.name, is_claimed, why));
        }));
}

bool release_claim(Script& script, BlockPos pos) {
    script.charge(steps_per_land_change);
    Land& land = script.game().land();
    const bool was_claimed = land.claims().owner_of(plot_of(pos)) != nullptr;
    land.release(plot_of(pos));
    return was_claimed;
}

YesOrWhyNot share_land(Script& script, const PlayerHandle& owner, const PlayerHandle& guest) {
    script.charge(steps_per_land_change);
    return yes_or_why_not(script.game().land().share(owner.get(script), guest.key(script), guest.name));
}

YesOrWhyNot unshare_land(Script& script, const PlayerHandle& owner, const std::string& key) {
    script.charge(steps_per_land_change);
    return yes_or_why_not(script.game().land().unshare(owner.key(script), or_throw(parse_key(key))));
}

std::optional<GuestRecord> lock_owner_at(Script& script, BlockPos pos) {
    const Landowner* owner = script.game().land().locks().owner_at(holder_for(script, pos));
    return owner != nullptr ? std::optional(GuestRecord{owner->name, format_key(owner->key)}) : std::nullopt;
}

template <Result<> (Locks::*Change)(const Player&, BlockPos)>
YesOrWhyNot change_lock(Script& script, const PlayerHandle& player, BlockPos pos) {
    script.charge_cells(cells_per_lock);
    return yes_or_why_not((script.game().land().locks().*Change)(player.get(script), holder_for(script, pos)));
}

YesOrWhyNot may_enter(Script& script, const PlayerHandle& player, BlockPos pos) {
    script.charge(steps_per_zone_look);
    return yes_or_why_not(script.game().events().ask(EnterEvent{player.get(script), pos}));
}

std::vector<EntityHandle> stranded_creatures(Script& script, const PlayerHandle& player) {
    script.charge(steps_per_land_change);
    std::vector<EntityHandle> handles;
    for (const Entity* entity : or_throw(script.game().land().find_stranded(player.get(script), script.game().now()))) {
        script.charge(steps_per_claim_table);
        handles.push_back({entity->id});
    }
    return handles;
}

std::tuple<std::optional<BlockPos>, std::optional<BlockPos>> world_border(Script& script) {
    const std::optional<Cuboid>& border = script.game().land().zones().border();
    if (!border) {
        return {};
    }
    return {border->low, border->high};
}

} // namespace

void land_api(Api& api) {
    api.topic("Claims", "The engine keeps claims and locks and holds everyone to them, so `may_build` and `may_affect` "
                        "answer for them too. [claims.md](../admins/claims.md#for-mods) is the guide.");
    api.function("claims.at(pos)", "The claim that a cell is in; nil if there is none.", claim_at);
    api.function("claims.admits(pos, player)",
                 "False if that cell is in a claim that is neither theirs nor shared with them.",
                 [](Script& script, BlockPos pos, const PlayerHandle& player) {
                     const Landowner* owner = script.game().land().claims().owner_of(plot_of(pos));
                     return owner == nullptr || owner->admits(player.key(script));
                 });
    api.function("claims.of(player)", "All of a player's, who may be away.", claims_of);
    api.function("claims.quota(player)", "How many they may have.", [](Script& script, const PlayerHandle& player) {
        return script.game().land().quota_of(player.key(script));
    });
    api.function("claims.claim(player, pos, done)",
                 "Claims that cell's column for a player who is online, by the rules of `claim`. It gives `false` and "
                 "why at once, or `true`; then `done` gets the outcome when the history has been read.",
                 claim_for);
    api.function("claims.release(pos)", "Frees that cell's column, whoever has it, and tells whether anyone did.",
                 release_claim);
    api.function("claims.guests(player)", "Those with whom they share their land.", guests_of);
    api.function("claims.share(owner, guest)", "Lets `guest` build on all the land of an owner who is online.",
                 share_land);
    api.function("claims.unshare(owner, key)", "Ends that, for the guest with this key.", unshare_land);
    api.function("locks.owner(pos)", "Who has locked the block there; nil if nobody has.", lock_owner_at);
    api.function(
        "locks.lock(player, pos)",
        "Locks a container that has no behaviour, if they placed it or own its land; or gives `false` and why.",
        change_lock<&Locks::lock>);
    api.function("locks.unlock(player, pos)", "Takes the lock off if they may; or gives `false` and why.",
                 change_lock<&Locks::unlock>);
    api.function("region_flag(pos, flag)", "As the smallest region there that sets it has it; nil if none does.",
                 [](Script& script, BlockPos pos, RegionFlag flag) {
                     script.charge(steps_per_zone_look);
                     return script.game().land().zones().flag(flag, pos);
                 });
    api.function("may_enter(player, pos)",
                 "Whether the world's border and the regions let a player who is online be there. If not, also why.",
                 may_enter);
    api.function("stranded_creatures(player)",
                 "Those of a player who is online that are where `may_enter` does not let them go. It loads them.",
                 stranded_creatures);
    api.function("world_border()", "The lowest and the highest corner of all that is inside it; nil if there is none.",
                 world_border);
    add_event<ClaimEvent>(api, "claim", Heard::both, "A player claims a column. The engine's own rules allow it.",
                          [](ScriptHost& /*host*/, const ClaimEvent& event) {
                              return ClaimEventRecord{event.player, event.box.low, event.box.high};
                          });
}

} // namespace farvox::server
