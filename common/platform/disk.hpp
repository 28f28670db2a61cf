// What std::filesystem and the streams lack: modes, syncing and locks.
#pragma once

#include "common/platform/file_handle.hpp"

#include <ctime>
#include <filesystem>
#include <string_view>

namespace farvox {

// Who may read a file that a call creates.
enum class Readers : bool { owner, anyone };

// Takes a file or a folder.
FileHandle open_to_read(const std::filesystem::path& path);

// Creates the file if it is missing.
FileHandle open_to_append(const std::filesystem::path& path, Readers readers);

// Fails if the name is taken, even by a link.
FileHandle create_new_file(const std::filesystem::path& path, Readers readers);

bool write_all(const FileHandle& file, std::string_view contents);

// Returns once the file's contents, or the folder's names, would survive a power cut.
bool sync_to_disk(const FileHandle& file);

// Fails with operation_would_block while another handle has the lock. It ends with the handle or with the process.
bool try_lock(const FileHandle& file);

bool file_exists(const std::filesystem::path& path);
bool may_write(const std::filesystem::path& path);
bool may_run(const std::filesystem::path& path);

// Leaves a folder alone, even an empty one.
void remove_file(const std::filesystem::path& path);

std::optional<std::time_t> modified_at(const std::filesystem::path& path);

} // namespace farvox
