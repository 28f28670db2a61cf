#include "common/base/normal_form.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace farvox {

std::string composed(const std::string& text) {
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), &std::free);
    return normal ? reinterpret_cast<const char*>(normal.get()) : text;
}

} // namespace farvox
