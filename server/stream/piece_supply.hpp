// Encoded pieces as they are now, made once for all who want them.
#pragma once

#include "server/stream/far_refiner.hpp"
#include "server/world/world.hpp"

#include <utility>

namespace farvox::server {

class PieceSupply {
public:
    PieceSupply(const ColumnSource& source, const World& world, Jobs& jobs);

    // Null while a worker makes it: ask again. The pointer holds until the next call of any kind. Whoever is sent a
    // provisional piece must be refreshed when take_refined() names it.
    const EncodedPiece* request(PieceKey key, Priority priority, TimePoint now);

    // Whether request() would encode it on this thread, which is wasted on a piece that cannot be sent at once.
    bool is_made_on_request(PieceKey key) const;

    // The piece that request() has just given, for as long as it takes to send.
    std::shared_ptr<const EncodedPiece> share(PieceKey key);

    // Of a resident column, whatever its stamp.
    const EncodedPiece& encode_resident(ChunkKey chunk, TimePoint now);

    // Forgets far columns whose edits changed. Gives those to send again, which include the ones that were being made
    // during the last call: they were let through a little stale, so that a busy site still reaches its viewers.
    std::vector<ColumnKey> invalidate(std::vector<ColumnKey> changed);

    // The far columns whose real piece has taken a provisional one's place since the last call.
    std::vector<ColumnKey> take_refined() { return std::exchange(refined_, {}); }

    void forget(PieceKey key);

    // Also those that are being made.
    void forget_all();

    // `is_held` tells whether some viewer has a far column, and so waits for it to be refined.
    void tidy(TimePoint now, const std::function<bool(ColumnKey)>& is_held);

    size_t bytes() const { return bytes_; }

private:
    struct Entry {
        EncodedPiece piece;
        TimePoint used_at;
        std::weak_ptr<const EncodedPiece> shared;
    };

    void keep_draft(PieceKey key, PieceDraft draft);
    void keep_refined(ColumnKey key, Result<EncodedPiece> piece);
    const EncodedPiece* assemble(const SavedColumn& saved, TimePoint now);
    const EncodedPiece* find_current(PieceKey key, TimePoint now);
    const EncodedPiece& keep(PieceKey key, EncodedPiece piece, TimePoint now);
    void forget_older_than(TimePoint cutoff);

    const ColumnSource& source_;
    const World& world_;
    Loads<PieceKey, PieceHash> loads_;
    FarRefiner refiner_; // has a count for each provisional entry
    std::unordered_map<PieceKey, Entry, PieceHash> entries_;
    size_t bytes_ = 0;
    std::vector<ColumnKey> changed_while_loading_;
    std::vector<ColumnKey> refined_;
    TimePoint now_; // of the latest call that gave the time
};

} // namespace farvox::server
