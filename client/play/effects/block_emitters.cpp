#include "client/play/effects/block_emitters.hpp"

#include "client/play/limits.hpp"
#include "common/sim/body.hpp"

#include <algorithm>

namespace farvox::client {

// Tells whether it had to look at the cells. Of too many, it keeps an even share.
bool BlockEmitters::search(Searched& slot, const BlockRegistry& blocks) {
    const auto emits = [&](StateId id) { return !blocks[id].effects->particles.empty(); };
    slot.emitters.clear();
    if (!slot.chunk || std::ranges::none_of(slot.chunk->palette(), emits)) {
        return false;
    }
    slot.chunk->unpack(*cells_);
    const size_t stride = std::ranges::count_if(*cells_, emits) / limits::emitters_per_chunk + 1;
    for (size_t cell = 0, found = 0; cell < cells_->size(); ++cell) {
        if (emits((*cells_)[cell]) && found++ % stride == 0) {
            slot.emitters.push_back(
                {slot.key.block(LocalPos::from_index(static_cast<uint16_t>(cell))), (*cells_)[cell]});
        }
    }
    return true;
}

std::span<const BlockEmitter> BlockEmitters::update(const ColumnMap& columns, const BlockRegistry& blocks,
                                                    const glm::dvec3& camera) {
    bool has_changed = std::exchange(searched_with_, &blocks) != &blocks;
    if (has_changed) {
        slots_ = {};
    }
    const auto wrapped = [](int32_t along) { return (along % side + side) % side; };
    const ChunkKey middle = chunk_of(block_at(camera));
    bool has_searched = false;
    for (int32_t n = 0; n < std::ssize(slots_) && !has_searched; ++n) {
        ChunkKey key = middle;
        key.x += n % side - 1;
        key.y += n / side % side - 1;
        key.z += n / (side * side) - 1;
        const auto column = columns.find(key.column());
        ChunkPtr chunk = column == columns.end() ? nullptr : column->second->find(key.y);
        Searched& slot = slots_[(wrapped(key.z) * side + wrapped(key.y)) * side + wrapped(key.x)];
        if (slot.key != key || slot.chunk != chunk) {
            slot.key = key;
            slot.chunk = std::move(chunk);
            has_searched = search(slot, blocks);
            has_changed = true;
        }
    }
    if (has_changed) {
        all_.clear();
        for (const Searched& slot : slots_) {
            all_.insert(all_.end(), slot.emitters.begin(), slot.emitters.end());
        }
    }
    return all_;
}

} // namespace farvox::client
