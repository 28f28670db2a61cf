#include "server/world/spot_checks.hpp"

#include "common/base/text.hpp"
#include "server/content/loot_tables.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/terrain/places/place_book.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// With a style's words in it, one style in which it names something is enough.
template <typename Exists>
bool names_something(const placing::PlaceBook& book, const Spot& spot, const std::string& text, Exists exists) {
    return text.empty() || std::ranges::any_of(book.styles, [&](const placing::Style& style) {
               const auto names = style.fill_in({text});
               return names && std::ranges::all_of(*names, [&](const placing::WeightedText& name) {
                          return name.text.empty() || exists(resolve_name(spot.mod, name.text, exists));
                      });
           });
}

} // namespace

Result<> check_spots(const TerrainData& terrain, const Content& content) {
    if (!terrain.places) {
        return {};
    }
    const auto is_table = [&](std::string_view name) { return content.loot->has(name); };
    const auto is_creature = [&](std::string_view name) { return content.entity_kinds->find(name).has_value(); };
    for (const placing::Piece& piece : terrain.places->pieces) {
        for (const placing::SpotMark& mark : piece.spots) {
            const Spot& spot = mark.spot;
            if (!names_something(*terrain.places, spot, spot.loot, is_table)) {
                return fail("the spot {} of the piece {}: no [[loot_table]] is named '{}'", spot.name, piece.name,
                            escape_controls(spot.loot));
            }
            if (!names_something(*terrain.places, spot, spot.creature, is_creature)) {
                return fail("the spot {} of the piece {}: no [[creature]] is named '{}'", spot.name, piece.name,
                            escape_controls(spot.creature));
            }
        }
    }
    return {};
}

} // namespace farvox::server
