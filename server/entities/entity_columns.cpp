#include "server/entities/entity_columns.hpp"

#include "common/base/log.hpp"
#include "server/entities/stored_look.hpp"
#include "server/world/stored_stacks.hpp"

#include <glm/common.hpp>

#include <utility>

namespace farvox::server {
namespace {

constexpr Duration column_awake_for = std::chrono::seconds(2);
constexpr Duration column_kept_for = std::chrono::seconds(10);

// So that a column with a great many lets those of the others in between.
constexpr size_t rows_per_turn = 256;

// A row may have been written by anyone.
constexpr double fastest_stored_speed = 256;

constexpr uint64_t ambling_save_shares = 12;

constexpr std::array stored_layers{Layer::drops, Layer::others};

} // namespace

EntityColumns::EntityColumns(Entities& entities, World& world, const EntityReader& stored, const ItemBook& book,
                             std::span<const ColumnKey> stored_columns)
    : entities_(entities), world_(world), stored_(stored), book_(book),
      on_disk_(stored_columns.begin(), stored_columns.end()) {
    world.add_listener(*this);
}

void EntityColumns::keep_near(BlockPos pos, TimePoint now) {
    constexpr int32_t reach = entity_range_blocks / chunk_size;
    const ColumnKey middle = column_of(pos);
    for (int32_t z = -reach; z <= reach && !(kept_.empty() && on_disk_.empty()); ++z) {
        for (int32_t x = -reach; x <= reach; ++x) {
            keep({0, middle.x + x, middle.z + z}, now);
        }
    }
}

void EntityColumns::keep(ColumnKey key, TimePoint now) {
    const bool has_more = on_disk_.contains(key);
    const auto found = has_more ? kept_.try_emplace(key).first : kept_.find(key);
    if (found == kept_.end()) {
        return;
    }
    Kept& column = found->second;
    if (now - std::exchange(column.kept_at, now) > column_awake_for) {
        for (const Layer layer : stored_layers) {
            entities_.index(layer).disturb(first_block_of(key), last_block_of(key));
        }
    }
    if (has_more && !std::exchange(column.queued, true)) {
        to_load_.push_back(key);
    }
}

bool EntityColumns::is_awake(ColumnKey key, TimePoint now) {
    return now - kept_.try_emplace(key, Kept{now}).first->second.kept_at <= column_awake_for;
}

void EntityColumns::load_some(TimePoint now) {
    while (loads_left_ > 0 && !to_load_.empty()) {
        const ColumnKey key = to_load_.front();
        to_load_.pop_front();
        const bool is_wanted = is_awake(key, now) && on_disk_.contains(key);
        const Result<size_t> read = is_wanted ? load_page(key, std::min(loads_left_, rows_per_turn), now) : size_t{0};
        if (!read) {
            log::error("{}", read.error().message); // tried again when it is next kept
        }
        loads_left_ -= std::min(loads_left_, read ? *read + 1 : loads_left_);

        kept_.at(key).queued = is_wanted && read && on_disk_.contains(key);
        if (kept_.at(key).queued) {
            to_load_.push_back(key);
        }
    }
}

Result<> EntityColumns::load_now(ColumnKey key, TimePoint now) {
    keep(key, now);
    return load_rest(key, now);
}

void EntityColumns::look_again() {
    for (const ColumnKey key : std::exchange(passed_over_, {})) {
        on_disk_.insert(key);
        if (const auto kept = kept_.find(key); kept != kept_.end()) {
            kept->second.loaded_through = no_entity;
        }
    }
}

Result<> EntityColumns::load_rest(ColumnKey key, TimePoint now) {
    while (on_disk_.contains(key)) {
        FARVOX_TRY(load_page(key, rows_per_turn, now));
    }
    return {};
}

// Gives the number of rows that it read.
Result<size_t> EntityColumns::load_page(ColumnKey key, size_t most, TimePoint now) {
    Kept& column = kept_.try_emplace(key, Kept{now}).first->second;
    const std::vector<StoredEntity> rows = FARVOX_TRY(stored_.in_column(key, column.loaded_through, most));
    for (const EntityId id : entities_.removed()) {
        removed_by_[id] = UINT64_MAX; // until it is in a commit
    }
    for (const StoredEntity& row : rows) {
        column.loaded_through = row.id;
        if (entities_.find(row.id) != nullptr || removed_by_.contains(row.id)) {
            continue;
        }
        if (std::optional<Entity> entity = entity_of(row)) {
            entities_.load(*std::move(entity));
        } else {
            passed_over_.insert(key);
        }
    }
    if (rows.size() < most) {
        on_disk_.erase(key);
    }
    return rows.size();
}

void EntityColumns::tidy(TimePoint now) {
    std::erase_if(removed_by_, [&](const auto& entry) { return entry.second <= world_.saved_commit(); });

    size_t budget = limits::entity_unloads_per_second;
    for (auto column = kept_.begin(); column != kept_.end();) {
        auto& [key, kept] = *column;
        const bool is_gone = now - kept.kept_at > column_kept_for && !kept.queued && unload(key, kept, budget);
        column = is_gone ? kept_.erase(column) : std::next(column);
    }
}

// Tells whether none is left.
bool EntityColumns::unload(ColumnKey key, Kept& column, size_t& budget) {
    for (const Layer layer : stored_layers) {
        entities_.index(layer).for_each_bucket(first_block_of(key), last_block_of(key), [&](const auto& bucket) {
            for (Entity* entity : bucket.members.all()) {
                if (entity->moved_unsaved) {
                    entities_.unsaved().add(*entity);
                }
            }
        });
        while (Entity* entity = entities_.index(layer).any_in(key)) {
            const bool is_saved = entity->unsaved_place == Entity::unlisted && !entity->moved_unsaved &&
                                  entity->saved_by <= world_.saved_commit();
            if (budget == 0 || !is_saved) {
                return false;
            }
            --budget;
            if (!entity->is_wild) {
                on_disk_.insert(key);
                column.loaded_through = no_entity;
            }
            entities_.unload(*entity);
        }
    }
    return true;
}

void EntityColumns::put_aside(StoredEntity entity) {
    entity.id = entities_.take_id();
    passed_over_.insert(entity.column);
    put_aside_.push_back(std::move(entity));
}

Result<Entity*> EntityColumns::fetch(EntityId id, TimePoint now) {
    if (entities_.find(id) == nullptr) {
        const std::optional<StoredEntity> row = FARVOX_TRY(stored_.find_living(id));
        FARVOX_TRY(row ? load_rest(row->column, now) : Result<>());
    }
    return entities_.find(id);
}

void EntityColumns::bury(const Entity& entity) {
    buried_.push_back(row_of(entity));
    buried_.back().health = 0; // which loads as its kind's
    buried_.back().velocity = {};
}

Result<bool> EntityColumns::exhume(EntityId id) {
    const std::optional<StoredEntity> row = FARVOX_TRY(stored_.find_dead(id));
    std::optional<Entity> entity = row ? entity_of(*row) : std::nullopt;
    if (!entity) {
        return false;
    }
    removed_by_.erase(id);
    std::erase(entities_.removed(), id);
    entities_.restore(*std::move(entity)).has_row = true; // it may still have, if it has just died again
    return true;
}

void EntityColumns::save_moving(bool all_that_amble) {
    ++position_saves_;
    for (const std::span<Entity* const> entities : {entities_.awake().all(), entities_.creatures().all()}) {
        for (Entity* entity : entities) {
            if (entity->moved_unsaved &&
                (all_that_amble || !entity->creature || !entity->creature->steering.is_ambling() ||
                 (entity->id + position_saves_) % ambling_save_shares == 0)) {
                entities_.unsaved().add(*entity);
            }
        }
    }
}

bool EntityColumns::has_unsaved() const {
    return !entities_.unsaved().empty() || !entities_.removed().empty() || !put_aside_.empty() || !buried_.empty();
}

void EntityColumns::add_to(Commit& commit) {
    FARVOX_ASSERT(commit.entities.saved.empty() && commit.entities.removed.empty());
    commit.entities.saved = std::exchange(put_aside_, {});
    commit.entities.dead = std::exchange(buried_, {});
    commit.entities.removed = std::exchange(entities_.removed(), {});
    for (const EntityId id : commit.entities.removed) {
        removed_by_[id] = world_.next_commit();
    }
    for (Entities::UnsavedList& unsaved = entities_.unsaved(); !unsaved.empty(); unsaved.remove(unsaved.back())) {
        Entity& entity = unsaved.back();
        commit.entities.saved.push_back(row_of(entity));
        entity.has_row = true;
        entity.moved_unsaved = false;
        entity.saved_by = world_.next_commit();
    }
}

// Nothing for a kind or an item that this server's data lacks. Its row stays as it is, for when they return.
std::optional<Entity> EntityColumns::entity_of(const StoredEntity& row) const {
    const std::optional<KindId> kind = entities_.kinds().find(row.kind);
    StoredLine stack(row.items);
    const ItemStack items = read_stack(stack, book_);
    const bool needs_items = !row.items.empty() || kind == entities_.drop_kind();
    const auto [x, y, z] = row.position;
    const double radius = limits::world_radius_blocks;
    if (!kind || kind == entities_.player_kind() || (needs_items && items.empty()) ||
        !(std::abs(x) < radius && std::abs(y) < radius && std::abs(z) < radius)) {
        return std::nullopt;
    }
    const glm::dvec3 position = on_body_grid({x, y, z});
    if (!in_world(block_at(position)) || column_of(block_at(position)) != row.column) {
        return std::nullopt;
    }

    const glm::dvec3 velocity(row.velocity[0], row.velocity[1], row.velocity[2]);
    Entity entity{.id = row.id,
                  .kind = *kind,
                  .body = {position, glm::clamp(velocity, -fastest_stored_speed, fastest_stored_speed)},
                  .gaze = {static_cast<uint16_t>(row.yaw), static_cast<int16_t>(row.pitch)},
                  .items = items,
                  .cause = {row.cause_player, row.cause_operation, row.cause_indirect},
                  .health = static_cast<uint16_t>(std::clamp(row.health, 0, limits::entity_health)),
                  .data = row.data};
    if (kind != entities_.drop_kind()) {
        entity.creature = std::make_unique<Creature>(
            Creature{row.maker, check_name_tag(row.name_tag) ? row.name_tag : "", {row.owner, row.owner_character}});
        entity.creature->look = look_of_text(row.look);
    }
    return entity;
}

StoredEntity EntityColumns::row_of(const Entity& entity) const {
    const Body& body = entity.body;
    return {.id = entity.id,
            .column = entity.column(),
            .kind = entities_.kinds()[entity.kind].name,
            .position = {body.position.x, body.position.y, body.position.z},
            .velocity = {body.velocity.x, body.velocity.y, body.velocity.z},
            .yaw = entity.gaze.yaw,
            .pitch = entity.gaze.pitch,
            .items = entity.items.empty() ? "" : stack_text(entity.items, book_),
            .cause_player = entity.cause.player,
            .cause_operation = entity.cause.operation,
            .cause_indirect = entity.cause.indirect,
            .health = entity.health,
            .name_tag = entity.creature ? entity.creature->name_tag : "",
            .maker = entity.creature ? entity.creature->maker : "",
            .owner = entity.creature ? entity.creature->owner.name : "",
            .owner_character = entity.creature ? entity.creature->owner.character : "",
            .data = entity.data,
            .look = entity.creature ? look_text(entity.creature->look) : ""};
}

} // namespace farvox::server
