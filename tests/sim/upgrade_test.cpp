// The upgrade of a world from release 1.0, cut short at each write of its backup and of its migration.

#include "common/base/log.hpp"
#include "common/base/temporary_folder.hpp"
#include "server/store/backup/backup_folder.hpp"
#include "server/store/backup/upgrade.hpp"
#include "server/store/sql/database.hpp"
#include "tests/sim/faulty_disk.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <list>
#include <set>

namespace farvox {
namespace {

using namespace server;

// Every row of every table, but for the files that a backup adds.
std::string all_rows_of(const Path& file) {
    sql::Database database = *sql::Database::open(file.string(), sql::Access::write);
    std::list<std::string> queries;
    EXPECT_TRUE(database.run("SELECT printf('SELECT %Q || %s FROM %s', t.name, "
                             "group_concat(printf('quote(\"%w\")', c.name), ' || '','' || '), t.name) "
                             "FROM sqlite_schema t, pragma_table_info(t.name) c "
                             "WHERE t.type = 'table' AND t.name != 'backup_files' GROUP BY t.name",
                             {}, [&](const sql::Row& row) { queries.push_back(row.text(0)); }));
    std::string rows;
    for (const std::string& query : queries) {
        EXPECT_TRUE(database.run(query.c_str(), {}, [&](const sql::Row& row) { rows += row.text(0) + '\n'; }));
    }
    return rows;
}

class CutUpgrade : public testing::Test {
protected:
    void SetUp() override {
        log::set_level(log::Level::warn);
        const Path whole = copy_of(FARVOX_FIXTURES "/1.0/world");
        old_rows = all_rows_of(whole / "world.db");
        ASSERT_TRUE(upgrade_world(whole));
        new_rows = all_rows_of(whole / "world.db");
        ASSERT_GT(old_rows.size(), 10'000U);
        ASSERT_NE(old_rows, new_rows);
        world = copy_of(FARVOX_FIXTURES "/1.0/world");
    }

    Path copy_of(const Path& folder) {
        Path copy = files.file(std::to_string(++copies));
        std::filesystem::copy(folder, copy, std::filesystem::copy_options::recursive);
        return copy;
    }

    // As the next start does. Gives how far the upgrade had come.
    std::string expect_whole_after_a_start(const Path& folder) const {
        const auto backups = [&] {
            std::vector<std::string> found = files_newest_first(folder / "backups");
            std::erase_if(found, [](const std::string& file) { return !file.ends_with(".db"); });
            return found;
        };
        const char* backed_up = backups().empty() ? "not backed up" : "backed up";
        std::string stage = fmt::format("{}, format {}", backed_up, *stored_format(folder));
        EXPECT_TRUE(upgrade_world(folder)) << folder;
        EXPECT_TRUE(all_rows_of(folder / "world.db") == new_rows) << folder;
        EXPECT_FALSE(backups().empty()) << folder;
        for (const std::string& backup : backups()) {
            EXPECT_TRUE(all_rows_of(backup) == old_rows) << backup;
        }
        std::filesystem::remove_all(folder);
        return stage;
    }

    const uint32_t one_in = std::getenv("FARVOX_LONG") != nullptr ? 1 : 25;
    TemporaryFolder files;
    int copies = 0;
    Path world;
    std::string old_rows;
    std::string new_rows;
};

TEST_F(CutUpgrade, AKillLosesNothing) {
    std::vector<Path> killed;
    {
        FaultyDisk disk(1);
        uint32_t changes = 0;
        disk.rehearse_kills([&] {
            if (changes++ % one_in == 0) {
                killed.push_back(copy_of(world));
            }
        });
        ASSERT_TRUE(upgrade_world(world));
    }

    std::set<std::string> stages;
    for (const Path& folder : killed) {
        stages.insert(expect_whole_after_a_start(folder));
    }
    EXPECT_EQ(stages, (std::set<std::string>{"not backed up, format 1", "backed up, format 1", "backed up, format 2"}));
    RecordProperty("kills", static_cast<int>(killed.size()));
}

TEST_F(CutUpgrade, APowerCutLosesNothing) {
    std::vector<Path> cut;
    {
        FaultyDisk disk(1);
        disk.restore(world.string(), {{"world.db", *read_file(world / "world.db", limits::mib)}});
        disk.rehearse_power_cuts(one_in, [&](const FaultyDisk::Files& left) {
            const Path& folder = cut.emplace_back(copy_of(world));
            std::filesystem::remove(folder / "world.db-wal");
            for (const auto& [name, content] : left) {
                EXPECT_TRUE(write_file(folder / name, content, Durability::cached));
            }
        });
        ASSERT_TRUE(upgrade_world(world));
    }

    EXPECT_GE(cut.size(), 5U);
    for (const Path& folder : cut) {
        expect_whole_after_a_start(folder);
    }
    RecordProperty("cuts", static_cast<int>(cut.size()));
}

} // namespace
} // namespace farvox
