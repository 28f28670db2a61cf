#include "server/admin/parsing/names.hpp"

#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int most_words_in_a_name = 3;

CatalogueName split_at_bracket(std::string_view word) {
    const size_t bracket = std::min(word.find('['), word.size());
    std::string name = plain_name(trim(word.substr(0, bracket)));
    std::ranges::replace(name, ' ', '_');
    std::ranges::replace(name, '-', '_');
    return {name, std::string(word.substr(bracket))};
}

} // namespace

// A missing closing bracket stays missing, for the catalogue to report.
std::string CatalogueName::as_state() const {
    std::string text = name;
    bool after_gap = false;
    for (const char typed : fold_case(brackets)) {
        const char c = typed == ':' ? '=' : typed;
        if (c == ' ' || c == ',' || c == ';') {
            after_gap = true;
        } else if (c != '"' && c != '\'') {
            const bool starts_pair = after_gap && c != '=' && c != ']' && text.back() != '=' && text.back() != '[';
            text.append(starts_pair ? "," : "").push_back(c);
            after_gap = false;
        }
    }
    return text;
}

CatalogueName read_catalogue_name(Words& words, const std::function<bool(std::string_view)>& is_known) {
    CatalogueName found = split_at_bracket(words.take());
    CatalogueName longer = found;
    Words after = words;
    for (int count = 1; count < most_words_in_a_name && longer.brackets.empty() && !is_known(found.name); ++count) {
        const CatalogueName next = split_at_bracket(after.take());
        longer = {longer.name + '_' + next.name, next.brackets};
        if (is_known(longer.name)) {
            found = longer;
            words = after;
        }
    }
    constexpr std::string_view suffix = "_block"; // as in grass_block
    if (const std::string bare = found.name.substr(0, found.name.rfind(suffix));
        found.name.ends_with(suffix) && !is_known(found.name) && is_known(bare)) {
        found.name = bare;
    }
    if (found.brackets.empty() && words.rest().starts_with('[')) {
        found.brackets = words.take();
    }
    return found;
}

std::string plain_name(std::string_view typed) {
    const std::string name = fold_case(typed);
    const bool has_prefix = name.starts_with("minecraft:") || name.starts_with("farvox:");
    return name.substr(has_prefix ? name.find(':') + 1 : 0);
}

} // namespace farvox::server
