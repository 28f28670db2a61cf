#include "server/exporting/export.hpp"

#include "common/base/json_line.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/base/text.hpp"
#include "common/formats/build_files.hpp"
#include "server/exporting/foreign_box.hpp"
#include "server/exporting/gltf_export.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr std::array<std::string_view, 4> export_format_names{"schem", "mts", "glb", "gltf"};

struct ExportedFile {
    std::string bytes;
    std::map<std::string, int64_t, std::less<>> left_out;
};

Result<ExportedFile> build_file(const WorldBox& box, const WorldFolder& world, const Path& folder,
                                ExportFormat format) {
    const TranslatorPtr translator = FARVOX_TRY(load_translator(world, std::array{mapping_file(folder)}));
    const auto named_for = [&](SourceGame game) { return foreign_box(box, game, world, *translator); };
    if (format == ExportFormat::mts) {
        const ForeignBuild luanti = named_for(SourceGame::luanti);
        const Bytes file = FARVOX_TRY(write_mts(luanti));
        return ExportedFile{std::string(text_of(file)), luanti.left_out};
    }
    ForeignBuild minecraft = named_for(SourceGame::minecraft);
    ForeignBuild own = named_for(SourceGame::farvox);
    const Bytes file = FARVOX_TRY(write_schem(minecraft, &own));

    // Whoever exports a build may go on to delete it, so a file that is past the reader's limits must not be written.
    minecraft.cells = own.cells = std::vector<uint16_t>();
    if (const Result<ForeignBuild> back = read_build(file); !back) {
        return fail(back.error().code, "the file could not be imported again, because {}; export it in parts",
                    back.error().message);
    }
    return ExportedFile{std::string(text_of(file)), minecraft.left_out};
}

Result<ExportedFile> model_file(const WorldBox& box, const WorldFolder& world, const Path& out, GltfForm form) {
    std::vector<ExportedSurface> surfaces = FARVOX_TRY(mesh_box(box, *world.blocks));
    if (surfaces.empty()) {
        return fail(ErrorCode::bad_input, "there is nothing to see in the box; check --from and --to");
    }
    ExportedScene scene{escape_controls(out.stem().string()), std::move(surfaces), world.assets,
                        world.generator->biomes()};
    std::string file = FARVOX_TRY(write_gltf(std::move(scene), form));
    return ExportedFile{std::move(file)};
}

void print_export(const ExportOptions& options, ExportFormat format, const Cuboid& bounds, int64_t blocks,
                  const ExportedFile& file) {
    const BoxSize size = bounds.size();
    if (options.json) {
        const auto corner = [](BlockPos pos) { return Json::array({pos.x, pos.y, pos.z}); };
        fmt::print("{}\n", json_line({{"out", options.out},
                                      {"format", export_format_names[static_cast<size_t>(format)]},
                                      {"from", corner(bounds.low)},
                                      {"to", corner(bounds.high)},
                                      {"blocks", blocks},
                                      {"bytes", file.bytes.size()},
                                      {"left_out", file.left_out}}));
        return;
    }
    fmt::print("Wrote {}: a box of {} by {} by {}, with {} {} not air.\n", escape_controls(options.out), size.x, size.y,
               size.z, blocks, blocks == 1 ? "block that is" : "blocks that are");
    for (const auto& [what, count] : file.left_out) {
        fmt::print("Left out: {} ({}).\n", what, count);
    }
}

} // namespace

Result<ExportFormat> export_format(const std::string& out) {
    const std::string extension = fold_case(Path(out).extension().string());
    for (size_t format = 0; format < export_format_names.size(); ++format) {
        if (extension == fmt::format(".{}", export_format_names[format])) {
            return static_cast<ExportFormat>(format);
        }
    }
    return fail(ErrorCode::bad_input,
                "the format follows the extension, and '{}' has none that can be written; give .schem for Minecraft "
                "and Farvox, .mts for Luanti, or .glb or .gltf for Blender",
                out);
}

Result<> run_export(const ExportOptions& options) {
    const ExportFormat format = FARVOX_TRY(export_format(options.out));
    const Cuboid bounds = FARVOX_TRY(box_to_export(options.from, options.to));
    if (std::error_code ignored; !std::filesystem::exists(options.folder + "/world.db", ignored)) {
        return fail(ErrorCode::not_found, "there is no world in {}; check --data", options.folder);
    }
    const TemporaryFolder scratch;
    const std::unique_ptr<WorldFolder> world = FARVOX_TRY(WorldFolder::open_to_read(options.folder, scratch.path()));
    const WorldBox box = FARVOX_TRY(copy_world_box(*world, bounds, options.workers));

    const bool is_model = format == ExportFormat::glb || format == ExportFormat::gltf;
    const GltfForm form = format == ExportFormat::glb ? GltfForm::binary : GltfForm::text;
    const ExportedFile file = FARVOX_TRY(is_model ? model_file(box, *world, options.out, form)
                                                  : build_file(box, *world, options.folder, format));
    FARVOX_TRY(write_file(options.out, file.bytes));
    print_export(options, format, bounds, std::ssize(box.cells) - std::ranges::count(box.cells, air), file);
    return {};
}

} // namespace farvox::server
