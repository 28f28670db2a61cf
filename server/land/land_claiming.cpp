// The way of a claim: the checks that cost little, the history on a worker, the same checks again, and the mods'
// guards.

#include "server/land/builders.hpp"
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

Result<> Land::check_claim(const Player& player, Plot plot) const {
    if (player.role < Role::builder) {
        return fail(ErrorCode::not_allowed, "only the server's builders may claim land");
    }
    if (const Landowner* owner = claims_.owner_of(plot)) {
        return fail("this land is {} already", owner->key == player.key ? "yours" : owner->name + "'s");
    }
    const int32_t quota = quota_of(player.key);
    if (quota == 0) {
        return fail(ErrorCode::not_allowed, "you cannot claim land on this server");
    }
    if (const Landowner* own = claims_.find_owner(player.key); own != nullptr && std::ssize(own->plots) >= quota) {
        return fail(ErrorCode::not_allowed, "your quota of claims is {}, and is used up; give one up first", quota);
    }
    if (claims_.all().size() >= limits::claims) {
        return fail("a world has room for {} claims; ask an admin to let old ones expire", limits::claims);
    }
    return check_ground(plot);
}

Result<> Land::check_ground(Plot plot) const {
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
    const auto count = [&store = parts_.store, &blocks = parts_.play.world.registry(), plot = request.plot] {
        return count_builders(store, blocks, plot);
    };
    request.job = parts_.jobs.submit(ground_priority + 2, count,
                                     [this, id](const Result<BuilderCounts>& counts) { finish_claim(id, counts); });
}

void Land::finish_claim(PlayerId id, const Result<BuilderCounts>& builders) {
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

// All of a key's names count as one. What the console or a mod built is nobody's.
Result<> Land::check_builders(const Player& player, const BuilderCounts& builders) const {
    struct Builder {
        std::string_view name;
        int64_t blocks = 0;
    };
    std::map<PublicKey, Builder> by_key{{player.key, {}}};
    for (const auto& [actor, blocks] : builders) {
        if (const Result<PublicKey> key = blocks > 0 ? parts_.play.players.key_of(actor) : Error()) {
            by_key[*key] = {actor, by_key[*key].blocks + blocks};
        }
    }
    const int64_t own = by_key[player.key].blocks;
    const Builder most =
        std::ranges::max_element(by_key, {}, [](const auto& entry) { return entry.second.blocks; })->second;
    if (most.blocks > own) {
        return fail(ErrorCode::not_allowed,
                    "{} has built most here, so it is theirs to claim (blocks placed: {} to your {})", most.name,
                    most.blocks, own);
    }
    return {};
}

} // namespace farvox::server
