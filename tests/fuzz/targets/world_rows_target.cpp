// A real server, on a world.db with a little of everything in which any values have been changed. It may refuse to
// start. If it starts, a player joins, and all that was stored is put to use.

#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/base/log.hpp"
#include "tests/fuzz/rig/small_server.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {
namespace {

// A step has a byte for the column and one for the row, and then the value. A packed one is compressed first.
enum class RowVerb : uint8_t { set, set_packed, count };

constexpr size_t max_row_steps = 32;
constexpr size_t sampled_value_bytes = 300;

// The tables that are left out are read as the world is opened, and hold what `terrain` and `texts` have.
constexpr const char* list_columns =
    "SELECT tables.name, columns.name, columns.type FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS "
    "columns WHERE tables.type = 'table' AND tables.name NOT IN ('states', 'generator_files') ORDER BY 1, columns.cid";

constexpr const char* keeper_code = R"(
    farvox.command("keep", { help = "keeps" }, function(player)
        local here = player.position
        farvox.storage.set("list", { 1, "two", { three = true } })
        farvox.set_player_data(player, "score", 3.5)
        farvox.set_block_data({ x = 14, y = 2000, z = 14 }, "owner", { name = "ada" })
        farvox.container({ x = 14, y = 2000, z = 14 }):give({ item = "stick", name = "Wand" })
        farvox.save_box("box", { x = 14, y = 2000, z = 14 }, { x = 15, y = 2000, z = 14 })
        farvox.set_marker("flag", { pos = here, label = "Flag", keep = true })
        farvox.set_block({ x = 10, y = 2000, z = 10 }, "clock")
        farvox.start_block_timer({ x = 10, y = 2000, z = 10 }, 0.2)
        farvox.drop({ x = 22, y = 2000, z = 22 }, "3 coal")
        player:set_speed(1.5)
        for lives = 0, 1 do
            local sheep = assert(farvox.spawn("sheep", { x = 20, y = 2000, z = 20 }))
            sheep:keep(player)
            sheep:set_name_tag("Dolly")
            sheep:set_look({ scale = 0.5 })
            farvox.set_entity_data(sheep, "age", 3)
            sheep:hurt(1000 * lives + 1, { attacker = player })
        end
    end)
    farvox.command("recall", { help = "recalls" }, function(player)
        farvox.storage.get("list")
        farvox.player_data("ada", "score")
        farvox.block_data({ x = 14, y = 2000, z = 14 }, "owner")
        farvox.restore_box("box")
    end)
    farvox.behaviour("clock", { on_timer = function() end })
    farvox.on("enter", function() end)
    farvox.set_area("vault", { x = 0, y = 0, z = 0 }, { x = 1, y = 1, z = 1 }))";

constexpr const char* keeper_blocks = R"(block = [{ name = "clock", texture = "stone", behaviour = "clock" }])";

constexpr auto reading_commands = std::to_array<const char*>(
    {"recall", "search since:1d", "whois ada", "inventory ada", "newcomers 1d", "regions", "bans", "roles", "allowed",
     "landowners", "claims", "warp", "home", "mods", "undo", "redo", "rollback ada 1d confirm"});

struct StoredColumn {
    std::string table;
    std::string type;
    std::string select; // of the row ?1
    std::string update; // of all rows that have the same value as the row ?1
};

