#include "tests/sim/chaos.hpp"

#include "server/store/backup/backup.hpp"
#include "server/world/stored_stacks.hpp"
#include "tests/sim/chaos_mod.hpp"
#include "tests/sim/faulty_disk.hpp"
#include "tests/sim/ledger.hpp"

namespace farvox {

using namespace server;

namespace {

constexpr int chaos_rounds = 600;
constexpr int player_count = 8;

// At night hostile creatures come, to the yard and to the ground.
constexpr double noon = 0.5;
constexpr double midnight = 0;

// The yard lies where four columns meet. Players own a block and a sign each, and race for the rest.
constexpr BlockPos yard_centre{32, stage_spawn.y, 32};
constexpr Cuboid yard{{28, stage_spawn.y, 28}, {36, stage_spawn.y + 3, 36}};
constexpr std::array shared_cells{BlockPos{30, stage_spawn.y, 31}, BlockPos{34, stage_spawn.y, 33}};

// These drop themselves when dug by hand, and no terrain has them.
constexpr std::array<std::string_view, 3> goods{"oak_planks", "birch_planks", "chest"};
constexpr int goods_each = 40;

constexpr ViewSettings chaos_view{.distance = 160, .detail = 64, .depth = 32};

struct Participant {
    std::string name;
    BlockPos block;
    BlockPos sign;
    bool has_cache = false;
    bool travels = false; // between the yard and the ground far below, where commands dig and build
    Client* client = nullptr;
    EditLedger ledger;
};

class Chaos {
public:
    explicit Chaos(uint32_t seed)
        : random_(seed), disk_(seed), sim_(seed,
                                           {.mode = GameMode::survival,
                                            .difficulty = Difficulty::normal,
                                            .spawn = stage_spawn,
                                            .time_of_day = seed % 2 == 0 ? noon : midnight,
                                            .wall_clock = [] { return UnixTime(1); }},
                                           {{"caravan", caravan_mod}}),
          ground_(sim_.folder().generator->spawn()) {
        for (int n = 0; n < player_count; ++n) {
            enrol(n);
        }
        FARVOX_ASSERT(sim_.game().set_block(yard.low, sim_.state("caravan:winch")));
        sim_.run_for(300ms);
        sim_.settings.spawn = yard_centre;

        sim_.network.quality = {.delay = pick(5, 80) * 1ms, .jitter = pick(0, 80) * 1ms, .loss = pick(0, 15) / 100.0};
        sim_.workers.steps_per_job = pick(0, 8);
        sim_.steps_per_write = pick(1, 60);
    }

