#include "common/platform/child_process.hpp"

#include "common/platform/disk.hpp"
#include "common/platform/windows/system.hpp"

#include <array>
#include <cstdlib>
#include <cwchar>
#include <memory>
#include <sstream>
#include <thread>

namespace farvox {
namespace {

// Two handles that the child inherits: the event that asks it to stop, and its parent.
constexpr const wchar_t* parent_variable = L"FARVOX_PARENT_HANDLES";

constexpr DWORD pipe_bytes = 1U << 16U;
constexpr DWORD killed_code = 0xC000013A; // as after Ctrl-C
constexpr DWORD first_fault_code = 0xC0000000;

FileHandle inheritable_copy(HANDLE handle, DWORD access = 0) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, access, TRUE,
                    access == 0 ? DUPLICATE_SAME_ACCESS : 0);
    return owning(copy);
}

// The C library splits the line again. To it backslashes are special only in front of a quote.
std::wstring command_line_of(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        line += line.empty() ? "\"" : " \"";
        size_t backslashes = 0;
        for (const char letter : word) {
            line.append(letter == '"' ? backslashes + 1 : 0, '\\');
            backslashes = letter == '\\' ? backslashes + 1 : 0;
            line += letter;
        }
        line.append(backslashes, '\\');
        line += '"';
    }
    return to_utf16(line);
}

std::wstring environment_without(const std::wstring& withheld) {
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> all(GetEnvironmentStringsW(),
                                                                           &FreeEnvironmentStringsW);
    const std::wstring start = withheld + L'=';
    std::wstring kept;
    for (const wchar_t* variable = all.get(); *variable != L'\0'; variable += std::wcslen(variable) + 1) {
        if (_wcsnicmp(variable, start.c_str(), start.size()) != 0) {
            kept.append(variable).push_back(L'\0');
        }
    }
    return kept;
}

// The child gets these and no others, whatever another thread has made inheritable meanwhile.
struct Inheritance {
    FileHandle input;
    FileHandle output;
    FileHandle log;
    FileHandle stop_event;
    FileHandle parent;
};

FileHandle create_process(const std::vector<std::string>& words, std::wstring environment, const Inheritance& given) {
    std::array handles{native_of(given.input), native_of(given.output), native_of(given.log),
                       native_of(given.stop_event), native_of(given.parent)};
    environment += parent_variable + (L'=' + std::to_wstring(static_cast<intptr_t>(given.stop_event.get()))) + L' ' +
                   std::to_wstring(static_cast<intptr_t>(given.parent.get())) + L'\0';

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<char> room(size);
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof(start),
                                         .dwFlags = STARTF_USESTDHANDLES,
                                         .hStdInput = handles[0],
                                         .hStdOutput = handles[1],
                                         .hStdError = handles[2]},
                         .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
    InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                              sizeof(handles), nullptr, nullptr);

    // Without a console it opens no window, and Ctrl-C goes to the parent alone, which decides when the child stops.
    constexpr DWORD flags = DETACHED_PROCESS | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    PROCESS_INFORMATION made{};
    CreateProcessW(to_utf16(words.front()).c_str(), command_line_of(words).data(), nullptr, nullptr, TRUE, flags,
                   environment.data(), nullptr, &start.StartupInfo, &made);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    const FileHandle first_thread = owning(made.hThread);
    return owning(made.hProcess);
}

} // namespace

struct ChildProcess::System {
    FileHandle process;
    FileHandle output;
    FileHandle stop_event = owning(CreateEventW(nullptr, TRUE, FALSE, nullptr));

    DWORD exit_code() const {
        DWORD code = EXIT_FAILURE;
        GetExitCodeProcess(native_of(process), &code);
        return code;
    }
};

void follow_parent() {
    const wchar_t* given = _wgetenv(parent_variable);
    intptr_t stop_event = 0;
    intptr_t parent = 0;
    if (given != nullptr && std::wistringstream(given) >> stop_event >> parent) {
        SetEnvironmentVariableW(parent_variable, nullptr);
        std::thread([handles = std::array{native_of(SystemHandle{stop_event}), native_of(SystemHandle{parent})}] {
            WaitForMultipleObjects(handles.size(), handles.data(), FALSE, INFINITE);
            raise_stop_signal();
        }).detach();
    }
}

// NOLINTNEXTLINE(*-unnecessary-value-param): the other back end writes to the words
std::optional<ChildProcess> ChildProcess::start(std::vector<std::string> words, const FileHandle& log,
                                                const std::string& withheld) {
    auto system = std::make_shared<System>();
    HANDLE own_end = nullptr;
    HANDLE childs_end = nullptr;
    if (!system->stop_event || CreatePipe(&own_end, &childs_end, nullptr, pipe_bytes) == 0) {
        return std::nullopt;
    }
    system->output = owning(own_end);
    const Inheritance given{inheritable_copy(native_of(open_to_read("NUL"))),
                            inheritable_copy(native_of(owning(childs_end))), inheritable_copy(native_of(log)),
                            inheritable_copy(native_of(system->stop_event), SYNCHRONIZE),
                            inheritable_copy(GetCurrentProcess(), SYNCHRONIZE)};
    system->process = create_process(words, environment_without(to_utf16(withheld)), given);
    return system->process ? std::optional(ChildProcess(std::move(system))) : std::nullopt;
}

std::string ChildProcess::take_output() {
    DWORD waiting = 0;
    PeekNamedPipe(native_of(system_->output), nullptr, 0, nullptr, &waiting, nullptr);
    std::string text(waiting, '\0');
    text.resize(waiting == 0 ? 0 : read_some(system_->output.get(), text).value_or(0));
    return text;
}

bool ChildProcess::has_ended() {
    return WaitForSingleObject(native_of(system_->process), 0) != WAIT_TIMEOUT;
}

bool ChildProcess::wait() {
    WaitForSingleObject(native_of(system_->process), INFINITE);
    return system_->exit_code() == 0;
}

std::optional<std::string> ChildProcess::fatal_signal() const {
    const DWORD code = system_->exit_code();
    if (code < first_fault_code) {
        return std::nullopt;
    }
    std::ostringstream text;
    text << "Fault 0x" << std::hex << std::uppercase << code;
    return code == killed_code ? "Killed" : text.str();
}

void ChildProcess::ask_to_stop() {
    SetEvent(native_of(system_->stop_event));
}

void ChildProcess::kill() {
    TerminateProcess(native_of(system_->process), killed_code);
    wait();
}

} // namespace farvox
