// world.db: everything that people made.
#pragma once

#include "common/base/clock.hpp"
#include "common/base/result.hpp"
#include "server/store/entities/entity_table.hpp"
#include "server/store/history/history_expiry.hpp"
#include "server/store/history/history_store.hpp"
#include "server/store/world/installed_mods.hpp"
#include "server/store/world/world_records.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace farvox::server {

class ImportedReader;
struct ImportedWrite;

// Every member may be called from any thread. Reads see saved commits only.
class WorldStore {
public:
    // Locks the folder until the store is destroyed, making it and the world if need be. `origin_if_new` matters only
    // when the world is made. A world of a newer format, or a file that is no world, is refused untouched. One of
    // an older format is backed up and upgraded.
    static Result<std::unique_ptr<WorldStore>> open(const std::string& folder, const WorldOrigin& origin_if_new);

    // The world as it is saved now, also while a server goes on writing to it. It takes no lock, and every write fails.
    // One of an older format is copied into `scratch_folder`, and upgraded there.
    static Result<std::unique_ptr<WorldStore>> open_to_read(const std::string& folder,
                                                            const std::string& scratch_folder);

    // Writes what is still queued, with one more attempt if saving is failing.
    ~WorldStore();

    const WorldOrigin& origin() const;
    const std::string& folder() const;

    // Appends the texts that the state table lacks, and gives the whole table: a state's number is its index, and
    // "air" is 0. Blocks until it is saved.
    Result<std::vector<std::string>> register_states(std::span<const std::string> texts);

    Result<std::vector<std::string>> load_states() const;
    Result<std::optional<StoredChunk>> load_chunk(const ChunkKey& key) const;

    // Both read the index alone, in order of x, z and y. They pass over keys outside the world.
    Result<std::vector<ChunkStamp>> list_chunks() const;
    Result<std::vector<ChunkStamp>> list_chunks(const ColumnRange& range) const;

    // The data of blocks in one chunk column of level 0, up to `most` of them; and all of it in one chunk.
    Result<std::vector<PlacedBlockData>> load_block_data(int32_t chunk_x, int32_t chunk_z,
                                                         size_t most = INT64_MAX) const;
    Result<std::vector<PlacedBlockData>> load_block_data(const ChunkKey& key) const;

    // Of the whole world.
    Result<std::vector<StoredUpdates>> load_pending_updates() const;
    Result<ModerationRecords> load_moderation() const;
    Result<ClaimRecords> load_claims() const;
    Result<ModRecords> load_mod_records() const;

    Result<std::optional<StoredPlayer>> find_player(std::string_view name) const;
    Result<std::optional<int64_t>> load_clock() const;

    // Nothing until one is saved. Saving blocks until it is on the disk.
    Result<std::optional<BlockPos>> load_spawn() const;
    Result<> save_spawn(BlockPos spawn);

    // What counts where no setting gives one: "normal" in a new world, "peaceful" in one from release 1.0, or the last
    // that was saved. Saving blocks until it is on the disk.
    Result<std::string> load_difficulty() const;
    Result<> save_difficulty(std::string_view name);

    // Blocks until it is on the disk.
    Result<> save_running_mods(std::span<const InstalledMod> running);

    const NameReader& names() const;
    const EntityReader& entities() const;
    const HistoryReader& history() const;
    const ImportedReader& imported() const;

    // For an import, while no server runs. Blocks until it is on the disk.
    Result<> save_imported(const ImportedWrite& write);

    // These three run between two commits. Pruning removes about `most_rows` at most, and gives their number.
    Result<TrustedTime> load_trusted_time();
    Result<> save_trusted_time(const TrustedTime& time);
    Result<int64_t> prune_history(const HistoryExpiry& expiry, int64_t most_rows);

    // Gives the file's free pages back to the disk. No commit is saved meanwhile.
    Result<> compact();

    // Never blocks on the disk. Commits that wait, because the disk is slow or failing, are merged into one and tried
    // again until they are saved; refuse new edits while save_status() shows an error. Gives an empty commit, which
    // has the room that an earlier one had for moves.
    Commit submit(Commit commit);
    SaveStatus save_status() const;

    // `notify` runs on the writer thread after each attempt, to wake the thread that polls. It must not call the store.
    void on_save(std::function<void()> notify);

    // Blocks until all that was submitted is saved, or fails with the reason why it is not after `timeout`.
    Result<> wait_until_saved(Duration timeout);

    // Ends the writer thread, for a simulation that decides when the disk works. From then on only wait_until_saved()
    // writes, with one attempt on its caller's thread, and what is queued at the end is lost as in a crash.
    void write_only_when_waited_for();

    // For a world that is thrown away afterwards: no commit waits for the disk, so a power cut may ruin the file.
    Result<> give_up_durability();

private:
    struct Parts;

    explicit WorldStore(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace farvox::server
