#include "common/platform/process.hpp"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <ctime>
#include <fstream>

namespace farvox {
namespace {

std::chrono::nanoseconds read_clock(clockid_t clock) {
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

size_t allocated_bytes(void* block) {
    return malloc_usable_size(block);
}

std::chrono::nanoseconds process_cpu_time() {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

std::chrono::nanoseconds thread_cpu_time() {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

void allow_many_files() {
    rlimit files{};
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
        files.rlim_cur = files.rlim_max;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

void replace_process(const std::filesystem::path& program, char* const* arguments) {
    execv(program.c_str(), arguments);
}

int process_number() {
    return getpid();
}

int thread_number() {
    return gettid();
}

} // namespace farvox
