// What std::filesystem and the streams lack: rights, syncing, safe renames and locks.
#pragma once

#include "common/platform/file_handle.hpp"

#include <cstdio>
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

// A stream that reads anywhere and writes at the end. Creates the file if it is missing, and gives null if it cannot.
std::FILE* open_journal(const std::filesystem::path& path);

bool write_all(const FileHandle& file, std::string_view contents);

// Returns once the file's contents, or the folder's names, would survive a power cut.
bool sync_to_disk(const FileHandle& file);
bool sync_to_disk(const std::filesystem::path& path);

// Whoever opens `to` finds the old file or the new, and never none.
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

// Fails with file_exists if `to` is there, even if another process made it a moment ago. `from` may stay.
bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to);

// Fails with operation_would_block while another has the lock. It ends with the handle or with the process.
FileHandle try_lock_folder(const std::filesystem::path& folder);

// Takes a file or a folder from other users, where the file system has rights and this user may change them.
void close_to_others(const std::filesystem::path& path);

bool file_exists(const std::filesystem::path& path);
bool may_write(const std::filesystem::path& path);
bool may_run(const std::filesystem::path& path);

// Leaves a folder alone, even an empty one.
void remove_file(const std::filesystem::path& path);

std::optional<std::time_t> modified_at(const std::filesystem::path& path);

} // namespace farvox
