// Puts another game's build into the world, as one operation that can be undone.
#pragma once

#include "common/translation/conversion.hpp"
#include "server/editing/stencil.hpp"

namespace farvox::server {

// Fails if it would reach outside the world.
Result<Cuboid> box_of_build(BoxSize size, BlockPos corner);

// The stone under a void world's spawn, which the server or an import lays.
Cuboid platform_under(BlockPos spawn);

// The cells go in as they are: no join is mended, and nothing starts to flow or fall. Unless it overwrites, a cell
// stays that holds data, or a block that the terrain did not put there.
class ImportTask final : public Task {
public:
    // It runs on a worker.
    using Read = std::function<Result<ForeignBuild>()>;

    struct Summary {
        Cuboid box;
        ImportReport report;
        int64_t kept = 0;       // cells that stay as players made them
        int64_t not_placed = 0; // those of them where the build has a block
    };

    ImportTask(std::string name, Read read, BlockPos corner, bool overwrites)
        : name_(std::move(name)), read_(std::move(read)), corner_(corner), overwrites_(overwrites) {}

    Result<Progress> step(TaskContext& context) override;
    std::string answer(const TaskContext& context) const override;

    // Both are 0 until the build is read.
    int64_t chunks_done() const { return static_cast<int64_t>(next_); }
    int64_t chunk_count() const { return stencil_ ? static_cast<int64_t>(summary_.box.chunk_count()) : 0; }

    const Summary& summary() const { return summary_; }

private:
    struct Loaded {
        StencilPtr stencil;
        ImportReport report;
    };

    Result<Progress> load(TaskContext& context);
    bool knows_terrain(TaskContext& context, ColumnKey key);
    void spare_players_work(const TaskContext& context, Patch& patch);

    std::string name_;
    Read read_;
    BlockPos corner_;
    bool overwrites_;
    WorkerJob<Loaded> loading_;
    StencilPtr stencil_;
    size_t next_ = 0;
    WorkerJob<Column> generating_;
    std::optional<Column> terrain_; // as generated, of the column that is being written, if that has edits
    std::optional<ColumnKey> entered_;
    Summary summary_;
};

} // namespace farvox::server
