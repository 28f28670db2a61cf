#include "common/platform/disk.hpp"

#include "common/platform/file_system.hpp"
#include "common/platform/windows/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sddl.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <memory>

namespace farvox {
namespace {

std::atomic<bool> are_new_files_private = false;

// As on POSIX, an open file may be read, written, renamed and deleted by others.
constexpr DWORD shared_freely = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

using Rights = std::unique_ptr<void, decltype(&LocalFree)>;

// For this user and the system alone. A folder passes that on.
Rights private_rights(bool of_folder) {
    std::wstring text = L"D:P";
    for (const std::wstring& who : {own_user(), std::wstring(L"SY")}) {
        text += (of_folder ? L"(A;OICI;FA;;;" : L"(A;;FA;;;") + who + L")";
    }
    PSECURITY_DESCRIPTOR rights = nullptr;
    ConvertStringSecurityDescriptorToSecurityDescriptorW(text.c_str(), SDDL_REVISION_1, &rights, nullptr);
    return {rights, &LocalFree};
}

FileHandle open_existing(const std::filesystem::path& path, DWORD access) {
    return owning(
        CreateFileW(path.c_str(), access, shared_freely, nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

FileHandle open_or_create(const std::filesystem::path& path, DWORD access, DWORD disposition, Readers readers) {
    const bool is_private = readers == Readers::owner || are_new_files_private;
    const Rights rights = is_private ? private_rights(false) : Rights(nullptr, &LocalFree);
    if (is_private && !rights) {
        return {};
    }
    SECURITY_ATTRIBUTES attributes{sizeof(attributes), rights.get()};
    return owning(CreateFileW(path.c_str(), access, shared_freely, &attributes, disposition, 0, nullptr));
}

bool is_folder(const std::filesystem::path& path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
}

// A virus scanner or the search index holds a new file for a moment.
bool move_patiently(const std::filesystem::path& from, const std::filesystem::path& to, DWORD flags) {
    constexpr DWORD longest_pause_ms = 256;
    for (DWORD pause_ms = 1; MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH) == 0;
         pause_ms *= 2) {
        const DWORD cause = GetLastError();
        if ((cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION) || pause_ms > longest_pause_ms) {
            return false;
        }
        Sleep(pause_ms);
    }
    return true;
}

} // namespace

FileHandle open_to_read(const std::filesystem::path& path) {
    return open_existing(path, GENERIC_READ);
}

FileHandle open_to_append(const std::filesystem::path& path, Readers readers) {
    return open_or_create(path, FILE_GENERIC_WRITE & ~FILE_WRITE_DATA, OPEN_ALWAYS, readers);
}

FileHandle create_new_file(const std::filesystem::path& path, Readers readers) {
    return open_or_create(path, GENERIC_WRITE, CREATE_NEW, readers);
}

std::FILE* open_journal(const std::filesystem::path& path) {
    HANDLE file =
        CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, shared_freely, nullptr, OPEN_ALWAYS, 0, nullptr);
    return file == INVALID_HANDLE_VALUE
               ? nullptr
               : _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_APPEND | _O_NOINHERIT), "a+b");
}

bool write_all(const FileHandle& file, std::string_view contents) {
    constexpr size_t most_at_once = size_t{1} << 30U;
    for (DWORD count = 0; !contents.empty(); contents.remove_prefix(count)) {
        const auto size = static_cast<DWORD>(std::min(contents.size(), most_at_once));
        if (WriteFile(native_of(file), contents.data(), size, &count, nullptr) == 0) {
            return false;
        }
    }
    return true;
}

bool sync_to_disk(const FileHandle& file) {
    return FlushFileBuffers(native_of(file)) != 0;
}

// Not every file system flushes a folder. Renames do not depend on it, since they are written through.
bool sync_to_disk(const std::filesystem::path& path) {
    const FileHandle file = open_existing(path, GENERIC_WRITE);
    return (file && sync_to_disk(file)) || is_folder(path);
}

bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    return move_patiently(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to) {
    return move_patiently(from, to, 0);
}

// A folder cannot be locked, and one that is held open cannot be renamed. So the lock is a name in the kernel.
FileHandle try_lock_folder(const std::filesystem::path& folder) {
    const std::optional<uint64_t> identity = file_identity(folder);
    if (!identity) {
        return {};
    }
    const std::wstring name = L"Global\\farvox-folder-" + std::to_wstring(*identity);
    FileHandle lock = owning(CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
    if (const DWORD cause = GetLastError(); cause == ERROR_ALREADY_EXISTS || cause == ERROR_ACCESS_DENIED) {
        SetLastError(ERROR_LOCK_VIOLATION);
        return {};
    }
    return lock;
}

void close_to_others(const std::filesystem::path& path) {
    if (const Rights rights = private_rights(is_folder(path)); rights && path.has_relative_path()) {
        SetFileSecurityW(path.c_str(), DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION, rights.get());
    }
}

void keep_new_files_private() {
    are_new_files_private = true;
}

bool file_exists(const std::filesystem::path& path) {
    return GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES;
}

bool may_write(const std::filesystem::path& path) {
    return static_cast<bool>(open_existing(path, FILE_WRITE_DATA));
}

bool may_run(const std::filesystem::path& path) {
    return static_cast<bool>(open_existing(path, FILE_EXECUTE));
}

void remove_file(const std::filesystem::path& path) {
    DeleteFileW(path.c_str());
}

std::optional<std::time_t> modified_at(const std::filesystem::path& path) {
    constexpr int64_t units_per_second = 10'000'000;
    constexpr int64_t seconds_from_1601_to_1970 = 11'644'473'600;
    WIN32_FILE_ATTRIBUTE_DATA facts{};
    if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &facts) == 0) {
        return std::nullopt;
    }
    return std::bit_cast<int64_t>(facts.ftLastWriteTime) / units_per_second - seconds_from_1601_to_1970;
}

// A drive's serial number tells apart the same index on two drives.
std::optional<uint64_t> file_identity(const std::filesystem::path& path) {
    const FileHandle file = open_existing(path, 0);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(native_of(file), &facts) == 0) {
        return std::nullopt;
    }
    const uint64_t index = uint64_t{facts.nFileIndexHigh} << 32U | facts.nFileIndexLow;
    return index ^ std::rotl(uint64_t{facts.dwVolumeSerialNumber}, 32);
}

} // namespace farvox
