// The SQL of the entities in world.db.
#pragma once

#include "server/store/entities/entity_records.hpp"
#include "server/store/sql/reader_pool.hpp"

#include <map>
#include <optional>

namespace farvox::server {

// The changes of several commits, merged by id.
class EntityBatch {
public:
    void take(EntityWrite& write);

    // Inside the caller's transaction. Writing the same again changes nothing.
    Result<> write(sql::Database& database) const;

private:
    std::map<uint64_t, std::optional<StoredEntity>> rows_; // an empty value deletes the row
    std::map<uint64_t, StoredEntity> dead_;
    std::map<std::pair<ColumnKey, int32_t>, StoredLoss> losses_;
};

// Any thread may use it. It sees saved commits only.
class EntityReader {
public:
    explicit EntityReader(sql::ReaderPool& readers) : readers_(readers) {}

    Result<EntityCensus> census() const;

    // Up to `most` of a column's entities whose ids are above `after`, by rising id.
    Result<std::vector<StoredEntity>> in_column(ColumnKey column, uint64_t after, size_t most) const;

    // Those in which a character has creatures.
    Result<std::vector<ColumnKey>> columns_of_owner(std::string_view character) const;

    Result<std::optional<StoredEntity>> find_living(uint64_t id) const;

    // As it was when it was last killed, for as long as the history has that.
    Result<std::optional<StoredEntity>> find_dead(uint64_t id) const;

private:
    sql::ReaderPool& readers_;
};

// Part of the migration to format 2, whose script leaves each column's text of drops in one row of the kind "drops".
Result<> split_stored_drops(sql::Database& database);

} // namespace farvox::server
