#include "server/editing/import_task.hpp"

#include "common/base/text.hpp"
#include "server/mapping/translator.hpp"

#include <bitset>

namespace farvox::server {
namespace {

class BuildStencil final : public Stencil {
public:
    BuildStencil(Cuboid box, std::vector<StateId> cells, const std::map<uint32_t, Blueprint::Fields>& data)
        : box_(box), size_(box.size()), cells_(std::move(cells)) {
        for (const auto& [cell, fields] : data) {
            if (std::optional<BlockData> held = BlockData::of({fields.begin(), fields.end()})) {
                data_.emplace_hint(data_.end(), cell, *std::move(held));
            }
        }
    }

    Cuboid bounds() const override { return box_; }
    OldData old_data() const override { return OldData::goes; }

    std::optional<StateId> state_at(BlockPos pos, StateId /*present*/) const override {
        const StateId state = cells_[index_at(pos)];
        return state == untouched_cell ? std::nullopt : std::optional(state);
    }

    const BlockData* data_at(BlockPos pos) const override {
        const auto found = data_.find(index_at(pos));
        return found == data_.end() ? nullptr : &found->second;
    }

private:
    uint32_t index_at(BlockPos pos) const {
        return static_cast<uint32_t>(((pos.y - box_.low.y) * size_.z + (pos.z - box_.low.z)) * size_.x +
                                     (pos.x - box_.low.x));
    }

    Cuboid box_;
    BoxSize size_;
    std::vector<StateId> cells_;
    std::map<uint32_t, BlockData> data_;
};

} // namespace

Result<Cuboid> box_of_build(BoxSize size, BlockPos corner) {
    const Cuboid box{corner, moved_by(corner, size.x - 1, size.y - 1, size.z - 1)};
    for (const BlockPos end : {box.low, box.high}) {
        if (const Result<> inside = check_in_world(end); !inside) {
            return fail(ErrorCode::bad_input, "the build is {} by {} by {} blocks, and does not fit there: {}", size.x,
                        size.y, size.z, inside.error().message);
        }
    }
    return box;
}

Cuboid platform_under(BlockPos spawn) {
    constexpr int32_t radius = 2;
    return {moved_by(spawn, -radius, -1, -radius), moved_by(spawn, radius, -1, radius)};
}

Result<Task::Progress> ImportTask::step(TaskContext& context) {
    if (!stencil_) {
        return load(context);
    }
    const ChunkKey key = summary_.box.chunk(next_);
    if (!overwrites_ && !knows_terrain(context, key.column())) {
        return Progress::waiting;
    }
    Patch patch = FARVOX_TRY(trace(*stencil_, context, key));
    if (!overwrites_) {
        spare_players_work(context, patch);
    }
    FARVOX_TRY(context.apply(patch));
    return ++next_ < summary_.box.chunk_count() ? Progress::more : Progress::done;
}

// The tables are read anew each time, so that an admin can mend one and try again.
Result<Task::Progress> ImportTask::load(TaskContext& context) {
    if (loading_.is_idle()) {
        loading_.start(context.jobs,
                       [read = std::move(read_), corner = corner_, &folder = context.folder]() -> Result<Loaded> {
                           const ForeignBuild build = FARVOX_TRY(read());
                           const Cuboid box = FARVOX_TRY(box_of_build(build.size, corner));
                           const std::array files{mapping_file(folder.store->folder())};
                           const TranslatorPtr translator = FARVOX_TRY(load_translator(folder, files));
                           ConvertedBuild ours = translator->convert(build);
                           return Loaded{std::make_unique<BuildStencil>(box, std::move(ours.cells), ours.data),
                                         std::move(ours.report)};
                       });
    }
    std::optional<Result<Loaded>> loaded = loading_.take();
    if (!loaded) {
        return Progress::waiting;
    }
    FARVOX_TRY(*loaded);
    stencil_ = std::move((*loaded)->stencil);
    summary_ = {stencil_->bounds(), std::move((*loaded)->report)};
    context.cause.at_rest = true;
    return Progress::more;
}

bool ImportTask::knows_terrain(TaskContext& context, ColumnKey key) {
    if (entered_ != key) {
        entered_ = key;
        terrain_.reset();
        if (context.world.stamps().of({key}) != 0) {
            const ChunkRange heights{chunk_of(summary_.box.low).y, chunk_of(summary_.box.high).y};
            generating_.start(context.jobs, [&generator = *context.folder.generator, key, heights]() -> Result<Column> {
                return generator.column(key, heights);
            });
        }
    }
    if (std::optional<Result<Column>> generated = generating_.take()) {
        terrain_ = **std::move(generated);
    }
    return generating_.is_idle();
}

// A hole is nobody's work: whoever clears a site means to build on it.
void ImportTask::spare_players_work(const TaskContext& context, Patch& patch) {
    const World& world = context.world;
    const ChunkData& held = *world.data_in(patch.key);
    if (!terrain_ && held.blocks().empty()) {
        return;
    }
    const auto pos_of = [&](uint16_t cell) { return patch.key.block(LocalPos::from_index(cell)); };
    const Generator& generator = *context.folder.generator;
    const auto is_platform = [&](BlockPos pos, StateId present) {
        return generator.type() == TerrainType::empty && world.registry()[present].name == "stone" &&
               platform_under(generator.spawn()).contains(pos);
    };
    std::bitset<chunk_volume> kept;
    std::erase_if(patch.blocks, [&](const CellEdit& edit) {
        const StateId present = world.block(pos_of(edit.cell)).value_or(air);
        const bool was_built = terrain_ && present != air &&
                               present != terrain_->at(patch.key.y, LocalPos::from_index(edit.cell)) &&
                               !is_platform(pos_of(edit.cell), present);
        kept[edit.cell] = was_built || held.find(pos_of(edit.cell)) != nullptr;
        summary_.not_placed += kept[edit.cell] && edit.state != air ? 1 : 0;
        return kept.test(edit.cell);
    });
    std::erase_if(patch.data, [&](const Patch::Data& wanted) {
        const BlockData* present = held.find(pos_of(wanted.cell));
        kept[wanted.cell] = kept[wanted.cell] || (present != nullptr && wanted.data != *present);
        return kept.test(wanted.cell);
    });
    summary_.kept += static_cast<int64_t>(kept.count());
}

std::string ImportTask::answer(const TaskContext& context) const {
    const auto [low, high] = summary_.box;
    std::string text = fmt::format("imported {} between {},{},{} and {},{},{}: changed {}", escape_controls(name_),
                                   low.x, low.y, low.z, high.x, high.y, high.z, count_blocks(context.changed_blocks));
    if (summary_.kept > 0) {
        text += fmt::format("\nkept {} that had been built there before; add --overwrite to replace them",
                            count_blocks(summary_.kept));
    }
    text += context.removed.report() + '\n' + summary_.report.text();
    text.pop_back(); // the report's last line break
    return text;
}

} // namespace farvox::server
