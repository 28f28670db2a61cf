#include "server/entities/entity_feed.hpp"

#include "protocol/net/turns.hpp"
#include "protocol/wire/steady_messages.hpp"
#include "server/entities/entity_columns.hpp"
#include "server/entities/limits.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

constexpr size_t known_per_layer = limits::known_entities / 2;

// Where there are too many, one heap leaves room for what lies further off.
constexpr size_t known_per_crowded_bucket = 64;

// So many are told of in a tick even to a client whose link is full of terrain.
constexpr size_t changes_on_a_busy_link = 8;

// At most, while anything changes: so late is a client told of what has walked into its range.
constexpr uint32_t ticks_between_surveys = ticks_per_second;

// Up to each of these distances a move is told every tick, every other, and beyond them every third.
constexpr std::array move_rate_blocks{20.0, 40.0};

BlockPos offset_by(BlockPos pos, int32_t blocks) {
    return {pos.x + blocks, pos.y + blocks, pos.z + blocks};
}

EntityState state_of(const Entity& entity) {
    EntityState state{entity.id, entity.kind, entity.pose(), entity.moving, entity.items, entity.health};
    if (entity.creature) {
        state.name_tag = entity.creature->name_tag;
        state.action = entity.creature->action;
        state.rider = entity.creature->rider;
        state.passenger = entity.creature->passenger;
        state.owner = entity.creature->owner.name;
        state.look = entity.creature->look;
        state.watched = entity.creature->watched;
    }
    return state;
}

// Nobody watches through a bot's eyes, so half as many do for it.
uint32_t ticks_between_moves(const glm::dvec3& apart, bool is_bot) {
    const auto is_beyond = [&](double blocks) { return glm::dot(apart, apart) > blocks * blocks; };
    return static_cast<uint32_t>(1 + std::ranges::count_if(move_rate_blocks, is_beyond)) * (is_bot ? 2 : 1);
}

} // namespace

void EntityFeed::add(PeerId peer, const Body& body, bool is_bot, uint32_t tick) {
    update(watchers_.emplace_back(Watcher{.peer = peer, .body = &body, .is_bot = is_bot}), tick);
}

void EntityFeed::remove(PeerId peer) {
    std::erase_if(watchers_, [&](const Watcher& watcher) { return watcher.peer == peer; });
}

void EntityFeed::send(uint32_t tick) {
    for (size_t served = 0, looks = 0; served < watchers_.size() && looks < limits::entity_looks_per_tick; ++served) {
        turn_ = (turn_ + 1) % watchers_.size();
        Watcher& watcher = watchers_[turn_];
        if (!watcher.is_bot || watchers_.size() <= most_players_without_crowd || is_bots_turn(watcher.peer, tick)) {
            looks += update(watcher, tick);
        }
    }
}

// Gives how many buckets and entities it looked at.
size_t EntityFeed::update(Watcher& watcher, uint32_t tick) {
    Outlook outlook{.bucket = SpatialIndex::corner_at(block_at(watcher.body->position))};
    for (size_t n = 0; n < told_layers.size(); ++n) {
        outlook.versions[n] = entities_.index(told_layers[n])
                                  .version(offset_by(outlook.bucket, -entity_range_blocks),
                                           offset_by(outlook.bucket, entity_range_blocks));
    }
    if (watcher.told == outlook) {
        return 0;
    }
    if (watcher.told && !outlook.has_news_since(*watcher.told) && tick - watcher.told_at < ticks_between_surveys &&
        skim(watcher, tick)) {
        return watcher.known.size();
    }

    near_.clear();
    size_t looks = 0;
    for (const Layer layer : told_layers) {
        looks += find_near(entities_.index(layer), outlook.bucket);
    }
    watcher.told = tell_changes(watcher, tick) ? std::optional(outlook) : std::nullopt;
    watcher.told_at = tick;
    return looks + near_.size();
}

bool EntityFeed::Outlook::has_news_since(const Outlook& before) const {
    return bucket != before.bucket ||
           !std::ranges::equal(versions, before.versions, {}, &SpatialIndex::Version::newest_arrival,
                               &SpatialIndex::Version::newest_arrival);
}

// Tells whether that was enough. If not, it has sent nothing.
bool EntityFeed::skim(Watcher& watcher, uint32_t tick) {
    due_.clear();
    changed_.clear();
    for (Known& known : watcher.known) {
        const Entity& entity = *known.entity;
        if (entity.id == known.id && entity.revision == known.revision) {
            note_if_due(watcher, known, tick);
        } else if (entity.id == known.id &&
                   glm::distance(entity.body.position, watcher.body->position) < 2 * entity_range_blocks) {
            changed_.push_back(&known);
        } else {
            return false;
        }
    }
    if (changed_.size() > changes_on_a_busy_link &&
        (changed_.size() > limits::entities_per_message || !link_.may_send_bulk(watcher.peer))) {
        return false;
    }

    tell_moves(watcher, tick);
    if (!changed_.empty()) {
        message::Entities& changes = start_changes(tick);
        for (Known* known : changed_) {
            changes.shown.push_back(state_of(*known->entity));
            known->revision = known->entity->revision;
            known->told_at = tick;
        }
        link_.send(watcher.peer, Channel::world, encode_transient(changes_));
    }
    return true;
}

