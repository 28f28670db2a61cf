#include "server/stream/piece_supply.hpp"

#include "common/base/log.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

constexpr Duration kept_for = std::chrono::seconds(20);

// About what an entry takes besides its bytes.
constexpr size_t entry_overhead_bytes = 128;

size_t cost_of(const EncodedPiece& piece) {
    return piece.bytes.capacity() + entry_overhead_bytes;
}

} // namespace

const EncodedPiece* PieceSupply::request(PieceKey key, Priority priority, TimePoint now) {
    if (const EncodedPiece* piece = find_current(key, now)) {
        return piece;
    }

    // Only a resident column can have edits that are not saved yet, so workers make all the rest.
    const ResidentColumn* resident = world_.find(key.column);
    if (resident != nullptr && resident->last_commit != 0 && (key.is_column() || resident->saved.column.find(key.y))) {
        return &encode_resident(key, now);
    }

    const auto made = [this, key, now](Result<EncodedPiece> piece) {
        if (!piece) {
            log::error("{}", piece.error().message);
            return false;
        }
        keep(key, *std::move(piece), now);
        return true;
    };
    loads_.want(
        key, priority, now, [&source = source_, key] { return source.piece(key); }, made);
    return nullptr;
}

const EncodedPiece& PieceSupply::encode_resident(PieceKey key, TimePoint now) {
    if (const EncodedPiece* piece = find_current(key, now)) {
        return *piece;
    }
    const SavedColumn& saved = world_.find(key.column)->saved;
    const Stamp stamp = world_.stamps().of(key);
    if (key.is_column()) {
        return keep(key, {stamp, !saved.damaged.empty(), encode_column(saved.column)}, now);
    }
    const bool damaged = std::ranges::count(saved.damaged, key.y) > 0;
    return keep(key, {stamp, damaged, encode_chunk(*saved.column.find(key.y))}, now);
}

std::vector<ColumnKey> PieceSupply::invalidate(std::vector<ColumnKey> changed) {
    changed.insert(changed.end(), changed_while_loading_.begin(), changed_while_loading_.end());
    changed_while_loading_.clear();
    std::ranges::sort(changed);
    changed.erase(std::ranges::unique(changed).begin(), changed.end());
    for (const ColumnKey key : changed) {
        forget({key});
        if (loads_.contains({key})) {
            changed_while_loading_.push_back(key);
        }
    }
    return changed;
}

void PieceSupply::tidy(TimePoint now) {
    loads_.cancel_unwanted(now);
    forget_older_than(now - kept_for);
}

const EncodedPiece* PieceSupply::find_current(PieceKey key, TimePoint now) {
    const auto found = entries_.find(key);
    if (found == entries_.end() || (key.column.level == 0 && found->second.piece.stamp != world_.stamps().of(key))) {
        return nullptr;
    }
    found->second.used_at = now;
    return &found->second.piece;
}

const EncodedPiece& PieceSupply::keep(PieceKey key, EncodedPiece piece, TimePoint now) {
    forget(key);
    for (Duration age = kept_for; bytes_ > limits::piece_cache_bytes && age > Duration(); age /= 2) {
        forget_older_than(now - age);
    }
    bytes_ += cost_of(piece);
    return entries_.emplace(key, Entry{std::move(piece), now}).first->second.piece;
}

void PieceSupply::forget(PieceKey key) {
    if (const auto entry = entries_.extract(key)) {
        bytes_ -= cost_of(entry.mapped().piece);
    }
}

void PieceSupply::forget_older_than(TimePoint cutoff) {
    std::erase_if(entries_, [&](const auto& entry) {
        const bool old = entry.second.used_at < cutoff;
        bytes_ -= old ? cost_of(entry.second.piece) : 0;
        return old;
    });
}

} // namespace farvox::server
