#include "tests/sim/simulation.hpp"

#include "common/base/log.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr uint64_t world_seed = 7;
constexpr Duration time_step = 5ms;

std::string describe_key(ChunkKey key) {
    return fmt::format("level {}, chunk {} {} {}", key.level, key.x, key.y, key.z);
}

std::map<BlockPos, std::string> saved_signs(const WorldStore& store, const WorldCopy& world) {
    std::map<BlockPos, std::string> signs;
    for (const ColumnPtr& held : world.columns()) {
        const std::vector<PlacedBlockData> all =
            held->key.level == 0 ? *store.load_block_data(held->key.x, held->key.z) : std::vector<PlacedBlockData>();
        for (const PlacedBlockData& placed : all) {
            if (placed.data.kind == BlockDataKind::text) {
                signs[placed.position] = placed.data.bytes;
            }
        }
    }
    return signs;
}

// Both give the entities within range of the client, by rising id, with all that it is told of them.
std::vector<std::string> saved_entities(const WorldStore& store, const Client& client) {
    const BlockPos bucket = SpatialIndex::corner_at(block_at(client.self().body().position));
    std::map<EntityId, std::string> lines;
    for (const StoredEntity& row : all_saved_entities(store)) {
        const auto [x, y, z] = row.position;
        const BlockPos other = SpatialIndex::corner_at(block_at({x, y, z}));
        if (std::max({std::abs(other.x - bucket.x), std::abs(other.y - bucket.y), std::abs(other.z - bucket.z)}) <=
            entity_range_blocks) {
            const auto words = split(row.items, ' ');
            lines[row.id] = fmt::format("{} {} {} {} {} {} {}", row.id, row.kind, x, y, z, words[0],
                                        words.size() > 1 ? words[1] : "0");
        }
    }
    std::vector<std::string> in_order(lines.size());
    std::ranges::transform(lines, in_order.begin(), [](const auto& entry) { return entry.second; });
    return in_order;
}

// Wild ones are never saved, and never all at rest.
std::vector<std::string> shown_entities(const Client& client, const Entities& entities) {
    std::vector<std::string> lines;
    for (const EntityState& entity : client.entities().latest()) {
        if (const Entity* real = entities.find(entity.id); real != nullptr && real->is_wild) {
            continue;
        }
        const glm::dvec3& feet = entity.pose.position;
        lines.push_back(fmt::format("{} {} {} {} {} {} {}{}", entity.id,
                                    (*client.world().catalogue().entity_kinds)[entity.kind].name, feet.x, feet.y,
                                    feet.z, entity.items.empty() ? "" : client.items()[entity.items.item].name,
                                    entity.items.count, entity.moving ? " moving" : ""));
    }
    return lines;
}

} // namespace

Simulation::Simulation(uint32_t seed, GameSettings game_settings, const std::map<std::string, ModTexts>& mods)
    : Lockstep({.folder = files.file("world"), .world_seed = world_seed, .chance_seed = seed, .time_step = time_step},
               std::move(game_settings)) {
    log::set_level(log::Level::warn);
    for (const auto& [name, texts] : mods) {
        write_mod(world_path(), name, texts);
    }
    start();
    if (settings.spawn == stage_spawn) {
        fill({0, stage_spawn.y - 1, 0}, {47, stage_spawn.y - 1, 47}, "stone");
    }
}

Client& Simulation::connect(const std::string& name, ViewSettings view, bool use_cache) {
    return connect(identity_of(name), {.name = name, .view = view, .cache_folder = use_cache ? cache_path(name) : ""});
}

Client& Simulation::join(const std::string& name, ViewSettings view, bool use_cache) {
    Client& client = connect(name, view, use_cache);
    FARVOX_ASSERT(run_until([&] { return client.joined() && client.progress().complete(); }));
    run_for(4 * network.quality.delay + 2 * tick_duration); // to land, and to hear of it
    return client;
}

Outcome Simulation::outcome(Client& client, RequestId id) {
    FARVOX_ASSERT(run_until([&] { return client.answer(id).has_value(); }));
    return client.answer(id).value_or(event::Answer()).outcome;
}

void Simulation::teleport(Client& client, const std::string& name, BlockPos feet) {
    FARVOX_ASSERT(game().teleport(name, feet));
    FARVOX_ASSERT(run_until([&] {
        return client.view().distance_to(chunk_of(feet)) <= View::step_blocks && client.progress().complete();
    }));
    run_for(4 * network.quality.delay + 2 * tick_duration);
}

void Simulation::fill(BlockPos corner, BlockPos other_corner, std::string_view text) {
    bool done = false;
    game().editor().submit({.command = "fill"}, fill_task(*Cuboid::between(corner, other_corner), state(text)),
                           [&](const Result<TaskReport>& report) { done = report->changed_blocks >= 0; });
    FARVOX_ASSERT(run_until([&] { return done; }));
}

std::string Simulation::difference_from_server(const Client& client) {
    for (const ColumnPtr& held : client.world().columns()) {
        Column truth = folder().source->column(held->key)->column;
        if (*held->record != *truth.record || held->floor != truth.floor) {
            return "the record or floor of " + describe_key(held->key.chunk(0));
        }
        for (int32_t y = lowest_chunk(held->key.level); y <= highest_chunk(held->key.level); ++y) {
            if (held->is_buried(y)) {
                continue;
            }
            folder().source->unbury(truth, y);
            const auto contents = [&](const Column& column) { return column.find(y) ? *column.find(y) : Chunk(); };
            if (contents(*held) != contents(truth)) {
                return describe_key(held->key.chunk(y));
            }
        }
    }
    if (client.world().signs() != saved_signs(*folder().store, client.world())) {
        return "the signs";
    }
    return shown_entities(client, game().entities()) == saved_entities(*folder().store, client) ? "" : "the entities";
}

std::vector<StoredEntity> all_saved_entities(const WorldStore& store) {
    std::vector<StoredEntity> rows;
    const EntityCensus census = *store.entities().census();
    for (const ColumnKey column : census.columns) {
        std::ranges::move(*store.entities().in_column(column, no_entity, INT32_MAX), std::back_inserter(rows));
    }
    return rows;
}

} // namespace farvox
