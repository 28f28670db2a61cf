// A pass over thousands of creatures mostly waits for memory, so it asks for each a few places ahead.
#pragma once

#include "server/entities/entity.hpp"

namespace farvox::server {

// An entity is asked for this many places ahead, and what it points to half as many.
constexpr size_t prefetch_places = 6;

template <typename T>
void prefetch(const T* object) {
    constexpr size_t line_bytes = 64;
    for (size_t offset = 0; object != nullptr && offset < sizeof(T); offset += line_bytes) {
        __builtin_prefetch(static_cast<const char*>(static_cast<const void*>(object)) + offset);
    }
}

} // namespace farvox::server
