#include "common/platform/system_error.hpp"

#include "common/platform/windows/system.hpp"

#include <algorithm>
#include <array>

namespace farvox {
namespace {

struct Meaning {
    int code = 0;
    std::errc cause{};
};

constexpr int disk_quota_exceeded = 1295; // which MinGW's headers lack

constexpr auto meanings = std::to_array<Meaning>({
    {ERROR_FILE_NOT_FOUND, std::errc::no_such_file_or_directory},
    {ERROR_PATH_NOT_FOUND, std::errc::no_such_file_or_directory},
    {ERROR_INVALID_DRIVE, std::errc::no_such_file_or_directory},
    {ERROR_ACCESS_DENIED, std::errc::permission_denied},
    {ERROR_WRITE_PROTECT, std::errc::read_only_file_system},
    {ERROR_DISK_FULL, std::errc::no_space_on_device},
    {ERROR_HANDLE_DISK_FULL, std::errc::no_space_on_device},
    {disk_quota_exceeded, std::errc::no_space_on_device},
    {ERROR_FILE_EXISTS, std::errc::file_exists},
    {ERROR_ALREADY_EXISTS, std::errc::file_exists},
    {ERROR_LOCK_VIOLATION, std::errc::operation_would_block},
    {WSAEWOULDBLOCK, std::errc::operation_would_block},
    {WSAEACCES, std::errc::permission_denied},
    {WSAEADDRINUSE, std::errc::address_in_use},
    {WSAEADDRNOTAVAIL, std::errc::address_not_available},
    {WSAEAFNOSUPPORT, std::errc::address_family_not_supported},
    {WSAECONNREFUSED, std::errc::connection_refused},
    {WSAENETUNREACH, std::errc::network_unreachable},
});

// The standard library's own knows no Winsock codes, and gives its messages in a legacy encoding.
class WindowsCategory final : public std::error_category {
public:
    const char* name() const noexcept override { return "windows"; }

    std::string message(int code) const override {
        std::array<wchar_t, 512> room{};
        constexpr DWORD flags =
            FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK;
        FormatMessageW(flags, nullptr, static_cast<DWORD>(code), 0, room.data(), room.size(), nullptr);
        std::string text = to_utf8(room.data());
        text.erase(text.find_last_not_of(". \r\n") + 1);
        return text.empty() ? "Windows error " + std::to_string(code) : text;
    }

    std::error_condition default_error_condition(int code) const noexcept override {
        const auto* const meaning = std::ranges::find(meanings, code, &Meaning::code);
        return meaning == meanings.end() ? std::error_condition(code, *this) : meaning->cause;
    }
};

const WindowsCategory windows_category;

} // namespace

std::error_code system_cause(int number) {
    return {number, windows_category};
}

std::error_code last_system_cause() {
    return system_cause(static_cast<int>(GetLastError()));
}

bool is_lack_of_room(const std::error_code& cause) {
    return cause == std::errc::no_space_on_device;
}

} // namespace farvox
