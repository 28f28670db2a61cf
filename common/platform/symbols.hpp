// For code that takes the place of a shared library's function.
#pragma once

namespace farvox {

// The function of that name that the dynamic linker would have chosen otherwise.
void* next_definition_of(const char* name);

} // namespace farvox
