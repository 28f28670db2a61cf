#include "common/platform/system_fonts.hpp"

#include "common/platform/windows/system.hpp"

#include <algorithm>
#include <array>

namespace farvox {
namespace {

struct ShippedFont {
    const char* file = "";
    LANGID language = 0; // whose readers prefer its forms of the Chinese characters
};

constexpr LANGID simplified_chinese = MAKELANGID(LANG_CHINESE, SUBLANG_CHINESE_SIMPLIFIED);
constexpr LANGID traditional_chinese = MAKELANGID(LANG_CHINESE, SUBLANG_CHINESE_TRADITIONAL);
constexpr LANGID japanese = MAKELANGID(LANG_JAPANESE, SUBLANG_DEFAULT);
constexpr LANGID korean = MAKELANGID(LANG_KOREAN, SUBLANG_DEFAULT);

// Windows 10 has these in every language.
constexpr auto shipped_fonts = std::to_array<ShippedFont>({
    {"msyh.ttc", simplified_chinese},
    {"msjh.ttc", traditional_chinese},
    {"YuGothM.ttc", japanese},
    {"malgun.ttf", korean},
    {"simsun.ttc"},
    {"seguisym.ttf"},
});

} // namespace

std::vector<SystemFont> system_fonts_for(char32_t /*character*/) {
    std::array<wchar_t, MAX_PATH> windows{};
    GetWindowsDirectoryW(windows.data(), windows.size());
    const std::filesystem::path folder = std::filesystem::path(windows.data()) / "Fonts";

    auto by_preference = shipped_fonts;
    std::ranges::stable_partition(by_preference,
                                  [](const ShippedFont& font) { return font.language == GetUserDefaultUILanguage(); });
    std::vector<SystemFont> fonts{{folder / "segoeui.ttf"}};
    for (const ShippedFont& font : by_preference) {
        fonts.push_back({folder / font.file});
    }
    return fonts;
}

} // namespace farvox
