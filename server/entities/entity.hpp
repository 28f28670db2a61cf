// The one record for everything in the world that is not a block, and lists of such records.
#pragma once

#include "common/entity/entity_kind.hpp"
#include "common/entity/pose.hpp"
#include "common/sim/items/items.hpp"
#include "server/entities/steering/steering.hpp"
#include "server/entities/trail.hpp"
#include "server/world/world_listener.hpp"

namespace farvox::server {

// Each layer has a spatial index of its own, so that a heap of drops never hides a creature from a search.
enum class Layer : uint8_t { players, drops, others };

constexpr size_t layer_count = 3;

// The player whose creature it is.
struct Owner {
    std::string name;      // as it was then; empty for none
    std::string character; // which outlasts a change of name
};

// Which of the creatures that the seed gives a column it is: a member of a herd, or a resident of a place.
struct HerdPlace {
    ColumnKey column;
    int32_t member = 0;
};

// What an entity has that is neither a player nor a drop.
struct Creature {
    std::string maker; // the mod whose budget it counts toward
    std::string name_tag;
    Owner owner;
    EntityAction action; // not saved, and nor is the rest
    glm::dvec3 home{0};  // the middle of its herd, or where it came into memory
    std::optional<HerdPlace> herd;
    std::string harmed_by;  // the player who is to blame for its last harm, if any
    uint32_t harmed_at = 0; // the tick in which they did it
    std::optional<Rider> rider;
    std::optional<Rider> passenger;
    Steering steering;
    Locomotion locomotion;
    glm::dvec3 shove{0};       // out of its neighbours
    bool awaits_route = false; // it is in the PathQueue
    Watched watched;
    EntityLook look; // saved
};

struct Entity {
    static constexpr uint32_t unlisted = UINT32_MAX;

    EntityId id = no_entity;
    KindId kind = 0;
    Body body;
    Gaze gaze;
    ItemStack items;                    // that a drop is, or that another kind holds
    Cause cause;                        // that made it
    TimePoint ready_at;                 // before which nobody picks it up
    uint16_t health = 0;                // 0 for what cannot be hurt
    std::string data;                   // what mods keep with it
    std::unique_ptr<Creature> creature; // of all in Layer::others, once they are in memory
    bool is_in_flight = false;          // a shot, which takes no steps because something else moves it

    // The rest belongs to the classes of this module.

    Layer layer = Layer::others;
    bool is_wild = false;         // it is never saved, and is gone once nobody is near
    bool is_hidden = false;       // a spectator, whom no search finds
    bool moving = false;          // its last tick changed its body, or it has yet to have one
    bool moved_unsaved = false;   // since its row was written
    bool has_row = false;         // in world.db, or in a commit on its way there
    uint64_t saved_by = 0;        // the commit that has its last change
    uint64_t revision = 0;        // differs after each change that a client must not miss
    std::unique_ptr<Trail> trail; // of all but drops
    BlockPos bucket;              // of the spatial index
    uint32_t bucket_place = unlisted;
    uint32_t awake_place = unlisted;
    uint32_t unsaved_place = unlisted;
    uint32_t creature_place = unlisted;
    uint32_t attention_place = unlisted;

    Pose pose() const { return Pose::of(body, gaze); }
    ColumnKey column() const { return column_of(block_at(body.position)); }
};

// An unordered list that an entity joins and leaves in constant time, because it knows its own place there. The last
// entity takes the place of one that leaves.
template <uint32_t Entity::*Place>
class EntityList {
public:
    void add(Entity& entity) {
        if (entity.*Place == Entity::unlisted) {
            entity.*Place = static_cast<uint32_t>(entities_.size());
            entities_.push_back(&entity);
        }
    }

    void remove(Entity& entity) {
        if (const uint32_t place = entity.*Place; place != Entity::unlisted) {
            FARVOX_ASSERT(entities_[place] == &entity);
            entities_[place] = entities_.back();
            entities_[place]->*Place = place;
            entities_.pop_back();
            entity.*Place = Entity::unlisted;
        }
    }

    void reserve(size_t count) { entities_.reserve(count); }

    Entity& operator[](size_t place) const { return *entities_[place]; }
    Entity& back() const { return *entities_.back(); }
    std::span<Entity* const> all() const { return entities_; }
    size_t size() const { return entities_.size(); }
    bool empty() const { return entities_.empty(); }

private:
    std::vector<Entity*> entities_;
};

} // namespace farvox::server
