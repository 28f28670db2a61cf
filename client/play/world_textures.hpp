// Brings a server's textures into the picture. Until they are there, the installed ones of the same names stand in.
#pragma once

#include "client/assets/asset_loader.hpp"
#include "client/core/session.hpp"
#include "client/render/renderer.hpp"

namespace farvox::client {

// Make it once the renderer has entered the world.
class WorldTextures {
public:
    WorldTextures(Session& session, Renderer& renderer);
    WorldTextures(const WorldTextures&) = delete;
    WorldTextures& operator=(const WorldTextures&) = delete;

    // Once a frame.
    void update(TimePoint now);
    bool is_done() const { return !loader_; }

private:
    bool needs(const AssetEntry& entry);
    void add(const std::string& name, Result<Image> image);
    Result<> advance();

    Session& session_;
    Renderer& renderer_;
    std::optional<AssetLoader> loader_;                              // until all are there
    std::optional<std::multimap<AssetHash, std::string>> installed_; // found when the list has come
    TextureSet textures_{.is_complete = false};
    bool has_news_ = false;
    TimePoint shown_at_;
    size_t fetched_bytes_ = 0;
};

} // namespace farvox::client
