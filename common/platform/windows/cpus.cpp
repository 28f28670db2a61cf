#include "common/platform/cpus.hpp"

#include "common/platform/windows/system.hpp"

#include <algorithm>
#include <bit>

namespace farvox {

int usable_cpus() {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return std::max(std::popcount(allowed), 1);
}

} // namespace farvox
