#include "server/tools/import_build.hpp"

#include "common/base/text.hpp"
#include "server/store/unix_time.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int64_t imported_chunks_per_commit = 256;
constexpr Duration longest_import_save = std::chrono::minutes(1);

// The world's clock jumps this far at each commit, so that it lets go of the columns that are done.
constexpr Duration time_between_commits = std::chrono::minutes(1);

constexpr int32_t nearest_viewpoint = 8;
constexpr int32_t furthest_viewpoint = 160;

// Without a server, nobody carries anything.
class NoHolders final : public ItemHolders {
public:
    Result<int> take_carried(const std::string& /*player*/, const ItemStack& /*items*/) override { return 0; }

    int take_dropped(BlockPos /*near*/, const ItemStack& /*items*/, const DropFilter& /*filter*/,
                     TimePoint /*now*/) override {
        return 0;
    }

    Result<BlockPos> give(const std::string& player, const ItemStack& /*items*/, BlockPos /*fallback*/) override {
        return fail("{} can be given nothing while no server runs", player);
    }
};

// Runs a task on the caller's thread, with its history but with no nature and no mods.
class OfflineEditor {
public:
    OfflineEditor(const WorldFolder& folder, std::span<const ChunkStamp> edited, HistoryEnd history,
                  std::string command)
        : world_(*folder.source, *folder.store, jobs_, edited, &folder), recorder_(history, unix_time_now, true),
          context_({folder, *folder.items, world_, recorder_, holders_, jobs_}, {"", std::move(command)}) {
        world_.add_listener(recorder_);
    }

    TaskContext& context() { return context_; }

    Result<Task::Progress> step(Task& task) {
        jobs_.deliver();
        return task.step(context_);
    }

    Result<> save() {
        world_.commit({});
        FARVOX_TRY(context_.folder.store->wait_until_saved(longest_import_save));
        world_.poll_saves();
        context_.now += time_between_commits;
        world_.tidy(context_.now);
        return {};
    }

private:
    std::unique_ptr<Executor> executor_ = make_inline_executor();
    Jobs jobs_{*executor_};
    World world_;
    Recorder recorder_;
    NoHolders holders_;
    TaskContext context_;
};

// Where a visitor from the south steps onto the build's main floor: the lowest level with at least half as much room to
// stand as any. It is counted from the lowest corner.
BlockPos doorstep_of(const ForeignBuild& build) {
    std::vector<uint8_t> is_air(build.palette.size());
    std::ranges::transform(build.palette, is_air.begin(), is_foreign_air);
    const auto is_empty = [&](BlockPos cell) {
        const uint16_t entry = cell.y < build.size.y ? build.cells[build.index_of(cell)] : ForeignBuild::leave_alone;
        return entry == ForeignBuild::leave_alone || is_air[entry] != 0;
    };
    const auto remoteness = [&](BlockPos cell) {
        return std::pair(std::max(build.size.z - 1 - cell.z, 1), std::abs(cell.x - build.size.x / 2));
    };

    struct Level {
        int64_t room = 0;
        BlockPos doorstep;
    };
    std::vector<Level> levels(static_cast<size_t>(build.size.y));
    for (BlockPos cell; Level & level : levels) {
        for (cell.z = 0; cell.z < build.size.z; ++cell.z) {
            for (cell.x = 0; cell.x < build.size.x; ++cell.x) {
                if (!is_empty(cell) && is_empty({cell.x, cell.y + 1, cell.z}) &&
                    is_empty({cell.x, cell.y + 2, cell.z})) {
                    level.doorstep = level.room++ == 0 ? cell : std::ranges::min(level.doorstep, cell, {}, remoteness);
                }
            }
        }
        ++cell.y;
    }
    const int64_t most = std::ranges::max(levels, {}, &Level::room).room;
    return std::ranges::find_if(levels, [&](const Level& level) { return 2 * level.room >= most; })->doorstep;
}

// South of the box, since a newcomer looks north, and far enough to see its width and its height.
BlockPos viewpoint_of(const Cuboid& box, BlockPos doorstep) {
    const BoxSize size = box.size();
    const int32_t distance =
        std::clamp(std::max(size.x * 2 / 3, (size.y - doorstep.y) * 3 / 2), nearest_viewpoint, furthest_viewpoint);
    return moved_by(box.low, doorstep.x, doorstep.y + 1, int64_t{size.z} + distance);
}

