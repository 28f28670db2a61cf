#include "common/platform/stop_signals.hpp"

#include "common/platform/windows/system.hpp"

#include <atomic>
#include <cstdlib>
#include <thread>

namespace farvox {
namespace {

// It stays open until the process ends.
std::atomic<SystemHandle> stop_socket = SystemHandle::none;
std::atomic<bool> was_raised = false;

// Runs on a thread of its own. After any event but a key's, Windows ends the process as soon as this returns.
BOOL WINAPI on_console_event(DWORD event) {
    raise_stop_signal();
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

LRESULT CALLBACK on_window_message(HWND window, UINT message, WPARAM first, LPARAM second) {
    if (message == WM_ENDSESSION && first != 0) {
        on_console_event(CTRL_SHUTDOWN_EVENT);
    }
    return DefWindowProcW(window, message, first, second);
}

// Of logging off and shutting down, Windows tells only services and windows. This one is never shown.
void listen_for_end_of_session() {
    const WNDCLASSW kind{.lpfnWndProc = on_window_message, .lpszClassName = L"farvox-stop"};
    RegisterClassW(&kind);
    CreateWindowExW(0, kind.lpszClassName, L"Farvox", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr);
    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) {
        DispatchMessageW(&message);
    }
}

} // namespace

void raise_stop_signal() {
    was_raised = true;
    if (stop_socket == SystemHandle::none) {
        TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    }
    send(socket_of(stop_socket), "!", 1, 0);
}

FileHandle catch_stop_signals() {
    SocketPair pair = connected_sockets();
    if (!pair.reader) {
        return {};
    }
    if (stop_socket == SystemHandle::none) {
        std::thread(listen_for_end_of_session).detach();
    }
    stop_socket = (new FileHandle(std::move(pair.writer)))->get();
    if (was_raised) { // while the server was starting again
        raise_stop_signal();
    }
    return SetConsoleCtrlHandler(on_console_event, TRUE) != 0 ? std::move(pair.reader) : FileHandle();
}

} // namespace farvox
