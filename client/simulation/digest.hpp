// One number for all that a server knows of its world.
#pragma once

#include "server/game/game.hpp"
#include "server/store/sql/database.hpp"

namespace farvox::simulation {

// The sum of a hash for each row of world.db, each entity and each player, and of the clock's. So the order in which
// they lie in the file or in memory does not count, and nor does it whether an entity's row has caught up with it.
class Digester {
public:
    // `world` is the game's world.db, and outlives this.
    explicit Digester(server::sql::Database& world) : world_(world) {}

    // All that the game has changed must be committed. It changes nothing.
    Result<uint64_t> digest(server::Game& game);

private:
    enum class Field : uint8_t { integer, real, bytes };

    struct Table {
        std::string name;
        std::string query;
        std::vector<Field> fields;
    };

    Result<> read_schema();
    Result<uint64_t> digest_rows(const Table& table, server::Game& game);

    server::sql::Database& world_;
    std::vector<Table> tables_; // never changed once it is filled, since the database knows a query by its address
};

} // namespace farvox::simulation