    ChaosReport run() {
        for (int round = 0; round < chaos_rounds && report_.fault.empty(); ++round) {
            play(players_[pick(0, player_count - 1)]);
            disturb();
            sim_.run_for(pick(0, 12) * 5ms);
            for (Participant& player : players_) {
                listen(player);
            }
        }
        if (report_.fault.empty()) {
            come_to_rest();
        }
        return report_;
    }

private:
    int pick(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
    bool one_in(int count) { return pick(1, count) == 1; }
    std::string_view any_good() { return goods[pick(0, goods.size() - 1)]; }

    void fail_with(const std::string& fault) {
        if (report_.fault.empty()) {
            report_.fault = fault;
        }
    }

    void enrol(int n) {
        const int32_t x = yard_centre.x - 2 + n % 4;
        const int32_t z = yard_centre.z + (n < 4 ? -2 : 2);
        Participant& player = players_.emplace_back(Participant{.name = fmt::format("player{}", n),
                                                                .block = {x, yard_centre.y + 2, z},
                                                                .sign = {x, yard_centre.y + 4, z}, // held by nothing
                                                                .has_cache = n % 2 == 0,
                                                                .travels = n < 3});
        names_.push_back(player.name);
        player.ledger.open(player.block, "air");
        player.ledger.open(player.sign, "");
        FARVOX_ASSERT(sim_.game().set_block(player.sign, sim_.state("sign")));

        connect(player);
        FARVOX_ASSERT(sim_.run_until([&] { return player.client->joined(); }));
        FARVOX_ASSERT(sim_.game().teleport(player.name, yard_centre));
        for (const std::string_view good : goods) {
            FARVOX_ASSERT(sim_.game().give(player.name, good, goods_each));
        }
    }

    void connect(Participant& player) { player.client = &sim_.connect(player.name, chaos_view, player.has_cache); }

    void forget_connection(Participant& player) {
        player.client = nullptr;
        player.ledger.note_disconnection();
    }

    void play(Participant& player) {
        if (player.client == nullptr) {
            connect(player);
        } else if (one_in(40)) {
            sim_.disconnect(*player.client);
            forget_connection(player);
            ++report_.disconnections;
        } else if (player.client->phase() != Phase::playing) {
            return;
        } else if (player.travels && one_in(8)) {
            // Moving them into rock or the air is fine: the dead leave graves.
            static_cast<void>(sim_.game().teleport(player.name, one_in(2) ? yard_centre : near_ground()));
        } else if (one_in(4)) {
            deal_with_the_mod(*player.client);
        } else if (one_in(2)) {
            edit_own_cell(player);
        } else {
            race_for_items(*player.client);
        }
    }

    void edit_own_cell(Participant& player) {
        Client& client = *player.client;
        if (one_in(2)) {
            const std::string text = fmt::format("line {}", ++lines_written_);
            player.ledger.note_request(client.write_sign(player.sign, text), player.sign, text);
        } else {
            const bool is_free = client.world().block(player.block) == air;
            const std::string block(is_free ? any_good() : "air");
            player.ledger.note_request(client.set_block(player.block, sim_.state(block)), player.block, block);
        }
    }

    void race_for_items(Client& client) {
        const auto any_slot = [&] { return static_cast<Slot>(pick(0, 1) * first_container_slot + pick(0, 3)); };
        const BlockPos cell = shared_cells[pick(0, shared_cells.size() - 1)];
        client.set_input({.gaze = Gaze::from_degrees(0, -60)});
        if (const int choice = pick(0, 99); choice < 45) {
            const Slot from = any_slot();
            const std::array targets{any_slot(), any_slot(), other_side, the_ground};
            const Slot to = targets[pick(0, targets.size() - 1)];
            client.move_items(from, to, static_cast<uint16_t>(pick(1, 30)));
        } else if (choice < 70) {
            client.use_block(cell);
        } else if (choice < 88) {
            client.set_block(cell, sim_.state(one_in(4) ? any_good() : "chest"));
        } else if (choice < 94) {
            client.set_block(cell, air);
        } else {
            client.stop_digging();
        }
    }

    // Any creature that the client sees may be the one, a hostile one too.
    void deal_with_the_mod(Client& client) {
        std::vector<EntityId> creatures;
        for (const EntityState& entity : client.entities().latest()) {
            if (entity.health > 0 &&
                glm::distance(entity.pose.position, client.self().body().position) < limits::reach_blocks) {
                creatures.push_back(entity.id);
            }
        }
        if (creatures.empty() || one_in(2)) {
            const char* verb = std::array{"deposit", "withdraw", "lift"}[pick(0, 2)];
            const std::string_view good = any_good();
            client.say(fmt::format("{} {} {}", verb, good, pick(1, 5)));
        } else if (const EntityId creature = creatures[pick(0, static_cast<int>(creatures.size()) - 1)]; one_in(2)) {
            client.use_entity(creature);
        } else {
            client.hit_entity(creature);
        }
    }

    void listen(Participant& player) {
        if (player.client == nullptr) {
            return;
        }
        for (const ClientEvent& event : player.client->take_events()) {
            if (const auto* answer = std::get_if<event::Answer>(&event)) {
                player.ledger.note_answer(*answer);
                report_.accepted += answer->outcome == Outcome::accepted ? 1 : 0;
                report_.trace =
                    hash_bytes(bytes_of(fmt::format("{} {} {} {} {}", report_.trace, player.name, answer->id,
                                                    describe(answer->outcome), sim_.now().time_since_epoch().count())));
            }
        }
        if (player.client->phase() == Phase::closed) {
            fail_with(fmt::format("{} was dropped: {}", player.name, player.client->closure().text));
        } else if (player.client->all_saved()) {
            report_.confirmed_saved += static_cast<int>(player.ledger.note_all_saved());
        }
    }

    BlockPos near_ground() { return {ground_.x + pick(-40, 40), ground_.y + pick(-70, 5), ground_.z + pick(-40, 40)}; }

    void disturb() {
        if (one_in(15)) {
            // Pits sink the floors of columns and towers raise them, and both show at the far levels.
            const BlockPos corner = near_ground();
            const BlockPos other{corner.x + pick(0, 12), one_in(2) ? ground_.y + 40 : corner.y, corner.z + pick(0, 12)};
            const StateId state = sim_.state(one_in(2) ? "air" : "brick");
            sim_.game().editor().submit({.command = "fill"}, fill_task(*Cuboid::between(corner, other), state),
                                        [](const Result<TaskReport>&) {});
        }
        if (disk_fails_ ? one_in(20) : one_in(200)) {
            using enum FaultyDisk::Fault;
            disk_fails_ = !disk_fails_;
            disk_.set_fault(disk_fails_ ? std::array{full, failed_write, failed_sync}[pick(0, 2)] : none);
            report_.disk_faults += disk_fails_ ? 1 : 0;
        }
        if (one_in(600)) {
            static_cast<void>(sim_.scripts().reload("caravan")); // a failing disk may refuse it
        }
        if (one_in(200)) {
            restart(one_in(2) ? power_cut() : std::nullopt);
        }
    }

    // The files as the power leaves them in the middle of the next commit, if one comes.
    std::optional<FaultyDisk::Files> power_cut() {
        std::optional<FaultyDisk::Files> left;
        disk_.rehearse_power_cuts(12, [&](FaultyDisk::Files files) {
            if (!left) {
                left = std::move(files);
            }
        });
        sim_.run_until([&] { return left.has_value(); }, 1s);
        disk_.rehearse_power_cuts(1, {});
        return left;
    }

    void restart(const std::optional<FaultyDisk::Files>& left_by_power_cut) {
        for (Participant& player : players_) {
            listen(player);
            forget_connection(player);
        }
        check_scripts();
        sim_.crash();
        mend_disk();
        if (left_by_power_cut) {
            disk_.restore(sim_.world_path(), *left_by_power_cut);
        }
        ++(left_by_power_cut ? report_.power_cuts : report_.crashes);
        sim_.start();
        check_disk();
    }

    void mend_disk() {
        disk_fails_ = false;
        disk_.set_fault(FaultyDisk::Fault::none);
    }

    void check_scripts() {
        for (const ModStatus& mod : sim_.scripts().statuses()) {
            if (mod.state != ModStatus::State::running || mod.errors > 0) {
                fail_with(fmt::format("the mod {} has failed: {}", mod.name, mod.cause));
            }
        }
    }

    void check_disk() {
        for (const Participant& player : players_) {
            if (const std::string loss = player.ledger.loss(sim_); !loss.empty()) {
                fail_with("a saved edit is lost: " + loss);
            }
        }
        std::map<std::string, int> counts = count_saved_items(sim_, names_, yard);
        count_held_by_mod(sim_, "caravan", counts);
        for (const char* deed : {"deposits", "lifts", "loads", "deaths"}) {
            report_.mod_deeds[deed] = counts[deed];
        }
        for (const std::string_view good : goods) {
            if (const int count = counts[std::string(good)]; count != player_count * goods_each) {
                fail_with(fmt::format("items are not conserved: {} {} of {}", count, good, player_count * goods_each));
            }
        }
    }

    // Water that was let loose and grass that grows may change the world for a while yet, so it looks several times.
    void come_to_rest() {
        mend_disk();
        sim_.steps_per_write = 1;
        FARVOX_ASSERT(sim_.game().set_difficulty(Difficulty::peaceful));
        std::string difference;
        for (int look = 0; look < 20 && (look == 0 || !difference.empty()); ++look) {
            for (Participant& player : players_) {
                if (player.client == nullptr) {
                    connect(player);
                }
            }
            sim_.run_for(4s);
            difference.clear();
            for (Participant& player : players_) {
                listen(player);
                difference = difference.empty() ? difference_of(player) : difference;
            }
        }
        if (!difference.empty()) {
            fail_with("a client does not converge: " + difference);
        }

        check_scripts();
        check_disk();
        sim_.stop();
        if (!check_world(sim_.world_path() + "/world.db")->is_sound()) {
            fail_with("world.db is damaged");
        }
    }

    std::string difference_of(const Participant& player) {
        const Client& client = *player.client;
        if (!client.joined() || !client.progress().complete() || !client.all_saved()) {
            return player.name + " still waits for the server";
        }
        const std::string saved = sim_.folder().store->find_player(player.name)->value_or(StoredPlayer()).inventory;
        if (StoredStacks::read(saved, inventory_slots, sim_.game().items()).stacks != client.inventory()) {
            return player.name + " has another inventory";
        }
        const std::string difference = sim_.difference_from_server(client);
        return difference.empty() ? "" : fmt::format("{} differs in {}", player.name, difference);
    }

    std::mt19937 random_;
    FaultyDisk disk_;
    Simulation sim_;
    BlockPos ground_;
    std::vector<Participant> players_;
    std::vector<std::string> names_;
    bool disk_fails_ = false;
    int lines_written_ = 0;
    ChaosReport report_;
};

} // namespace

ChaosReport run_chaos(uint32_t seed) {
    return Chaos(seed).run();
}

} // namespace farvox
