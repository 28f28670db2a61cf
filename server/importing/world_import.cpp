#include "server/importing/world_import.hpp"

#include "common/base/temporary_folder.hpp"
#include "common/base/text.hpp"
#include "common/jobs/executor.hpp"
#include "common/platform/cpus.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "server/importing/imported_spawn.hpp"
#include "server/importing/limits.hpp"
#include "server/importing/source_survey.hpp"
#include "server/importing/tile_importer.hpp"
#include "server/store/backup/backup.hpp"
#include "server/store/backup/backup_folder.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <set>
#include <utility>

namespace farvox::server {
namespace importing {
namespace {

constexpr std::chrono::milliseconds progress_interval{200};
constexpr int32_t furthest_raise = 40'000; // Luanti's worlds are 62,000 blocks high

// Checks that all of it would lie in our world.
Result<BlockPos> offset_of(const WorldFacts& facts, BlockPos at) {
    if (at.x % section_size != 0 || at.z % section_size != 0 || at.y < -furthest_raise || at.y > furthest_raise) {
        return fail(ErrorCode::bad_input,
                    "for a world, give --at an X and a Z that are multiples of {}, and a Y within {}", section_size,
                    furthest_raise);
    }
    constexpr int64_t square_blocks = section_area;
    for (const auto& [square, stored] : facts.coverage.squares()) {
        const int64_t furthest =
            std::max(std::abs(square.x * square_blocks + at.x), std::abs(square.z * square_blocks + at.z));
        if (furthest + 2 * square_blocks > limits::world_radius_blocks) {
            return fail(ErrorCode::bad_input, "at {},{} it would reach past the edge of the world", at.x, at.z);
        }
    }
    return BlockPos{at.x, at.y - facts.sea_level, at.z};
}

// A region of Minecraft's is two tiles wide, and its tiles come together so that it is read once.
std::vector<ColumnKey> tiles_of(const ImportPlan& plan) {
    std::set<ColumnKey> near;
    for (const auto& [square, stored] : plan.source.facts().coverage.squares()) {
        const ColumnKey first = column_of(
            {square.x * section_area + plan.offset.x, 0, square.z * section_area + plan.offset.z}, tile_level);
        for (int32_t index = 0; index < 16; ++index) {
            near.insert({tile_level, first.x + index % 4 - 1, first.z + index / 4 - 1});
        }
    }
    std::vector<ColumnKey> tiles;
    std::ranges::copy_if(near, std::back_inserter(tiles), [&](ColumnKey tile) { return plan.touches(tile); });
    std::ranges::stable_sort(tiles, {}, &ColumnKey::parent);
    return tiles;
}

// Runs the tasks of one import on all cores, with the progress told on the caller's thread.
class ImportCrew {
public:
    using Task = std::function<Result<>(TileImporter&, size_t index)>;

    ImportCrew(const ImportPlan& plan, const WorldImportOptions& options, size_t done, size_t total)
        : plan_(plan), options_(options), steps_done_(done), total_(total),
          pool_(make_worker_pool(
              std::min(options.workers > 0 ? options.workers : usable_cpus(), limits::import_workers))),
          importers_(static_cast<size_t>(pool_->worker_count())) {}

    // All of them together make so many `steps` of progress. The first failure stops those that have not started.
    Result<> run(size_t count, size_t steps, const Task& task) {
        std::unique_lock lock(mutex_);
        next_ = 0;
        ended_ = 0;
        working_ = importers_.size();
        for (std::unique_ptr<TileImporter>& importer : importers_) {
            pool_->run(0, [&, count] { work(importer, count, task); });
        }
        for (bool is_over = false; !is_over;) {
            is_over = finished_.wait_for(lock, progress_interval, [&] { return working_ == 0; });
            const size_t done = steps_done_ + steps * ended_ / std::max<size_t>(count, 1);
            lock.unlock();
            const bool goes_on =
                !options_.on_progress || options_.on_progress(static_cast<int64_t>(done), static_cast<int64_t>(total_));
            lock.lock();
            if (!goes_on && outcome_ && done < total_) {
                outcome_ = fail("the import was stopped; the same command goes on from here");
            }
        }
        steps_done_ += steps;
        return outcome_;
    }

private:
    void work(std::unique_ptr<TileImporter>& importer, size_t count, const Task& task) {
        std::unique_lock lock(mutex_);
        while (outcome_ && next_ < count) {
            const size_t index = next_++;
            lock.unlock();
            if (!importer) {
                importer = std::make_unique<TileImporter>(plan_);
            }
            const Result<> result = task(*importer, index);
            lock.lock();
            outcome_ = outcome_ ? result : outcome_;
            ended_ += result ? 1 : 0;
        }
        --working_;
        finished_.notify_one();
    }

