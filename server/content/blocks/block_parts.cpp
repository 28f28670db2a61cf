#include "server/content/blocks/block_parts.hpp"

#include "server/content/blocks/properties.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr float units_per_sixteenth = float{model_units} / box_units;

// The slot of a named texture, which is added if it is new.
uint8_t slot_of(const PartTexture& texture, std::vector<PartTexture>& textures) {
    const auto place = std::ranges::find(textures, texture.name, &PartTexture::name) - textures.begin();
    if (place == std::ssize(textures)) {
        textures.push_back(texture);
    }
    return static_cast<uint8_t>(face_count + place);
}

// From sixteenths to a model's units.
uint16_t read_units(const DataValue& number) {
    return static_cast<uint16_t>(std::lround(number.number(0, box_units) * units_per_sixteenth));
}

ModelPoint read_point(std::span<const DataValue> numbers) {
    return {read_units(numbers[0]), read_units(numbers[1]), read_units(numbers[2])};
}

std::pair<ModelPoint, ModelPoint> read_extent(const DataValue& list) {
    const std::vector<DataValue> numbers = list.items(6, 6);
    const ModelPoint low = read_point(numbers);
    const ModelPoint high = read_point(std::span(numbers).subspan(3));
    if (!std::ranges::equal(low, high, std::less_equal())) {
        list.reject("this is [x0, y0, z0, x1, y1, z1], and must not end below where it starts on any axis");
    }
    return {low, high};
}

glm::vec3 read_vector(const DataValue& list, glm::vec3 fallback) {
    if (!list) {
        return fallback;
    }
    const std::vector<DataValue> numbers = list.items(3, 3);
    const auto part = [&](size_t axis) { return numbers[axis].number(-box_units, 2 * box_units); };
    return glm::vec3(part(0), part(1), part(2)) * units_per_sixteenth;
}

// [u0, v0, u1, v1], from the picture's upper left to its lower right.
void spread_texture(ModelQuad& quad, std::array<uint16_t, 4> area) {
    quad.uvs = {{{area[0], area[3]}, {area[2], area[3]}, {area[2], area[1]}, {area[0], area[1]}}};
    if (quad.corners[2] == quad.corners[3]) {
        quad.uvs[3] = quad.uvs[2];
    }
}

class PartReader {
public:
    void read(const DataValue& part) {
        const size_t first = quads_.size();
        if (const DataValue box = part["box"]) {
            add_box(part, box);
        } else if (const DataValue corners = part["quad"]) {
            add_quad(part, corners);
        } else if (const DataValue cross = part["cross"]) {
            const auto [low, high] = read_extent(cross);
            for (const ModelQuad& sheet : crossed_sheets(low, high)) {
                quads_.push_back(dressed(sheet, part));
            }
        } else {
            part.reject("a part has a box, a quad or a cross");
        }
        move(part, std::span(quads_).subspan(first));
        if (quads_.size() > limits::model_quads) {
            part.reject(fmt::format("a model has at most {} quads", limits::model_quads));
            quads_.clear();
        }
    }

    PartsPtr finish() { return std::make_shared<const BlockParts>(BlockParts{Shared(quads_), textures_}); }

private:
    ModelQuad dressed(ModelQuad quad, const DataValue& table) {
        if (const DataValue texture = table["texture"]) {
            quad.texture = slot_of({texture.text(), texture}, textures_);
        }
        if (const DataValue uv = table["uv"]) {
            std::array<uint16_t, 4> area{};
            std::ranges::transform(uv.items(4, 4), area.begin(), read_units);
            spread_texture(quad, area);
        }
        return quad;
    }

    // A box with no thickness is a sheet, and has only its two large faces.
    void add_box(const DataValue& part, const DataValue& box) {
        const auto [low, high] = read_extent(box);
        const DataValue faces = part["faces"];
        for (const Face face : all_faces) {
            const ModelQuad quad = dressed(quad_of_box(low, high, face), part);
            const DataValue own = faces ? faces[name_of(face)] : faces;
            const bool has_area = quad.corners[0] != quad.corners[1] && quad.corners[1] != quad.corners[2];
            const ModelQuad worn = own.is_table() ? dressed(quad, own) : quad;
            if ((own.is_table() || own.flag_or(true)) && has_area) {
                quads_.push_back(worn);
            }
        }
    }

    void add_quad(const DataValue& part, const DataValue& list) {
        const std::vector<DataValue> points = list.items(3, 4);
        const DataValue side = part["side"];
        const Face face = side ? read_face(side) : Face::south;
        ModelQuad quad{.texture = static_cast<uint8_t>(face)};
        for (size_t n = 0; n < quad.corners.size(); ++n) {
            quad.corners[n] = read_point(points[std::min(n, points.size() - 1)].items(3, 3));
            quad.uvs[n] = quad_of_box(quad.corners[n], quad.corners[n], face).uvs[0];
        }
        if (!side) {
            spread_texture(quad, {0, 0, model_units, model_units});
        }
        quads_.push_back(dressed(quad, part));
        if (part["two_sided"].flag_or(false)) {
            quads_.push_back(reversed(quads_.back()));
        }
    }

    // What would end outside the cell is flattened against its side.
    static void move(const DataValue& part, std::span<ModelQuad> quads) {
        glm::mat4 place = glm::translate(glm::mat4(1), read_vector(part["move"], glm::vec3(0)));
        if (const DataValue rotate = part["rotate"]) {
            constexpr float half_turn = 180;
            glm::vec3 axis(0);
            axis[static_cast<int>(rotate["axis"].choice({"x", "y", "z"}))] = 1;
            const glm::vec3 origin = read_vector(rotate["origin"], glm::vec3(model_units / 2.0F));
            const float angle = glm::radians(rotate["degrees"].number(-half_turn, half_turn));
            place = glm::translate(glm::rotate(glm::translate(place, origin), angle, axis), -origin);
        }
        for (ModelQuad& quad : quads) {
            for (ModelPoint& corner : quad.corners) {
                const glm::vec3 moved = place * glm::vec4(corner[0], corner[1], corner[2], 1);
                const glm::vec<3, uint16_t> kept = glm::round(glm::clamp(moved, 0.0F, float{model_units}));
                corner = {kept.x, kept.y, kept.z};
            }
        }
    }

    BlockModel quads_;
    std::vector<PartTexture> textures_;
};

} // namespace

PartsPtr read_parts(const DataValue& list) {
    PartReader reader;
    for (const DataValue& part : list.items(0, limits::model_quads)) {
        reader.read(part);
    }
    return reader.finish();
}

const BlockParts& ModelAssembler::assemble(const std::vector<PartsPtr>& parts, const Reorientation& reorientation) {
    const auto [entry, is_new] = models_[parts].try_emplace(reorientation);
    BlockParts& whole = entry->second;
    if (!is_new) {
        return whole;
    }
    BlockModel model;
    for (const PartsPtr& part : parts) {
        for (ModelQuad quad : *part->quads) {
            quad.texture = quad.texture < face_count
                               ? static_cast<uint8_t>(reorientation.surface(all_faces[quad.texture]))
                               : slot_of(part->textures[quad.texture - face_count], whole.textures);
            model.push_back(reorientation.shape(quad));
        }
    }
    quad_count_ += model.size();
    whole.quads = Shared(std::move(model));
    return whole;
}

} // namespace farvox::server
