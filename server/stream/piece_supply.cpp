#include "server/stream/piece_supply.hpp"

#include "common/base/log.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"

#include <algorithm>
#include <utility>

namespace farvox::server {
namespace {

constexpr Duration kept_for = std::chrono::seconds(20);

// Edits that can be counted in this time are worth the wait, which saves sending their piece twice.
constexpr Duration wait_for_count = std::chrono::milliseconds(250);

// What was used this lately stays, even over the limit, or large columns would push each other's chunks out for ever.
constexpr Duration kept_at_least = std::chrono::milliseconds(250);

// Of chunks in memory: a millisecond or two of encoding.
constexpr size_t encoded_at_once_bytes = 256 * limits::kib;

// About what an entry takes besides its bytes.
constexpr size_t entry_overhead_bytes = 128;

size_t cost_of(const EncodedPiece& piece) {
    return piece.bytes.capacity() + entry_overhead_bytes;
}

} // namespace

PieceSupply::PieceSupply(const ColumnSource& source, const World& world, Jobs& jobs)
    : source_(source), world_(world), loads_(jobs),
      refiner_(source, jobs, std::bind_front(&PieceSupply::keep_refined, this)) {}

const EncodedPiece* PieceSupply::request(PieceKey key, Priority priority, TimePoint now) {
    now_ = now;
    if (const EncodedPiece* piece = find_current(key, now)) {
        return piece->provisional && now - refiner_.busy_since() < wait_for_count ? nullptr : piece;
    }

    if (is_made_on_request(key)) {
        const SavedColumn& saved = world_.find(key.column)->saved;
        return key.is_column() ? assemble(saved, now) : &encode_resident(key.chunk(), now);
    }

    const auto made = [this, key](Result<PieceDraft> draft) {
        if (!draft) {
            log::error("{}", draft.error().message);
            return false;
        }
        keep_draft(key, *std::move(draft));
        return true;
    };
    loads_.want(
        key, priority, now, [&source = source_, key] { return source.piece(key); }, made);
    return nullptr;
}

// Only a resident column can have edits that are not saved yet, so workers make all the rest.
bool PieceSupply::is_made_on_request(PieceKey key) const {
    const ResidentColumn* resident = world_.find(key.column);
    return resident != nullptr && resident->last_commit != 0 && (key.is_column() || resident->saved.column.find(key.y));
}

std::shared_ptr<const EncodedPiece> PieceSupply::share(PieceKey key) {
    Entry& entry = entries_.at(key);
    std::shared_ptr<const EncodedPiece> shared = entry.shared.lock();
    if (!shared) {
        entry.shared = shared = std::make_shared<const EncodedPiece>(entry.piece);
    }
    return shared;
}

const EncodedPiece& PieceSupply::encode_resident(ChunkKey chunk, TimePoint now) {
    const PieceKey key{chunk.column(), chunk.y};
    if (const EncodedPiece* piece = find_current(key, now)) {
        return *piece;
    }
    const SavedColumn& saved = world_.find(key.column)->saved;
    const bool damaged = std::ranges::count(saved.damaged, key.y) > 0;
    return keep(key, {world_.stamps().of(key), damaged, encode_chunk(*saved.column.find(key.y))}, now);
}

// A column is put together from its chunks' pieces, so an edit costs one chunk's encoding however tall the build is.
// Null if too many of them are lacking for one call.
const EncodedPiece* PieceSupply::assemble(const SavedColumn& saved, TimePoint now) {
    const Column& column = saved.column;
    size_t work = 0;
    for (const auto& [y, chunk] : column.chunks) {
        if (y >= column.floor && !chunk->is_air() && find_current({column.key, y}, now) == nullptr) {
            if (work > encoded_at_once_bytes) {
                return nullptr;
            }
            work += chunk->memory_bytes();
            encode_resident(column.key.chunk(y), now);
        }
    }
    const auto piece_of = [&](const PlacedChunk& placed) {
        return ByteView(encode_resident(column.key.chunk(placed.y), now).bytes);
    };
    return &keep({column.key},
                 {world_.stamps().of({column.key}), !saved.damaged.empty(), encode_column(column, piece_of)}, now);
}

std::vector<ColumnKey> PieceSupply::invalidate(std::vector<ColumnKey> changed) {
    changed.insert(changed.end(), changed_while_loading_.begin(), changed_while_loading_.end());
    changed_while_loading_.clear();
    std::ranges::sort(changed);
    changed.erase(std::ranges::unique(changed).begin(), changed.end());

    // A count runs to its end, or a busy site's would never finish.
    const auto is_counted = [&](ColumnKey key) { return refiner_.contains(key); };
    std::ranges::copy_if(changed, std::back_inserter(changed_while_loading_), is_counted);
    std::erase_if(changed, is_counted);

    for (const ColumnKey key : changed) {
        forget({key});
        if (loads_.contains({key})) {
            changed_while_loading_.push_back(key);
        }
    }
    return changed;
}

void PieceSupply::tidy(TimePoint now, const std::function<bool(ColumnKey)>& is_held) {
    now_ = now;
    loads_.cancel_unwanted(now);
    forget_older_than(now - kept_for);
    for (const ColumnKey key : refiner_.keys()) {
        if (!entries_.contains({key}) && !is_held(key)) {
            refiner_.cancel(key);
        }
    }
}

void PieceSupply::keep_draft(PieceKey key, PieceDraft draft) {
    FARVOX_ASSERT(draft.piece.provisional == (draft.count != nullptr));
    if (draft.count) {
        refiner_.add(std::move(draft.count), now_);
    } else if (key.column.level > 0 && refiner_.contains(key.column)) {
        refiner_.cancel(key.column);
        refined_.push_back(key.column);
    }
    keep(key, std::move(draft.piece), now_);
}

void PieceSupply::keep_refined(ColumnKey key, Result<EncodedPiece> piece) {
    if (piece) {
        keep({key}, *std::move(piece), now_);
        refined_.push_back(key);
    } else {
        log::error("{}", piece.error().message);
        forget({key});
        changed_while_loading_.push_back(key); // so that it is tried again, and not at once
    }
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
    for (Duration age = kept_for; bytes_ > limits::piece_cache_bytes && age >= kept_at_least; age /= 2) {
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

void PieceSupply::forget_all() {
    entries_.clear();
    bytes_ = 0;
    loads_.cancel_all();
    for (const ColumnKey key : refiner_.keys()) {
        refiner_.cancel(key);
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
