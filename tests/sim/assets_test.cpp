// The catalogue and the assets reach a client by hash, once.

#include "client/assets/asset_loader.hpp"
#include "common/textures/texture_files.hpp"
#include "protocol/wire/asset_list.hpp"
#include "tests/sim/simulation.hpp"

#include <gtest/gtest.h>

#include <fstream>

namespace farvox {
namespace {

class Assets : public testing::Test {
protected:
    struct Fetch {
        std::map<std::string, Bytes> by_name;
        size_t downloads = 0;
    };

    // As a game would that has no texture installed.
    Fetch fetch_all(Client& client) {
        Fetch fetch;
        AssetLoader loader(client.welcome().assets.value(), client.asset_cache(),
                           [](const AssetEntry&) { return true; });
        EXPECT_TRUE(sim.run_until([&] {
            const AssetLoader::Progress progress = *loader.advance(client.take_assets());
            client.want_assets(progress.wanted);
            fetch.downloads += progress.wanted.size();
            for (const Asset& asset : progress.ready) {
                if (asset.entry.kind == AssetKind::texture) {
                    fetch.by_name[asset.entry.name] = *asset.bytes;
                }
            }
            return loader.is_done();
        }));
        return fetch;
    }

    Client& welcomed(bool use_cache = true) {
        Client& client = sim.connect("ada", small_view, use_cache);
        FARVOX_ASSERT(sim.run_until([&] { return client.joined(); }));
        return client;
    }

    void damage_cached_files(const std::function<bool(const Path&)>& chosen) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sim.cache_path("ada") + "/assets")) {
            if (entry.is_regular_file() && chosen(entry.path())) {
                std::fstream(entry.path(), std::ios::in | std::ios::out | std::ios::binary).seekp(40) << "damage";
            }
        }
    }

    Simulation sim;
};

TEST_F(Assets, ArriveAsThePixelsOfTheServersFiles) {
    const Fetch fetch = fetch_all(welcomed(false));
    const std::vector<std::string> names = *list_texture_files();
    ASSERT_EQ(fetch.by_name.size(), names.size());
    for (const std::string& name : names) {
        EXPECT_EQ(*decode_pixels(fetch.by_name.at(name)), *load_texture_file(name)) << name;
    }
}

TEST(AssetLoading, AfterAReloadOnlyWhatIsNewIsFetchedAndCountsAsProgress) {
    const auto list_of = [](const std::vector<Bytes>& contents) {
        std::vector<AssetEntry> entries;
        for (const Bytes& bytes : contents) {
            entries.push_back({AssetKind::sound, std::to_string(entries.size()), AssetId::of(bytes)});
        }
        return encode_asset_list(entries);
    };
    const auto arrival = [](const Bytes& bytes) { return std::vector{DownloadedAsset{hash_asset(bytes), bytes}}; };
    const Bytes kept(10, 1);
    const Bytes late(20, 2);
    const Bytes added(40, 3);
    const Bytes before = list_of({kept, late});
    const Bytes after = list_of({kept, late, added});

    AssetLoader loader(AssetId::of(before), std::nullopt, [](const AssetEntry&) { return true; });
    ASSERT_TRUE(loader.advance({}) && loader.advance(arrival(before)) && loader.advance(arrival(kept)));
    EXPECT_EQ(loader.downloads().wanted_bytes - loader.downloads().received_bytes, late.size());

    loader.follow(AssetId::of(after));
    ASSERT_TRUE(loader.advance(arrival(late)));
    const AssetLoader::Progress progress = *loader.advance(arrival(after));
    EXPECT_EQ(progress.ready.size(), 2U);
    EXPECT_EQ(progress.wanted, std::vector{AssetId::of(added)});
    EXPECT_FALSE(loader.is_done());
    ASSERT_TRUE(loader.advance(arrival(added)));
    EXPECT_TRUE(loader.is_done());
    EXPECT_EQ(loader.downloads().received_bytes, after.size() + added.size());
}

