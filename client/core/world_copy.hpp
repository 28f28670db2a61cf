// The client's copy of the world: the columns that the server has sent, with the player's unanswered edits on top.
#pragma once

#include "client/core/limits.hpp"
#include "client/core/pending_edits.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "protocol/wire/server_messages.hpp"

#include <functional>
#include <map>
#include <unordered_map>

namespace farvox::client {

struct ViewProgress {
    bool ground = false;  // the player can stand and reach around
    bool horizon = false; // the top level covers the whole view
    size_t loaded = 0;    // of the columns and buried chunks in view
    size_t wanted = 0;

    bool complete() const { return wanted > 0 && loaded == wanted; }
};

class WorldCopy final : public BlockSource {
public:
    // Changes are recorded only for an owner who takes them.
    WorldCopy(Catalogue catalogue, bool record_changes, size_t max_bytes = limits::client_world_bytes);

    std::optional<StateId> block(BlockPos pos) const override;
    std::optional<int32_t> sky_height(BlockPos pos) const override;
    std::span<const Cuboid> barriers() const override { return barriers_; }
    const BlockRegistry& registry() const override { return *catalogue_.blocks; }
    const Catalogue& catalogue() const { return catalogue_; }

    // Fails unless it has a number for all that the present one has. The columns stay, and all count as changed.
    Result<> change_catalogue(Catalogue catalogue);

    // Null if it is not loaded. The snapshot never changes, so it may be kept and read on any thread.
    ColumnPtr column(ColumnKey key) const;
    std::vector<ColumnPtr> columns() const;

    // The signs that have text.
    const std::map<BlockPos, std::string>& signs() const { return signs_; }

    size_t held_bytes() const { return held_bytes_; }
    ViewProgress progress(const View& view) const;

    // One for each column that differs from when this was last called.
    std::vector<ColumnChange> take_changes();

    // What the server says. A chunk or a change for a column that is not loaded is dropped: the column will bring it.
    Result<> load(PieceKey key, ByteView encoded);
    void unload(PieceKey key);
    using OnEdit = std::function<void(BlockPos pos, StateId before, StateId after)>;
    Result<> apply(const message::BlocksChanged& changed, const OnEdit& on_edit);

    // Past limits::client_signs, the half that is furthest from `player` is forgotten.
    void apply(const Sign& sign, BlockPos player);

    void set_barriers(std::vector<Cuboid> barriers) { barriers_ = std::move(barriers); }

    // An edit shows from predict() until end_prediction(), by when the server has sent whatever became of it.
    void predict(RequestId id, std::span<const BlockEdit> edits);
    void end_prediction(RequestId id);

private:
    struct Loaded {
        ColumnPtr confirmed;
        ColumnPtr shown;
        size_t bytes = 0;           // of the confirmed chunks
        PendingEdits pending;       // which neither of those has yet
        mutable ColumnPtr snapshot; // `shown` with `pending`, once someone has asked for it
    };

    ColumnPtr snapshot_of(const Loaded& loaded) const;
    bool is_predicted(BlockPos pos) const;
    void pack(Loaded& loaded);
    void forget_far_signs(BlockPos player);
    void show(Column confirmed, std::vector<BlockPos> edited, bool own_edit);
    void show_own(std::span<const BlockEdit> edits);
    Column with_predictions(Column column) const;
    void record(ColumnChange change);
    void forget_contents(ColumnKey key);
    Result<> check_memory() const;

    Catalogue catalogue_;
    bool record_changes_;
    size_t max_bytes_;
    size_t held_bytes_ = 0; // of chunks
    std::unordered_map<ColumnKey, Loaded, KeyHash> columns_;
    std::vector<ColumnKey> to_pack_; // before changes are taken
    std::multimap<RequestId, BlockEdit> predictions_;
    std::map<BlockPos, std::string> signs_;
    std::vector<Cuboid> barriers_;
    std::unordered_map<ColumnKey, ColumnChange, KeyHash> changes_;
};

} // namespace farvox::client
