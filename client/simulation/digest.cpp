#include "client/simulation/digest.hpp"

#include "server/entities/stored_look.hpp"
#include "server/world/stored_stacks.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <concepts>

namespace farvox::simulation {
namespace {

using server::sql::Row;

class Hash {
public:
    explicit Hash(std::string_view kind) { add(kind); }

    template <typename... Values>
    Hash& of(const Values&... values) {
        (add(values), ...);
        return *this;
    }

    uint64_t value() const { return value_; }

private:
    void add(std::integral auto number) { value_ = mix_bits(value_ + 1) ^ static_cast<uint64_t>(number); }
    void add(double number) { add(std::bit_cast<uint64_t>(number + 0.0)); } // the sum has no negative zero
    void add(std::string_view text) { add(hash_bytes(bytes_of(text))); }
    void add(const glm::dvec3& vector) { of(vector.x, vector.y, vector.z); }
    void add(Gaze gaze) { of(gaze.yaw, gaze.pitch); }

    void add(const Body& body) {
        of(body.position, body.velocity, body.on_ground, body.flying, body.swimming, body.sneaking, body.sitting,
           body.lying, body.riding, body.gliding, body.jump_released, body.heading, body.lift);
    }

    uint64_t value_ = 0;
};

// What follows from the seed and the mods, or is read from memory instead.
bool is_left_out(std::string_view table, std::string_view column) {
    if (table == "world") {
        return column != "seed";
    }
    return table == "states" || table == "generator_files" || table == "calendar" ||
           (table == "chunks" && column == "slices") ||  // its stamp stands for them
           (table == "names" && column == "last_visit"); // to which a load counts as one
}

// The column by which a row is known to be in memory, which then has the newer word.
std::string_view key_in_memory(std::string_view table) {
    return table == "entities" ? "id" : (table == "players" ? "folded_name" : "0");
}

uint64_t digest_of(const server::Entity& entity, const server::Game& game) {
    Hash hash("entity");
    hash.of(entity.id, game.content().entity_kinds->all()[entity.kind].name, entity.body, entity.gaze, entity.health,
            entity.data, entity.is_wild, entity.items.empty() ? "" : server::stack_text(entity.items, game.items()));
    if (const server::Creature* creature = entity.creature.get()) {
        hash.of(creature->name_tag, creature->owner.character, server::look_text(creature->look));
    }
    return mix_bits(hash.value());
}

uint64_t digest_of(const server::Player& player, const server::Game& game) {
    const BlockPos bed = player.bed.value_or(BlockPos());
    return mix_bits(Hash("player")
                        .of(player.info.name, player.mover.body(), player.mover.gaze(), player.entity.health,
                            player.breath_ticks, player.belongings().write(game.items()), player.held, player.mount,
                            player.overrides.write(), player.bed.has_value(), bed.x, bed.y, bed.z)
                        .value());
}

} // namespace

Result<uint64_t> Digester::digest(server::Game& game) {
    if (tables_.empty()) {
        FARVOX_TRY(read_schema());
    }
    const DayClock clock = game.day_clock();
    uint64_t sum = mix_bits(Hash("clock")
                                .of(game.mod_world().calls.read_age(), clock.time_of_day, clock.day_length_s,
                                    static_cast<int>(clock.weather), static_cast<int>(game.rules().mode),
                                    static_cast<int>(game.rules().difficulty))
                                .value());
    for (const Table& table : tables_) {
        const uint64_t rows = FARVOX_TRY(digest_rows(table, game));
        sum += rows;
    }
    for (const server::Entity* entity : game.entities().by_rising_id()) {
        sum += entity->layer == server::Layer::players ? 0 : digest_of(*entity, game);
    }
    for (const auto& [peer, player] : game.players()) {
        sum += digest_of(player, game);
    }
    return sum;
}

// From the file itself, so that a table or a column which is added to it counts from then on.
Result<> Digester::read_schema() {
    std::map<std::string, std::pair<std::vector<std::string>, std::vector<Field>>> found;
    const auto note = [&](const Row& row) {
        if (!is_left_out(row.text(0), row.text(1))) {
            auto& [columns, fields] = found[row.text(0)];
            columns.push_back(fmt::format("\"{}\"", row.text(1)));
            const bool is_integer = row.text(2).starts_with("INT");
            fields.push_back(is_integer ? Field::integer : (row.text(2) == "REAL" ? Field::real : Field::bytes));
        }
    };
    FARVOX_TRY(world_.run("SELECT t.name, c.name, c.type FROM sqlite_schema t, pragma_table_info(t.name) c "
                          "WHERE t.type = 'table' ORDER BY t.name, c.cid",
                          {}, note));
    for (const auto& [name, parts] : found) {
        const std::string query =
            fmt::format("SELECT {}, {} FROM {}", key_in_memory(name), fmt::join(parts.first, ", "), name);
        tables_.push_back({name, query, parts.second});
    }
    return {};
}

Result<uint64_t> Digester::digest_rows(const Table& table, server::Game& game) {
    uint64_t sum = 0;
    const auto add_row = [&](const Row& row) {
        if ((table.name == "entities" && game.entities().find(row.bits(0)) != nullptr) ||
            (table.name == "players" && game.play().players.find_playing(row.text(0)) != nullptr)) {
            return;
        }
        Hash hash(table.name);
        for (int column = 1; const Field field : table.fields) {
            if (row.is_null(column)) {
                hash.of("null", 0);
            } else if (field == Field::integer) {
                hash.of(row.int64(column));
            } else if (field == Field::real) {
                hash.of(row.real(column));
            } else {
                hash.of(text_of(row.blob(column)));
            }
            ++column;
        }
        sum += mix_bits(hash.value());
    };
    FARVOX_TRY(world_.run(table.query.c_str(), {}, add_row));
    return sum;
}

} // namespace farvox::simulation
