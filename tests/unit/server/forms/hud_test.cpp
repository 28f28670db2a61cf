// The HUD and markers, from Lua to bots.

#include "tests/unit/server/forms/modded_play.hpp"

namespace farvox {
namespace {

using Hud = ModdedPlay;

// Without the base game's journal.
std::vector<bot::HudElement> elements_of(const bot::Bot& bot) {
    std::vector<bot::HudElement> elements = bot.hud();
    std::erase_if(elements, [](const bot::HudElement& element) { return element.name.starts_with("base:"); });
    return elements;
}

std::string hud_of(const bot::Bot& bot) {
    std::string text;
    for (const bot::HudElement& element : elements_of(bot)) {
        text += fmt::format("{} {} {} {};", element.name, element.area, element.text, element.value);
    }
    return text;
}

TEST_F(Hud, IsForEveryoneOrForOneAndKeepsItsOrder) {
    bot::Bot& ada = play({R"(farvox.set_hud('z', { text = 'Score', rows = { { text = 'Red', value = 3 } } })
                             farvox.set_hud('a', { text = 'Time', value = 9, bar = 7 })
                             farvox.set_marker('flag', { pos = { x = 1, y = 2, z = 3 }, label = 'Flag' }))",
                          "p:set_hud('a', { text = 'Mine' }) p:show_title('Go', { subtitle = 'now', seconds = 1 })",
                          "p:set_hud('a', nil) farvox.set_hud('z', { text = 'Over' }) farvox.set_marker('flag', nil)"});
    step(0);
    bot::Bot& bob = sim->join("bob");
    step(1);
    EXPECT_EQ(hud_of(ada), "m:z right Score ;m:a left Mine ;m:(title) title Go now;");
    EXPECT_EQ(hud_of(bob), "m:z right Score ;m:a top Time 9;");
    EXPECT_EQ(elements_of(bob).at(0).rows.at(0).value, "3");
    EXPECT_EQ(elements_of(bob).at(1).bar, 1);
    EXPECT_EQ(bob.markers().back().position.z, 3.5);

    sim->step(20);
    step(2);
    EXPECT_EQ(hud_of(ada), "m:z left Over ;m:a top Time 9;");
    EXPECT_EQ(ada.markers().size(), 1U); // the spawn
}

TEST_F(Hud, GoesWithAReloadAndStaysIfThatFails) {
    bot::Bot& ada = play({"p:set_hud('own', { text = 'Own' })"}, "farvox.set_hud('all', { text = 'One' })");
    step(0);
    write_steps({""}, "farvox.set_hud('all', { text = 'Two' }) error('no')");
    EXPECT_THAT(run("reload m"), HasSubstr("error"));
    sim->step(3);
    EXPECT_EQ(hud_of(ada), "m:all left One ;m:own left Own ;");

    write_steps({""}, "farvox.set_hud('all', { text = 'Two' })");
    run("reload m");
    sim->step(3);
    EXPECT_EQ(hud_of(ada), "m:all left Two ;");
}

TEST_F(Hud, IsBoundedInCountAndInTraffic) {
    bot::Bot& ada =
        play({"for i = 1, 17 do p:set_hud('e' .. i, { text = 'x' }) end",
              R"(local count, long = 0, ('x'):rep(400)
                             flood = farvox.every(0, function()
                                 count = count + 1
                                 for i = 1, 200 do p:set_marker('m' .. i, { pos = { x = count, y = 0, z = 0 }, label = long }) end
                             end))",
              "flood:cancel() for i = 1, 200 do p:set_marker('m' .. i, { pos = { x = -1, y = 0, z = 0 } }) end"},
             "local flood");
    EXPECT_THAT(error_of(0), HasSubstr("at most 16"));
    ada.wait_for_view();
    step(1);
    const uint64_t before = ada.stats().bytes_received;
    sim->step(60);
    EXPECT_LT(ada.stats().bytes_received - before, 300'000U); // unpaced, it would be 5 MB
    step(2);
    sim->step(30);
    EXPECT_EQ(std::ranges::count(ada.markers(), -0.5, [](const bot::Marker& marker) { return marker.position.x; }),
              200);
}

} // namespace
} // namespace farvox
