// One spelling for text that Unicode can spell in several ways.
#pragma once

#include <string>
#include <string_view>

namespace farvox {

// NFC: a letter and its accents, which some keyboards and editors give apart, become one character. Text that is not
// UTF-8 stays, as does one with dozens of accents on a letter.
std::string composed(std::string_view text);

} // namespace farvox
