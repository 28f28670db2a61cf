// What this process has used.
#pragma once

#include "common/base/clock.hpp"

#include <cstddef>

namespace farvox {

size_t resident_bytes();

// Hands the heap's free pages back to the system. It can take some milliseconds.
void release_free_memory();

// User and system time of all threads.
Duration process_cpu_time();

Duration thread_cpu_time();

} // namespace farvox
