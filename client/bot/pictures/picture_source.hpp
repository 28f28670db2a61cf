// A bot's renderer, and the fetching of the textures and models that it needs.
#pragma once

#include "client/assets/asset_loader.hpp"
#include "client/bot/driver.hpp"
#include "client/picture/software_renderer.hpp"

namespace farvox::bot {

// Made for a bot's first picture. Any thread may use it, and they take turns.
class PictureSource {
public:
    Picture take(Driver& driver, int width, int height, const PictureOptions& options);

private:
    // It outlasts a call that times out, since a server sends each asset only once.
    struct Download {
        uint64_t visit = 0;
        AssetLoader loader;
        std::vector<Asset> ready{};
        std::string failure{};
    };

    void prepare(Driver& driver, const Catalogue& catalogue, const std::optional<AssetId>& list);
    std::span<const Asset> fetch(Driver& driver, const AssetId& list);

    std::mutex mutex_;
    std::optional<Download> download_;
    std::optional<AssetId> list_; // that the renderer has
    std::optional<SoftwareRenderer> renderer_;
};

} // namespace farvox::bot
