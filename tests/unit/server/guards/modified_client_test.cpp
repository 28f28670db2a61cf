// A client that sends what the game never would, on loopback, beside an honest one that must keep playing.

#include "client/core/client.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/building/limits.hpp"
#include "protocol/net/enet_transport.hpp"
#include "server/game/game.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace farvox::server {

using namespace client;

namespace {

using namespace std::chrono_literals;

constexpr BlockPos spawn{0, 2000, 0};
constexpr ViewSettings view{.distance = 16, .detail = 64, .depth = 16};
constexpr Input run_east{.forward = Input::full, .gaze = {.yaw = angle_quarter}, .fly_speed = 255, .sprint = true};

class ModifiedClient : public testing::Test {
protected:
    void SetUp() override {
        fill({-4, 1999, -4}, {200, 1999, 4});
        ASSERT_TRUE(run_until([&] { return honest.joined() && honest.progress().ground && connected; }));
    }

    void TearDown() override {
        const RequestId id = honest.say("still here");
        ASSERT_TRUE(run_until([&] { return honest.answer(id).has_value(); }));
        EXPECT_EQ(honest.answer(id)->outcome, Outcome::accepted);
    }

    void fill(BlockPos from, BlockPos to) {
        bool done = false;
        game->editor().submit({}, fill_task({from, to}, *game->registry().parse("stone")),
                              [&](const auto&) { done = true; });
        ASSERT_TRUE(run_until([&] { return done; }));
    }

    bool run_until(const std::function<bool()>& done) {
        for (const TimePoint end = clock_now() + 60s; clock_now() < end; std::this_thread::sleep_for(2ms)) {
            game->service(clock_now());
            honest.service(clock_now());
            while (const std::optional<LinkEvent> event = rogue.poll(clock_now())) {
                hear(*event);
            }
            if (done()) {
                return true;
            }
        }
        return false;
    }

    void hear(const LinkEvent& event) {
        connected = connected || event.kind == LinkEvent::Kind::connected;
        if (event.kind == LinkEvent::Kind::closed) {
            closed = event.reason;
        } else if (event.kind == LinkEvent::Kind::message) {
            const ServerMessage heard = *decode_server_message(event.bytes);
            if (const auto* answer = std::get_if<message::Answer>(&heard)) {
                outcomes.push_back(answer->outcome);
            } else if (const auto* translated = std::get_if<message::Translations>(&heard)) {
                translations.push_back(*translated);
            }
        }
    }

    void send(const ClientMessage& message) { rogue.send(Channel::world, encode_message(message)); }

    void join() {
        send(message::Join{"rogue", view});
        ASSERT_TRUE(run_until([&] { return game->players().size() == 2 && body().on_ground; }));
    }

    const Body& body() const {
        return std::ranges::find(game->players(), "rogue", [](const auto& entry) { return entry.second.info.name; })
            ->second.mover.body();
    }

    // Sends hundreds of times the steps that the clock allows.
    void push(const Input& input, const std::function<bool()>& done) {
        ASSERT_TRUE(run_until([&] {
            rogue.send(Channel::motion, encode_message(message::Inputs{sequence, {limits::inputs_per_message, input}}));
            sequence += limits::inputs_per_message;
            return done();
        }));
    }

    void push_for(const Input& input, Duration duration) {
        push(input, [end = clock_now() + duration] { return clock_now() > end; });
    }

    TemporaryFolder files;
    std::unique_ptr<WorldFolder> folder = *WorldFolder::open(files.path(), 1);
    std::unique_ptr<Executor> workers = make_inline_executor();
    ServerLink link{*listen_enet({loopback_ip, 0}, 4), Identity::generate(), 4};
    std::unique_ptr<Game> game =
        *Game::start({*folder, link, *workers}, {.mode = GameMode::survival, .spawn = spawn}, clock_now());

