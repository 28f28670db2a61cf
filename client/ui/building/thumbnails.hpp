// Pictures of blueprints in this world's blocks. A worker paints them, one at a time, when they are first asked for.
#pragma once

#include "client/play/building/background_job.hpp"
#include "client/play/building/blueprint_library.hpp"
#include "client/render/ui_pass.hpp"
#include "client/ui/kit/model_painter.hpp"

namespace farvox::client::ui {

struct Thumbnail {
    std::optional<UiTexture> picture; // none for a blueprint that cannot be read
    std::string error;
    BoxSize size;
    size_t unknown_kinds = 0; // of block, that this world lacks
};

class Thumbnails {
public:
    Thumbnails(Executor& workers, MeshTablesPtr tables) : workers_(workers), tables_(std::move(tables)) {}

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

    const Thumbnail* find(std::string key, std::function<Result<LoadedBlueprint>()> load);

    Executor& workers_;
    MeshTablesPtr tables_;
    TextureSetPtr textures_;
    std::map<std::string, Thumbnail> ready_; // by the file, or "" for the copy
    SharedBytes copy_;
    BackgroundJob<Painted> job_;
};

} // namespace farvox::client::ui
