#include "common/platform/process.hpp"

#include "common/platform/windows/system.hpp"

#include <malloc.h>
#include <psapi.h>

#include <bit>
#include <cstdio>

namespace farvox {
namespace {

std::chrono::nanoseconds cpu_time_of(decltype(&GetProcessTimes) ask, HANDLE whose) {
    constexpr std::chrono::nanoseconds unit(100);
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    ask(whose, &unused, &unused, &kernel, &user);
    return unit * (std::bit_cast<int64_t>(kernel) + std::bit_cast<int64_t>(user));
}

} // namespace

size_t resident_bytes() {
    PROCESS_MEMORY_COUNTERS counters{};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof(counters));
    return counters.WorkingSetSize;
}

void release_free_memory() {
    _heapmin();
}

size_t allocated_bytes(void* block) {
    return _msize(block);
}

std::chrono::nanoseconds process_cpu_time() {
    return cpu_time_of(GetProcessTimes, GetCurrentProcess());
}

std::chrono::nanoseconds thread_cpu_time() {
    return cpu_time_of(GetThreadTimes, GetCurrentThread());
}

// Only the C library has a limit.
void allow_many_files() {
    constexpr int most_streams = 2048;
    _setmaxstdio(most_streams);
}

void replace_process(const std::filesystem::path& /*program*/, char* const* /*arguments*/) {}

int process_number() {
    return static_cast<int>(GetCurrentProcessId());
}

int thread_number() {
    return static_cast<int>(GetCurrentThreadId());
}

} // namespace farvox
