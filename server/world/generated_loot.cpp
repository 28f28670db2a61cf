#include "server/world/generated_loot.hpp"

#include "common/base/log.hpp"
#include "server/content/content.hpp"
#include "server/content/loot_tables.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/world/place_queries.hpp"
#include "server/world/stored_stacks.hpp"

namespace farvox::server {

ChunkData::Blocks GeneratedLoot::in(Column& column) const {
    const LootTables& tables = *content_.loot;
    ChunkData::Blocks loot;
    for (const PlacePtr& place : source_.places().in(box_of_column(column.key), "")) {
        for (size_t index = 0; index < place->spots.size(); ++index) {
            const Spot& spot = place->spots[index];
            if (spot.loot.empty() || column_of(spot.pos) != column.key || !in_world(spot.pos)) {
                continue;
            }
            const std::string table =
                resolve_name(spot.mod, spot.loot, [&](std::string_view name) { return tables.has(name); });
            if (!tables.has(table)) {
                warn_of_missing(table);
            }
            const int32_t chunk_y = chunk_of(spot.pos).y;
            source_.unbury(column, chunk_y);
            const size_t slots = source_.registry()[column.at(chunk_y, local_of(spot.pos)).value_or(air)].slots;
            const StoredStacks stacks{tables.fill(table, seed_of_spot(*place, index), slots)};
            loot.emplace(spot.pos,
                         with_field(nullptr, items_field, stacks.write(*content_.items)).value_or(spent_loot()));
        }
    }
    return loot;
}

void GeneratedLoot::warn_of_missing(const std::string& table) const {
    const std::scoped_lock lock(mutex_);
    if (missing_.insert(table).second) {
        log::warn("no mod has the loot table {}, so the chests that name it are empty", table);
    }
}

std::vector<PlacedBlockData> with_loot(std::vector<PlacedBlockData> stored, ChunkData::Blocks loot) {
    for (const PlacedBlockData& row : stored) {
        loot.erase(row.position);
    }
    for (auto& [pos, data] : loot) {
        stored.push_back({pos, std::move(data)});
    }
    std::erase_if(stored, [](const PlacedBlockData& row) { return row.data == spent_loot(); });
    return stored;
}

} // namespace farvox::server