    const ImportPlan& plan_;
    const WorldImportOptions& options_;

    size_t steps_done_;
    size_t total_;

    std::mutex mutex_; // guards the next four
    size_t next_ = 0;
    size_t ended_ = 0;
    size_t working_ = 0;
    Result<> outcome_;

    std::condition_variable finished_;
    std::unique_ptr<Executor> pool_;
    std::vector<std::unique_ptr<TileImporter>> importers_;
};

// The far columns of one level above the tiles, each with its children.
using FarLevel = std::vector<std::pair<ColumnKey, std::vector<ColumnKey>>>;

std::vector<FarLevel> far_levels_over(std::vector<ColumnKey> keys) {
    std::vector<FarLevel> levels;
    for (int level = tile_level; level < max_level; ++level) {
        std::map<ColumnKey, std::vector<ColumnKey>> parents;
        for (const ColumnKey key : std::exchange(keys, {})) {
            parents[key.parent()].push_back(key);
        }
        for (const auto& [parent, children] : levels.emplace_back(parents.begin(), parents.end())) {
            keys.push_back(parent);
        }
    }
    return levels;
}

Result<> import_tiles(const ImportPlan& plan, const std::vector<ColumnKey>& tiles, const WorldImportOptions& options) {
    std::set<ColumnKey> done;
    FARVOX_TRY(plan.world.store->imported().for_each_done_tile([&](int32_t x, int32_t z, ByteView /*report*/) {
        done.insert({tile_level, x, z});
    }));
    std::vector<ColumnKey> left = tiles;
    std::erase_if(left, [&](ColumnKey tile) { return done.contains(tile); });

    // Far columns take little time, so all of one level count as one step.
    const std::vector<FarLevel> levels = far_levels_over(tiles);
    ImportCrew crew(plan, options, tiles.size() - left.size(), tiles.size() + levels.size());
    FARVOX_TRY(crew.run(left.size(), left.size(),
                        [&](TileImporter& importer, size_t index) { return importer.import_tile(left[index]); }));
    for (const FarLevel& level : levels) {
        FARVOX_TRY(crew.run(level.size(), 1, [&](TileImporter& importer, size_t index) {
            return importer.build_far_column(level[index].first, level[index].second);
        }));
    }
    return {};
}

Result<TileReport> gather_reports(const ImportedReader& reader) {
    TileReport sum;
    Result<> outcome;
    FARVOX_TRY(reader.for_each_done_tile([&](int32_t /*x*/, int32_t /*z*/, ByteView encoded) {
        if (const Result<TileReport> report = TileReport::decode(encoded)) {
            sum.merge(*report);
        } else {
            outcome = fail(ErrorCode::damaged, "the import's own notes are damaged: {}", report.error().message);
        }
    }));
    FARVOX_TRY(outcome);
    return sum;
}

std::string describe_import(const WorldImportReport& report, const TileReport& sum, const WorldFacts& facts) {
    const auto place = [](BlockPos pos) { return fmt::format("{},{},{}", pos.x, pos.y, pos.z); };
    std::string text = fmt::format("Imported a {} into {}, from {} to {}. The spawn is at {}.\n", facts.format,
                                   report.around == Around::sea ? "the open sea" : "the void", place(report.from),
                                   place(report.to), place(report.spawn));
    text += sum.blocks.text();
    if (sum.beyond > 0) {
        text += fmt::format(
            "{} blocks were left out for lying above y = {} or below {}. --at moves the source up or down.\n",
            sum.beyond, limits::world_top, limits::world_bottom);
    }
    if (sum.kept > 0) {
        text += fmt::format("{} blocks stay as players made them. --overwrite replaces them.\n", sum.kept);
    }
    if (!report.backup.empty()) {
        text += fmt::format("To take this import back, restore the backup {}\n", escape_controls(report.backup));
    }
    for (const std::string& note : facts.notes) {
        text += note + '\n';
    }
    for (const std::string& damage : sum.damaged) {
        text += fmt::format("Skipped as damaged: {}\n", escape_controls(damage));
    }
    if (sum.damaged_count > sum.damaged.size()) {
        text += fmt::format("{} more were skipped as damaged.\n", sum.damaged_count - sum.damaged.size());
    }
    return text;
}

// The surroundings are chosen once, and the sea only while nobody has built in the void that it would replace.
Result<ImportedWorld> choose_world(const WorldFolder& world, const WorldImportOptions& options, bool source_has_sea) {
    if (const TerrainType type = world.generator->type(); type != TerrainType::empty) {
        return fail(ErrorCode::not_allowed,
                    "the world in {} has {} terrain of its own, which would stand as a wall around another world; give "
                    "--data a new folder",
                    options.folder, terrain_name(type));
    }
    std::optional<ImportedWorld> chosen = FARVOX_TRY(world.store->imported().world());
    if (!chosen) {
        const std::vector<ChunkStamp> edited = FARVOX_TRY(world.store->list_chunks());
        const bool wants_sea = options.around ? options.around == Around::sea : source_has_sea;
        chosen = {.has_sea = wants_sea && edited.empty(), .awaits_spawn = edited.empty()};
    }
    if (options.around && chosen->has_sea != (options.around == Around::sea)) {
        return fail(ErrorCode::not_allowed,
                    "the world in {} lies in {} already; leave out --around, or give a new folder", options.folder,
                    chosen->has_sea ? "the sea" : "the void");
    }
    return *chosen;
}

// Tiles that are done count only for an import of the same files to the same effect. Never 0.
uint64_t name_of_import(const ImportPlan& plan) {
    uint64_t name = mix_bits(plan.source.facts().signature) + plan.blocks().fingerprint();
    name = mix_bits(name) + signature_of(mapping_file(plan.world.store->folder())) + (plan.overwrite ? 1 : 0);
    return (mix_bits(name) + KeyHash()(plan.offset)) | 1U;
}

// An import is not in the history, yet it replaces an earlier one's terrain and buries what players built in the open.
// Gives the file, or nothing for a world that is empty, or that an unfinished import has backed up already.
Result<std::string> back_up_before_import(const WorldStore& store, const ImportedWorld& state,
                                          const WorldImportOptions& options) {
    if (state.awaits_spawn || state.unfinished != 0) {
        return std::string();
    }
    const BackupFolder backups(options.folder, options.backup_folder, store.origin().stamp_salt);
    std::string file;
    for (UnixTime time = unix_time_now(); file.empty() || file_exists(file); ++time) {
        file = backups.name("before-import", time);
    }
    if (const Result<BackupSummary> written = write_backup(options.folder, file, {.redact = options.redact});
        !written) {
        return fail(written.error().code, "the world must be backed up before an import, so it stays as it is: {}",
                    written.error().message);
    }
    return file;
}

Result<WorldImportReport> run_import(const ImportPlan& plan, ImportedWorld state, const WorldImportOptions& options) {
    WorldStore& store = *plan.world.store;
    const std::string backup = FARVOX_TRY(back_up_before_import(store, state, options));
    state.unfinished = name_of_import(plan);
    FARVOX_TRY(store.save_imported({.world = state}));

    const std::vector<ColumnKey> tiles = tiles_of(plan);
    FARVOX_TRY(import_tiles(plan, tiles, options));
    const TileReport sum = FARVOX_TRY(gather_reports(store.imported()));
    if (state.awaits_spawn || plan.overwrite) {
        FARVOX_TRY(store.save_spawn(find_imported_spawn(plan, tiles, sum)));
    }
    const std::optional<BlockPos> spawn = FARVOX_TRY(store.load_spawn());
    FARVOX_TRY(store.save_imported({.world = ImportedWorld{.has_sea = state.has_sea}}));

    const ImportReport::Totals& totals = sum.blocks.totals();
    const bool has_box = sum.covers(sum.low);
    WorldImportReport report{.read = totals.read + sum.beyond,
                             .placed = totals.placed,
                             .same_shape = totals.same_shape,
                             .kept = sum.kept,
                             .from = has_box ? sum.low : BlockPos(),
                             .to = has_box ? sum.high : BlockPos(),
                             .spawn = spawn.value_or(BlockPos()),
                             .around = state.has_sea ? Around::sea : Around::empty,
                             .backup = backup,
                             .damaged_count = sum.damaged_count,
                             .damaged = sum.damaged,
                             .mapping = sum.blocks};
    report.text = describe_import(report, sum, plan.source.facts());
    return report;
}

// What was made for an import that could not start.
void remove_new_world(const Path& folder, bool with_folder) {
    for (const char* name : {"world.db", "world.db-wal", "world.db-shm"}) {
        remove_file(folder / name);
    }
    if (std::error_code ignored; with_folder) {
        std::filesystem::remove(folder, ignored);
    }
}

// To open a world may upgrade it, so one that will be refused is only read. Other faults show when it is opened.
Result<> check_existing_world(const WorldImportOptions& options, bool source_has_sea) {
    const TemporaryFolder scratch;
    if (const Result<std::unique_ptr<WorldFolder>> world = WorldFolder::open_to_read(options.folder, scratch.path())) {
        FARVOX_TRY(choose_world(**world, options, source_has_sea));
    }
    return {};
}

Result<WorldImportReport> import_source(const ForeignWorld& source, BlockPos offset, bool has_sea,
                                        const WorldImportOptions& options) {
    const bool had_folder = file_exists(options.folder);
    const bool had_world = file_exists(Path(options.folder) / "world.db");
    FARVOX_TRY(had_world ? check_existing_world(options, has_sea) : Result<>());
    if (options.before_writing) {
        FARVOX_TRY(options.before_writing());
    }
    std::unique_ptr<WorldFolder> world =
        FARVOX_TRY(WorldFolder::open(options.folder, std::nullopt, TerrainType::empty));
    const ImportedWorld state = FARVOX_TRY(choose_world(*world, options, has_sea));

    // The cache is of the terrain as it has been.
    world->source.reset();
    world->terrain.reset();
    TerrainStore::remove(options.folder);

    const Result<TranslatorPtr> translator = load_translator(*world, std::array{mapping_file(options.folder)});
    if (!translator) {
        world.reset();
        if (!had_world) {
            remove_new_world(options.folder, !had_folder);
        }
        return translator.error();
    }
    const ImportedSource terrain(world->store->imported(), state.has_sea, world->generator->data(), world->blocks);
    return run_import({source, *world, **translator, terrain, offset, state.has_sea, options.overwrite}, state,
                      options);
}

} // namespace
} // namespace importing

Result<WorldImportReport> import_world(const WorldImportOptions& options) {
    const importing::ForeignWorldPtr source = FARVOX_TRY(importing::open_foreign_world(options.source));
    if (is_within(options.folder, options.source)) {
        return fail(ErrorCode::bad_input, "{} lies inside the source, which is only read; give --data another folder",
                    options.folder);
    }
    const Result<BlockPos> offset = importing::offset_of(source->facts(), options.at);
    const Result<importing::SourceSurvey> survey =
        offset ? importing::survey_source(*source, offset->y) : offset.error();
    if (!survey) {
        return fail(survey.error().code, "cannot import {}: {}", options.source.string(), survey.error().message);
    }
    return importing::import_source(*source, *offset, survey->has_sea && options.at.y == 0, options);
}

} // namespace farvox::server
