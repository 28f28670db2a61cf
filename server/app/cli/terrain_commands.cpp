// The subcommands that work on a world's blocks: import, export, pregen, map and places.
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "server/admin/parsing/positions.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/app/cli/command_line.hpp"
#include "server/app/cli/import_command.hpp"
#include "server/exporting/export.hpp"
#include "server/tools/map.hpp"
#include "server/tools/place_finder.hpp"
#include "server/tools/pregen.hpp"

#include <fmt/format.h>

#include <array>

namespace farvox::server {
namespace {

constexpr const char* import_examples =
    R"(A build is a .schem, .schematic, .litematic, .nbt, .mts or .vox. A world is the folder of a
Minecraft Java or Luanti save, a zip of one, a region file, or a map.sqlite. The source is only
read. If DIR has no world, a void one is made. An import that was stopped goes on when it is run
again. For a server that is running, use `ctl import FILE X,Y,Z`.

Examples:
  farvox-server import castle.schem --data ~/worlds/castle
  farvox-server import tower.mts --data ~/worlds/home --at 200,12,-40
  farvox-server import ~/.minecraft/saves/Home --data ~/worlds/old-home --around sea
  farvox-server import ~/.minetest/worlds/farm/map.sqlite --data ~/worlds/farm --json)";

Result<BlockPos> parse_corner(const std::string& text) {
    return parse_block_pos(text);
}

Result<Around> parse_surroundings(const std::string& text) {
    if (text != "void" && text != "sea") {
        return fail("\"{}\" is neither void nor sea", text);
    }
    return text == "sea" ? Around::sea : Around::empty;
}

Result<std::array<int32_t, 2>> parse_centre(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 2) {
        return fail("\"{}\" is not a place; write X,Z, such as 0,-2000", text);
    }
    const BlockPos pos = FARVOX_TRY(parse_block_pos(std::array<std::string_view, 3>{parts[0], "0", parts[1]}));
    return std::array{pos.x, pos.z};
}

Result<std::array<int, 2>> parse_size(const std::string& text) {
    const std::vector<std::string_view> parts = split(text, 'x');
    const Result<int64_t> width = parse_integer(parts.front(), 1, limits::map_side_pixels);
    const Result<int64_t> height = parse_integer(parts.back(), 1, limits::map_side_pixels);
    if (parts.size() > 2 || !width || !height) {
        return fail("\"{}\" is not a size; write WxH, such as 1920x1080, each up to {}", text, limits::map_side_pixels);
    }
    return std::array{static_cast<int>(*width), static_cast<int>(*height)};
}

void add_corners(CLI::App& command, BlockPos& from, BlockPos& to) {
    add_parsed(command, "--from", from, parse_corner, "One corner")->type_name("X,Y,Z")->required();
    add_parsed(command, "--to", to, parse_corner, "The opposite corner")->type_name("X,Y,Z")->required();
}

// For a tool that may make the world.
void add_world_options(CommandLine& line, CLI::App& command, WantedWorld& world) {
    add_parsed(command, "--seed", world.seed, parse_seed, "For a new world: a number or any text; also FARVOX_SEED");
    line.add_setting(command, "terrain");
    line.add_setting(command, "workers");
}

// A tool that makes the world must make it as the server would. One that exists is held only to the flags.
void fill_in(WantedWorld& world, const CommandLine& line, const ServerSettings& settings) {
    const bool is_new = !file_exists(line.folder + "/world.db");
    if (is_new && !world.seed) {
        world.seed = settings.seed;
    }
    if (is_new || line.flags.contains("terrain")) {
        world.terrain = settings.terrain;
    }
}

void add_import(CommandLine& line) {
    CLI::App& command =
        line.add_world_command("import", "Bring in a build or a world of Minecraft, Luanti or MagicaVoxel");
    auto& options = line.new_options<ImportCommand>();
    auto& source = line.new_options<std::string>();
    command.add_option("source", source, "A build's file, or a world")->type_name("SOURCE")->required();
    add_parsed(command, "--at", options.what.at, parse_corner,
               "Where a build's lowest corner goes, or a world's origin at sea level")
        ->type_name("X,Y,Z")
        ->default_str("0,0,0");
    add_parsed(command, "--around", options.what.around, parse_surroundings,
               "What surrounds a world; by default the sea, if it has one")
        ->type_name("void|sea");
    command.add_flag("--overwrite", options.what.overwrite, "Also replace what players have built there");
    line.add_setting(command, "workers");
    CLI::Option* json = add_json_flag(command, options.json);
    command.add_flag("--progress", options.progress_lines, "Before that, print the progress as lines of JSON")
        ->needs(json);
    command.footer(import_examples);
    line.on(command, [&]() -> Result<> {
        const ServerSettings settings = FARVOX_TRY(line.load_settings());
        options.what.source = source;
        options.what.folder = line.folder;
        keep_new_files_private();
        return run_import(options, settings);
    });
}