// A platform, and a pier from there to the box. Neither is a part of the import's operation, so an undo leaves them.
Result<> make_viewpoint(OfflineEditor& editor, BlockPos feet, const Cuboid& box) {
    TaskContext& context = editor.context();
    const StateId stone = FARVOX_TRY(context.world.registry().parse("stone"));
    const Cuboid pier{{feet.x - 1, feet.y - 1, box.high.z + 1}, {feet.x + 1, feet.y - 1, feet.z}};
    for (const Cuboid& floor : {pier, platform_under(feet)}) {
        for (const ChunkKey key : floor.chunks()) {
            FARVOX_TRY(context.open_sound(key));
            floor.for_each_cell(key, [&](LocalPos cell) { context.world.set_block(key.block(cell), stone, {}); });
        }
    }
    FARVOX_TRY(editor.save());
    return context.folder.store->save_spawn(feet);
}

// Counting the edits under the coarsest columns leaves the tallies of every level in terrain.db.
Result<> count_far_levels(const ColumnSource& source, const Cuboid& box) {
    const ColumnKey first = column_of(box.low).ancestor(max_level);
    const ColumnKey last = column_of(box.high).ancestor(max_level);
    for (ColumnKey key = first; key.z <= last.z; ++key.z) {
        for (key.x = first.x; key.x <= last.x; ++key.x) {
            const PieceDraft draft = FARVOX_TRY(source.piece({key}));
            for (bool is_counted = !draft.count; !is_counted;) {
                const std::optional<EncodedPiece> piece = FARVOX_TRY(source.refine(*draft.count));
                is_counted = piece.has_value();
            }
        }
    }
    return {};
}

Result<> run_to_end(OfflineEditor& editor, ImportTask& task, const BuildImportOptions& options) {
    for (auto progress = Task::Progress::more; progress != Task::Progress::done;) {
        const int64_t before = task.chunks_done();
        progress = FARVOX_TRY(editor.step(task));
        if (task.chunks_done() == before) {
            continue;
        }
        if (options.on_progress && !options.on_progress(task.chunks_done(), task.chunk_count())) {
            FARVOX_TRY(editor.save());
            return fail("the import was stopped; run it again to complete it");
        }
        if (task.chunks_done() % imported_chunks_per_commit == 0) {
            FARVOX_TRY(editor.save());
        }
    }
    return editor.save();
}

} // namespace

Result<BuildImportReport> import_build(ForeignBuild build, const BuildImportOptions& options) {
    const Cuboid box = FARVOX_TRY(box_of_build(build.size, options.at));
    const std::unique_ptr<WorldFolder> folder = FARVOX_TRY(WorldFolder::open(options.folder, {}, TerrainType::empty));
    const std::vector<ChunkStamp> edited = FARVOX_TRY(folder->store->list_chunks());
    const HistoryEnd history = FARVOX_TRY(folder->store->history().end());
    OfflineEditor editor(
        *folder, edited, history,
        fmt::format("import {} {} {} {}", escape_controls(options.name), box.low.x, box.low.y, box.low.z));

    const BlockPos viewpoint = viewpoint_of(box, doorstep_of(build));
    ImportTask task(
        options.name, [&build]() -> Result<ForeignBuild> { return std::move(build); }, options.at, options.overwrite);
    while (task.chunk_count() == 0) {
        FARVOX_TRY(editor.step(task));
    }

    BlockPos spawn = folder->generator->spawn();
    const Cuboid standing_room = platform_under(viewpoint).grown(2);
    if (folder->generator->type() == TerrainType::empty && edited.empty() && spawn == BlockPos() &&
        in_world(standing_room.low) && in_world(standing_room.high)) {
        spawn = viewpoint;
        FARVOX_TRY(make_viewpoint(editor, spawn, box));
    }
    FARVOX_TRY(run_to_end(editor, task, options));
    FARVOX_TRY(count_far_levels(*folder->source, box));
    return BuildImportReport{task.summary(), spawn, task.answer(editor.context())};
}

} // namespace farvox::server
