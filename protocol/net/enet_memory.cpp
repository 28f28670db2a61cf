#include "protocol/net/enet_memory.hpp"

#include "common/platform/process.hpp"
#include "protocol/net/limits.hpp"

#include <enet/enet.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

namespace farvox {
namespace {

// The largest holds a packet of one datagram. Larger packets are terrain, which is not sent every tick.
constexpr auto block_sizes = std::to_array<size_t>({64, 128, 256, 512, 1280});
constexpr size_t max_rounding_bytes = 32; // that malloc adds to a size

// The callbacks serve the whole process, where another user of ENet may hold blocks from before they were set. So
// every block is a plain one from malloc, and its size is asked of malloc.
class SpareBlocks {
public:
    SpareBlocks() = default;
    SpareBlocks(const SpareBlocks&) = delete;
    SpareBlocks& operator=(const SpareBlocks&) = delete;

    ~SpareBlocks() {
        is_gone = true;
        for (Shelf& shelf : shelves_) {
            while (shelf.count > 0) {
                std::free(shelf.pop());
            }
        }
    }

    void* take(size_t bytes) {
        const auto* size = std::ranges::lower_bound(block_sizes, bytes);
        if (size == block_sizes.end()) {
            // Never of a shelf's size: it would be put there without having been taken, and the shelf would only grow.
            return std::malloc(std::max(bytes, block_sizes.back() + max_rounding_bytes));
        }
        Shelf& shelf = shelves_[size - block_sizes.begin()];
        return shelf.count > 0 ? shelf.pop() : std::malloc(*size);
    }

    void give_back(void* block) {
        const size_t bytes = allocated_bytes(block);
        for (size_t n = 0; n < block_sizes.size(); ++n) {
            const bool fits = bytes >= block_sizes[n] && bytes < block_sizes[n] + max_rounding_bytes;
            if (fits && shelves_[n].count < limits::spare_enet_blocks) {
                shelves_[n].push(block);
                return;
            }
        }
        std::free(block);
    }

    // A static object may close its host after the thread's own objects have ended.
    static inline thread_local bool is_gone = false;

private:
    // Each spare block starts with the address of the next.
    struct Shelf {
        void* first = nullptr;
        size_t count = 0;

        void push(void* block) {
            *static_cast<void**>(block) = std::exchange(first, block);
            ++count;
        }

        void* pop() {
            --count;
            return std::exchange(first, *static_cast<void**>(first));
        }
    };

    std::array<Shelf, block_sizes.size()> shelves_{};
};

thread_local SpareBlocks spare_blocks;

void* allocate_block(size_t bytes) {
    return SpareBlocks::is_gone ? std::malloc(bytes) : spare_blocks.take(bytes);
}

void free_block(void* block) {
    if (SpareBlocks::is_gone) {
        std::free(block);
    } else {
        spare_blocks.give_back(block);
    }
}

} // namespace

bool start_enet() {
    // A block that is kept for reuse would hide a use after its release from a sanitizer.
    static const ENetCallbacks callbacks{.malloc = allocate_block, .free = free_block, .no_memory = nullptr};
    static const int status =
        FARVOX_SANITIZED ? enet_initialize() : enet_initialize_with_callbacks(ENET_VERSION, &callbacks);
    return status == 0;
}

} // namespace farvox
