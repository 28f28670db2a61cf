// The real game and real clients over ENet on loopback, on one thread and a made-up clock.

#include "client/core/client.hpp"
#include "common/base/temporary_folder.hpp"
#include "protocol/net/enet_transport.hpp"
#include "server/game/game.hpp"
#include "tests/allocations/allocation_count.hpp"

#include <gtest/gtest.h>

#include <list>

namespace farvox::server {

using namespace client;

namespace {

using namespace std::chrono_literals;

// The middle of a column, so that a circle of some blocks meets no new one.
constexpr BlockPos spawn{16, 2000, 16};
constexpr ViewSettings view{.distance = 16, .detail = 64, .depth = 16};

class RunningGame : public testing::Test {
protected:
    void start(GameSettings settings) {
        settings.spawn = spawn;
        game = *Game::start({*world, link, *executor}, std::move(settings), now);
        fill({0, spawn.y - 1, 0}, {31, spawn.y - 1, 31}, "stone");
    }

    void fill(BlockPos from, BlockPos to, std::string_view state) {
        bool done = false;
        game->editor().submit({}, fill_task({from, to}, *game->registry().parse(state)),
                              [&](const auto&) { done = true; });
        ASSERT_TRUE(run_until([&] { return done; }));
    }

    Client& join(const std::string& name, bool is_bot = false) {
        const Identity identity(Identity::Seed{static_cast<uint8_t>(clients.size() + 1)});
        Client& client = clients.emplace_back(
            std::make_unique<ClientLink>(*connect_enet(link.local_address()), identity, std::nullopt),
            ClientOptions{.name = name, .view = view, .is_bot = is_bot});
        EXPECT_TRUE(run_until([&] { return client.joined() && client.progress().complete(); }));
        return client;
    }

    void step() {
        now += step_duration;
        const uint64_t before = allocations_so_far();
        game->service(now);
        game_allocations += allocations_so_far() - before;

        FARVOX_ASSERT(world->store->wait_until_saved(60s));
        for (Client& client : clients) {
            while (client.service(now)) {
            }
        }
    }

    bool run_until(const std::function<bool()>& done) {
        for (const TimePoint end = clock_now() + 20s; !done() && clock_now() < end;) {
            step();
        }
        return done();
    }

    // Wide enough to move each view's centre, and the same circle every time round.
    void walk_in_circles(Duration duration) {
        constexpr int steps_per_circle = 512;
        for (const TimePoint end = now + duration; now < end; step()) {
            heading += angle_turn / steps_per_circle;
            for (Client& client : clients) {
                client.set_input({.forward = Input::full, .gaze = {.yaw = heading}});
            }
        }
    }

    TemporaryFolder folder;
    std::unique_ptr<WorldFolder> world = *WorldFolder::open(folder.path(), 1);
    ServerLink link{*listen_enet({loopback_ip, 0}, 100), Identity(Identity::Seed{99}), 100};
    std::unique_ptr<Executor> executor = make_inline_executor();
    std::unique_ptr<Game> game;
    std::list<Client> clients;
    TimePoint now = clock_now();
    uint16_t heading = 0;
    uint64_t game_allocations = 0;
};

// A minute holds all that the tick does now and then: saving places, tidying, and telling the time.
TEST_F(RunningGame, TheSteadyTickAllocatesNothing) {
    start({.mode = GameMode::survival});
    const Client& watcher = join("too-long-to-be-inlined");
    join("bob");
    join("cy", true);
    walk_in_circles(30s);
    ASSERT_GT(game_allocations, 0U) << "joining allocates, so the count must have seen that";

    game_allocations = 0;
    const std::array<double, 3> saved_before = (*world->store->find_player("bob"))->position;
    std::set<BlockPos> centres;
    for (int second = 0; second < 61; ++second) {
        walk_in_circles(1s);
        centres.insert(watcher.view().centre);
    }
    EXPECT_EQ(game_allocations, 0U);

    EXPECT_EQ(game->players().size(), 3U);
    EXPECT_GT(centres.size(), 1U);
    EXPECT_NE((*world->store->find_player("bob"))->position, saved_before);
    EXPECT_EQ(watcher.self().body().position.y, spawn.y);
}

TEST_F(RunningGame, InACrowdEveryoneSeesEachChangeAndItComesBeforeItsAnswer) {
    start({});
    Client& ada = join("ada");
    while (clients.size() < 34) {
        join(fmt::format("bot{}", clients.size()), true);
    }
    const BlockPos pos{spawn.x + 3, spawn.y, spawn.z};
    for (const char* name : {"brick", "air", "glass"}) {
        const StateId state = *game->registry().parse(name);
        const RequestId id = ada.set_block(pos, state);
        ASSERT_TRUE(run_until([&] { return ada.answer(id).has_value(); }));
        EXPECT_EQ(ada.world().block(pos), state);
        const auto sees_it = [&](const Client& client) { return client.world().block(pos) == state; };
        EXPECT_FALSE(std::ranges::all_of(clients, sees_it)) << "half of the bots wait a tick more for their snapshot";
        EXPECT_TRUE(run_until([&] { return std::ranges::all_of(clients, sees_it); }));
    }
}

TEST_F(RunningGame, AClientHearsOfItsNewRoleAtOnce) {
    start({});
    const Client& ada = join("ada");
    for (const Role role : {Role::admin, Role::moderator}) {
        ASSERT_NE(ada.welcome().is_admin, role == Role::admin);
        ASSERT_TRUE(game->moderate([&](ModerationRecords& records) -> Result<> {
            records.roles[format_key(*game->key_of("ada"))] = {"ada", role};
            return {};
        }));
        EXPECT_TRUE(run_until([&] { return ada.welcome().is_admin == (role == Role::admin); }));
        walk_in_circles(200ms); // until the next commit
        EXPECT_EQ(world->store->load_moderation()->roles.at(format_key(*game->key_of("ada"))).role, role);
    }
}

TEST_F(RunningGame, WaterFromOutsideStopsAtARegionAndAtTheProtectedSpawn) {
    start({.spawn_protection = 1});
    ASSERT_TRUE(game->moderate([](ModerationRecords& records) -> Result<> {
        records.regions["home"] = {{23, 0, 0}, {31, 3000, 31}};
        return {};
    }));
    fill({20, spawn.y, 16}, {20, spawn.y, 16}, "water");
    walk_in_circles(3s);
    const auto name_at = [&](int32_t x) { return game->registry()[*game->get_block({x, spawn.y, 16})].name; };
    EXPECT_EQ(name_at(17), "air");
    EXPECT_EQ(name_at(18), "water");
    EXPECT_EQ(name_at(22), "water");
    EXPECT_EQ(name_at(23), "air");
}

} // namespace
} // namespace farvox::server
