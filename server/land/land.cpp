#include "server/land/land.hpp"

#include "common/base/log.hpp"
#include "server/land/limits.hpp"

#include <algorithm>

namespace farvox::server {

Land::Land(LandParts parts, const ClaimRecords& stored)
    : parts_(std::move(parts)), claims_(stored),
      locks_(parts_.play, parts_.events, claims_, parts_.folder.store->history()),
      zone_rules_(parts_.play, parts_.events, zones_), feed_(parts_.play.players, claims_, zones_) {
    follow_moderation();
    EventBus& events = parts_.events;
    events.guard<AccessEvent>([this](const AccessEvent& event) { return check_access(event.player, event.pos); });

    // Access is asked before the chunk is loaded, and so may not have seen a lock.
    events.guard<UseEvent>([this](const UseEvent& event) {
        return locks_.owner_at(event.pos) != nullptr ? check_access(event.player, event.pos) : Verdict();
    });
    events.follow<JoinEvent>([this](const JoinEvent& event) {
        if (const Player* player = parts_.play.players.find(event.name)) {
            note_presence(*player);
        }
    });
    events.follow<LeaveEvent>([this](const LeaveEvent& event) { feed_.leave(event.player); });
}

// A lock outranks a claim both ways: it keeps the land's guests out, and lets its owner in.
Verdict Land::check_access(const Player& player, BlockPos pos) const {
    if (player.role >= Role::moderator) {
        return {};
    }
    if (const Landowner* owner = locks_.owner_at(pos)) {
        return owner->key == player.key
                   ? Verdict()
                   : Verdict(Outcome::protected_area, fmt::format("{} has locked it", owner->name));
    }
    const Landowner* owner = claims_.owner_of(plot_of(pos));
    return owner == nullptr || owner->admits(player.key)
               ? Verdict()
               : Verdict(Outcome::protected_area, fmt::format("this land is {}'s", owner->name));
}

void Land::release(Plot plot) {
    claims_.remove(plot);
    publish_changes();
}

void Land::revoke(Revocation taken, OperationId operation) {
    revocations_.carry_out(std::move(taken), operation);
    publish_changes();
}

std::string Land::revert(const Operation& reverted, OperationId by) {
    std::string news = revocations_.revert(reverted, by);
    publish_changes();
    return news;
}

void Land::hand_over(const PublicKey& from, const PublicKey& to) {
    if (from == to) {
        return;
    }
    for (const auto& [key, owner] : claims_.owners()) {
        if (const auto guest = owner.guests.find(format_key(from)); guest != owner.guests.end()) {
            claims_.edit_owner(key, [&, name = guest->second](StoredLandowner& record) {
                record.guests.erase(format_key(from));
                record.guests[format_key(to)] = name;
            });
        }
    }
    revocations_.forget(from);
    const Landowner* lost = claims_.find_owner(from);
    if (lost == nullptr || !claims_.enrol(to, lost->name)) {
        return;
    }
    const Revocation held = Revocation::of_owner(claims_, from, INT64_MIN);
    const StoredLandowner& former = held.owners.at(from);
    claims_.remove_owner(from);
    claims_.edit_owner(to, [&](StoredLandowner& record) {
        record.quota = former.quota;
        record.guests.insert(former.guests.begin(), former.guests.end());
        record.former_keys.insert(record.former_keys.end(), former.former_keys.begin(), former.former_keys.end());
        record.former_keys.push_back(from);
    });
    for (const auto& [plot, claim] : held.claims) {
        claims_.add(plot, to, claim.time);
    }
    publish_changes();
}

Result<> Land::share(const Player& owner, const PublicKey& guest, std::string_view guest_name) {
    if (guest == owner.key) {
        return fail("your land is yours already");
    }
    FARVOX_TRY(claims_.enrol(owner.key, owner.info.name));
    const auto& guests = claims_.find_owner(owner.key)->guests;
    if (guests.size() >= limits::claim_guests && !guests.contains(format_key(guest))) {
        return fail("you can share your land with at most {} players", limits::claim_guests);
    }
    claims_.edit_owner(owner.key, [&](StoredLandowner& record) { record.guests[format_key(guest)] = guest_name; });
    return {};
}

Result<> Land::unshare(const PublicKey& owner, const PublicKey& guest) {
    size_t erased = 0;
    claims_.edit_owner(owner, [&](StoredLandowner& record) { erased = record.guests.erase(format_key(guest)); });
    return erased > 0 ? Result<>() : fail("your land is not shared with them");
}

int32_t Land::quota_of(const PublicKey& key) const {
    const Landowner* owner = claims_.find_owner(key);
    return (owner != nullptr ? owner->quota : std::nullopt).value_or(parts_.settings.claim_quota);
}

Result<> Land::set_quota(const PublicKey& key, std::string_view name, std::optional<int32_t> quota) {
    FARVOX_TRY(claims_.enrol(key, name));
    claims_.edit_owner(key, [&](StoredLandowner& record) { record.quota = quota; });
    return {};
}

std::vector<Cuboid> Land::closed_to(const Player& player, const Cuboid& box) const {
    std::vector<Cuboid> closed;
    if (player.role >= Role::moderator) {
        return closed;
    }
    claims_.for_each_within(plot_of(box.low), plot_of(box.high), [&](Plot plot, const Claim& claim) {
        if (claim.owner->admits(player.key)) {
            return;
        }
        const Cuboid column = box_of(plot);
        if (!closed.empty() && closed.back().low.x == column.low.x && closed.back().high.z + 1 == column.low.z) {
            closed.back().high = column.high;
        } else {
            closed.push_back(column);
        }
    });
    for (const Zones::Zone* zone : zones_.closed_to(player, box)) {
        closed.push_back(zone->box());
    }
    for (const auto& [side, beyond] : zones_.beyond_border()) {
        closed.push_back(beyond);
    }
    return closed;
}

Result<std::vector<Entity*>> Land::find_stranded(const Player& player, TimePoint now) const {
    std::vector<Entity*> stranded;
    if (parts_.play.entities.count_owned(*player.character) == 0) {
        return stranded;
    }
    const std::vector<ColumnKey> columns =
        FARVOX_TRY(parts_.folder.store->entities().columns_of_owner(*player.character));
    for (const ColumnKey column : columns) {
        const Cuboid box = in_world(column) ? box_of({column.x, column.z}) : Cuboid();
        if (zones_.is_beyond_border(box.low) || zones_.is_beyond_border(box.high) ||
            !zones_.closed_to(player, box).empty()) {
            FARVOX_TRY(parts_.entity_columns.load_rest(column, now));
        }
    }
    std::ranges::copy_if(parts_.play.entities.creatures().all(), std::back_inserter(stranded),
                         [&](const Entity* entity) {
                             const Owner& owner = entity->creature->owner;
                             return !owner.name.empty() && owner.character == *player.character &&
                                    !zones_.check_entry(player, block_at(entity->body.position));
                         });
    return stranded;
}

std::optional<uint16_t> Land::same_owner_around(Plot plot) const {
    const Landowner* owner = claims_.owner_of(plot);
    if (owner == nullptr) {
        return std::nullopt;
    }
    unsigned bits = 0;
    for (int index = 0; index < 9; ++index) {
        bits |= owner->plots.contains({plot.x + index % 3 - 1, plot.z + index / 3 - 1}) ? 1U << index : 0;
    }
    return static_cast<uint16_t>(bits);
}

void Land::follow_moderation() {
    zones_ = Zones(parts_.play.moderation.records(), parts_.settings.border, parts_.play.spawn);
    feed_.note_change_everywhere();
    if (const std::optional<Cuboid>& border = zones_.border()) {
        const WebMark mark{.layer = "Border",
                           .label = "The world's border",
                           .x = border->low.x,
                           .z = border->low.z,
                           .width = border->size().x,
                           .depth = border->size().z};
        static_cast<void>(parts_.web_marks.set("", "border", mark)); // it is within the world
    } else {
        parts_.web_marks.remove("", "border");
    }
}

void Land::tick(TimePoint now) {
    if (!claims_.owners().empty() && claims_.note_date(date())) {
        for (const auto& [peer, player] : parts_.play.players.all()) {
            note_presence(player);
        }
    }
    expire_some();
    if (!is_on_web_ && !parts_.web_marks.address.empty()) {
        is_on_web_ = true;
        for (const auto& [plot, claim] : claims_.all()) {
            mark_on_web(plot);
        }
    }
    publish_changes();
    zone_rules_.tick(now);
    feed_.tick();
}

// A bot keeps its key's land, and leaves the name alone.
void Land::note_presence(const Player& player) {
    claims_.edit_owner(player.key, [&](StoredLandowner& record) {
        record.last_day = claims_.days_run();
        record.name = player.info.is_bot ? record.name : player.info.name;
    });
}

void Land::expire_some() {
    const int32_t days = parts_.settings.claim_expiry_days;
    const std::map<PublicKey, Landowner>& owners = claims_.owners();
    for (size_t left = days > 0 ? std::min(limits::expiry_checks_per_tick, owners.size()) : 0; left > 0; --left) {
        const auto next = owners.upper_bound(last_checked_);
        const Landowner& owner = (next != owners.end() ? next : owners.begin())->second;
        last_checked_ = owner.key;
        if (claims_.days_run() - owner.last_day > days) {
            log::info("{} has been away for over {} days, and their locks and claims have expired; columns: {}",
                      owner.name, days, owner.plots.size());
            claims_.remove_owner(last_checked_);
        }
    }
}

void Land::publish_changes() {
    const std::set<Plot> changed = claims_.take_changed_plots();
    if (changed.empty()) {
        return;
    }
    feed_.note_changes(changed);
    parts_.on_claims_changed();
    for (const Plot plot : changed) {
        mark_on_web(plot);
    }
}

// Only once there is a map, since a mark takes more memory than its claim.
void Land::mark_on_web(Plot plot) {
    if (!is_on_web_) {
        return;
    }
    const std::string id = fmt::format("claim {} {}", plot.x, plot.z);
    if (const Landowner* owner = claims_.owner_of(plot)) {
        const BlockPos corner = box_of(plot).low;
        const WebMark mark{.layer = "Claims",
                           .label = owner->name,
                           .x = corner.x,
                           .z = corner.z,
                           .width = chunk_size,
                           .depth = chunk_size};
        static_cast<void>(parts_.web_marks.set("", id, mark)); // a name is a valid label
    } else {
        parts_.web_marks.remove("", id);
    }
}

} // namespace farvox::server
