#include "common/formats/build_files.hpp"

#include "common/base/text.hpp"
#include "common/formats/codecs/readers.hpp"
#include "common/formats/deflate.hpp"

#include <algorithm>

namespace farvox {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view gzip_magic = "\x1F\x8B";
constexpr std::string_view known_builds =
    "Farvox reads Sponge .schem, MCEdit .schematic, .litematic, structure .nbt, Luanti .mts and MagicaVoxel .vox";

// What files start with that people take for builds.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> other_formats{{
    {"PK\x03\x04", "a zip archive: unpack it, or import it as a world if it holds one"},
    {"SQLite format 3", "an SQLite database: import it as a world if it is Luanti's map.sqlite"},
    {"FVBP", "a Farvox blueprint, which the blueprint library opens as it is"},
    {"\x0A\xE5\xBB\x36", "an Axiom blueprint: export it from Axiom as .schem"},
    {"5:return", "a file of Luanti's WorldEdit: save it with //mtschemcreate as .mts"},
    {"Rar!", "a RAR archive: unpack it first"},
    {"7z\xBC\xAF", "a 7-Zip archive: unpack it first"},
    {"\x89PNG", "a PNG picture"},
    {"\xFF\xD8\xFF", "a JPEG picture"},
    {"glTF", "a glTF model, which has triangles and no blocks"},
    {"<!DOCTYPE", "a web page: download the file that it offers"},
}};

bool has_text(std::string_view bytes, std::string_view text) {
    return bytes.find(text) != std::string_view::npos;
}

// Bedrock's NBT is little-endian and not compressed, and its worlds are LevelDB. A zip lists its names at its end.
Result<> refuse_bedrock(std::string_view file) {
    const std::string_view head = file.substr(0, limits::kib);
    const std::string_view tail = file.substr(file.size() - std::min(file.size(), limits::mib));
    const bool is_structure = head.starts_with("\x0A\0\0"sv) && (has_text(head, "\x03\x0E\0format_version"sv) ||
                                                                 has_text(head, "\x09\x04\0size\x03\x03\0\0\0"sv) ||
                                                                 has_text(head, "\x09\x0D\0block_indices"sv));
    const bool is_archive = head.starts_with("PK") && (has_text(tail, "levelname.txt") ||
                                                       has_text(tail, "db/CURRENT") || has_text(tail, ".mcstructure"));
    if (is_structure || is_archive) {
        return fail(
            ErrorCode::bad_input,
            "it is {} of Minecraft Bedrock, and only the Java edition's files are read: convert it to Java first",
            is_structure ? "a structure (.mcstructure)" : "a world or a pack (.mcworld, .mcpack)");
    }
    return {};
}

Error not_a_build(std::string_view file) {
    for (const auto& [magic, what] : other_formats) {
        if (file.starts_with(magic)) {
            return fail(ErrorCode::bad_input, "it is not a build but {}", what);
        }
    }
    if (gzip_magic.starts_with(file) || mts_magic.starts_with(file) || vox_magic.starts_with(file)) {
        return fail(ErrorCode::damaged, "it is {}", file.empty() ? "empty" : "cut short after its first bytes");
    }
    return fail(ErrorCode::bad_input, "it is not a build in a known format. {}", known_builds);
}

// Any bytes might start with a compound's type, but a root's name is also short.
bool looks_like_nbt(std::string_view bytes) {
    return bytes.starts_with("\x0A\0"sv);
}

Result<ForeignBuild> read_nbt_build(ByteView bytes, int64_t max_cells) {
    NbtDocument document;
    const Nbt root = FARVOX_TRY(document.parse(bytes));
    const Nbt schematic = root["Schematic"].or_else(root);
    if (schematic["Blocks"].type() == NbtType::int8_array) {
        return read_mcedit(schematic, max_cells);
    }
    if (schematic["Width"]) {
        return read_sponge(schematic, bytes, max_cells);
    }
    if (root["Regions"]) {
        return read_litematic(root, max_cells);
    }
    if (root["blocks"] && root["palette"].or_else(root["palettes"])) {
        return read_structure(root, max_cells);
    }
    if (root["Data"]["LevelName"]) {
        return fail(ErrorCode::bad_input, "it is not a build but a world's level.dat: import the folder that it is in");
    }
    return fail(ErrorCode::bad_input, "it is Minecraft's NBT, but not a build. {}", known_builds);
}

// A caller who takes only small builds need not unpack much. The structure format spends the most on a cell.
size_t unpacked_limit(int64_t max_cells) {
    constexpr size_t bytes_per_cell = 40;
    const auto cells = static_cast<size_t>(std::clamp<int64_t>(max_cells, 0, limits::build_cells));
    return std::min(limits::build_unpacked_bytes, 16 * limits::mib + cells * bytes_per_cell);
}

} // namespace

Result<ForeignBuild> read_build(ByteView file, int64_t max_cells) {
    if (file.size() > limits::build_file_bytes) {
        return fail(ErrorCode::bad_input, "it is larger than the limit of {} bytes", limits::build_file_bytes);
    }
    Inflater inflater;
    const bool is_packed = text_of(file).starts_with(gzip_magic);
    if (is_packed) {
        const Inflated unpacked = FARVOX_TRY(inflater.inflate(file, unpacked_limit(max_cells)));
        file = unpacked.bytes;
    }
    const std::string_view text = text_of(file);
    if (text.starts_with(mts_magic)) {
        return read_mts(file, max_cells);
    }
    if (text.starts_with(vox_magic)) {
        return read_vox(file, max_cells);
    }
    FARVOX_TRY(refuse_bedrock(text));
    if (looks_like_nbt(text)) {
        return read_nbt_build(file, max_cells);
    }
    if (is_packed) {
        return fail(ErrorCode::bad_input, "it is compressed with gzip, but holds no build. {}", known_builds);
    }
    return not_a_build(text);
}

Result<ForeignBuild> read_build_file(const Path& path, int64_t max_cells) {
    const std::string file = FARVOX_TRY(read_file(path, limits::build_file_bytes));
    Result<ForeignBuild> build = read_build(bytes_of(file), max_cells);
    if (!build) {
        return fail(build.error().code, "cannot read {}: {}", escape_controls(path.string()), build.error().message);
    }
    return build;
}

} // namespace farvox
