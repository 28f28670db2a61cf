#include "server/tools/place_finder.hpp"

#include "common/base/json_line.hpp"
#include "common/base/text.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/content/mods/mod_names.hpp"
#include "server/terrain/places/places.hpp"
#include "server/tools/png_file.hpp"

#include <fmt/format.h>

#include <cmath>

namespace farvox::server {
namespace {

constexpr size_t listed_places = 5;

Result<GeneratorPtr> generator_for(const PlaceFinderOptions& options) {
    const Path folder = options.mod.empty() ? shared_path("assets") : Path(options.mod);
    ModSet mods = FARVOX_TRY(find_mod_with_dependencies(folder, std::nullopt));
    const Content content = FARVOX_TRY(load_content(std::move(mods)));
    const TerrainMods terrain = TerrainMods::of(content);
    FARVOX_TRY(Generator::check(terrain, *content.blocks)); // for the files' real paths in a message
    GeneratorPtr generator =
        FARVOX_TRY(Generator::create({.seed = options.seed, .files = terrain.files()}, content.blocks));
    return generator;
}

std::vector<PlacePtr> nearest_places(const Places& places, std::string_view kind, BlockPos from, size_t count) {
    std::vector<PlacePtr> found;
    const auto is_new = [&](const Place& place) {
        return std::ranges::none_of(found, [&](const PlacePtr& known) { return known->id == place.id; });
    };
    while (found.size() < count) {
        PlacePtr next = places.nearest(kind, from, limits::world_radius_blocks, is_new);
        if (!next) {
            break;
        }
        found.push_back(std::move(next));
    }
    return found;
}

void print_place(const Place& place, BlockPos from) {
    const BoxSize size = place.box.size();
    fmt::print("{} at {},{},{}, {:.0f} away, in {}{}: {}x{}x{}; pieces: {}; spots: {}\n", place.kind.name,
               place.origin.x, place.origin.y, place.origin.z,
               std::hypot(place.origin.x - from.x, place.origin.z - from.z), place.biome,
               place.style.empty() ? "" : fmt::format(", as {}", place.style), size.x, size.y, size.z,
               place.pieces.size(), place.spots.size());
}

template <typename Named>
void print_counts(std::string_view heading, const std::vector<Named>& all) {
    std::map<std::string, int> counts;
    for (const Named& each : all) {
        ++counts[each.name];
    }
    std::vector<std::string> texts;
    for (const auto& [name, count] : counts) {
        texts.push_back(fmt::format("{} {}", count, name));
    }
    if (!texts.empty()) {
        fmt::print("    {}: {}\n", heading, fmt::join(texts, ", "));
    }
}

Json json_of_cell(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

Json json_of_spot(const Spot& spot) {
    Json data = Json::object();
    for (const auto& entry : spot.data) {
        std::visit([&](const auto& value) { data[entry.first] = value; }, entry.second);
    }
    return {{"name", spot.name},   {"pos", json_of_cell(spot.pos)},   {"facing", name_of(spot.facing)},
            {"piece", spot.piece}, {"loot", text_or_null(spot.loot)}, {"creature", text_or_null(spot.creature)},
            {"data", data}};
}

Json json_of_place(const Generator& generator, const Place& place) {
    Json pieces = Json::array();
    for (const PlacePiece& piece : place.pieces) {
        pieces.push_back({{"name", piece.name},
                          {"low", json_of_cell(piece.box.low)},
                          {"high", json_of_cell(piece.box.high)},
                          {"quarters", piece.quarters}});
    }
    Json spots = Json::array();
    std::ranges::transform(place.spots, std::back_inserter(spots), json_of_spot);

    const Cuboid box = place.box.grown(2).clipped_to_world();
    std::vector<StateId> cells = generated_cells(generator, box, 0);
    std::map<StateId, StateId> numbers;
    std::vector<std::string> palette;
    for (StateId& cell : cells) {
        const auto [known, is_new] = numbers.emplace(cell, static_cast<StateId>(palette.size()));
        if (is_new) {
            palette.push_back((*generator.registry())[cell].text);
        }
        cell = known->second;
    }
    return {{"kind", place.kind.name},
            {"style", text_or_null(place.style)},
            {"origin", json_of_cell(place.origin)},
            {"pieces", pieces},
            {"spots", spots},
            {"low", json_of_cell(box.low)},
            {"high", json_of_cell(box.high)},
            {"palette", palette},
            {"blocks", cells}};
}

void list_kinds(const Places& places, BlockPos from) {
    fmt::print("From {},{},{}:\n", from.x, from.y, from.z);
    for (const PlaceKind& kind : places.kinds()) {
        const auto is_own = [&](const Place& place) { return place.kind.name == kind.name; };
        if (const PlacePtr place = places.nearest(kind.name, from, limits::world_radius_blocks, is_own)) {
            print_place(*place, from);
        } else {
            fmt::print("{}: none nearby\n", kind.name);
        }
    }
}

// A bare name may be the mod's own.
Result<std::string> kind_named(const Places& places, const std::string& typed) {
    std::vector<std::string_view> names;
    for (const PlaceKind& kind : places.kinds()) {
        if (!places.has(typed) && without_mod(kind.name) == typed) {
            return kind.name;
        }
        names.emplace_back(kind.name);
    }
    if (places.has(typed)) {
        return typed;
    }
    return fail(ErrorCode::not_found, "no kind of place has the name or the tag '{}'{}", typed,
                did_you_mean(typed, names));
}

} // namespace

Result<> run_place_finder(const PlaceFinderOptions& options) {
    const bool wants_one = options.json || !options.out.empty();
    if (wants_one && options.kind.empty()) {
        return fail(ErrorCode::bad_input, "name a kind of place, for --out and --json");
    }
    FARVOX_TRY(options.out.empty() ? Result<>() : check_png_name(options.out));
    const GeneratorPtr generator = FARVOX_TRY(generator_for(options));
    const Places& places = generator->places();
    const BlockPos from = options.near ? BlockPos{(*options.near)[0], 0, (*options.near)[1]} : generator->spawn();
    if (options.kind.empty()) {
        list_kinds(places, from);
        return {};
    }

    const std::string kind = FARVOX_TRY(kind_named(places, options.kind));
    const auto skipped = static_cast<size_t>(options.nth - 1);
    const std::vector<PlacePtr> found = nearest_places(places, kind, from, skipped + (wants_one ? 1 : listed_places));
    if (found.size() <= skipped) {
        return fail(ErrorCode::not_found, "found {} of that kind nearby: few sites suit it, or its layouts fail",
                    found.empty() ? "none" : fmt::format("only {}", found.size()));
    }
    for (const PlacePtr& place : std::span(found).subspan(skipped)) {
        if (options.json) {
            fmt::print("{}\n", json_line(json_of_place(*generator, *place)));
        } else {
            print_place(*place, from);
            print_counts("pieces", place->pieces);
            print_counts("spots", place->spots);
        }
    }
    return options.out.empty() ? Result<>() : write_place_picture(*generator, *found.back(), options.view, options.out);
}

} // namespace farvox::server
