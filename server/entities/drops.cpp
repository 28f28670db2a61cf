#include "server/entities/drops.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/sim/items/wear.hpp"
#include "common/sim/open_cells.hpp"
#include "server/world/stored_line.hpp"
#include "server/world/stored_stacks.hpp"

#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

// From the middle of the body to the middle of the drop's cell.
constexpr double pickup_blocks = 2.5;

// Of one bucket's drops, for a pick-up or a merge.
constexpr size_t looks_per_bucket = 64;

// A new drop starts this high in its cell. The air stops it within a third of a block sideways, so that it stays above
// that cell however far it falls, and loot never goes over an edge that the block was not over.
constexpr double hop_height = 0.125;
constexpr double hop_speed = 4;
constexpr double hop_drift_speed = 0.36;

constexpr double throw_below_eye = 0.375;
constexpr double throw_speed = 9.5;
constexpr double throw_lift_speed = 2;

bool has_room_for(Stacks stacks, const ItemStack& items, const ItemBook& book) {
    return std::ranges::any_of(stacks, [&](const ItemStack& stack) {
        return stack.empty() || (stack.stacks_with(items) && stack.count < book[items.item].max_stack);
    });
}

} // namespace

Drops::Drops(Entities& entities, EntityColumns& columns, World& world, const ItemBook& book, uint64_t seed)
    : entities_(entities), columns_(columns), world_(world), book_(book), luck_(seed) {
    world.add_listener(*this);
}

void Drops::launch(const Body& body, const DropAdded& drop, TimePoint ready_at) {
    FARVOX_ASSERT(in_world(block_at(body.position)));
    if (drop.items.empty()) {
        return;
    }
    entities_.spawn(
        {.kind = entities_.drop_kind(), .body = body, .items = drop.items, .cause = drop.cause, .ready_at = ready_at});
    for (DropListener* listener : listeners_) {
        listener->drop_added(drop);
    }
}

Body Drops::hop_from(BlockPos cell) {
    const auto heading = static_cast<int>(luck_() % angle_turn);
    return {feet_in(cell) + glm::dvec3(0, hop_height, 0),
            {sine(heading) * hop_drift_speed, hop_speed, cosine(heading) * hop_drift_speed}};
}

void Drops::add(BlockPos cell, const ItemStack& items, const Cause& cause, TimePoint ready_at) {
    launch(hop_from(cell), {claimed_for_ != nullptr ? *claimed_for_ : cause, cell, items, claimed_for_ != nullptr},
           ready_at);
}

void Drops::claim_as_loot(const Cause& cause, const std::function<void()>& dying) {
    const Cause* outer = std::exchange(claimed_for_, &cause);
    dying();
    claimed_for_ = outer;
}

void Drops::add_loot(BlockPos cell, const BlockState& block, const Cause& cause) {
    for (const Loot& loot : book_.loot_of(block)) {
        if (luck_() % loot.one_in == 0) {
            launch(hop_from(cell), {cause, cell, loot.items, true}, {});
        }
    }
}

void Drops::add_loot(BlockPos cell, std::span<const Loot> loot, const Cause& cause) {
    for (const auto& [items, one_in] : loot) {
        if (luck_() % one_in == 0) {
            add(cell, items, cause);
        }
    }
}

void Drops::throw_from(const Body& thrower, Gaze gaze, const ItemStack& items, const Cause& cause, TimePoint ready_at) {
    glm::dvec3 hand = thrower.eye() - glm::dvec3(0, throw_below_eye, 0);
    hand.y = std::min<double>(hand.y, limits::world_top);
    launch({hand, gaze.direction() * throw_speed + glm::dvec3(0, throw_lift_speed, 0)}, {cause, block_at(hand), items},
           ready_at);
}

bool Drops::collect(std::string_view player, const Body& body, Stacks stacks, TimePoint now) {
    const glm::dvec3 centre = body.centre();
    const auto tick = static_cast<size_t>(now.time_since_epoch() / tick_duration);
    const auto look_into = [&](const SpatialIndex::Bucket& bucket) {
        // A different share of a crowded bucket each tick, and always the newest, which may be this player's own.
        const size_t count = bucket.members.size();
        for (size_t n = 0; n < std::min(count, looks_per_bucket); ++n) {
            constexpr size_t newest = looks_per_bucket / 4;
            const size_t back = n < newest ? n : newest + (tick * (looks_per_bucket - newest) + n) % (count - newest);
            Entity& drop = bucket.members[count - 1 - back];
            if (drop.ready_at <= now &&
                glm::distance(centre, corner_of(cell_of_drop(drop.body.position)) + 0.5) <= pickup_blocks) {
                found_.push_back(&drop);
            }
        }
    };
    found_.clear();
    entities_.index(Layer::drops)
        .for_each_bucket(block_at(centre - (pickup_blocks + 1)), block_at(centre + pickup_blocks), look_into);

    bool collected = false;
    std::optional<OpenCells> open;
    for (Entity* drop : found_) {
        if (!has_room_for(stacks, drop->items, book_)) {
            continue;
        }
        if (!open) {
            open.emplace(world_, body);
        }
        const BlockPos where = cell_of_drop(drop->body.position);
        if (!open->reaches(where)) {
            continue;
        }
        const ItemStack taken = drop->items.with_count(drop->items.count - add_items(stacks, drop->items, book_).count);
        for (DropListener* listener : listeners_) {
            listener->drop_picked_up({player, taken, drop->cause, where});
        }
        take_from_drop(*drop, taken.count);
        collected = true;
    }
    return collected;
}

