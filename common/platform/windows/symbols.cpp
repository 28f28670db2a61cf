#include "common/platform/symbols.hpp"

#include "common/platform/windows/system.hpp"

namespace farvox {

// Every library is part of the program, and was built to export such a function under another name.
void* next_definition_of(const char* name) {
    const std::string exported = std::string("original_") + name;
    return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(nullptr), exported.c_str()));
}

} // namespace farvox
