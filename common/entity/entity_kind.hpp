// The kinds of entity in a world. A kind is data, and has no class of its own.
#pragma once

#include "common/entity/entity_model.hpp"
#include "common/sim/movement.hpp"

#include <memory>

namespace farvox {

// Holds for one run of a server; worlds store kinds by name.
using KindId = uint16_t;

// The two kinds that the engine itself makes.
constexpr std::string_view player_kind_name = "player";
constexpr std::string_view drop_kind_name = "drop";

struct EntityKind {
    std::string name;
    BodyShape shape;
    Abilities abilities; // clients are not told these
    EntityModel model;

    bool operator==(const EntityKind&) const = default;
};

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
