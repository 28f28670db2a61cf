#include "common/base/compression.hpp"
#include "common/base/text.hpp"
#include "protocol/schema/catalogue_generated.h"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/server_messages.hpp"

namespace farvox {
namespace {

using namespace wire;

fb::Rgb write_colour(Rgb colour) {
    return {colour.r, colour.g, colour.b};
}

Rgb read_colour(const fb::Rgb* colour, uint8_t brightest = 255) {
    return {std::min(colour->r(), brightest), std::min(colour->g(), brightest), std::min(colour->b(), brightest)};
}

flatbuffers::Offset<fb::BlockState> write_state(Builder& builder, const BlockState& state) {
    const auto name = builder.CreateSharedString(state.name);
    const auto text = builder.CreateSharedString(state.text);
    const auto boxes = write_structs(builder, state.boxes, [](const Box& box) {
        return fb::Box(box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]);
    });
    const auto textures = write_tables(builder, state.textures,
                                       [&](const std::string& texture) { return builder.CreateSharedString(texture); });
    const fb::Rgb colour = write_colour(state.colour);
    const fb::Rgb light = write_colour(state.light);
    return fb::CreateBlockState(builder, name, text, static_cast<fb::Shape>(state.shape),
                                static_cast<fb::Look>(state.look), boxes, textures, static_cast<fb::Tint>(state.tint),
                                &colour, &light, state.is_default, state.solid, state.blocks_sky, state.replaceable,
                                state.placeable, state.sways, state.holds_text);
}

flatbuffers::Offset<fb::Biome> write_biome(Builder& builder, const Biome& biome) {
    const fb::Rgb grass = write_colour(biome.grass);
    const fb::Rgb foliage = write_colour(biome.foliage);
    const fb::Rgb water = write_colour(biome.water);
    return fb::CreateBiome(builder, builder.CreateString(biome.name), &grass, &foliage, &water);
}

std::string read_name(const flatbuffers::String* wired, Checker& check) {
    std::string name = check.text(wired, limits::asset_name_bytes);
    check.require(is_plain_text(name), "a name holds control characters");
    return name;
}

// A texture's name becomes part of a path.
std::string read_texture(const flatbuffers::String& wired, Checker& check) {
    std::string name = check.text(&wired, limits::asset_name_bytes);
    check.require(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos,
                  "a texture's name has more than lower-case letters, digits and _");
    return name;
}

Box read_box(const fb::Box& wired, Checker& check) {
    const Box box{{wired.min_x(), wired.min_y(), wired.min_z()}, {wired.max_x(), wired.max_y(), wired.max_z()}};
    for (size_t axis = 0; axis < 3; ++axis) {
        check.require(box.min[axis] <= box.max[axis] && box.max[axis] <= box_units, "a box is outside its cell");
    }
    return box;
}

template <typename Plain, typename Wired>
Plain known_or(Wired value, Plain fallback) {
    return value <= Wired::MAX ? static_cast<Plain>(value) : fallback;
}

BlockState read_state(const fb::BlockState& wired, Checker& check) {
    BlockState state{
        .name = read_name(wired.name(), check),
        .text = read_name(wired.text(), check),
        .shape = known_or(wired.shape(), Shape::model),
        .look = known_or(wired.look(), Look::cutout),
        .boxes =
            check.structs(wired.boxes(), limits::model_boxes, [&](const auto& box) { return read_box(box, check); }),
        .tint = known_or(wired.tint(), Tint::none),
        .colour = read_colour(wired.colour()),
        .light = read_colour(wired.light(), max_light),
        .is_default = wired.is_default(),
        .solid = wired.solid(),
        .blocks_sky = wired.blocks_sky(),
        .replaceable = wired.replaceable(),
        .placeable = wired.placeable(),
        .sways = wired.sways(),
        .holds_text = wired.holds_text(),
    };
    std::ranges::move(
        check.list(wired.textures(), face_count, [&](const auto& name) { return read_texture(name, check); }),
        state.textures.begin());
    return state;
}

Biome read_biome(const fb::Biome& biome, Checker& check) {
    return {read_name(biome.name(), check), read_colour(biome.grass()), read_colour(biome.foliage()),
            read_colour(biome.water())};
}

} // namespace

Bytes encode_catalogue(const Catalogue& catalogue) {
    Builder builder;
    const auto states = write_tables(builder, catalogue.blocks->states(),
                                     [&](const BlockState& state) { return write_state(builder, state); });
    const auto biomes =
        write_tables(builder, catalogue.biomes, [&](const Biome& biome) { return write_biome(builder, biome); });
    builder.Finish(fb::CreateCatalogue(builder, states, biomes));
    return compress({ByteView(builder.GetBufferPointer(), builder.GetSize())});
}

Result<Catalogue> decode_catalogue(ByteView encoded) {
    Bytes plain;
    FARVOX_TRY(decompress(encoded, limits::catalogue_bytes, plain));
    const auto* root = verified<fb::Catalogue>(plain);
    if (root == nullptr) {
        return fail("the list of blocks does not follow the schema");
    }

    Checker check;
    std::vector<BlockState> states =
        check.list(root->states(), limits::block_states, [&](const auto& state) { return read_state(state, check); });
    Catalogue catalogue{.biomes = check.list(root->biomes(), limits::biomes,
                                             [&](const auto& biome) { return read_biome(biome, check); })};
    check.require(!catalogue.biomes.empty(), "there are no biomes");
    if (check.require(!states.empty() && states[air].name == "air", "state 0 is not air")) {
        catalogue.blocks = std::make_shared<const BlockRegistry>(std::move(states));
    }
    return check.finish(std::move(catalogue));
}

} // namespace farvox
