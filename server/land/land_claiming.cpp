// The way of a claim: the checks that cost little, the history on a worker, the same checks again, and the mods'
// guards.

#include "server/land/land.hpp"
#include "server/land/limits.hpp"
#include "server/world/place_queries.hpp"

#include <algorithm>

namespace farvox::server {

Result<> Land::claim(const Player& player, Plot plot, Done done) {
    FARVOX_TRY(check_claim(player, plot));
    const PlayerId id = player.info.id;
    if (!requests_.try_emplace(id, Request{player.peer, plot, std::move(done), {}}).second) {
        return fail("your last claim is still being checked");
    }
    parts_.when_saved(
        [this, id](const Result<>& saved) { saved ? read_history(id) : finish_claim(id, saved.error()); });
    return {};
}

Result<> Land::grant(const PublicKey& key, std::string_view name, Plot plot) {
    if (const Landowner* owner = claims_.owner_of(plot)) {
        return fail("this land is {}'s already; revoke it first", owner->name);
    }
    FARVOX_TRY(check_ground(plot));
    FARVOX_TRY(claims_.enrol(key, name));
    claims_.add(plot, key, date());
    publish_changes();
    return {};
}

Result<> Land::check_claim(const Player& player, Plot plot) const {
    if (player.role < Role::builder) {
        return fail(ErrorCode::not_allowed, "only the server's builders may claim land");
    }
    if (const Landowner* owner = claims_.owner_of(plot)) {
        return fail("this land is {} already", owner->key == player.key ? "yours" : owner->name + "'s");
    }
    FARVOX_TRY(check_quota(player.key));
    return check_ground(plot);
}

// Land that the border has cut off can be neither used nor given up, and so does not count.
Result<> Land::check_quota(const PublicKey& key) const {
    const int32_t quota = quota_of(key);
    if (quota == 0) {
        return fail(ErrorCode::not_allowed, "you cannot claim land on this server");
    }
    const Landowner* own = claims_.find_owner(key);
    const std::optional<Cuboid>& border = zones_.border();
    const auto is_in_reach = [&](Plot plot) { return !border || border->overlaps(box_of(plot)); };
    if (own != nullptr && std::ranges::count_if(own->plots, is_in_reach) >= quota) {
        return fail(ErrorCode::not_allowed, "your quota of claims is {}, and is used up; give one up first", quota);
    }
    return {};
}

Result<> Land::check_ground(Plot plot) const {
    if (claims_.all().size() >= limits::claims) {
        return fail("a world has room for {} claims; ask an admin to let old ones expire", limits::claims);
    }
    const Cuboid box = box_of(plot);
    if (const std::optional<Cuboid>& border = zones_.border();
        !in_world(box.low) || (border && !border->overlaps(box))) {
        return fail(ErrorCode::not_allowed, "that is beyond the world's border");
    }
    const int32_t open_blocks = std::max(parts_.spawn_protection, limits::unclaimed_spawn_blocks);
    if (box.grown(open_blocks).contains(parts_.play.spawn.centre())) {
        return fail(ErrorCode::not_allowed, "the land at the spawn is everyone's; go further away");
    }
    for (const PlacePtr& place :
         parts_.play.world.places().in(box.grown(limits::unclaimed_place_blocks).clipped_to_world(), "")) {
        if (place->kind.is_guarded) {
            return fail(ErrorCode::not_allowed, "the land at this {} is everyone's; go further away",
                        place->kind.title);
        }
    }
    for (const auto& [name, region] : parts_.play.moderation.records().regions) {
        if (region.is_protected() && box.overlaps({region.low, region.high})) {
            return fail(ErrorCode::not_allowed, "a part of this land is in the protected region {}", name);
        }
    }
    return {};
}

void Land::read_history(PlayerId id) {
    Request& request = requests_.at(id);
    const auto count = [&folder = parts_.folder, plot = request.plot] { return count_builders(folder, plot); };
    request.job = parts_.jobs.submit(
        ground_priority + 2, count, [this, id](const Result<ColumnBuilders>& builders) { finish_claim(id, builders); });
}

void Land::finish_claim(PlayerId id, const Result<ColumnBuilders>& builders) {
    const Request request = std::move(requests_.extract(id).mapped());
    request.done([&]() -> Result<> {
        FARVOX_TRY(builders);
        const Player* player = parts_.play.players.find(request.peer);
        if (player == nullptr || player->info.id != id) {
            return fail("the player has left");
        }
        FARVOX_TRY(check_builders(*player, *builders));
        const ClaimEvent event{*player, box_of(request.plot)};
        if (const Verdict allowed = parts_.events.ask(event); !allowed) {
            return fail(ErrorCode::not_allowed, "{}", allowed.text.empty() ? describe(allowed.outcome) : allowed.text);
        }
        FARVOX_TRY(check_claim(*player, request.plot));
        FARVOX_TRY(claims_.enrol(player->key, player->info.name));
        claims_.add(request.plot, player->key, date());
        publish_changes();
        parts_.events.tell(event);
        return {};
    }());
}

// All of a key's names count as one, and what a mod built is nobody's. A build that was there first gives way only to
// as much work by hand, or one fill would win a stranger any house.
Result<> Land::check_builders(const Player& player, const ColumnBuilders& builders) const {
    struct Builder {
        std::string_view name;
        BuiltBlocks work;
    };
    std::map<PublicKey, Builder> by_key;
    for (const auto& [actor, work] : builders.by_actor) {
        if (const Result<PublicKey> key = work.blocks > 0 ? parts_.play.players.key_of(actor) : Error()) {
            by_key[*key].name = actor;
            by_key[*key].work.add(work);
        }
    }
    const BuiltBlocks own = by_key[player.key].work;

    // What tools placed after a build neither wins its land, nor keeps its builder from it.
    const auto weight_of = [&](const auto& entry) {
        const BuiltBlocks& work = entry.second.work;
        return work.blocks - (own.began < work.began && own.blocks >= limits::least_build_blocks ? work.by_tools : 0);
    };
    if (const auto most = std::ranges::max_element(by_key, {}, weight_of); weight_of(*most) > own.blocks) {
        return fail(ErrorCode::not_allowed,
                    "{} has built most here, so it is theirs to claim (blocks placed: {} to your {})",
                    most->second.name, weight_of(*most), own.blocks);
    }

    const auto outweighs = [&](int64_t blocks) {
        return blocks >= limits::least_build_blocks && blocks > own.blocks - own.by_tools &&
               player.role < Role::moderator;
    };
    for (const auto& [key, other] : by_key) {
        if (other.work.began < own.began && outweighs(other.work.blocks)) {
            return fail(ErrorCode::not_allowed, "{} built here before you, and what tools placed since does not count",
                        other.name);
        }
        if (outweighs(other.work.blocks - other.work.by_tools)) {
            return fail(ErrorCode::not_allowed, "{} has placed more here by hand than you", other.name);
        }
    }
    if (outweighs(builders.unrecorded)) {
        return fail(ErrorCode::not_allowed, "there is a build here whose builder is not on record; if it is yours, ask "
                                            "a moderator to /grant you the land");
    }
    return {};
}

} // namespace farvox::server