void EntityFeed::note_if_due(const Watcher& watcher, const Known& known, uint32_t tick) {
    if (known.entity->moving) {
        const uint32_t interval =
            ticks_between_moves(known.entity->body.position - watcher.body->position, watcher.is_bot);
        if (const uint32_t waited = tick - known.told_at; waited >= interval) {
            due_.push_back({static_cast<uint32_t>(&known - watcher.known.data()),
                            static_cast<float>(waited) / static_cast<float>(interval)});
        }
    }
}

message::Entities& EntityFeed::start_changes(uint32_t tick) {
    auto& changes = std::get<message::Entities>(changes_);
    changes.tick = tick;
    changes.shown.clear();
    changes.hidden.clear();
    changes.died.clear();
    return changes;
}

// Adds to near_, the nearest buckets first and the newest of each first. Gives how many buckets are in range.
size_t EntityFeed::find_near(const SpatialIndex& index, BlockPos bucket) {
    buckets_.clear();
    size_t in_range = 0;
    index.for_each_bucket(offset_by(bucket, -entity_range_blocks), offset_by(bucket, entity_range_blocks),
                          [&](const SpatialIndex::Bucket& found) {
                              const glm::ivec3 apart(found.corner.x - bucket.x, found.corner.y - bucket.y,
                                                     found.corner.z - bucket.z);
                              buckets_.emplace_back(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z, &found);
                              in_range += found.members.size();
                          });
    std::ranges::sort(buckets_, {}, [](const auto& entry) { return std::pair(entry.first, entry.second->corner); });

    const size_t per_bucket = in_range > known_per_layer ? known_per_crowded_bucket : known_per_layer;
    size_t room = known_per_layer;
    for (const auto& [distance, found] : buckets_) {
        const std::span<Entity* const> members = found->members.all();
        const size_t count = std::min({members.size(), per_bucket, room});
        near_.insert(near_.end(), members.rbegin(), members.rbegin() + static_cast<ptrdiff_t>(count));
        room -= count;
    }
    return buckets_.size();
}

// Brings what the client knows closer to near_. Tells whether that is all done.
bool EntityFeed::tell_changes(Watcher& watcher, uint32_t tick) {
    message::Entities& changes = start_changes(tick);
    due_.clear();

    std::vector<Known>& known = watcher.known;
    const auto known_before = std::ssize(known);
    size_t room = changes_on_a_busy_link;
    bool is_done = true;
    for (const Entity* entity : near_) {
        const auto found =
            std::ranges::lower_bound(known.begin(), known.begin() + known_before, entity->id, {}, &Known::id);
        const bool is_known = found != known.begin() + known_before && found->id == entity->id;
        if (is_known) {
            found->in_range = true;
            found->entity = entity; // it may have been loaded anew
        }
        if (is_known && found->revision == entity->revision) {
            note_if_due(watcher, *found, tick);
            continue;
        }

        if (is_done && changes.shown.size() == changes_on_a_busy_link && link_.may_send_bulk(watcher.peer)) {
            room = limits::entities_per_message;
        }
        if (changes.shown.size() == room) {
            is_done = false;
            continue;
        }
        changes.shown.push_back(state_of(*entity));
        (is_known ? *found : known.emplace_back()) = {entity->id, entity, entity->revision, tick, true};
    }
    tell_moves(watcher, tick);

    for (const Known& entry : known) {
        if (!entry.in_range) {
            changes.hidden.push_back(entry.id);
            if (entities_.has_just_died(entry.id)) {
                changes.died.push_back(entry.id);
            }
        }
    }
    const bool has_grown = std::ssize(known) > known_before;
    std::erase_if(known, [](const Known& entry) { return !entry.in_range; });
    std::ranges::for_each(known, [](Known& entry) { entry.in_range = false; });
    if (has_grown) {
        std::ranges::sort(known, {}, &Known::id);
    }

    if (!changes.shown.empty() || !changes.hidden.empty()) {
        link_.send(watcher.peer, Channel::world, encode_transient(changes_));
    }
    return is_done;
}

// Of due_, those that the client has been owed for longest.
void EntityFeed::tell_moves(Watcher& watcher, uint32_t tick) {
    if (due_.empty()) {
        return;
    }
    if (due_.size() > limits::moves_per_message) {
        std::ranges::nth_element(due_, due_.begin() + limits::moves_per_message, std::greater(), &Due::urgency);
        due_.resize(limits::moves_per_message);
    }

    auto& moves = std::get<message::EntityMoves>(moves_);
    moves.tick = tick;
    moves.origin = block_at(watcher.body->position);
    moves.moves.clear();
    for (const Due& due : due_) {
        Known& known = watcher.known[due.known];
        moves.moves.push_back({known.id, known.entity->pose()});
        known.told_at = tick;
    }
    link_.send(watcher.peer, Channel::motion, encode_transient(moves_));
}

} // namespace farvox::server
