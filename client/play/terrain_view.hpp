// A world's terrain on its way to the picture: the columns, their scene, and the renderer's meshes of them.
#pragma once

#include "client/play/column_map.hpp"
#include "client/play/services.hpp"
#include "client/scene/scene.hpp"
#include "protocol/wire/server_messages.hpp"

namespace farvox::client {

// The renderer holds one world, so there may be only one of these at a time.
class TerrainView {
public:
    TerrainView(const Services& services, const Catalogue& catalogue)
        : renderer_(services.renderer), tables_(std::make_shared<const MeshTables>(catalogue.blocks, catalogue.biomes)),
          scene_(tables_, services.workers) {
        renderer_.enter_world(tables_, catalogue.entity_kinds);
    }

    ~TerrainView() { renderer_.leave_world(); }

    TerrainView(const TerrainView&) = delete;
    TerrainView& operator=(const TerrainView&) = delete;

    // Gives a picture of the terrain alone. It must be drawn, since it carries the meshes that changed.
    FrameInput update(std::span<const ColumnChange> changes, const Camera& camera, const View& view, TimePoint now) {
        for (const ColumnChange& change : changes) {
            scene_.apply(change);
            if (change.column) {
                columns_[change.key] = change.column;
            } else {
                columns_.erase(change.key);
            }
        }
        scene_.set_far_relief(renderer_.settings().far_relief);
        const SceneFrame& scene = scene_.update({camera.position, camera.forward(), view}, now);
        return {.camera = camera,
                .view_blocks = scene.whole_blocks.value_or(static_cast<float>(view.settings.distance)),
                .detail_blocks = static_cast<float>(view.settings.detail),
                .scene = &scene};
    }

    const MeshTablesPtr& tables() const { return tables_; }
    Scene& scene() { return scene_; }
    const Scene& scene() const { return scene_; }
    const ColumnMap& columns() const { return columns_; }

private:
    Renderer& renderer_;
    MeshTablesPtr tables_;
    Scene scene_;
    ColumnMap columns_;
};

} // namespace farvox::client
