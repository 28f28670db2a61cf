// The base game's names have no prefix, and a mod's are `mod:name`. A mod may leave out its own prefix.
#pragma once

#include "common/sim/items/items.hpp"

#include <functional>

namespace farvox::server {

using NameExists = std::function<bool(std::string_view name)>;

// Whether it is 1 to data_name_bytes of lower-case letters, digits and `_`.
bool is_bare_name(std::string_view name);

// "ruby" of "ruby:ore", and "base" of "stone".
std::string_view mod_of_name(std::string_view name);

// "ore" of "ruby:ore".
std::string_view without_mod(std::string_view name);

// What everyone calls the `ore` that `ruby` defines: "ruby:ore". A prefix that is typed stays, unless it is "base:".
std::string own_name(std::string_view mod, std::string_view typed);

// What `mod` means by a name: a bare one is its own if that exists, and otherwise the base game's.
std::string resolve_name(std::string_view mod, std::string_view typed, const NameExists& exists);

// As BlockRegistry::parse and ItemBook::parse_stack, for text that `mod` typed.
Result<StateId> resolve_block(const BlockRegistry& blocks, std::string_view mod, std::string_view typed);
Result<ItemStack> resolve_item(const ItemBook& items, std::string_view mod, std::string_view typed, uint16_t count = 1);

} // namespace farvox::server
