// Assertions, which catch bugs and stay on in every build. Bad input gets a Result instead.
#pragma once

namespace farvox {

[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

} // namespace farvox

#define FARVOX_ASSERT(condition)                                                                                       \
    (__builtin_expect(static_cast<bool>(condition), 1) ? void(0)                                                       \
                                                       : ::farvox::assertion_failed(#condition, __FILE__, __LINE__))
