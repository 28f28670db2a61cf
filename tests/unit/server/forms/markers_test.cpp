// Kept markers, the map that they reveal, and the spyglass, from Lua to clients.

#include "common/map/map_painter.hpp"
#include "common/map/map_reveal.hpp"
#include "tests/unit/server/forms/modded_play.hpp"

namespace farvox {
namespace {

class Wayfinding : public ModdedPlay {
protected:
    // Without the base game's, and without the keys, which differ in each run.
    static std::vector<Marker> markers_of(const client::Client& client) {
        std::vector<Marker> markers = *client.screens().markers();
        std::erase_if(markers, [](const Marker& marker) { return marker.name.starts_with("base:"); });
        std::ranges::sort(markers, {}, &Marker::name);
        for (Marker& marker : markers) {
            marker.key = 0;
        }
        return markers;
    }

    void restart() {
        sim.reset();
        start(GameMode::survival);
    }
};

TEST_F(Wayfinding, KeptMarkersOutlastAReloadAndARestartUntilTheyAreRemoved) {
    write_steps({R"(local pos = { x = 1, y = 2, z = 3 }
                    farvox.set_marker('all', { pos = pos, label = 'Light', colour = '#010203', icon = 'beacon',
                                               horizon = true, range = 900, reveal = 768, keep = true })
                    p:set_marker('own', { pos = pos, keep = true })
                    p:set_marker('passing', { pos = pos }))",
                 "return farvox.has_marker('all'), p:has_marker('all'), p:has_marker('own'), p:has_marker('passing')",
                 "farvox.set_marker('all', nil) p:set_marker('own', { pos = { x = 0, y = 0, z = 0 } })"});
    const glm::dvec3 middle(1.5, 2.5, 3.5);
    const Marker all{0, "m:all", "Light", middle, Rgb{1, 2, 3}, true, MarkerIcon::beacon, 900, 768};
    const std::vector both{all, Marker{.name = "m:own", .position = middle}};

    start(GameMode::survival);
    const client::Client& ada = connect("ada");
    step(0);
    EXPECT_EQ(step(1), "true false true true");
    run("reload m");
    sim->step(3);
    EXPECT_EQ(markers_of(ada), both);

    restart();
    EXPECT_EQ(markers_of(connect("bob")), std::vector{all});
    EXPECT_EQ(markers_of(connect("ada")), both);
    EXPECT_EQ(step(1), "true false true false");
    step(2);
    restart();
    EXPECT_TRUE(markers_of(connect("ada")).empty());
}

TEST_F(Wayfinding, AMistakenMarkerIsRefusedWithTheCause) {
    play({"p:set_marker('a', { pos = p.position, keep = true, seconds = 3 })",
          "p:set_marker('a', { pos = p.position, reveal = 4097 })",
          "p:set_marker('a', { pos = p.position, icon = 'x' })"});
    EXPECT_THAT(error_of(0), HasSubstr("cannot have `seconds`"));
    EXPECT_THAT(error_of(1), HasSubstr("to 4096 blocks"));
    EXPECT_THAT(error_of(2), HasSubstr("beacon"));
}

TEST_F(Wayfinding, TheMapIsSentAtItsRateAndOnlyWhereThePlayersMarkersRevealIt) {
    write_steps({"p:set_marker('far', { pos = { x = 5000, y = 0, z = 0 }, reveal = 768 })"});
    start(GameMode::survival);
    client::Client& ada = connect("ada");
    client::Client& bob = connect("bob");
    run("fill 5000 0 0 5007 7 7 brick");
    step(0);
    sim->step(40);

    const std::vector<ColumnKey> revealed = MapReveal{{5000, 0, 0}, 768}.columns();
    ada.want_map(std::span(revealed).first(64));
    bob.want_map(std::span(revealed).first(1));
    sim->step(ticks_per_second);
    EXPECT_GE(ada.open_map_tiles(), 64U - 2 * 24);
    ASSERT_TRUE(sim->lockstep().run_until([&] { return ada.open_map_tiles() == 0; }));
    const MapTile tile = *decode_map_tile(ada.take_map_tiles().at(0).colours);
    const Rgb on_brick = tile[local_of({5003, 0, 3}, 1).column_index()];
    const Rgb on_grass = tile[local_of({5040, 0, 40}, 1).column_index()];
    EXPECT_GT(on_brick.r, on_brick.g);
    EXPECT_GT(on_grass.g, on_grass.r);
    EXPECT_TRUE(bob.take_map_tiles().at(0).colours.empty());

    ada.want_map(std::array{column_of({5000, 0, 0}), column_of({6000, 0, 0}, 1)}); // finer, and further
    ASSERT_TRUE(sim->lockstep().run_until([&] { return ada.open_map_tiles() == 0; }));
    EXPECT_EQ(std::ranges::count(ada.take_map_tiles(), Bytes(), &message::MapTile::colours), 2);
}

TEST_F(Wayfinding, ASpyglassBringsFinerLevelsWhereItPointsUntilItIsLowered) {
    write_steps({"p:give('spyglass')"});
    start(GameMode::survival);
    client::Client& ada = connect("ada");
    ada.set_view({512, 64, 16});
    const ColumnKey east = column_of({400, 0, 0});
    const ColumnKey south = column_of({0, 0, 400});
    const ItemId spyglass = ada.items().find("spyglass");
    const Gaze gaze = Gaze::from_degrees(90, 0);
    ada.set_input({.gaze = gaze});
    EXPECT_EQ(outcome(ada, ada.use_item(0, spyglass, gaze)), Outcome::missing_items);
    EXPECT_EQ(ada.view().focus, ViewFocus());

    step(0);
    EXPECT_EQ(outcome(ada, ada.use_item(0, spyglass, gaze)), Outcome::accepted);
    ASSERT_TRUE(sim->lockstep().run_until([&] { return ada.view().focus.zoom == 8 && ada.progress().complete(); }));
    ASSERT_TRUE(ada.world().column(east));
    EXPECT_FALSE(ada.world().column(south));
    EXPECT_TRUE(ada.world().column(east)->is_buried(ada.world().column(east)->floor - 1));

    ada.set_input({.gaze = Gaze::from_degrees(180, 0)});
    EXPECT_TRUE(sim->lockstep().run_until([&] { return ada.world().column(south) && !ada.world().column(east); }));
    ada.end_item_use(message::UseItem::Phase::release, gaze);
    sim->step(4 * ticks_per_second);
    EXPECT_FALSE(ada.world().column(south));
}

} // namespace
} // namespace farvox
