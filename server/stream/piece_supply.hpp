// Encoded pieces as they are now, made once for all who want them.
#pragma once

#include "server/world/world.hpp"

namespace farvox::server {

class PieceSupply {
public:
    PieceSupply(const ColumnSource& source, const World& world, Jobs& jobs)
        : source_(source), world_(world), loads_(jobs) {}

    // Null while a worker makes it: ask again. The pointer holds until the next call of any kind.
    const EncodedPiece* request(PieceKey key, Priority priority, TimePoint now);

    // Of a resident column, whatever its stamp.
    const EncodedPiece& encode_resident(PieceKey key, TimePoint now);

    // Forgets far columns whose edits changed. Gives those to send again, which include the ones that were being made
    // during the last call: they were let through a little stale, so that a busy site still reaches its viewers.
    std::vector<ColumnKey> invalidate(std::vector<ColumnKey> changed);

    void forget(PieceKey key);
    void tidy(TimePoint now);
    size_t bytes() const { return bytes_; }

private:
    struct Entry {
        EncodedPiece piece;
        TimePoint used_at;
    };

    const EncodedPiece* find_current(PieceKey key, TimePoint now);
    const EncodedPiece& keep(PieceKey key, EncodedPiece piece, TimePoint now);
    void forget_older_than(TimePoint cutoff);

    const ColumnSource& source_;
    const World& world_;
    Loads<PieceKey, PieceHash> loads_;
    std::unordered_map<PieceKey, Entry, PieceHash> entries_;
    size_t bytes_ = 0;
    std::vector<ColumnKey> changed_while_loading_;
};

} // namespace farvox::server
