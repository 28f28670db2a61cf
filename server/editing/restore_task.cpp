#include "server/editing/restore_task.hpp"

#include "server/editing/backed_up_chunk.hpp"
#include "server/editing/item_tally.hpp"
#include "server/editing/join_mender.hpp"
#include "server/editing/stencil.hpp"

#include <bitset>
#include <deque>

namespace farvox::server {
namespace {

// The part of the box that lies in one chunk of the backup.
class BackupStencil final : public Stencil {
public:
    BackupStencil(Cuboid box, ChunkKey key, ChunkPtr chunk, std::vector<PlacedBlockData> data)
        : box_(box), key_(key), chunk_(std::move(chunk)) {
        for (PlacedBlockData& each : data) {
            data_.emplace(each.position, std::move(each.data));
        }
    }

    ChunkKey key() const { return key_; }

    Cuboid bounds() const override { return box_; }
    OldData old_data() const override { return OldData::goes; }

    std::optional<StateId> state_at(BlockPos pos, StateId /*present*/) const override {
        return chunk_->at(local_of(pos));
    }

    const BlockData* data_at(BlockPos pos) const override {
        const auto found = data_.find(pos);
        return found != data_.end() ? &found->second : nullptr;
    }

private:
    Cuboid box_;
    ChunkKey key_;
    ChunkPtr chunk_;
    std::map<BlockPos, BlockData> data_;
};

using Stencils = std::deque<BackupStencil>;

// One worker at a time uses it.
class BackupSlices {
public:
    BackupSlices(const WorldFolder& folder, std::string file, Cuboid box)
        : folder_(folder), file_(std::move(file)), box_(box) {}

    Result<Stencils> read_next() {
        if (!backup_) {
            backup_ = FARVOX_TRY(BackupReader::open(file_, folder_.store->origin()));
        }
        Stencils stencils;
        while (next_ < box_.chunk_count() && stencils.size() < limits::restored_chunks) {
            const ChunkKey key = box_.chunk(next_++);
            const std::unique_ptr<Cells> cells = FARVOX_TRY(backed_up_cells(*backup_, folder_, key));
            const ChunkPtr chunk = share(Chunk::from_cells(*cells));
            std::vector<PlacedBlockData> data = FARVOX_TRY(backed_up_data(*backup_, folder_, key, chunk));
            stencils.emplace_back(box_, key, chunk, std::move(data));
        }
        return stencils;
    }

private:
    const WorldFolder& folder_;
    std::string file_;
    Cuboid box_;
    std::optional<BackupReader> backup_;
    size_t next_ = 0;
};

class RestoreTask final : public Task {
public:
    explicit RestoreTask(AreaRestore restore) : restore_(std::move(restore)), sample_{.area = restore_.box} {}

    Result<Progress> step(TaskContext& context) override {
        if (done_ == restore_.box.chunk_count()) {
            return finish(context);
        }
        FARVOX_TRY(stencils_.empty() ? read_on(context) : Result<>());
        if (stencils_.empty()) {
            return Progress::waiting;
        }
        Patch patch = FARVOX_TRY(trace(stencils_.front(), context, stencils_.front().key()));
        stencils_.pop_front();
        ++done_;
        count(context, patch);
        if (restore_.confirmed) {
            FARVOX_TRY(context.apply(patch));
            mender_.note(context, patch);
        }
        return Progress::more;
    }

    // Water would run through the half of a dam that is yet to come back.
    bool runs_alone() const override { return restore_.confirmed; }

    std::string answer(const TaskContext& context) const override {
        if (count_ == 0) {
            return fmt::format("that area is just as {} has it", restore_.label);
        }
        const bool done = restore_.confirmed;
        std::string lines =
            fmt::format("{} {} from {}", done ? "restored" : "would restore", count_blocks(count_), restore_.label);
        if (const std::string items = contents_->gained(); !items.empty()) {
            lines += fmt::format("\n{} anew in containers: {}", done ? "created" : "would create", items);
        }
        if (const std::string items = contents_->lost(); !items.empty()) {
            lines += fmt::format("\n{} from containers: {}", done ? "removed" : "would remove", items);
        }
        return lines + (done ? "\nundo takes this back" : "\nto do it, run: " + context.operation.command + " confirm");
    }

private:
    Result<> read_on(TaskContext& context) {
        if (!slices_) {
            slices_ = std::make_shared<BackupSlices>(context.folder, restore_.backup, restore_.box);
            contents_.emplace(context.world.registry(), context.items);
            context.cause.restores = true;
        }
        if (reading_.is_idle()) {
            reading_.start(context.jobs, [slices = slices_] { return slices->read_next(); });
        }
        if (std::optional<Result<Stencils>> read = reading_.take()) {
            stencils_ = FARVOX_TRY(*std::move(read));
        }
        return {};
    }

    // It also takes out of the patch the data that would stay the same.
    void count(const TaskContext& context, Patch& patch) {
        const auto pos_of = [&](uint16_t cell) { return patch.key.block(LocalPos::from_index(cell)); };
        const auto present_data = [&](uint16_t cell) {
            const BlockData* data = context.world.data(pos_of(cell));
            return data != nullptr ? std::optional(*data) : std::nullopt;
        };
        std::bitset<chunk_volume> changed;
        for (const CellEdit& edit : patch.blocks) {
            changed.set(edit.cell);
            sample_.add(pos_of(edit.cell), edit.state);
        }
        std::erase_if(patch.data, [&](const Patch::Data& each) {
            return !changed[each.cell] && each.data == present_data(each.cell);
        });
        for (const auto& [cell, data] : patch.data) {
            changed.set(cell);
            sample_.add(pos_of(cell));
            contents_->add(data, 1);
            contents_->add(present_data(cell), -1);
        }
        count_ += static_cast<int64_t>(changed.count());
    }

    Result<Progress> finish(TaskContext& context) {
        if (const bool is_mended = FARVOX_TRY(mender_.step(context)); !is_mended) {
            return Progress::more;
        }
        if (restore_.on_preview) {
            restore_.on_preview(restore_.confirmed || count_ == 0 ? ChangeSample() : std::move(sample_));
        }
        return Progress::done;
    }

    AreaRestore restore_;
    std::shared_ptr<BackupSlices> slices_;
    WorkerJob<Stencils> reading_;
    Stencils stencils_;
    size_t done_ = 0; // chunks
    JoinMender mender_{Mending::arms, [this](BlockPos pos) { return !restore_.box.contains(pos); }};
    int64_t count_ = 0;
    std::optional<ItemTally> contents_;
    ChangeSample sample_;
};

} // namespace

std::unique_ptr<Task> restore_task(AreaRestore restore) {
    return std::make_unique<RestoreTask>(std::move(restore));
}

} // namespace farvox::server
