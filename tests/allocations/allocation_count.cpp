#include "tests/allocations/allocation_count.hpp"

#include <cstdlib>
#include <new>

namespace farvox {
namespace {

thread_local uint64_t allocations = 0;

} // namespace

uint64_t allocations_so_far() {
    return allocations;
}

} // namespace farvox

// The library's other forms for arrays and without exceptions all come here.
void* operator new(std::size_t bytes) {
    ++farvox::allocations;
    void* memory = std::malloc(bytes == 0 ? 1 : bytes);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
    std::free(memory);
}
