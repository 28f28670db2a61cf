#include "server/nature/surroundings.hpp"

namespace farvox::server {

bool Surroundings::is_sunlit(BlockPos pos) {
    const ResidentColumn* resident = world_.find(column_of(pos));
    if (resident == nullptr) {
        return false;
    }
    const int32_t top = resident->saved.column.record->sky_height[local_of(pos).column_index()];
    return top <= pos.y || !(*this)[{pos.x, top, pos.z}].shades;
}

Surroundings::Seen Surroundings::load(ChunkKey key) {
    chunks_loaded_ += world_.check_writable(key) == Outcome::not_loaded ? 1 : 0;
    if (!world_.load_now(key, now_)) {
        return {key};
    }
    return {key, world_.find(key.column())->saved.column.find(key.y), true};
}

} // namespace farvox::server
