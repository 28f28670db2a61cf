#include "server/entities/stored_look.hpp"

#include "common/base/text.hpp"
#include "common/entity/limits.hpp"
#include "server/content/mods/mod_names.hpp"

#include <fmt/ranges.h>

#include <charconv>

namespace farvox::server {

std::string look_text(const EntityLook& look) {
    std::vector<std::string> words;
    if (look.scale != 1) {
        words.push_back(fmt::format("scale={}", look.scale));
    }
    if (!look.coat.empty()) {
        words.push_back("coat=" + look.coat);
    }
    if (look.show) {
        words.push_back(fmt::format("show={}", fmt::join(*look.show, ",")));
    }
    return fmt::to_string(fmt::join(words, " "));
}

EntityLook look_of_text(std::string_view text) {
    EntityLook look;
    for (const std::string_view word : split(text, ' ')) {
        const std::string_view value = word.substr(word.find('=') + 1);
        if (word.starts_with("scale=")) {
            float scale = 1;
            std::from_chars(value.data(), value.data() + value.size(), scale);
            look.scale = scale >= limits::least_look_scale && scale <= limits::most_look_scale ? scale : 1;
        } else if (word.starts_with("coat=") && is_bare_name(value)) {
            look.coat = value;
        } else if (word.starts_with("show=")) {
            std::vector<std::string>& names = look.show.emplace();
            for (const std::string_view name : split(value, ',')) {
                if (is_bare_name(name) && names.size() < limits::model_options) {
                    names.emplace_back(name);
                }
            }
        }
    }
    return look;
}

} // namespace farvox::server
