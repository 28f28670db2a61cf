// The rules of the items that lie in the world: how they come there, join each other, and are picked up.
#pragma once

#include "common/sim/items/inventory.hpp"
#include "server/entities/entity_columns.hpp"

#include <random>

namespace farvox::server {

struct DropAdded {
    const Cause& cause;
    BlockPos cell;
    const ItemStack& items;
    bool is_loot = false; // of the block or the creature that is about to go from there
};

struct DropPickedUp {
    std::string_view player;
    const ItemStack& items;
    const Cause& cause; // of the drop
    BlockPos cell;
};

// A listener must not add or take back drops from inside a call.
class DropListener {
public:
    virtual ~DropListener() = default;

    virtual void drop_added(const DropAdded& /*drop*/) {}
    virtual void drop_picked_up(const DropPickedUp& /*drop*/) {}
};

// Drops never expire and none is ever discarded. Each is saved in the same commit as what dropped it or picked it up.
// A container that is replaced spills here, whatever replaces it.
class Drops final : public WorldListener {
public:
    Drops(Entities& entities, EntityColumns& columns, World& world, const ItemBook& book, uint64_t seed);

    void add_listener(DropListener& listener) { listeners_.push_back(&listener); }

    // They hop out of the cell and fall straight below it. Nobody can pick them up before `ready_at`.
    void add(BlockPos cell, const ItemStack& items, const Cause& cause, TimePoint ready_at = {});

    // What `block` leaves behind when it is dug, washed away or loses its support.
    void add_loot(BlockPos cell, const BlockState& block, const Cause& cause);

    // The same of a creature that dies.
    void add_loot(BlockPos cell, std::span<const Loot> loot, const Cause& cause);

    // While `dying` runs, whatever is added is put down to `cause`, and a rollback takes it back as it does a block's
    // loot.
    void claim_as_loot(const Cause& cause, const std::function<void()>& dying);

    // On level ground they land some four blocks ahead, out of the thrower's reach.
    void throw_from(const Body& thrower, Gaze gaze, const ItemStack& items, const Cause& cause, TimePoint ready_at);

    // Moves what lies near the body, and behind no wall, into `stacks`, as far as it fits. Tells whether anything
    // moved.
    bool collect(std::string_view player, const Body& body, Stacks stacks, TimePoint now);

    // Removes up to as many of those items from the drops whose cause matches, in the column of `near` and the eight
    // around it, and gives how many. Those columns are loaded first.
    int take_back(BlockPos near, const ItemStack& items, const std::function<bool(const Cause&)>& matches,
                  TimePoint now);

    // A drop that has come to rest joins one in the same cell that has the same items and cause.
    void merge(Entity& drop);

    void data_edited(const DataEdited& edit) override;

private:
    Body hop_from(BlockPos cell);
    void launch(const Body& body, const DropAdded& drop, TimePoint ready_at);
    void take_from_drop(Entity& drop, int count);
    void spill(BlockPos cell, std::string_view container, const Cause& cause);

    Entities& entities_;
    EntityColumns& columns_;
    World& world_;
    const ItemBook& book_;
    std::vector<DropListener*> listeners_;
    const Cause* claimed_for_ = nullptr;
    std::mt19937 luck_;
    std::vector<Entity*> found_; // filled afresh, and a member only to keep its memory
};

} // namespace farvox::server
