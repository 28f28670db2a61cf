#include "server/content/mods/mod_names.hpp"

#include "common/base/text.hpp"
#include "server/content/mods/mod.hpp"

namespace farvox::server {
namespace {

// `typed` may go on with properties or data in brackets.
template <typename Parse>
auto parse_as_typed(std::string_view mod, std::string_view typed, const NameExists& exists, const Parse& parse) {
    const size_t open = std::min(typed.find('['), typed.size());
    const std::string_view name = trim(typed.substr(0, open));
    return parse(resolve_name(mod, name, exists).append(typed.substr(open)));
}

} // namespace

bool is_bare_name(std::string_view name) {
    return !name.empty() && name.size() <= limits::data_name_bytes &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

std::string_view mod_of_name(std::string_view name) {
    const size_t colon = name.find(':');
    return colon == std::string_view::npos ? base_mod_name : name.substr(0, colon);
}

std::string_view without_mod(std::string_view name) {
    const size_t colon = name.find(':');
    return colon == std::string_view::npos ? name : name.substr(colon + 1);
}

std::string own_name(std::string_view mod, std::string_view typed) {
    const std::string_view owner = typed.find(':') == std::string_view::npos ? mod : mod_of_name(typed);
    std::string name(owner == base_mod_name ? "" : owner);
    return name.append(name.empty() ? "" : ":").append(without_mod(typed));
}

std::string resolve_name(std::string_view mod, std::string_view typed, const NameExists& exists) {
    std::string own = own_name(mod, typed);
    return typed.find(':') != std::string_view::npos || exists(own) ? own : std::string(typed);
}

Result<StateId> resolve_block(const BlockRegistry& blocks, std::string_view mod, std::string_view typed) {
    return parse_as_typed(
        mod, typed, [&](std::string_view name) { return blocks.defines(name); },
        [&](std::string_view text) { return blocks.parse(text); });
}

Result<ItemStack> resolve_item(const ItemBook& items, std::string_view mod, std::string_view typed, uint16_t count) {
    return parse_as_typed(
        mod, typed, [&](std::string_view name) { return items.find(name) != no_item; },
        [&](std::string_view text) { return items.parse_stack(text, count); });
}

} // namespace farvox::server