void add_export(CommandLine& line) {
    CLI::App& command = line.add_world_command("export", "Write a box of the world for Minecraft, Luanti or Blender");
    auto& options = line.new_options<ExportOptions>();
    add_corners(command, options.from, options.to);
    command.add_option("--out", options.out, "A .schem, .mts, .glb or .gltf file")
        ->type_name("FILE")
        ->required()
        ->each([](const std::string& file) { or_usage_error("", export_format(file)); });
    line.add_setting(command, "workers");
    add_json_flag(command, options.json);
    command.footer("It only reads the world, so a server may be running on it.\n\nExample:\n"
                   "  farvox-server export --data world --from -20,0,-20 --to 20,40,20 --out castle.schem");
    line.on(command, [&] {
        options.folder = line.folder;
        options.workers = line.settings_or_defaults().workers;
        return run_export(options);
    });
}

void add_pregen(CommandLine& line) {
    CLI::App& pregen = line.add_world_command("pregen", "Generate and store a box of the world ahead of its players");
    auto& options = line.new_options<PregenOptions>();
    add_world_options(line, pregen, options.world);
    add_corners(pregen, options.from, options.to);
    add_json_flag(pregen, options.json);
    line.on_world(pregen, [&](const ServerSettings& settings) {
        fill_in(options.world, line, settings);
        options.folder = line.folder;
        options.workers = settings.workers;
        return run_pregen(options);
    });
}

void add_map(CommandLine& line) {
    CLI::App& map = line.add_world_command("map", "Draw the world from above, builds included");
    auto& options = line.new_options<MapOptions>();
    auto& size = line.new_options<std::array<int, 2>>();
    size = {options.width, options.height};
    add_world_options(line, map, options.world);
    map.add_option("--out", options.out, "The picture to write")->type_name("FILE.png")->required();
    add_parsed(map, "--centre,--center", options.centre, parse_centre, "The middle; by default the spawn")
        ->type_name("X,Z");
    add_parsed(map, "--size", size, parse_size, "In pixels")
        ->type_name("WxH")
        ->default_str(fmt::format("{}x{}", size[0], size[1]));
    map.add_option("--scale", options.scale, "Blocks to a pixel")->capture_default_str();
    const auto draw = [&](const ServerSettings& settings) {
        fill_in(options.world, line, settings);
        options.folder = line.folder;
        options.width = size[0];
        options.height = size[1];
        options.workers = settings.workers;
        return run_map(options);
    };
    line.on_world(map, draw, FolderUse::beside_a_server);
}

void add_places(CommandLine& line) {
    CLI::App& places = *line.app.add_subcommand("places", "List or draw the places of a seed, without a world");
    auto& options = line.new_options<PlaceFinderOptions>();
    places.add_option("kind", options.kind, "A kind or a tag; by default the nearest of each")->type_name("KIND");
    add_parsed(places, "--seed", options.seed, parse_seed, "A number or any text")->type_name("SEED")->required();
    places.add_option("--mod", options.mod, "A mod to load beside the base game")->type_name("FOLDER");
    add_parsed(places, "--near", options.near, parse_centre, "By default the spawn")->type_name("X,Z");
    places.add_option("--nth", options.nth, "Take the Nth nearest")->check(CLI::Range(1, 100));
    places.add_flag("--json", options.json, "Print it as one JSON object, with its blocks");
    places.add_option("--out", options.out, "Draw it")->type_name("FILE.png");
    places.add_option("--turn", options.view.turn, "Look from another corner")->check(CLI::Range(0, 3));
    places.add_flag("--cut", options.view.cut, "Take away the half that faces you");
    places.add_option("--below", options.view.below, "Take away all above this height over its origin")
        ->check(CLI::Range(limits::world_bottom, limits::world_top));
    places.add_flag("--bare", options.view.bare, "Leave out the ground, and the ceilings of buried pieces");
    places.add_option("--level", options.view.level, "As it is from afar")->check(CLI::Range(0, max_level));
    line.on(places, [&] { return run_place_finder(options); });
}

} // namespace

void add_terrain_commands(CommandLine& line) {
    add_import(line);
    add_export(line);
    add_pregen(line);
    add_map(line);
    add_places(line);
}

} // namespace farvox::server
