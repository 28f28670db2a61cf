#include "server/editing/mend_task.hpp"

#include "common/base/files.hpp"
#include "common/base/log.hpp"
#include "server/editing/backed_up_chunk.hpp"
#include "server/editing/revert/revert_plan.hpp"
#include "server/store/unix_time.hpp"
#include "server/world/kept_data.hpp"

#include <algorithm>
#include <bitset>

namespace farvox::server {
namespace {

struct Rebuilt {
    ChunkPtr chunk;
    Stamp stamp = 0;
    std::string source;
    std::string remains; // the file that keeps the damaged bytes, unless the result is exact
};

// Runs on a worker. A stamp depends on content alone, so the damaged row's own says whether a result is exact.
class Rebuilder {
public:
    Rebuilder(const WorldFolder& folder, ChunkKey key, Stamp lost) : folder_(folder), key_(key), lost_(lost) {}

    Result<Rebuilt> from(const std::string& backup) const {
        Rebuilt rebuilt = FARVOX_TRY(from_backup(backup));
        if (rebuilt.stamp != lost_) {
            FARVOX_TRY(keep_remains(rebuilt));
        }
        return rebuilt;
    }

    Result<Rebuilt> exactly(const std::vector<std::string>& backups) const {
        for (const std::string& backup : backups) {
            if (Result<Rebuilt> rebuilt = from_backup(backup); rebuilt && rebuilt->stamp == lost_) {
                return rebuilt;
            }
        }
        if (Result<Rebuilt> rebuilt = replay(generated(), 0, "the terrain"); !rebuilt || rebuilt->stamp == lost_) {
            return rebuilt;
        }
        return fail("the history and the {} backups in the backup folder do not give that chunk exactly; name a backup "
                    "to take what it has",
                    backups.size());
    }

private:
    const BlockRegistry& blocks() const { return *folder_.generator->registry(); }

    std::unique_ptr<Cells> generated() const {
        auto cells = std::make_unique<Cells>();
        folder_.generator->chunk(key_)->unpack(*cells);
        return cells;
    }

    Result<Rebuilt> from_backup(const std::string& file) const {
        BackupReader backup = FARVOX_TRY(BackupReader::open(file, folder_.store->origin()));
        std::unique_ptr<Cells> cells = FARVOX_TRY(backed_up_cells(backup, folder_, key_));
        return replay(std::move(cells), backup.last_history_row() + 1, file);
    }

    Result<Rebuilt> replay(std::unique_ptr<Cells> cells, HistoryId first_row, std::string source) const {
        std::bitset<chunk_volume> decided; // by a newer change
        const auto read = [&](const HistoryRow& row) -> Result<bool> {
            const ChunkChanges changes = FARVOX_TRY(changes_of(row, blocks().size()));
            std::for_each(changes.states.rbegin(), changes.states.rend(), [&](const StateChange& change) {
                if (!decided[change.cell]) {
                    decided.set(change.cell);
                    (*cells)[change.cell] = change.after;
                }
            });
            return true;
        };
        FARVOX_TRY(folder_.store->history().visit(key_, {first_row}, read));

        const std::unique_ptr<Cells> untouched = generated();
        Stamp stamp = 0;
        for (int cell = 0; cell < chunk_volume; ++cell) {
            stamp += stamp_difference(folder_.store->origin().stamp_salt, key_.block(LocalPos::from_index(cell)),
                                      (*untouched)[cell], (*cells)[cell]);
        }
        return Rebuilt{share(Chunk::from_cells(*cells)), stamp, std::move(source)};
    }

    Result<> keep_remains(Rebuilt& rebuilt) const {
        const std::optional<StoredChunk> damaged = FARVOX_TRY(folder_.store->load_chunk(key_));
        rebuilt.remains = fmt::format("{}/damaged-chunk_{}_{}_{}_{}.bin", folder_.store->folder(), key_.x, key_.y,
                                      key_.z, file_name_time(unix_time_now()));
        return write_file(rebuilt.remains, text_of(damaged.value_or(StoredChunk()).blob));
    }

    const WorldFolder& folder_;
    ChunkKey key_;
    Stamp lost_;
};

class Mend final : public Task {
public:
    using Method = std::function<Result<Rebuilt>(const Rebuilder&)>;

    Mend(ChunkKey key, Method method) : key_(key), method_(std::move(method)) {}

    Result<Progress> step(TaskContext& context) override {
        FARVOX_TRY(context.world.load_now(key_, context.now));
        if (context.world.check_writable(key_) != Outcome::damaged) {
            return fail("that chunk is not damaged; rollback takes back what a player did to it");
        }
        if (context.folder.generator->was_unreadable(key_.column())) {
            return fail("the imported column there cannot be read; stop the server, and import it again or restore a "
                        "backup");
        }
        if (rebuilding_.is_idle()) {
            const Rebuilder rebuilder(context.folder, key_, context.world.stamps().of({key_.column(), key_.y}));
            rebuilding_.start(context.jobs, [rebuilder, method = method_] { return method(rebuilder); });
        }
        std::optional<Result<Rebuilt>> rebuilt = rebuilding_.take();
        if (!rebuilt) {
            return Progress::waiting;
        }
        FARVOX_TRY(*rebuilt);
        rebuilt_ = **std::move(rebuilt);
        context.world.mend(key_, rebuilt_.chunk, rebuilt_.stamp);
        log::info("{}", answer(context));
        FARVOX_TRY(drop_stray_data(context));
        return Progress::done;
    }

    std::string answer(const TaskContext& /*context*/) const override {
        const BlockPos first = key_.block();
        return fmt::format("restored the chunk at {} {} {} from {} and the history since, {}", first.x, first.y,
                           first.z, rebuilt_.source,
                           rebuilt_.remains.empty()
                               ? "exactly as it was"
                               : "without some later changes; its damaged bytes are kept in " + rebuilt_.remains);
    }

private:
    // Of signs and chests that an inexact result lacks. The history keeps what they held.
    Result<> drop_stray_data(TaskContext& context) const {
        Patch patch{key_};
        for (const auto& [pos, data] : context.world.data_in(key_)->blocks()) {
            const BlockState& block = context.world.registry()[rebuilt_.chunk->at(local_of(pos))];
            if (const std::optional<BlockData> kept = kept_data(data, block, block); kept != data) {
                patch.data.push_back({static_cast<uint16_t>(local_of(pos).index()), kept});
            }
        }
        context.operation.undoable = false;
        return patch.data.empty() ? Result<>() : context.apply(patch);
    }

    ChunkKey key_;
    Method method_;
    WorkerJob<Rebuilt> rebuilding_;
    Rebuilt rebuilt_;
};

} // namespace

std::unique_ptr<Task> mend_from_task(ChunkKey key, std::string backup) {
    return std::make_unique<Mend>(key,
                                  [backup = std::move(backup)](const Rebuilder& with) { return with.from(backup); });
}

std::unique_ptr<Task> mend_exactly_task(ChunkKey key, std::vector<std::string> backups) {
    return std::make_unique<Mend>(
        key, [backups = std::move(backups)](const Rebuilder& with) { return with.exactly(backups); });
}

} // namespace farvox::server
