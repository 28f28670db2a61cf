#include "tests/support/system.hpp"

#include "common/base/assert.hpp"
#include "common/platform/windows/system.hpp"

#include <sddl.h>
#include <sqlite3.h>

#include <array>
#include <cstdlib>

namespace farvox {
namespace {

BOOL WINAPI refuse_to_write(HANDLE /*file*/, const void* /*bytes*/, DWORD /*size*/, DWORD* /*written*/,
                            OVERLAPPED* /*place*/) {
    SetLastError(ERROR_WRITE_FAULT);
    return FALSE;
}

} // namespace

void set_variable(const char* name, const std::string& value) {
    _putenv_s(name, value.c_str());
}

void use_unseen_devices() {
    set_variable("SDL_AUDIODRIVER", "dummy");
}

// Windows has no limit on a file's size, so SQLite's own call is replaced.
void with_broken_disk(const std::function<void()>& work) {
    sqlite3_vfs* files = sqlite3_vfs_find(nullptr);
    files->xSetSystemCall(files, "WriteFile", reinterpret_cast<sqlite3_syscall_ptr>(refuse_to_write));
    work();
    files->xSetSystemCall(files, "WriteFile", nullptr);
}

// The rights as text name everyone as WD, users as BU, and those who have signed in as AU.
bool is_open_to_others(const std::string& path) {
    std::array<DWORD, 1024> rights{};
    DWORD size = 0;
    wchar_t* written = nullptr;
    FARVOX_ASSERT(
        GetFileSecurityW(to_utf16(path).c_str(), DACL_SECURITY_INFORMATION, rights.data(), sizeof(rights), &size));
    ConvertSecurityDescriptorToStringSecurityDescriptorW(rights.data(), SDDL_REVISION_1, DACL_SECURITY_INFORMATION,
                                                         &written, nullptr);
    const std::string text = to_utf8(written);
    LocalFree(written);
    return text.find(";WD)") != std::string::npos || text.find(";BU)") != std::string::npos ||
           text.find(";AU)") != std::string::npos;
}

} // namespace farvox