class WorldRowsTarget final : public Target {
public:
    WorldRowsTarget() {
        const std::string key = format_key(Identity({3}).public_key());
        server_.connect(true);
        server_.send(Channel::world, encode_message(message::UseBlock{1, SmallServer::furniture}));
        for (const std::string& line : std::vector<std::string>{
                 "give ada stone 9", "sign 15 2000 14 one", "protect pen 100 0 100 109 9 109", "trust pen ada",
                 "ban 192.0.2.1 7d rude", "role " + key + " builder", "allow ada", "allot ada 3", "sethome",
                 "setwarp dock", "tp 200 2000 200", "claim", "tp 16 2000 16", "keep", "setblock 9 2001 22 water"}) {
            server_.send(Channel::world, encode_message(message::MoveItems{2, 0, other_side, {1, 1}}));
            static_cast<void>(*server_.command(line));
        }
        server_.keep_world();

        FARVOX_ASSERT(server_.kept_world().run(list_columns, {}, [&](const sql::Row& row) {
            const std::string table = row.text(0);
            const std::string select = fmt::format("SELECT {} FROM {} LIMIT 1 OFFSET ?1", row.text(1), table);
            columns_.push_back(
                {table, row.text(2), select,
                 fmt::format("UPDATE OR IGNORE {0} SET {1} = ?2 WHERE {1} IS ({2})", table, row.text(1), select)});
        }));
        FARVOX_ASSERT(columns_.size() <= UINT8_MAX);
    }

    // One for each table, which sets its first row to what it holds.
    std::vector<Bytes> seeds() override {
        std::map<std::string, std::vector<Step<RowVerb>>> by_table;
        for (size_t place = 0; place < columns_.size(); ++place) {
            const StoredColumn& column = columns_[place];
            FARVOX_ASSERT(server_.kept_world().run(column.select.c_str(), {int64_t{0}}, [&](const sql::Row& row) {
                Bytes bytes{static_cast<uint8_t>(place), 0};
                append_value(bytes, column.type, row);
                if (!row.is_null(0) && bytes.size() <= sampled_value_bytes) {
                    by_table[column.table].push_back({RowVerb::set, bytes});
                }
            }));
        }
        std::vector<Bytes> scripts;
        for (const auto& [table, steps] : by_table) {
            log::debug("{}", table);
            scripts.push_back(write_script(steps));
        }
        return scripts;
    }

    bool run(ByteView input) override {
        const Result<> started = server_.restart([&](sql::Database& world) {
            for (const Step<RowVerb>& step : read_script<RowVerb>(input, max_row_steps)) {
                change(world, step);
            }
        });
        if (!started) {
            return false;
        }
        server_.connect(true);
        for (int x = 0; x < 2; ++x) {
            const BlockPos pos{SmallServer::furniture.x + x, SmallServer::furniture.y, SmallServer::furniture.z};
            server_.send(Channel::world, encode_message(message::UseBlock{static_cast<RequestId>(x + 1), pos}));
        }
        for (const char* line : reading_commands) {
            static_cast<void>(server_.is_busy() || server_.command(line));
        }
        server_.tick(2);
        return server_.has_player();
    }

private:
    static void append_value(Bytes& bytes, std::string_view type, const sql::Row& row) {
        if (type.starts_with("INT")) {
            append(bytes, row.int64(0));
        } else if (type == "REAL") {
            append(bytes, std::bit_cast<uint64_t>(row.real(0)));
        } else {
            std::ranges::copy(row.blob(0), std::back_inserter(bytes));
        }
    }

    void change(sql::Database& world, const Step<RowVerb>& step) const {
        ByteReader in(step.bytes);
        const StoredColumn& column = columns_[in.read<uint8_t>() % columns_.size()];
        const int64_t row = in.read<uint8_t>() % 8;
        const Bytes packed = step.verb == RowVerb::set_packed ? compress({in.rest()}) : Bytes();
        sql::Value value = packed.empty() ? in.rest() : ByteView(packed);
        if (column.type.starts_with("INT")) {
            value = in.read<int64_t>();
        } else if (column.type == "REAL") {
            value = std::bit_cast<double>(in.read<uint64_t>());
        } else if (column.type == "TEXT") {
            value = text_of(in.rest());
        }
        log::debug("{} ({})", column.update, row);
        static_cast<void>(world.run(column.update.c_str(), {row, value})); // SQLite may refuse it
    }

    SmallServer server_{GameMode::survival, {{"main.lua", keeper_code}, {"blocks.toml", keeper_blocks}}};
    std::vector<StoredColumn> columns_;
};

} // namespace

std::unique_ptr<Target> make_world_rows_target() {
    return std::make_unique<WorldRowsTarget>();
}

} // namespace farvox::fuzz
