// A survival world with commands, a calendar that the test moves, and a moderator called mia.
#pragma once

#include "server/admin/command_service.hpp"
#include "server/upkeep/backup_scheduler.hpp"
#include "tests/sim/simulation.hpp"

#include <gmock/gmock.h>

namespace farvox {

class StaffFixture : public testing::Test {
protected:
    static constexpr int64_t hour = 3600;

    StaffFixture() {
        console("role mia moderator");
        pass(hour);
    }

    // A row of the history is dated as it is committed, so that comes first.
    void pass(int64_t seconds) {
        sim.run_for(200ms);
        calendar += seconds;
    }

    // Both give the answer, or "refused: " and the cause.
    std::string console(const std::string& line) {
        std::optional<std::string> text;
        commands.run_for_console({line}, [&](const Result<std::string>& answer) {
            text = answer ? *answer : "refused: " + answer.error().message;
        });
        sim.run_until([&] { return text.has_value(); });
        return text.value_or("no answer");
    }

    std::string type(Client& client, const std::string& line) { return answer_to(client, client.command(line)); }

    std::string answer_to(Client& client, RequestId id) {
        const bool is_accepted = sim.outcome(client, id) == Outcome::accepted;
        return (is_accepted ? "" : "refused: ") + client.answer(id).value_or(event::Answer()).text;
    }

    void act(Client& client, RequestId id) { ASSERT_EQ(sim.outcome(client, id), Outcome::accepted); }
    void dig(Client& client, BlockPos pos) { act(client, client.set_block(pos, air)); }

    void give(const std::string& name, std::string_view item, uint16_t count) {
        ASSERT_TRUE(sim.game().give(name, item, count));
        sim.run_for(100ms);
    }

    void place(Client& client, const std::string& name, BlockPos pos, std::string_view block) {
        give(name, block, 1);
        act(client, client.set_block(pos, sim.state(block)));
    }

    void make_chest(BlockPos pos, const std::string& stacks) {
        sim.fill(pos, pos, "chest");
        ASSERT_TRUE(sim.game().editor().set_data({}, pos, BlockData::of({{items_field, stacks}})));
    }

    // Between that chest's first slot and the inventory's, or wherever there is room.
    void take(Client& client, BlockPos chest, uint16_t count) {
        act(client, client.use_block(chest));
        act(client, client.move_items(first_container_slot, other_side, count));
    }

    void store(Client& client, BlockPos chest, uint16_t count) {
        act(client, client.use_block(chest));
        act(client, client.move_items(0, other_side, count));
    }

    void leave(Client& client) {
        client.leave();
        sim.run_for(200ms);
        sim.disconnect(client);
    }

    std::string at(BlockPos pos) { return sim.game().registry()[*sim.game().get_block(pos)].name; }
    std::string items_in(BlockPos pos) { return std::string(field_of(sim.game().play().world.data(pos), items_field)); }
    std::string carried(const std::string& name) { return sim.game().play().players.find_character(name)->inventory; }

    UnixTime calendar = unix_time_now();
    Simulation sim{1, survival()};
    BackupScheduler backups{*sim.folder().store, {.backup_folder = "backups"}, [] {}};
    CommandService commands{sim.game(), backups, sim.world_path() + "/audit.log", [] {}};
    Client& mia = sim.join("mia");

private:
    GameSettings survival() {
        GameSettings settings{.mode = GameMode::survival, .spawn = stage_spawn};
        settings.wall_clock = [this] { return calendar; };
        return settings;
    }
};

} // namespace farvox
