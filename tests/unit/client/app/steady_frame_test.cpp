// The whole game, with its real server, on an offscreen context and a silent sound device.
#include "client/app/app.hpp"
#include "client/core/io_thread.hpp"
#include "common/base/temporary_folder.hpp"
#include "tests/allocations/allocation_count.hpp"
#include "tests/support/system.hpp"

#include <SDL.h>
#include <gtest/gtest.h>

#include <regex>

namespace farvox::client {
namespace {

class SteadyFrame : public testing::Test {
protected:
    SteadyFrame() {
        use_unseen_devices();

        // So that ImGui's allocations count too.
        ImGui::SetAllocatorFunctions([](size_t bytes, void*) { return operator new(bytes); },
                                     [](void* memory, void*) { operator delete(memory); });
    }

    // The player looks to and fro all the while.
    bool play_until(const std::function<bool()>& done) {
        for (const TimePoint deadline = clock_now() + std::chrono::seconds(60); clock_now() < deadline;) {
            SDL_Event turn{.motion = {.type = SDL_MOUSEMOTION, .xrel = turn_counts = -turn_counts}};
            SDL_PushEvent(&turn);

            const uint64_t before = allocations_so_far();
            EXPECT_TRUE(app->run_frame());
            quiet_frames = allocations_so_far() == before ? quiet_frames + 1 : 0;
            if (done()) {
                return true;
            }
        }
        return false;
    }

    std::string server_address() const {
        const std::string log = *read_file(folder.file("logs/world.log"), limits::mib);
        std::smatch found;
        return std::regex_search(log, found, std::regex("listening on ([0-9.:]+)")) ? found.str(1) : "";
    }

    TemporaryFolder folder;
    Options options{.world = "world",
                    .seed = "1",
                    .profile = folder.path(),
                    .name = "the_player_herself",
                    .preset = Preset::medium,
                    .view_blocks = 32,
                    .look = glm::dvec2(0, -20),
                    .fly = true};
    std::unique_ptr<App> app;
    int turn_counts = 20;
    int quiet_frames = 0;
};

TEST_F(SteadyFrame, AllocatesNothingWithAFriendChatAndASignInView) {
    ASSERT_TRUE(write_file(folder.file("settings.toml"), "max_fps = 360\nvsync = false\nhold_fps = 0\n"));
    ASSERT_TRUE(write_file(folder.file("worlds/world/server.toml"), "spawn = '0,2000,0'\nmode = 'creative'\n"));
    Result<std::unique_ptr<App>> created =
        App::create(options, {.size = glm::ivec2(160, 90), .may_be_offscreen = true}, clock_now());
    ASSERT_TRUE(created) << created.error().message;
    app = std::move(*created);
    ASSERT_TRUE(play_until([&] { return app->progress().horizon; }));

    const Result<std::unique_ptr<Session>> joined = Session::connect(
        *IoThread::start(), {.address = server_address(),
                             .profile = folder.file("friend"),
                             .client = {.name = "a_friend_of_hers", .view = {.distance = 32}, .start_flying = true}});
    ASSERT_TRUE(joined) << joined.error().message;
    Session& other = **joined;
    ASSERT_TRUE(play_until([&] {
        const Session::Locked client = other.lock();
        return client->joined() && client->progress().complete();
    }));

    RequestId last = 0;
    {
        const Session::Locked client = other.lock();
        const BlockRegistry& blocks = client->world().registry();
        client->set_block({1, 1999, -3}, *blocks.parse("stone"));
        client->set_block({1, 2000, -3}, *blocks.parse("sign[facing=south]"));
        client->say("a line that is too long for a short string");
        last = client->write_sign({1, 2000, -3}, "and so is this\none, on a sign");
        client->set_input({.forward = Input::full, .fly_speed = 1, .fly = true});
    }
    ASSERT_TRUE(play_until([&] { return other.lock()->self().body().position.z < -1; }));
    ASSERT_TRUE(play_until([&] { return other.lock()->answer(last).has_value(); }));
    ASSERT_EQ(other.lock()->answer(last)->outcome, Outcome::accepted);

    quiet_frames = 0;
    EXPECT_TRUE(play_until([&] { return quiet_frames == 100; }));
}

} // namespace
} // namespace farvox::client
