// A state shares no bytes with the others. Each is then nearly a copy of the one before, offsets and all, which zstd
// packs far better than it does offsets to shared strings, since those differ every time.

#include "protocol/wire/block_conversions.hpp"
#include "protocol/wire/state_runs.hpp"

#include <unordered_map>

namespace farvox::wire {
namespace {

auto write_placed_properties(Builder& builder, const std::vector<PlacedProperty>& properties) {
    const auto write = [&](const PlacedProperty& property) {
        return fb::CreatePlacedProperty(builder, builder.CreateString(property.name),
                                        static_cast<fb::PlacedBy>(property.rule));
    };
    return properties.empty() ? 0 : write_tables(builder, properties, write);
}

flatbuffers::Offset<fb::OtherPart> write_other_part(Builder& builder, const std::optional<OtherPart>& part) {
    return part ? fb::CreateOtherPart(builder, static_cast<fb::Face>(part->side), part->state, part->is_main) : 0;
}

auto write_boxes(Builder& builder, const std::vector<Box>& boxes) {
    return write_structs(builder, boxes, [](const Box& box) {
        return fb::Box(box.min[0], box.min[1], box.min[2], box.max[0], box.max[1], box.max[2]);
    });
}

auto write_names(Builder& builder, const std::vector<std::string>& names) {
    return names.empty() ? 0 : builder.CreateVectorOfStrings(names);
}

flatbuffers::Offset<fb::Textures> write_textures(Builder& builder, const std::array<std::string, face_count>& names) {
    std::array<flatbuffers::Offset<flatbuffers::String>, face_count> faces;
    for (size_t face = 0; face < names.size(); ++face) {
        faces[face] = face > 0 && names[face] == names[0] ? faces[0] : builder.CreateString(names[face]);
    }
    return fb::CreateTextures(builder, faces[0], faces[1], faces[2], faces[3], faces[4], faces[5]);
}

flatbuffers::Offset<fb::BlockEffects> write_effects(Builder& builder, const BlockEffects& effects) {
    const auto dig = write_if_any(builder, effects.dig_sound);
    const auto place = write_if_any(builder, effects.place_sound);
    const auto step = write_if_any(builder, effects.step_sound);
    return fb::CreateBlockEffects(builder, dig, place, step, write_if_any(builder, effects.particles));
}

flatbuffers::Offset<fb::BlockModel> write_model(Builder& builder, const BlockModel& model) {
    return fb::CreateBlockModel(builder, write_structs(builder, model, [](const ModelQuad& quad) {
                                    const auto corner = [&](size_t n) {
                                        return fb::ModelCorner(quad.corners[n][0], quad.corners[n][1],
                                                               quad.corners[n][2], quad.uvs[n][0], quad.uvs[n][1]);
                                    };
                                    return fb::ModelQuad(corner(0), corner(1), corner(2), corner(3), quad.texture,
                                                         quad.is_foliage);
                                }));
}

flatbuffers::Offset<fb::BlockState> write_state(Builder& builder, const BlockState& state, uint16_t model,
                                                StateRun run) {
    const auto name = builder.CreateString(state.name);
    const auto text = builder.CreateString(state.text);
    const auto implied = write_if_any(builder, state.implied);
    const auto boxes = write_boxes(builder, state.boxes);
    const auto collision = state.collision.empty() ? 0 : write_boxes(builder, state.collision);
    const auto placed_properties = write_placed_properties(builder, state.placed_properties);
    const auto other_part = write_other_part(builder, state.other_part);
    const auto liquid = write_if_any(builder, state.liquid);
    const auto merges_to = write_if_any(builder, state.merges_to);
    const auto behaviour = write_if_any(builder, state.behaviour);
    const auto station = write_if_any(builder, state.station);
    const auto category = write_if_any(builder, state.category);
    const auto family = write_if_any(builder, state.family);
    const auto joins = write_names(builder, state.joins);
    const auto effects = state.effects ? write_effects(builder, *state.effects) : 0;
    const auto model_textures = write_names(builder, state.model_textures);
    const auto textures = write_textures(builder, state.textures);
    const fb::Rgb colour = to_wire(state.colour);
    const fb::Rgb light = to_wire(state.light);
    return fb::CreateBlockState(
        builder, name, text, static_cast<fb::Shape>(state.shape), static_cast<fb::Look>(state.look), boxes, textures,
        static_cast<fb::Tint>(state.tint), &colour, &light, state.is_default, state.solid, state.blocks_sky,
        state.replaceable, state.placeable, state.sways, state.holds_text, static_cast<fb::Material>(state.material),
        state.climbable, state.harm, state.dig_ms, static_cast<fb::Tool>(state.tool), state.tier, implied,
        placed_properties, state.faces_player, other_part, state.supports, state.toggled, state.slots, behaviour,
        station, state.is_alias, collision, model, model_textures, state.item_count, liquid, effects, category, family,
        joins, state.holds_own_kind, state.join_sides, merges_to, state.seat, run.like, run.count);
}

Rgb read_light(const fb::Rgb& light) {
    const auto part = [](uint8_t value) { return std::min<uint8_t>(value, max_light); };
    return {part(light.r()), part(light.g()), part(light.b())};
}

std::vector<Box> read_boxes(const flatbuffers::Vector<const fb::Box*>* list, int tallest, Checker& check) {
    const auto read = [&](const fb::Box& wired) {
        const Box box{{wired.min_x(), wired.min_y(), wired.min_z()}, {wired.max_x(), wired.max_y(), wired.max_z()}};
        for (size_t axis = 0; axis < 3; ++axis) {
            check.require(box.min[axis] <= box.max[axis] && box.max[axis] <= (axis == 1 ? tallest : box_units),
                          "a box is outside its cell");
        }
        return box;
    };
    return list == nullptr ? std::vector<Box>() : check.structs(list, limits::model_boxes, read);
}

std::vector<std::string> read_names(const flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>* list,
                                    size_t max_count, Checker& check) {
    const auto read = [&](const flatbuffers::String& name) { return read_texture(name, check); };
    return list == nullptr ? std::vector<std::string>() : check.list(list, max_count, read);
}

Shared<BlockEffects> read_effects(const fb::BlockEffects* wired, Checker& check) {
    return wired == nullptr ? Shared<BlockEffects>()
                            : Shared(BlockEffects{check.name(wired->dig_sound()), check.name(wired->place_sound()),
                                                  check.name(wired->step_sound()), check.name(wired->particles())});
}

ModelQuad read_quad(const fb::ModelQuad& wired, Checker& check) {
    ModelQuad quad{.texture = wired.texture(), .is_foliage = wired.is_foliage()};
    size_t n = 0;
    for (const fb::ModelCorner& at : {wired.a(), wired.b(), wired.c(), wired.d()}) {
        check.require(std::max({at.x(), at.y(), at.z(), at.u(), at.v()}) <= model_units, "a quad is outside its cell");
        quad.corners[n] = {at.x(), at.y(), at.z()};
        quad.uvs[n++] = {at.u(), at.v()};
    }
    return quad;
}

struct ReadModel {
    Shared<BlockModel> quads;
    size_t slots = 0; // of textures, that a state must have to wear it
};

// Many models can share one list of quads, so there is one allowance for all.
std::vector<ReadModel> read_models(const fb::Catalogue& root, Checker& check) {
    size_t allowance = limits::catalogue_quads;
    const auto read = [&](const fb::BlockModel& wired) {
        size_t slots = 0;
        BlockModel quads =
            check.structs(wired.quads(), std::min(allowance, limits::model_quads), [&](const fb::ModelQuad& quad) {
                slots = std::max<size_t>(slots, quad.texture() + 1);
                return read_quad(quad, check);
            });
        allowance -= quads.size();
        return ReadModel{Shared(std::move(quads)), slots};
    };
    return root.models() == nullptr ? std::vector<ReadModel>() : check.list(root.models(), limits::block_states, read);
}

// What placing and using it do.
void read_mechanisms(const fb::BlockState& wired, BlockState& state, Checker& check) {
    if (wired.placed_properties() != nullptr) {
        const auto read = [&](const fb::PlacedProperty& property) {
            return PlacedProperty{check.name(property.name()), static_cast<PlacedBy>(property.rule())};
        };
        state.placed_properties = check.list(wired.placed_properties(), limits::block_properties, read);
        std::erase_if(state.placed_properties, [](const PlacedProperty& each) { return each.rule > PlacedBy::player; });
    }
    if (const fb::OtherPart* part = wired.other_part()) {
        check.require(part->side() <= fb::Face::MAX, "a block's other part is unknown");
        state.other_part = {static_cast<Face>(part->side()), part->state(), part->is_main()};
    }
    check.require(wired.slots() <= limits::container_slots, "a container has too many slots");
    state.faces_player = wired.faces_player();
    state.supports = wired.supports();
    state.holds_own_kind = wired.holds_own_kind();
    state.join_sides = wired.join_sides();
    state.merges_to = check.name(wired.merges_to());
    state.seat = std::min<uint8_t>(wired.seat(), box_units);
    state.toggled = wired.toggled();
    state.slots = wired.slots();
    state.behaviour = check.name(wired.behaviour());
    state.station = check.name(wired.station());
}

BlockState read_state(const fb::BlockState& wired, std::span<const ReadModel> models, Checker& check) {
    BlockState state{
        .name = check.name(wired.name()),
        .text = check.name(wired.text()),
        .implied = check.name(wired.implied()),
        .shape = known_or(wired.shape(), Shape::model),
        .look = known_or(wired.look(), Look::cutout),
        .boxes = read_boxes(wired.boxes(), box_units, check),
        .collision = read_boxes(wired.collision(), tallest_box, check),
        .model_textures = read_names(wired.model_textures(), limits::model_textures, check),
        .tint = known_or(wired.tint(), Tint::none),
        .colour = from_wire(*wired.colour()),
        .light = read_light(*wired.light()),
        .is_default = wired.is_default(),
        .solid = wired.solid(),
        .blocks_sky = wired.blocks_sky(),
        .replaceable = wired.replaceable(),
        .placeable = wired.placeable(),
        .sways = wired.sways(),
        .holds_text = wired.holds_text(),
        .material = known_or(wired.material(), Material::stone),
        .climbable = wired.climbable(),
        .harm = wired.harm(),
        .dig_ms = wired.dig_ms(),
        .tool = static_cast<Tool>(wired.tool()),
        .tier = wired.tier(),
        .item_count = std::max<uint8_t>(wired.item_count(), 1),
        .liquid = check.name(wired.liquid()),
        .effects = read_effects(wired.effects(), check),
        .category = check.name(wired.category()),
        .family = check.name(wired.family()),
        .joins = read_names(wired.joins(), limits::join_groups, check),
        .is_alias = wired.is_alias(),
    };
    read_mechanisms(wired, state, check);
    if (wired.model() != 0 && check.require(wired.model() <= models.size(), "a block's model is unknown")) {
        const ReadModel& model = models[wired.model() - 1];
        check.require(model.slots <= face_count + state.model_textures.size(), "a model wears an unknown texture");
        state.model = model.quads;
    }
    const fb::Textures& faces = *wired.textures();
    std::ranges::transform(
        std::array{faces.west(), faces.east(), faces.down(), faces.up(), faces.north(), faces.south()},
        state.textures.begin(), [&](const auto* name) { return read_texture(*name, check); });
    return state;
}

} // namespace

// A texture's name becomes part of a path.
std::string read_texture(const flatbuffers::String& wired, Checker& check) {
    std::string name = check.text(&wired, limits::asset_name_bytes);
    check.require(name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_:") == std::string::npos,
                  "a texture's name has more than lower-case letters, digits, _ and :");
    return name;
}

WrittenBlocks write_blocks(Builder& builder, const BlockRegistry& blocks, bool with_runs) {
    std::vector<const BlockModel*> models;
    std::unordered_map<const BlockModel*, uint16_t> numbers;
    const auto number_of = [&](const BlockModel& model) {
        const auto [entry, is_new] = numbers.try_emplace(&model, static_cast<uint16_t>(models.size() + 1));
        if (is_new) {
            models.push_back(&model);
        }
        return entry->second;
    };
    const std::vector<StateRun> runs = with_runs ? find_runs(blocks.states()) : std::vector<StateRun>(blocks.size());
    std::vector<flatbuffers::Offset<fb::BlockState>> written;
    for (size_t id = 0; id < blocks.size(); id += 1 + runs[id].count) {
        const BlockState& state = blocks.states()[id];
        written.push_back(write_state(builder, state, state.model ? number_of(*state.model) : 0, runs[id]));
    }
    const auto states = builder.CreateVector(written);
    return {states,
            write_tables(builder, models, [&](const BlockModel* model) { return write_model(builder, *model); })};
}

std::vector<BlockState> read_blocks(const fb::Catalogue& root, Checker& check) {
    const std::vector<ReadModel> models = read_models(root, check);
    size_t count = 0;
    for (const fb::BlockState* wired : *root.states()) {
        count += 1 + wired->run_length();
    }
    std::vector<BlockState> states;
    if (!check.require(count <= limits::block_states, "a list is too long")) {
        return states;
    }

    states.reserve(count);
    for (const fb::BlockState* wired : *root.states()) {
        const size_t head = states.size();
        const size_t length = wired->run_length();
        states.push_back(read_state(*wired, models, check));
        if (!check.require(length == 0 || wired->run_like() + length < head,
                           "a run of states is like none before it")) {
            return {};
        }
        for (size_t offset = 1; offset <= length; ++offset) {
            const BlockState& state = states.emplace_back(repeat_state(states, head, wired->run_like(), offset));
            if (!check.require(state.text.size() <= limits::asset_name_bytes, "a text is too long")) {
                return {};
            }
        }
    }
    for (const BlockState& state : states) {
        check.require(state.toggled < count, "a block toggles to an unknown state");
        check.require(!state.other_part || state.other_part->state < count, "a block's other part is unknown");
    }
    return states;
}

} // namespace farvox::wire
