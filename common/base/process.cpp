#include "common/base/process.hpp"

#include <malloc.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

namespace farvox {
namespace {

Duration read_clock(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

} // namespace

size_t resident_bytes() {
    size_t virtual_pages = 0;
    size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> virtual_pages >> resident_pages;
    return resident_pages * static_cast<size_t>(sysconf(_SC_PAGESIZE));
}

void release_free_memory() {
    malloc_trim(0);
}

Duration process_cpu_time() {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

Duration thread_cpu_time() {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

} // namespace farvox
