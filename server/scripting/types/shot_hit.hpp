// What a creature's `landed` callback is told.
#pragma once

#include "server/game/game.hpp"
#include "server/rules/combat/combat_events.hpp"
#include "server/scripting/binding/records.hpp"
#include "server/scripting/types/entity_or_player.hpp"

namespace farvox::server {

struct ShotHitRecord {
    glm::dvec3 pos{0};
    std::optional<std::string_view> block;
    std::optional<BlockPos> cell;
    std::optional<EntityHandle> entity;
    std::optional<PlayerHandle> player;

    static constexpr RecordName lua_record{"ShotHit", "What a shot has met. After a kill it has only `pos`."};
    static void fields(auto& field) {
        field("pos", &ShotHitRecord::pos, "where the shot is");
        field("block", &ShotHitRecord::block, "the name of the block that it sticks in");
        field("cell", &ShotHitRecord::cell, "of that block");
        field("entity", &ShotHitRecord::entity, "");
        field("player", &ShotHitRecord::player, "");
    }

    static ShotHitRecord of(const Game& game, const LandedEvent& event) {
        ShotHitRecord record{event.entity.body.position};
        if (event.block) {
            record.block = game.registry()[event.block->state].name;
            record.cell = event.block->pos;
        } else {
            std::tie(record.player, record.entity) = handles_of(game.play(), event.target);
        }
        return record;
    }
};

} // namespace farvox::server