int Drops::take_back(BlockPos near, const ItemStack& items, const std::function<bool(const Cause&)>& matches,
                     TimePoint now) {
    const ColumnKey middle = column_of(near);
    const ColumnKey first{0, middle.x - 1, middle.z - 1};
    const ColumnKey last{0, middle.x + 1, middle.z + 1};
    for (ColumnKey key = first; key.z <= last.z; ++key.z) {
        for (key.x = first.x; key.x <= last.x; ++key.x) {
            if (const Result<> loaded = columns_.load_now(key, now); !loaded) {
                log::error("{}", loaded.error().message);
            }
        }
    }

    found_.clear();
    int wanted = items.count;
    const auto look_into = [&](const SpatialIndex::Bucket& bucket) {
        for (Entity* drop : wanted > 0 ? bucket.members.all() : std::span<Entity* const>()) {
            if (wanted > 0 && differs_only_in_wear(drop->items, items) && matches(drop->cause)) {
                found_.push_back(drop);
                wanted -= drop->items.count;
            }
        }
    };
    entities_.index(Layer::drops).for_each_bucket(first_block_of(first), last_block_of(last), look_into);

    int taken = 0;
    for (Entity* drop : found_) {
        const int count = std::min<int>(drop->items.count, items.count - taken);
        take_from_drop(*drop, count);
        taken += count;
    }
    return taken;
}

void Drops::take_from_drop(Entity& drop, int count) {
    take_from(drop.items, count);
    if (drop.items.empty()) {
        entities_.remove(drop);
    } else {
        entities_.changed(drop);
    }
}

// A drop may hold more than a slot does.
void Drops::merge(Entity& drop) {
    const BlockPos cell = block_at(drop.body.position);
    const auto takes_it = [&](const Entity* other) {
        return other != &drop && !other->moving && block_at(other->body.position) == cell &&
               other->items.stacks_with(drop.items) && other->cause == drop.cause &&
               other->items.count + drop.items.count <= UINT16_MAX;
    };
    Entity* taker = nullptr;
    entities_.index(Layer::drops).for_each_bucket(cell, cell, [&](const SpatialIndex::Bucket& bucket) {
        // Those that came just before and after it, and the oldest, which a heap gathers in.
        const std::span<Entity* const> all = bucket.members.all();
        const size_t start = drop.bucket_place - std::min<size_t>(drop.bucket_place, looks_per_bucket / 2);
        for (const std::span<Entity* const> rest : {all, all.subspan(start)}) {
            const std::span<Entity* const> some = rest.first(std::min(rest.size(), looks_per_bucket));
            const auto found = taker == nullptr ? std::ranges::find_if(some, takes_it) : some.end();
            taker = found == some.end() ? taker : *found;
        }
    });
    if (taker != nullptr) {
        taker->items.count += drop.items.count;
        taker->ready_at = std::max(taker->ready_at, drop.ready_at);
        entities_.changed(*taker);
        entities_.remove(drop);
    }
}

void Drops::data_edited(const DataEdited& edit) {
    if (edit.with_block && field_of(edit.after, items_field).empty()) {
        spill(edit.pos, field_of(edit.before, items_field), edit.cause);
    }
}

// Items that this server's data lacks lie there unseen, until it has them again.
void Drops::spill(BlockPos cell, std::string_view container, const Cause& cause) {
    for (const std::string_view line : split(container, '\n')) {
        StoredLine words(line);
        words.word(); // the slot
        const std::string_view contents = words.rest();
        if (const ItemStack items = read_stack(words, book_); !items.empty()) {
            add(cell, items, cause);
        } else if (!contents.empty()) {
            const glm::dvec3 feet = feet_in(cell);
            columns_.put_aside({.column = column_of(cell),
                                .kind = std::string(drop_kind_name),
                                .position = {feet.x, feet.y, feet.z},
                                .items = std::string(contents),
                                .cause_player = cause.player,
                                .cause_operation = cause.operation,
                                .cause_indirect = cause.indirect});
        }
    }
}

} // namespace farvox::server
