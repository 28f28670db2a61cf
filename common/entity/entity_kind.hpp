// The kinds of entity in a world. A kind is data, and has no class of its own.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/entity/entity_model.hpp"
#include "common/entity/wild_rule.hpp"
#include "common/sim/items/items.hpp"
#include "common/sim/movement/movement.hpp"

#include <memory>

namespace farvox {

// Holds for one run of a server; worlds store kinds by name.
using KindId = uint16_t;

// The two kinds that the engine itself makes.
constexpr std::string_view player_kind_name = "player";
constexpr std::string_view drop_kind_name = "drop";

// What only the server knows of a kind.
struct CreatureTraits {
    uint16_t health = 0;           // 0 for what cannot be hurt
    bool is_protected = true;      // only those who may build where it stands may hit it
    bool is_hostile = false;       // it appears only in the dark, and never on peaceful
    bool swims = false;            // it lives in water, and does not leave it
    std::optional<glm::vec3> seat; // if it can be ridden: see Rider
    std::optional<glm::vec3> passenger_seat;
    std::vector<Loot> loot;
    std::vector<WildRule> wild;

    std::string voice_sound; // now and then
    std::string hurt_sound;
    std::string death_sound;

    // Its glTF model in plain form, or null. With one, EntityKind::model is a box that stands in until that has come,
    // and has the animations' names and lengths.
    SharedBytes model_asset;
};

struct EntityKind {
    std::string name;
    BodyShape shape;
    Abilities abilities; // clients are not told these
    EntityModel model;
    CreatureTraits traits;
};

// One line of plain text. An empty one is no tag.
Result<> check_name_tag(std::string_view text);

// Immutable, so any thread may read it.
class EntityKinds {
public:
    EntityKinds() = default;

    // A kind's number is its place in `kinds`.
    explicit EntityKinds(std::vector<EntityKind> kinds) : kinds_(std::move(kinds)) {}

    const EntityKind& operator[](KindId id) const { return kinds_[id]; }
    std::span<const EntityKind> all() const { return kinds_; }

    std::optional<KindId> find(std::string_view name) const;

private:
    std::vector<EntityKind> kinds_;
};

using EntityKindsPtr = std::shared_ptr<const EntityKinds>;

} // namespace farvox
