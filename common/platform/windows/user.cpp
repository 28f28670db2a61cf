#include "common/platform/user.hpp"

#include "common/platform/windows/system.hpp"

#include <sddl.h>

#include <array>
#include <cstdlib>

namespace farvox {
namespace {

constexpr size_t longest_path = 32768;

std::optional<std::filesystem::path> folder_in(const wchar_t* variable) {
    const wchar_t* folder = _wgetenv(variable);
    return folder != nullptr ? std::optional(folder) : std::nullopt;
}

} // namespace

const std::string_view program_suffix = ".exe";

std::filesystem::path program_file() {
    std::wstring name(longest_path, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), longest_path));
    return name;
}

std::filesystem::path installed_data_folder() {
    return program_file().parent_path() / "share" / "farvox";
}

std::optional<std::filesystem::path> home_folder() {
    return folder_in(L"USERPROFILE");
}

// Not the roaming one, which a school or an office keeps on a server.
std::filesystem::path user_data_folder() {
    return folder_in(L"LOCALAPPDATA").value_or(".");
}

std::string login_name() {
    const wchar_t* user = _wgetenv(L"USERNAME");
    return user != nullptr ? to_utf8(user) : "";
}

std::string how_to_gain_a_folder() {
    return "allow your account to modify it, under Properties and Security";
}

std::wstring own_user() {
    HANDLE opened = nullptr;
    OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &opened);
    const FileHandle token = owning(opened);
    struct {
        TOKEN_USER head;
        std::array<char, SECURITY_MAX_SID_SIZE> identifier;
    } user{};
    DWORD size = 0;
    wchar_t* text = nullptr;
    if (!token || GetTokenInformation(opened, TokenUser, &user, sizeof(user), &size) == 0 ||
        ConvertSidToStringSidW(user.head.User.Sid, &text) == 0) {
        return {};
    }
    std::wstring copy = text;
    LocalFree(text);
    return copy;
}

} // namespace farvox