TEST_F(Assets, ASecondJoinFetchesNeitherThemNorTheCatalogueAlsoAfterARestart) {
    Client& first = welcomed();
    EXPECT_FALSE(first.welcome().catalogue.empty());
    const Fetch fetched = fetch_all(first);
    EXPECT_GT(fetched.downloads, 100);
    sim.stop();
    sim.start();

    Client& second = welcomed();
    EXPECT_TRUE(second.welcome().catalogue.empty());
    EXPECT_EQ(second.world().registry().size(), sim.game().registry().size());
    const Fetch cached = fetch_all(second);
    EXPECT_EQ(cached.downloads, 0);
    EXPECT_EQ(cached.by_name, fetched.by_name);
}

TEST_F(Assets, WhatIsDamagedInTheCacheIsFetchedAgain) {
    Client& first = welcomed();
    const Fetch fetched = fetch_all(first);
    sim.disconnect(first);
    int assets = 0;
    damage_cached_files([&](const Path& file) { return file.filename() == "catalogue" || ++assets <= 3; });

    Client& second = welcomed();
    EXPECT_FALSE(second.welcome().catalogue.empty());
    const Fetch again = fetch_all(second);
    EXPECT_EQ(again.downloads, 3);
    EXPECT_EQ(again.by_name, fetched.by_name);
}

TEST_F(Assets, TheGroundWaitsForNone) {
    Client& first = welcomed(false);
    std::vector<AssetId> all;
    for (const auto& [name, bytes] : fetch_all(first).by_name) {
        all.push_back(AssetId::of(bytes));
    }
    sim.disconnect(first);
    sim.network.quality.delay = 50ms;

    Client& second = welcomed(false);
    second.want_assets(all);
    ASSERT_TRUE(sim.run_until([&] { return second.progress().ground; }));
    EXPECT_LT(second.take_assets().size(), all.size() / 10);
}

TEST_F(Assets, AClientThatAsksForNoneIsSentNoneAndOneThatAsksTwiceGetsItOnce) {
    Client& ada = sim.join("ada");
    EXPECT_TRUE(ada.take_assets().empty());

    const AssetId list = ada.welcome().assets.value();
    ada.want_assets(std::array{list, list, AssetId::of(bytes_of("what the server lacks"))});
    sim.run_for(500ms);
    EXPECT_EQ(ada.take_assets().size(), 1);
    EXPECT_EQ(ada.phase(), Phase::playing);
}

TEST(AssetDownloads, RefuseWhatDoesNotMatchTheList) {
    const AssetId id = AssetId::of(bytes_of("pixels"));
    const auto receive = [&](const AssetHash& hash, std::string_view first, std::string_view second) {
        AssetDownloads downloads;
        downloads.expect(id);
        return downloads.receive({hash, bytes_of(first)}) && downloads.receive({hash, bytes_of(second)}) &&
               downloads.take().size() == 1;
    };
    EXPECT_TRUE(receive(id.hash, "pix", "els"));
    EXPECT_FALSE(receive(id.hash, "pix", "ies"));
    EXPECT_FALSE(receive(id.hash, "pix", "els and more"));
    EXPECT_FALSE(receive({}, "pix", "els"));
}

TEST(AssetCache, KeepsEachServersApartAndForgetsWhatIsNoLongerListed) {
    const TemporaryFolder folder;
    const AssetCache cache(folder.path(), bytes_of("one server"));
    const AssetId old = AssetId::of(bytes_of("old"));
    const AssetId kept = AssetId::of(bytes_of("kept"));
    cache.put(old.hash, bytes_of("old"));
    cache.put(kept.hash, bytes_of("kept"));
    EXPECT_FALSE(AssetCache(folder.path(), bytes_of("another")).get(kept));

    cache.keep_only({kept.hash});
    EXPECT_TRUE(cache.get(kept));
    EXPECT_FALSE(cache.get(old));

    for (size_t server = 0; server < 2 * limits::client_cache_worlds; ++server) {
        AssetCache(folder.path(), bytes_of(std::to_string(server))).put_catalogue(bytes_of("blocks"));
    }
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.file("assets")), {}),
              limits::client_cache_worlds);
}

} // namespace
} // namespace farvox
