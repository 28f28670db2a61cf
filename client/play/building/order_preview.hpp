// Shows what an order would do. A small preview is made at once, and a large one by a worker.
#pragma once

#include "client/play/building/background_job.hpp"
#include "client/play/building/blueprint_library.hpp"
#include "client/play/building/preview_mesh.hpp"
#include "client/play/column_map.hpp"
#include "common/building/tool_order.hpp"

namespace farvox::client {

// All that decides how a preview looks. Moving one that does not depend on its place needs no new mesh.
struct PreviewSubject {
    enum class Kind : uint8_t { figure, carving, world_box, blueprint };

    Kind kind = Kind::figure;
    Figure figure; // or the box to carve or copy
    Mix mix;
    std::vector<StateId> only;
    uint32_t seed = 0;
    BlueprintPtr blueprint;
    BoxTurn turn;

    bool reads_world() const { return kind == Kind::carving || kind == Kind::world_box || !only.empty(); }
    bool operator==(const PreviewSubject&) const = default;
};

// The box that an order changes, if it is one that has a box.
std::optional<Cuboid> target_of(const ToolOrder& order, const BlueprintPtr& clipboard);

class OrderPreview {
public:
    OrderPreview(Executor& workers, MeshTablesPtr tables) : workers_(workers), tables_(std::move(tables)) {}

    // Once a frame. The order has passed check_order, or is null if there is nothing to show.
    void update(const ToolOrder* order, const BlueprintPtr& clipboard, const ColumnMap& columns,
                std::span<const ColumnChange> changes);

    BlockPreview picture() const;

    // How many blocks it shows, once it is up to date.
    std::optional<int64_t> blocks() const;

    // Past limits::preview_faces, a part of it is left out.
    bool is_partial() const { return is_partial_; }

private:
    struct Made {
        PreviewSubject subject;
        PreviewMeshPtr mesh;
        int64_t blocks = 0;
    };

    void make(const PreviewSubject& subject, const Cuboid& target, const ColumnMap& columns);
    void place_copies(const Cuboid& target, const order::Stack* stack);

    Executor& workers_;
    MeshTablesPtr tables_;
    BackgroundJob<Made> job_;
    Made shown_;
    bool is_stale_ = false; // the world has changed under it
    bool is_current_ = false;
    bool is_partial_ = false;
    int64_t copies_ = 1;
    std::vector<BlockPos> corners_;
};

} // namespace farvox::client