    Client honest{std::make_unique<ClientLink>(*connect_enet(link.local_address()), Identity::generate(), std::nullopt),
                  {.name = "honest", .view = view}};
    ClientLink rogue{*connect_enet(link.local_address()), Identity::generate(), std::nullopt};
    bool connected = false;
    std::optional<CloseReason> closed;
    std::vector<Outcome> outcomes;
    std::vector<message::Translations> translations;
    uint32_t sequence = 0;
};

TEST_F(ModifiedClient, CannotFly) {
    join();
    double highest = 0;
    int landings = 0;
    bool was_up = false;
    push({.fly_speed = 255, .jump = true, .fly = true}, [&] {
        highest = std::max(highest, body().position.y);
        const bool is_up = body().position.y > spawn.y + 0.5;
        landings += std::exchange(was_up, is_up) && !is_up ? 1 : 0;
        return landings == 2 || highest > spawn.y + 2;
    });
    EXPECT_LT(highest, spawn.y + 2);
}

TEST_F(ModifiedClient, CannotOutrunTheClock) {
    constexpr double above_a_sprint = 8; // blocks a second
    constexpr Duration credit = 500ms;   // the most that a stalled server makes up
    join();
    const TimePoint start = clock_now();
    push(run_east, [&] { return body().position.x > 8; });
    EXPECT_LT(body().position.x, above_a_sprint * to_seconds(clock_now() - start + credit));
}

TEST_F(ModifiedClient, CannotPassThroughAWall) {
    fill({2, 2000, -4}, {2, 2003, 4});
    join();
    push(run_east, [&] { return body().position.x >= 2 - player_shape.half_width; });
    push_for(run_east, 300ms);
    EXPECT_EQ(body().position.x, 2 - player_shape.half_width);
}

TEST_F(ModifiedClient, CannotReachFarOrPlaceWhatItLacks) {
    join();
    send(message::SetBlock{1, {20, 1999, 0}, air});
    send(message::SetBlock{2, {INT32_MIN, INT32_MAX, 0}, air});
    send(message::SetBlock{3, {2, 2000, 0}, *game->registry().parse("brick")});
    send(message::SetBlock{4, {2, 2000, 0}, 65'535});
    ASSERT_TRUE(run_until([&] { return outcomes.size() == 4; }));
    EXPECT_EQ(outcomes[0], Outcome::out_of_reach);
    EXPECT_NE(outcomes[1], Outcome::accepted);
    EXPECT_EQ(outcomes[2], Outcome::missing_items);
    EXPECT_EQ(outcomes[3], Outcome::bad_block);
    EXPECT_NE(*game->get_block({20, 1999, 0}), air);
}

TEST_F(ModifiedClient, CannotTakeAName) {
    send(message::Join{"HONEST", view});
    ASSERT_TRUE(run_until([&] { return closed.has_value(); }));
    EXPECT_EQ(closed, CloseReason::name_taken);
}

TEST_F(ModifiedClient, CannotForgeALineWithItsName) {
    send(message::Join{"x\nhonest joined", view});
    ASSERT_TRUE(run_until([&] { return closed.has_value(); }));
    EXPECT_EQ(game->players().size(), 1U);
}

TEST_F(ModifiedClient, IsRefusedAndThenDroppedWhenItFloods) {
    join();
    RequestId id = 0;
    ASSERT_TRUE(run_until([&] {
        for (int line = 0; line < 200 && rogue.stats().unacknowledged_bytes < 30'000; ++line) {
            send(message::Say{++id, "spam"});
        }
        return closed.has_value();
    }));
    EXPECT_EQ(closed, CloseReason::too_many_requests);
    EXPECT_GT(std::ranges::count(outcomes, Outcome::too_fast), 10 * std::ranges::count(outcomes, Outcome::accepted));
}

TEST_F(ModifiedClient, GetsOneTranslationAtATimeAndIsDroppedForTooManyNames) {
    join();
    constexpr size_t sent = 400;
    for (RequestId id = 1; id <= sent; ++id) {
        send(message::WantTranslation{id, 0, {"minecraft:bricks"}});
    }
    ASSERT_TRUE(run_until([&] { return translations.size() == sent; }));
    std::erase_if(translations, [](const message::Translations& answer) { return !answer.refusal.empty(); });
    ASSERT_FALSE(translations.empty());
    EXPECT_LT(translations.size(), sent / 2);
    EXPECT_EQ(game->registry()[translations[0].blocks.at(0).state].name, "brick");

    send(message::WantTranslation{1, 0, std::vector<std::string>(limits::translated_names, "a:b"), {"a:b"}});
    ASSERT_TRUE(run_until([&] { return closed.has_value(); }));
    EXPECT_EQ(closed, CloseReason::bad_message);
}

} // namespace
} // namespace farvox::server
