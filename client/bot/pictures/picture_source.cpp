#include "client/bot/pictures/picture_source.hpp"

#include "client/bot/conversions.hpp"
#include "client/bot/pictures/sighting.hpp"
#include "client/picture/limits.hpp"
#include "common/asset/installed.hpp"

#include <algorithm>
#include <map>

namespace farvox::bot {
namespace {

// Bots with the same catalogue and assets share one copy. The last that was made is kept for the next world.
class SharedPictureAssets {
public:
    using Key = std::pair<const BlockRegistry*, AssetHash>;

    static SharedPictureAssets& of_process() {
        static auto* const all = new SharedPictureAssets(); // never destroyed, since a bot's thread may outlast main
        return *all;
    }

    PictureAssetsPtr find(const Key& key) {
        const std::scoped_lock lock(mutex_);
        const auto found = made_.find(key);
        return found == made_.end() ? nullptr : found->second.lock();
    }

    void add(const Key& key, const PictureAssetsPtr& assets) {
        const std::scoped_lock lock(mutex_);
        made_[key] = last_ = assets;
        std::erase_if(made_, [](const auto& entry) { return entry.second.expired(); });
    }

private:
    std::mutex mutex_;
    std::map<Key, std::weak_ptr<const PictureAssets>> made_;
    PictureAssetsPtr last_;
};

Picture labelled(Pixels pixels, int width, int height, std::vector<Seen> seen) {
    std::vector<uint64_t> entities(pixels.figures.size());
    for (size_t pixel = 0; !seen.empty() && pixel < entities.size(); ++pixel) {
        if (const uint16_t number = pixels.figures[pixel]; number != 0) {
            entities[pixel] = seen[number - 1].id;
            ++seen[number - 1].pixels;
        }
    }
    std::erase_if(seen, [](const Seen& each) { return each.pixels == 0; });
    std::ranges::stable_sort(seen, std::greater(), &Seen::pixels);
    return {width,
            height,
            std::move(pixels.colours),
            std::move(pixels.depths),
            std::move(pixels.states),
            std::move(entities),
            std::move(seen)};
}

} // namespace

Picture Bot::picture(int width, int height, const PictureOptions& options) {
    check_range("a picture's width", width, 1, limits::picture_side);
    check_range("a picture's height", height, 1, limits::picture_side);
    check_range("a field of view", options.fov, 1, 170);
    check_finite({options.yaw.value_or(0), options.pitch.value_or(0)});
    return driver_->pictures().take(*driver_, width, height, options);
}

PictureSource& Driver::pictures() {
    const std::scoped_lock lock(mutex_);
    pictures_ = pictures_ ? pictures_ : std::make_shared<PictureSource>();
    return *pictures_;
}

// The scene is read in the same hold of the client that finds the renderer fit for it, since a reload may come at any
// time.
Picture PictureSource::take(Driver& driver, int width, int height, const PictureOptions& options) {
    const std::scoped_lock lock(mutex_);
    for (;;) {
        std::optional<Sighting> sighting;
        std::optional<Catalogue> catalogue;
        std::optional<AssetId> list;
        driver.with_client([&](Client& client) {
            list = client.welcome().assets;
            if (renderer_ && list == list_ &&
                renderer_->assets()->catalogue().blocks == client.world().catalogue().blocks) {
                sighting = sighting_of(client, client.world_time(driver.now()), options);
            } else {
                catalogue = client.world().catalogue();
            }
        });
        if (sighting) {
            return labelled(renderer_->draw(sighting->scene, width, height), width, height,
                            std::move(sighting->figures));
        }
        prepare(driver, catalogue.value(), list);
    }
}

void PictureSource::prepare(Driver& driver, const Catalogue& catalogue, const std::optional<AssetId>& list) {
    const SharedPictureAssets::Key key(catalogue.blocks.get(), list.value_or(AssetId()).hash);
    PictureAssetsPtr assets = SharedPictureAssets::of_process().find(key);
    if (!assets) {
        const std::optional<std::span<const Asset>> at_hand = driver.assets_at_hand();
        const std::span<const Asset> files =
            at_hand ? *at_hand : (list ? fetch(driver, *list) : std::span<const Asset>());
        assets = std::make_shared<const PictureAssets>(catalogue, files);
        SharedPictureAssets::of_process().add(key, assets);
    }
    renderer_.emplace(std::move(assets));
    list_ = list;
}

std::span<const Asset> PictureSource::fetch(Driver& driver, const AssetId& list) {
    const uint64_t visit = driver.with_client([](Client& own) { return own.visit(); });
    if (!download_ || download_->visit != visit) {
        download_.emplace(Download{visit, AssetLoader(list, {}, PictureAssets::needs, installed_folder())});
    } else if (download_->loader.list() != list) {
        download_->loader.follow(list);
        download_->ready.clear();
        download_->failure.clear();
    }

    const Deadline deadline = driver.deadline({}, "the server's textures");
    std::vector<DownloadedAsset> downloaded;
    while (download_->failure.empty() && !download_->loader.is_done()) {
        const Result<AssetLoader::Progress> progress = download_->loader.advance(std::exchange(downloaded, {}));
        if (!progress) {
            download_->failure = progress.error().message;
            break;
        }
        download_->ready.insert(download_->ready.end(), progress->ready.begin(), progress->ready.end());
        driver.with_client([&](Client& own) { own.want_assets(progress->wanted); });
        if (download_->loader.must_wait()) {
            const auto has_come = [&](Client& own) {
                downloaded = own.take_assets();
                return !downloaded.empty() || own.visit() != visit || own.welcome().assets != list;
            };
            driver.require(has_come, deadline);
            if (downloaded.empty()) {
                throw Refused("reloaded",
                              "cannot take a picture: the server changed its textures meanwhile; try again");
            }
        }
    }
    if (!download_->failure.empty()) {
        throw Refused("bad_assets", "cannot take a picture: " + download_->failure);
    }
    return download_->ready;
}

} // namespace farvox::bot
