// Blocks are drawn as quads from one array of small textures. So pairs of triangles are joined again, and the boxes of
// texels that the faces show are cut out of their pictures and packed into tiles, row by row.

#include "server/media/block_mesh.hpp"

#include "server/media/face_sides.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace farvox::server {
namespace {

// In blocks. What sticks out of the cell by less is flattened against its side.
constexpr float cell_slack = 1.0F / 32;

// Of a position or a texture coordinate.
constexpr float corner_tolerance = 1e-4F;

struct Facet {
    std::array<ModelVertex, 4> corners; // a triangle repeats its last
    SceneTriangle first;
};

// The parallelogram that two triangles make, if they do.
std::optional<Facet> joined(const SceneTriangle& one, const SceneTriangle& other) {
    if (one.image != other.image || one.shape.tint != other.shape.tint) {
        return std::nullopt;
    }
    for (size_t pairing = 0; pairing < 9; ++pairing) {
        const auto corner = [](const SceneTriangle& triangle, size_t place) {
            return triangle.shape.corners[place % 3];
        };
        const ModelVertex a = corner(one, pairing);
        const ModelVertex b = corner(one, pairing + 1);
        const ModelVertex c = corner(one, pairing + 2);
        const ModelVertex d = corner(other, pairing / 3 + 2);
        if (corner(other, pairing / 3) == b && corner(other, pairing / 3 + 1) == a &&
            glm::length(a.position + b.position - c.position - d.position) < corner_tolerance &&
            glm::length(a.uv + b.uv - c.uv - d.uv) < corner_tolerance) {
            return Facet{{a, d, b, c}, one};
        }
    }
    return std::nullopt;
}

std::vector<Facet> facets_of(const GltfScene& scene) {
    std::vector<glm::mat4> places;
    std::vector<SceneTriangle> triangles;
    for (const SceneNode& node : scene.nodes) {
        places.push_back((node.parent ? places[*node.parent] : glm::mat4(1)) * node.transform());
        for (const auto& [shape, image] : node.triangles) {
            triangles.push_back({transformed(shape, places.back()), image});
        }
    }
    std::vector<Facet> facets;
    for (size_t next = 0; next < triangles.size(); ++next) {
        const std::optional<Facet> quad =
            next + 1 < triangles.size() ? joined(triangles[next], triangles[next + 1]) : std::nullopt;
        const auto& [a, b, c] = triangles[next].shape.corners;
        facets.push_back(quad.value_or(Facet{{a, b, c, c}, triangles[next]}));
        next += quad ? 1 : 0;
    }
    return facets;
}

// Where the scene's origin lies in the cell.
Result<glm::vec3> origin_in_cell(std::span<const Facet> facets) {
    glm::vec3 low(std::numeric_limits<float>::max());
    glm::vec3 high = -low;
    for (const Facet& facet : facets) {
        for (const ModelVertex& corner : facet.corners) {
            if (!std::isfinite(glm::length(corner.position))) {
                return fail("it is scaled beyond all measure");
            }
            low = glm::min(low, corner.position);
            high = glm::max(high, corner.position);
        }
    }
    for (const glm::vec3 origin : {glm::vec3(0.5F, 0, 0.5F), glm::vec3(0), glm::vec3(0.5F)}) {
        if (glm::all(glm::greaterThan(low + origin, glm::vec3(-cell_slack))) &&
            glm::all(glm::lessThan(high + origin, glm::vec3(1 + cell_slack)))) {
            return origin;
        }
    }
    low *= box_units;
    high *= box_units;
    return fail(
        "it reaches from {:.3g} {:.3g} {:.3g} to {:.3g} {:.3g} {:.3g} sixteenths, and a block's model must lie within "
        "-8 0 -8 to 8 16 8; is its export scale 16?",
        low.x, low.y, low.z, high.x, high.y, high.z);
}

class TilePacker {
public:
    explicit TilePacker(const GltfScene& scene) : scene_(scene) {}

    // Gives the quad its texture and its coordinates.
    Result<> dress(ModelQuad& quad, const Facet& facet) {
        const Image& image = facet.first.image ? scene_.images[*facet.first.image] : white_;
        const glm::ivec2 size(image.width, image.height);

        // Three corners of a face span all four, unless its picture is turned.
        TexelBox box = TexelBox::of(facet.first.shape, image);
        const TexelBox rest = TexelBox::of({{facet.corners[0], facet.corners[1], facet.corners[2]}}, image);
        box = {glm::min(box.low, rest.low), glm::max(box.high, rest.high)};
        const bool is_small = std::max(size.x, size.y) <= tile_side;
        const Patch patch =
            FARVOX_TRY(patch_of({&image, is_small ? TexelBox{{0, 0}, size} : box, facet.first.shape.tint}));

        // They stay just inside their box, so that no neighbouring texel shows along an edge.
        constexpr int units = model_units / tile_side;
        const glm::ivec2 shift = patch.corner - patch.source.box.low;
        quad.texture = patch.tile;
        for (size_t n = 0; n < quad.uvs.size(); ++n) {
            const glm::ivec2 uv = glm::round((facet.corners[n].uv * glm::vec2(size) + glm::vec2(shift)) * float{units});
            const glm::vec<2, uint16_t> kept =
                glm::clamp(uv, (box.low + shift) * units + 1, (box.high + shift) * units - 1);
            quad.uvs[n] = {kept.x, kept.y};
        }
        for (int y = box.low.y; y < box.high.y; ++y) {
            has_holes = has_holes || std::any_of(&image.at(box.low.x, y), &image.at(box.low.x, y) + box.size().x,
                                                 [](Rgba texel) { return texel.a == 0; });
        }
        return {};
    }

