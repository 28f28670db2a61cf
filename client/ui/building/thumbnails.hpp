// Pictures of blueprints in this world's blocks. A worker paints them, one at a time, when they are first asked for.
#pragma once

#include "client/play/building/background_job.hpp"
#include "client/play/building/blueprint_loader.hpp"
#include "client/render/ui_pass.hpp"
#include "client/ui/kit/model_painter.hpp"

namespace farvox::client::ui {

struct Thumbnail {
    std::optional<UiTexture> picture; // none for a blueprint that cannot be read
    std::string error;
    BoxSize size;
    size_t unknown_kinds = 0; // of block, that this world lacks
    std::string report;       // of another game's build
};

class Thumbnails {
public:
    Thumbnails(Executor& workers, BlueprintLoader& loader, MeshTablesPtr tables)
        : workers_(workers), loader_(loader), tables_(std::move(tables)) {}

    // Once a frame, before any is asked for.
    void update(const TextureSetPtr& textures);
    void clear();

    // Null until it is ready.
    const Thumbnail* of(const SavedBlueprint& saved);
    const Thumbnail* of(const LoadedBlueprint& copy);

private:
    struct Painted {
        std::string key;
        Image picture;
        Thumbnail facts;
    };

    const Thumbnail* find(const std::string& key) const;
    bool is_busy() const { return loading_ || job_.is_running(); }
    void paint(std::string key, Result<LoadedBlueprint> loaded);

    Executor& workers_;
    BlueprintLoader& loader_;
    MeshTablesPtr tables_;
    TextureSetPtr textures_;
    std::map<std::string, Thumbnail> ready_; // by the file, or "" for the copy
    SharedBytes copy_;
    BlueprintLoader::Ticket loading_;
    std::string loading_key_;
    BackgroundJob<Painted> job_;
};

} // namespace farvox::client::ui
