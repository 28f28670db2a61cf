// Brings a server's textures, models, sounds and particles into the game, and again after each reload. Until they are
// there, the installed textures of the same names stand in, a creature is a box, and a block sounds like its material.
#pragma once

#include "client/assets/asset_loader.hpp"
#include "client/audio/sound_frame.hpp"
#include "client/core/session.hpp"
#include "client/play/effects/particles.hpp"
#include "client/render/renderer.hpp"
#include "common/entity/model_asset.hpp"

namespace farvox::client {

using ModelsByKind = std::map<std::string, ModelAssetPtr, std::less<>>;

// Make it once the renderer has entered the world.
class WorldAssets {
public:
    WorldAssets(Session& session, Renderer& renderer);
    WorldAssets(const WorldAssets&) = delete;
    WorldAssets& operator=(const WorldAssets&) = delete;

    // Once a frame.
    void update(TimePoint now);
    bool is_done() const { return !is_loading_; }

    // Nothing unless the server is sending enough to wait for.
    std::optional<DownloadProgress> download() const;

    const ModelsByKind& models() const { return models_; }
    const Recordings& sounds() const { return sounds_; }
    const SoundBank& sound_recipes() const { return sound_recipes_; }
    const ParticleEffects& particles() const { return particles_; }

private:
    using Name = std::pair<AssetKind, std::string>;

    void follow(const AssetId& list);
    bool needs(const AssetEntry& entry);
    Result<> advance();
    Result<> decode(const AssetEntry& entry, ByteView bytes);
    void forget_unlisted();

    Session& session_;
    Renderer& renderer_;
    std::optional<AssetLoader> loader_; // nothing on a server that lists no assets
    bool is_loading_ = false;
    std::optional<std::multimap<AssetHash, std::string>> installed_; // found when the first list has come
    std::set<Name> listed_;                                          // and not installed under that name
    std::map<Name, AssetHash> decoded_;

    TextureSet textures_;
    ModelsByKind models_;
    Recordings sounds_;
    SoundBank sound_recipes_;
    ParticleEffects particles_;

    bool has_new_textures_ = false;
    TextureSetPtr shown_;
    TimePoint shown_at_;
};

} // namespace farvox::client