    std::vector<Image> tiles;
    bool has_holes = false;

private:
    struct Source {
        const Image* image = nullptr;
        TexelBox box;
        Rgb tint;
    };

    struct Patch {
        Source source;
        uint8_t tile = 0;
        glm::ivec2 corner{0};
    };

    Result<Patch> patch_of(const Source& source) {
        const auto holds_it = [&](const Patch& patch) {
            const auto& [image, box, tint] = patch.source;
            return image == source.image && tint == source.tint && glm::min(box.low, source.box.low) == box.low &&
                   glm::max(box.high, source.box.high) == box.high;
        };
        if (const auto found = std::ranges::find_if(patches_, holds_it); found != patches_.end()) {
            return *found;
        }
        const glm::ivec2 size = source.box.size();
        if (std::max(size.x, size.y) > tile_side) {
            return fail("a face shows {}x{} texels, and one of a block may show at most {}x{}", size.x, size.y,
                        tile_side, tile_side);
        }
        next_ = next_.x + size.x > tile_side ? glm::ivec2(0, row_end_) : next_;
        if (tiles.empty() || next_.y + size.y > tile_side) {
            tiles.push_back(Image::filled(tile_side, tile_side, {0, 0, 0, 0}));
            next_ = {0, 0};
            row_end_ = 0;
        }
        if (tiles.size() > limits::model_textures) {
            return fail("its faces show more texels than fit in {} textures of {}x{}", limits::model_textures,
                        tile_side, tile_side);
        }
        patches_.push_back({source, static_cast<uint8_t>(tiles.size() - 1), next_});
        paint(patches_.back());
        row_end_ = std::max(row_end_, next_.y + size.y);
        next_.x += size.x;
        return patches_.back();
    }

    void paint(const Patch& patch) {
        const auto& [image, box, tint] = patch.source;
        const auto scaled = [](uint8_t value, uint8_t by) { return static_cast<uint8_t>(value * by / UINT8_MAX); };
        for (int y = 0; y < box.size().y; ++y) {
            for (int x = 0; x < box.size().x; ++x) {
                const Rgba texel = image->at(box.low.x + x, box.low.y + y);
                tiles[patch.tile].at(patch.corner.x + x, patch.corner.y + y) = {
                    scaled(texel.r, tint.r), scaled(texel.g, tint.g), scaled(texel.b, tint.b), texel.a};
            }
        }
    }

    const GltfScene& scene_;
    Image white_ = Image::filled(1, 1, {255, 255, 255});
    std::vector<Patch> patches_;
    glm::ivec2 next_{0};
    int row_end_ = 0;
};

// Mipmaps blend a hole's colour into its neighbours, and from afar a block shows its tile without holes.
void colour_holes(Image& tile) {
    glm::ivec4 sum(0);
    for (const Rgba texel : tile.pixels) {
        sum += texel.a > 0 ? glm::ivec4(texel.r, texel.g, texel.b, 1) : glm::ivec4(0);
    }
    const glm::vec<3, uint8_t> mean = glm::ivec3(sum) / std::max(sum.w, 1);
    std::ranges::replace_if(
        tile.pixels, [](Rgba texel) { return texel.a == 0; }, Rgba{mean.r, mean.g, mean.b, 0});
}

// In whole sixteenths, and at least one thick.
Box bounds_of(const BlockModel& quads) {
    constexpr int units = model_units / box_units;
    Box box{{box_units - 1, box_units - 1, box_units - 1}, {1, 1, 1}};
    for (const ModelQuad& quad : quads) {
        for (const ModelPoint& corner : quad.corners) {
            for (size_t axis = 0; axis < corner.size(); ++axis) {
                box.min[axis] = std::min(box.min[axis], static_cast<uint8_t>(corner[axis] / units));
                box.max[axis] = std::max(box.max[axis], static_cast<uint8_t>((corner[axis] + units - 1) / units));
            }
        }
    }
    for (size_t axis = 0; axis < box.max.size(); ++axis) {
        box.max[axis] = std::max<uint8_t>(box.max[axis], box.min[axis] + 1);
    }
    return box;
}

} // namespace

Result<BlockMesh> make_block_mesh(const GltfScene& scene) {
    const std::vector<Facet> facets = facets_of(scene);
    if (facets.size() > limits::model_quads) {
        return fail("it has {} faces with the backs that show, and a block may have at most {}", facets.size(),
                    limits::model_quads);
    }
    const glm::vec3 origin = FARVOX_TRY(origin_in_cell(facets));
    TilePacker packer(scene);
    BlockModel quads;
    for (const Facet& facet : facets) {
        ModelQuad& quad = quads.emplace_back();
        for (size_t n = 0; n < quad.corners.size(); ++n) {
            const glm::vec<3, uint16_t> point =
                glm::round(glm::clamp(facet.corners[n].position + origin, 0.0F, 1.0F) * float{model_units});
            quad.corners[n] = {point.x, point.y, point.z};
        }
        FARVOX_TRY(packer.dress(quad, facet));
    }
    std::ranges::for_each(packer.tiles, colour_holes);
    const Box bounds = bounds_of(quads);
    return BlockMesh{std::move(quads), std::move(packer.tiles), bounds, packer.has_holes};
}

} // namespace farvox::server
