#include "common/platform/symbols.hpp"

#include <dlfcn.h>

namespace farvox {

void* next_definition_of(const char* name) {
    return dlsym(RTLD_NEXT, name);
}

} // namespace farvox
