// One spelling for text that Unicode can spell in several ways.
#pragma once

#include <string>

namespace farvox {

// NFC: a letter and its accent, as some editors save them apart, become one character. Text that is not UTF-8 stays.
std::string composed(const std::string& text);

} // namespace farvox
