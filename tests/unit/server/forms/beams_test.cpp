// Beams, from Lua to clients.

#include "server/forms/limits.hpp"
#include "tests/unit/server/forms/modded_play.hpp"

namespace farvox {
namespace {

using ModBeams = ModdedPlay;

std::set<std::string> beam_names(const client::Client& client) {
    std::set<std::string> names;
    for (const Beam& beam : *client.screens().beams()) {
        names.insert(beam.name);
    }
    return names;
}

TEST_F(ModBeams, RiseForThosePresentAndStandForThoseWhoComeLater) {
    play({"farvox.set_beam('a', { pos = { x = 9000, y = 2, z = 3 }, colour = '#102030', rises = true })",
          "farvox.set_beam('a', nil)", "farvox.set_beam('b', { pos = { x = 0, y = 0, z = 0 }, height = 5000 })"});
    const client::Client& present = connect("bob");
    const client::Client& old = connect("old", false);
    step(0);
    sim->step(60);
    const client::Client& late = connect("cy");

    ASSERT_EQ(beam_names(present), std::set<std::string>{"m:a"});
    ASSERT_EQ(beam_names(late), std::set<std::string>{"m:a"});
    EXPECT_TRUE(present.screens().beams()->front().is_new);
    EXPECT_FALSE(late.screens().beams()->front().is_new);
    EXPECT_EQ(late.screens().beams()->front().foot, glm::dvec3(9000.5, 2.5, 3.5));
    EXPECT_EQ(late.screens().beams()->front().colour, (Rgb{16, 32, 48}));
    EXPECT_TRUE(beam_names(old).empty());

    step(1);
    EXPECT_TRUE(beam_names(present).empty());
    EXPECT_THAT(error_of(2), HasSubstr("at most 4096"));
}

TEST_F(ModBeams, OfThousandsAPlayerHasTheNearestAndNoneAfterAReload) {
    play({"farvox.player('bob'):teleport({ x = 50000, y = 0, z = 0 })"},
         "for n = 1, 5000 do farvox.set_beam(tostring(n), { pos = { x = 10 * n, y = 0, z = 0 } }) end");
    const client::Client& bob = connect("bob");
    sim->step(60);
    std::set<std::string> names = beam_names(bob);
    EXPECT_EQ(names.size(), limits::beams_per_player);
    EXPECT_TRUE(names.contains("m:1") && names.contains("m:2048"));

    step(0);
    sim->step(100);
    names = beam_names(bob);
    EXPECT_EQ(names.size(), limits::beams_per_player);
    EXPECT_TRUE(names.contains("m:5000") && names.contains("m:2953"));

    write_steps({""});
    run("reload m");
    sim->step(40);
    EXPECT_TRUE(beam_names(bob).empty());
}

} // namespace
} // namespace farvox
