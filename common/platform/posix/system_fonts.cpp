#include "common/platform/system_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

namespace farvox {
namespace {

using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

// All of them, by how well they serve as a plain sans-serif font in the user's language. May be null.
FontSet sort_installed_fonts() {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:medium")), &FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    return {FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), &FcFontSetDestroy};
}

} // namespace

std::vector<SystemFont> system_fonts_for(char32_t character) {
    constexpr size_t most_offered = 32; // the first may all be of a kind that the caller cannot draw
    constexpr int index_mask = 0xffff;  // the bits above choose a style of a variable font
    static const FontSet installed = sort_installed_fonts();

    std::vector<SystemFont> fonts;
    for (const FcPattern* font : installed ? std::span(installed->fonts, installed->nfont) : std::span<FcPattern*>()) {
        FcCharSet* characters = nullptr;
        FcChar8* file = nullptr;
        int index = 0;
        if (fonts.size() < most_offered && FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, character) != FcFalse &&
            FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
            FcPatternGetInteger(font, FC_INDEX, 0, &index) == FcResultMatch) {
            fonts.push_back({reinterpret_cast<const char*>(file), index & index_mask});
        }
    }
    return fonts;
}

} // namespace farvox
