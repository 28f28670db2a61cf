#include "common/platform/standard_streams.hpp"

#include "common/platform/sockets.hpp"
#include "common/platform/windows/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <timeapi.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <thread>

namespace farvox {
namespace {

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

bool is_open(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// Empty at the end. A console is read as UTF-16, since it gives no other script in any narrow encoding.
std::string read_input() {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD count = 0;
    if (is_console(STD_INPUT_HANDLE)) {
        std::array<wchar_t, 4096> typed{};
        ReadConsoleW(input, typed.data(), typed.size(), &count, nullptr);
        return to_utf8({typed.data(), count});
    }
    std::array<char, 4096> bytes{};
    ReadFile(input, bytes.data(), bytes.size(), &count, nullptr);
    return {bytes.data(), count};
}

void pass_input_to(const FileHandle& socket) {
    for (std::string text; !(text = read_input()).empty() && send_some(socket, text);) {
    }
    shutdown(socket_of(socket), SD_SEND);
}

void show_box(const std::string& text) {
    MessageBoxW(nullptr, to_utf16(text).c_str(), L"Farvox cannot go on", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

void report_crash(int /*signal*/) {
    show_box("Farvox met a fault and has to close. Your world is saved up to a moment ago.\n\nStart farvox.exe from a "
             "terminal to see what it says of the fault.");
}

// Every file is written with the same bytes as on other systems, also by a program that is only a test.
[[gnu::constructor]] void leave_line_ends_alone() {
    _fmode = _O_BINARY;
}

} // namespace

SystemHandle standard_input() {
    static const FileHandle& reader = *[] {
        SocketPair pair = connected_sockets();
        std::thread([writer = std::move(pair.writer)] { pass_input_to(writer); }).detach();
        return new FileHandle(std::move(pair.reader));
    }();
    return reader.get();
}

bool standard_error_is_terminal() {
    return is_console(STD_ERROR_HANDLE);
}

void show_fatal_error(const std::string& text) {
    if (is_open(STD_ERROR_HANDLE)) {
        std::fprintf(stderr, "farvox: %s\n", text.c_str());
    } else {
        show_box(text);
    }
}

// The game has no console of its own, and borrows that of a terminal which starts it.
void prepare_process() {
    const bool has_output = is_open(STD_OUTPUT_HANDLE);
    const bool has_errors = is_open(STD_ERROR_HANDLE);
    if (!(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS) != 0) {
        for (const auto& [stream, is_set] : {std::pair(stdout, has_output), std::pair(stderr, has_errors)}) {
            if (!is_set) {
                std::freopen("CONOUT$", "w", stream);
            }
        }
    }
    if (!is_open(STD_ERROR_HANDLE)) {
        std::signal(SIGABRT, report_crash);
        std::signal(SIGSEGV, report_crash);
    }
    _setmode(_fileno(stdout), _O_BINARY);
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    SetConsoleOutputCP(CP_UTF8);
    timeBeginPeriod(1); // a wait is otherwise rounded up to 16 ms
    follow_parent();
}

} // namespace farvox
