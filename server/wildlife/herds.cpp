#include "server/wildlife/herds.hpp"

#include "common/navigation/ground.hpp"
#include "server/content/limits.hpp"
#include "server/rules/creatures/creature_events.hpp"
#include "server/wildlife/limits.hpp"

namespace farvox::server {
namespace {

struct HerdSlot {
    WildHabitat habitat = WildHabitat::ground;
    bool is_nocturnal = false;
    double share = 0; // of all columns
};

// A member's number, which is stored with its loss, counts on from its slot's place here.
constexpr std::array herd_slots{
    HerdSlot{WildHabitat::ground, false, 0.42},    HerdSlot{WildHabitat::sky, false, 0.1},
    HerdSlot{WildHabitat::water, false, 0.3},      HerdSlot{WildHabitat::cave, false, 0.3},
    HerdSlot{WildHabitat::cave_water, false, 0.7}, HerdSlot{WildHabitat::ground, true, 0.1},
    HerdSlot{WildHabitat::sky, true, 0.25},        HerdSlot{WildHabitat::water, true, 0.15},
    HerdSlot{WildHabitat::cave, true, 0.1},        HerdSlot{WildHabitat::cave_water, true, 0.1},
};
static_assert(herd_slots.size() * limits::wild_group <= UINT8_MAX);

// After all that players wait for.
constexpr Priority herd_priority = std::numeric_limits<Priority>::max() / 2;

constexpr uint32_t ticks_between_visits = 10 * ticks_per_second;
constexpr uint32_t ticks_until_forgotten = 5 * ticks_per_second;

constexpr int tries_for_a_place = 6;
constexpr int herd_spread = 3;
constexpr double steepest_herd_blocks = 3;
constexpr int deepest_cave_herd = 96; // below the surface

// None comes or goes this near to a player, or within the second distance and before their eyes.
constexpr double herd_privacy = 12;
constexpr double herd_sight = 48;

// How far a pen or a wall may be, in columns, and still count as enclosing.
constexpr int32_t widest_pen_columns = 4;

} // namespace

void Herds::tick(uint32_t tick, double time_of_day, TimePoint now) {
    if (dwellers_.empty()) {
        return;
    }
    for (const auto& [peer, player] : play_.players.all()) {
        if ((tick + player.info.id) % ticks_per_second == 0 && player.has_place) {
            approach(player.entity, tick);
        }
    }
    if (tick % ticks_per_second == 0) {
        count_ = std::ranges::count_if(play_.entities.creatures().all(),
                                       [](const Entity* entity) { return entity->creature->herd.has_value(); });
        std::erase_if(ranges_, [&](const auto& entry) {
            return !entry.second.is_queued && tick - entry.second.near_at > ticks_until_forgotten;
        });
    }

    // Those that wait for their terrain stay in front, since a load that is not asked for again is cancelled.
    size_t waiting = 0;
    for (size_t visits = 0; visits < limits::herd_columns_per_tick && waiting < queue_.size(); ++visits) {
        const auto place = queue_.begin() + static_cast<ptrdiff_t>(waiting);
        Range& range = ranges_.at(*place);
        const bool is_near = tick - range.near_at <= 2 * ticks_per_second;
        const Visit result = is_near ? visit(*place, range.has_caver, time_of_day, now) : Visit::watched;
        if (result == Visit::loading) {
            ++waiting;
        } else {
            range = {range.near_at, result == Visit::complete ? tick + ticks_between_visits : tick};
            queue_.erase(place);
        }
    }
}

void Herds::approach(const Entity& player, uint32_t tick) {
    constexpr int32_t reach = entity_range_blocks / chunk_size;
    const ColumnKey middle = player.column();
    const bool is_caver = navigation::is_underground(play_.world, player.body.eye());
    for (ColumnKey key{0, 0, middle.z - reach}; key.z <= middle.z + reach; ++key.z) {
        for (key.x = middle.x - reach; key.x <= middle.x + reach; ++key.x) {
            Range& range = ranges_[key];
            range.near_at = tick;
            range.has_caver = range.has_caver || is_caver;
            if (tick >= range.visit_at && in_world(key) && !std::exchange(range.is_queued, true)) {
                queue_.push_back(key);
            }
        }
    }
}

Herds::Visit Herds::visit(ColumnKey key, bool has_caver, double time_of_day, TimePoint now) {
    if (count_ >= limits::wild_creatures || is_settled(key)) {
        return Visit::complete;
    }
    const uint64_t column_seed =
        mix_bits(mix_bits(seed_ + static_cast<uint32_t>(key.x)) + static_cast<uint32_t>(key.z));
    bool is_complete = true;
    for (size_t slot = 0; slot < herd_slots.size(); ++slot) {
        Luck luck(mix_bits(column_seed + slot));
        const auto lives_there = [&](const Dweller& each) { return each.rule->habitat == herd_slots[slot].habitat; };
        if ((is_buried(herd_slots[slot].habitat) && !has_caver) || luck.share() >= herd_slots[slot].share ||
            std::ranges::none_of(dwellers_, lives_there)) {
            continue;
        }
        if (play_.world.request(key, herd_priority, now) == nullptr) {
            return Visit::loading;
        }
        if (const std::optional<Herd> herd = find_herd(key, slot, luck, now)) {
            is_complete =
                muster(*herd, {key, static_cast<int32_t>(slot * limits::wild_group)}, luck, time_of_day) && is_complete;
        }
    }
    return is_complete ? Visit::complete : Visit::watched;
}

// Anything built or dug in the column, or on all four sides of it.
bool Herds::is_settled(ColumnKey key) const {
    const auto is_edited = [&](int32_t x, int32_t z) {
        return play_.world.stamps().of({ColumnKey{0, key.x + x, key.z + z}}) != 0;
    };
    const auto is_walled = [&](int32_t x, int32_t z) {
        for (int32_t columns = 1; columns <= widest_pen_columns; ++columns) {
            if (is_edited(x * columns, z * columns)) {
                return true;
            }
        }
        return false;
    };
    return is_edited(0, 0) || (is_walled(1, 0) && is_walled(-1, 0) && is_walled(0, 1) && is_walled(0, -1));
}

// It keeps clear of the column's edges, so that what other columns hold, or whether they are loaded, does not count.
std::optional<Herds::Herd> Herds::find_herd(ColumnKey key, size_t slot, Luck& luck, TimePoint now) {
    constexpr int margin = herd_spread + limits::entity_size_blocks / 2;
    const HerdSlot& wanted = herd_slots[slot];
    const double choice = luck.share();
    for (int tries = 0; tries < tries_for_a_place; ++tries) {
        const BlockPos spot{key.first_block_x() + luck.between(margin, chunk_size - 1 - margin), 0,
                            key.first_block_z() + luck.between(margin, chunk_size - 1 - margin)};
        const uint8_t biome = biome_at(play_.world, spot);
        const Dweller* dweller = choose_dweller(dwellers_, choice, [&](const Dweller& each) {
            return each.rule->habitat == wanted.habitat && (each.rule->when == Hours::night) == wanted.is_nocturnal &&
                   each.in_biome[biome];
        });
        if (dweller == nullptr) {
            continue;
        }
        if (const std::optional<glm::dvec3> middle =
                is_buried(wanted.habitat) ? find_cave(*dweller, spot, now) : find_room(play_.world, *dweller, spot)) {
            return Herd{dweller, *middle};
        }
    }
    return std::nullopt;
}

// The highest room at that X and Z.
std::optional<glm::dvec3> Herds::find_cave(const Dweller& dweller, BlockPos spot, TimePoint now) {
    const auto load = [&](int32_t y) {
        const ChunkKey chunk = chunk_of({spot.x, y, spot.z});
        return in_world(chunk) && play_.world.load_now(chunk, now);
    };
    spot.y = std::min(find_surface(play_.world, spot).value_or(spot).y, dweller.rule->below);
    for (const int32_t lowest = std::max(spot.y - deepest_cave_herd, dweller.rule->above); spot.y > lowest;
         spot.y -= cave_descent) {
        if (!load(spot.y + cave_descent) || !load(spot.y - cave_descent)) {
            break;
        }
        if (const std::optional<glm::dvec3> feet = find_room(play_.world, dweller, spot)) {
            return feet;
        }
    }
    return std::nullopt;
}

// Tells whether nobody's eyes held anything up.
bool Herds::muster(const Herd& herd, HerdPlace first, Luck& luck, double time_of_day) {
    const Dweller& dweller = *herd.dweller;
    const bool is_out = is_time_for(dweller.rule->when, time_of_day);
    const auto is_seen = [&](const glm::dvec3& feet) {
        return is_watched(play_, feet, dweller.kind->shape, herd_privacy, herd_sight);
    };
    bool is_complete = true;
    HerdPlace place = first;
    for (int left = luck.between(dweller.rule->least, dweller.rule->most); left > 0; --left, ++place.member) {
        const EntityId id = play_.entities.wild_id(luck.next());
        const BlockPos spot = block_at(herd.middle + glm::dvec3{luck.between(-herd_spread, herd_spread), 2,
                                                                luck.between(-herd_spread, herd_spread)});
        Entity* present = play_.entities.find(id);
        const std::optional<int32_t> health = losses_.health_of(place);
        if (present != nullptr && !is_out && !is_seen(present->body.position)) {
            play_.entities.unload(*present);
        }
        if (present != nullptr || !is_out || health == 0) {
            continue;
        }
        const std::optional<glm::dvec3> room = find_room(play_.world, dweller, spot);
        const glm::dvec3 feet = room && std::abs(room->y - herd.middle.y) <= steepest_herd_blocks ? *room : herd.middle;
        if (is_seen(feet)) {
            is_complete = false;
            continue;
        }
        Entity& entity = place_wild(play_, dweller, id, feet, herd.middle);
        entity.creature->herd = place;
        entity.health = static_cast<uint16_t>(std::clamp<int32_t>(health.value_or(entity.health), 0, entity.health));
        ++count_;
        play_.events.tell(ThinkEvent{entity});
    }
    return is_complete;
}

} // namespace farvox::server
