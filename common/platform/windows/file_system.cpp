#include "common/platform/file_system.hpp"

#include "common/platform/disk.hpp"
#include "common/platform/windows/system.hpp"

#include <algorithm>
#include <array>

namespace farvox {
namespace {

constexpr DWORD longest_final_path = 32768;

// Absolute, with links followed and each name spelt as the disk has it. The end of the path need not exist.
std::filesystem::path real_path(const std::filesystem::path& path) {
    std::error_code unreadable;
    std::filesystem::path present = absolute(path, unreadable).lexically_normal();
    std::filesystem::path missing;
    for (; present.has_relative_path() && !file_exists(present); present = present.parent_path()) {
        missing = present.filename() / missing;
    }
    const FileHandle file = open_to_read(present);
    std::wstring name(longest_final_path, L'\0');
    name.resize(file ? GetFinalPathNameByHandleW(native_of(file), name.data(), longest_final_path, 0) : 0);
    const std::wstring_view drive_prefix = LR"(\\?\)";
    const std::wstring_view share_prefix = LR"(\\?\UNC)";
    if (name.starts_with(share_prefix)) {
        present = name.replace(0, share_prefix.size(), L"\\");
    } else if (name.starts_with(drive_prefix)) {
        present = name.substr(drive_prefix.size());
    }
    const std::filesystem::path real = present / missing;
    return real.has_filename() ? real : real.parent_path();
}

bool is_device_name(std::string_view name) {
    std::string stem(name.substr(0, name.find('.')));
    stem.erase(stem.find_last_not_of(' ') + 1);
    std::wstring wide = to_utf16(stem);
    CharUpperBuffW(wide.data(), static_cast<DWORD>(wide.size()));
    stem = to_utf8(wide);
    const bool is_port = wide.size() == 4 && (stem.starts_with("COM") || stem.starts_with("LPT")) &&
                         std::wstring_view(L"0123456789¹²³").find(wide.back()) != std::wstring_view::npos;
    constexpr auto devices = std::to_array<std::string_view>({"AUX", "CON", "CONIN$", "CONOUT$", "NUL", "PRN"});
    return is_port || std::ranges::find(devices, stem) != devices.end();
}

} // namespace

MountPoint mount_of(const std::filesystem::path& path) {
    const std::filesystem::path real = real_path(path);
    std::wstring root(longest_final_path, L'\0');
    if (GetVolumePathNameW(real.c_str(), root.data(), longest_final_path) == 0) {
        return {};
    }
    std::array<wchar_t, MAX_PATH + 1> type{};
    GetVolumeInformationW(root.c_str(), nullptr, 0, nullptr, nullptr, nullptr, type.data(), type.size());
    const bool is_remote = GetDriveTypeW(root.c_str()) == DRIVE_REMOTE;
    return {root.c_str(), is_remote ? "a shared folder" : to_utf8(type.data()), is_remote};
}

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    const std::filesystem::path start = real_path(folder);
    const std::filesystem::path whole = real_path(path);
    return std::ranges::mismatch(start, whole).in1 == start.end();
}

std::optional<std::string> flaw_of_file_name(std::string_view name) {
    if (name.find_first_of(R"(/\:*?"<>|)") != std::string_view::npos) {
        return R"(it cannot hold any of / \ : * ? " < > |)";
    }
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
        return "it cannot hold a control character";
    }
    if (name.ends_with('.') || name.ends_with(' ')) {
        return "it cannot end in a dot or a space";
    }
    return is_device_name(name) ? std::optional<std::string>("Windows keeps that name for a device") : std::nullopt;
}

} // namespace farvox
