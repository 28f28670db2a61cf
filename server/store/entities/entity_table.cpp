#include "server/store/entities/entity_table.hpp"

#include "common/base/text.hpp"

#include <sstream>

namespace farvox::server {
namespace {

// The tables of the living and of the dead have the same columns.
struct EntityStatements {
    explicit EntityStatements(std::string_view table)
        : replace(fmt::format(
              "REPLACE INTO {} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", table)),
          select(fmt::format("SELECT id, kind, x, y, z, speed_x, speed_y, speed_z, yaw, pitch, items, player, "
                             "operation, indirect, health, name_tag, maker, data, owner, owner_character, column_x, "
                             "column_z, look FROM {}",
                             table)) {}

    std::string replace;
    std::string select;
    std::string by_id = select + " WHERE id = ?";
    std::string by_column = select + " WHERE column_x = ? AND column_z = ? AND id > ? ORDER BY id LIMIT ?";
};

const EntityStatements of_the_living("entities");
const EntityStatements of_the_dead("dead_entities");

// The unique index on `id` makes this take the place of the entity's row in whatever column that was.
Result<> write_entity(sql::Database& database, const StoredEntity& entity,
                      const EntityStatements& table = of_the_living) {
    const auto& [x, y, z] = entity.position;
    const auto& [speed_x, speed_y, speed_z] = entity.velocity;
    return database.run(table.replace.c_str(), {entity.column.x,
                                                entity.column.z,
                                                sql::as_signed(entity.id),
                                                entity.kind,
                                                x,
                                                y,
                                                z,
                                                speed_x,
                                                speed_y,
                                                speed_z,
                                                entity.yaw,
                                                entity.pitch,
                                                entity.items,
                                                entity.cause_player,
                                                entity.cause_operation,
                                                entity.cause_indirect ? 1 : 0,
                                                entity.health,
                                                entity.name_tag,
                                                entity.maker,
                                                bytes_of(entity.data),
                                                entity.owner,
                                                entity.owner_character,
                                                entity.look});
}

StoredEntity read_entity(const sql::Row& row) {
    return {.id = row.bits(0),
            .column = {0, row.int32(20), row.int32(21)},
            .kind = row.text(1),
            .position = {row.real(2), row.real(3), row.real(4)},
            .velocity = {row.real(5), row.real(6), row.real(7)},
            .yaw = row.int32(8),
            .pitch = row.int32(9),
            .items = row.text(10),
            .cause_player = row.text(11),
            .cause_operation = row.int64(12),
            .cause_indirect = row.int64(13) != 0,
            .health = row.int32(14),
            .name_tag = row.text(15),
            .maker = row.text(16),
            .owner = row.text(18),
            .owner_character = row.text(19),
            .data = std::string(text_of(row.blob(17))),
            .look = row.text(22)};
}

Result<std::optional<StoredEntity>> find_in(sql::ReaderPool& readers, const EntityStatements& table, uint64_t id) {
    std::optional<StoredEntity> found;
    FARVOX_TRY(
        readers.run(table.by_id.c_str(), {sql::as_signed(id)}, [&](const sql::Row& row) { found = read_entity(row); }));
    return found;
}

// Losses that have been made good go when there is a new one, so that time alone writes nothing.
Result<> write_loss(sql::Database& database, const StoredLoss& loss) {
    FARVOX_TRY(database.run("DELETE FROM wild_losses WHERE since <= ?", {loss.since - herd_recovery_ticks}));
    return database.run("REPLACE INTO wild_losses VALUES (?, ?, ?, ?, ?)",
                        {loss.column.x, loss.column.z, loss.member, loss.health, loss.since});
}

Result<> note_last_entity(sql::Database& database, uint64_t id) {
    return database.run("UPDATE world SET last_entity = ?1 WHERE last_entity < ?1", {sql::as_signed(id)});
}

// Of a line "X Y Z ITEM COUNT". One that names no place is kept word for word, under a kind that no server loads.
StoredEntity drop_of_line(ColumnKey column, std::string_view line) {
    std::istringstream words{std::string(line)};
    BlockPos cell;
    std::string items;
    if (words >> cell.x >> cell.y >> cell.z >> std::ws && std::getline(words, items) && in_world(cell)) {
        return {.column = column_of(cell),
                .kind = "drop",
                .position = {cell.x + 0.5, static_cast<double>(cell.y), cell.z + 0.5},
                .items = items};
    }
    return {.column = column, .kind = "unreadable drop", .items = std::string(line)};
}

} // namespace

void EntityBatch::take(EntityWrite& write) {
    for (StoredEntity& entity : write.saved) {
        std::optional<StoredEntity>& row = rows_[entity.id];
        row = std::move(entity);
    }
    for (const uint64_t id : write.removed) {
        rows_[id].reset();
    }
    for (StoredEntity& entity : write.dead) {
        StoredEntity& row = dead_[entity.id];
        row = std::move(entity);
    }
    for (const StoredLoss& loss : write.losses) {
        losses_[{loss.column, loss.member}] = loss;
    }
}

Result<> EntityBatch::write(sql::Database& database) const {
    for (const auto& [id, entity] : rows_) {
        FARVOX_TRY(entity ? write_entity(database, *entity)
                          : database.run("DELETE FROM entities WHERE id = ?", {sql::as_signed(id)}));
    }
    for (const auto& [id, entity] : dead_) {
        FARVOX_TRY(write_entity(database, entity, of_the_dead));
    }
    for (const auto& [place, loss] : losses_) {
        FARVOX_TRY(write_loss(database, loss));
    }
    const auto first_wild = rows_.lower_bound(first_wild_id);
    return first_wild == rows_.begin() ? Result<>() : note_last_entity(database, std::prev(first_wild)->first);
}

Result<EntityCensus> EntityReader::census() const {
    EntityCensus census;
    FARVOX_TRY(
        readers_.run("SELECT max(last_entity, ifnull((SELECT max(id) FROM entities WHERE id < ?), 0)) FROM world",
                     {sql::as_signed(first_wild_id)}, [&](const sql::Row& row) { census.last_id = row.bits(0); }));
    FARVOX_TRY(readers_.run("SELECT DISTINCT column_x, column_z FROM entities", {}, [&](const sql::Row& row) {
        census.columns.push_back({0, row.int32(0), row.int32(1)});
    }));
    FARVOX_TRY(readers_.run("SELECT owner_character, count(*) FROM entities WHERE owner != '' GROUP BY 1", {},
                            [&](const sql::Row& row) { census.owned[row.text(0)] = row.bits(1); }));
    FARVOX_TRY(
        readers_.run("SELECT column_x, column_z, member, health, since FROM wild_losses", {}, [&](const sql::Row& row) {
            census.losses.push_back({{0, row.int32(0), row.int32(1)}, row.int32(2), row.int32(3), row.int64(4)});
        }));
    FARVOX_TRY(readers_.run("SELECT id FROM entities WHERE id >= ?1 UNION SELECT id FROM dead_entities WHERE id >= ?1",
                            {sql::as_signed(first_wild_id)},
                            [&](const sql::Row& row) { census.wild_ids.push_back(row.bits(0)); }));
    return census;
}

Result<std::vector<StoredEntity>> EntityReader::in_column(ColumnKey column, uint64_t after, size_t most) const {
    std::vector<StoredEntity> found;
    FARVOX_TRY(readers_.run(of_the_living.by_column.c_str(),
                            {column.x, column.z, sql::as_signed(after), sql::as_signed(most)},
                            [&](const sql::Row& row) { found.push_back(read_entity(row)); }));
    return found;
}

Result<std::vector<ColumnKey>> EntityReader::columns_of_owner(std::string_view character) const {
    std::vector<ColumnKey> found;
    FARVOX_TRY(readers_.run("SELECT DISTINCT column_x, column_z FROM entities INDEXED BY entities_by_owner "
                            "WHERE owner != '' AND owner_character = ?",
                            {character}, [&](const sql::Row& row) {
                                found.push_back({0, row.int32(0), row.int32(1)});
                            }));
    return found;
}

Result<std::optional<StoredEntity>> EntityReader::find_living(uint64_t id) const {
    return find_in(readers_, of_the_living, id);
}

Result<std::optional<StoredEntity>> EntityReader::find_dead(uint64_t id) const {
    return find_in(readers_, of_the_dead, id);
}

Result<> split_stored_drops(sql::Database& database) {
    std::vector<std::pair<ColumnKey, std::string>> texts;
    FARVOX_TRY(database.run("SELECT column_x, column_z, items FROM entities", {}, [&](const sql::Row& row) {
        texts.emplace_back(ColumnKey{0, row.int32(0), row.int32(1)}, row.text(2));
    }));
    FARVOX_TRY(database.run("DELETE FROM entities"));

    uint64_t last_id = 0;
    for (const auto& [column, text] : texts) {
        for (const std::string_view line : split(text, '\n')) {
            if (!line.empty()) {
                StoredEntity drop = drop_of_line(column, line);
                drop.id = ++last_id;
                FARVOX_TRY(write_entity(database, drop));
            }
        }
    }
    return note_last_entity(database, last_id);
}

} // namespace farvox::server
