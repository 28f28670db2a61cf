// What this process has used, and may use.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>

namespace farvox {

size_t resident_bytes();

// Hands the heap's free pages back to the system. It can take some milliseconds.
void release_free_memory();

// The size of a block that came from malloc: what was asked for, or a little more.
size_t allocated_bytes(void* block);

// User and system time of all threads.
std::chrono::nanoseconds process_cpu_time();

std::chrono::nanoseconds thread_cpu_time();

// Raises the limit on open files and sockets, which is often 1,024, as far as the system lets a process.
void allow_many_files();

// Runs `program` in place of this one, under the same process number, so that whoever watches over it notices nothing.
// `arguments` ends in null, as main's does. It returns if that fails, or the system has no such thing.
void replace_process(const std::filesystem::path& program, char* const* arguments);

// It differs in the child of a fork.
int process_number();

// No other running thread has the same, in any process.
int thread_number();

} // namespace farvox
