// A face that lies in a side of its cell is dropped where the neighbour covers it. Both are known as masks of that
// side, in sixteenths: a face's is rounded outwards and a cover's inwards, so nothing that can be seen is ever dropped.

#include "server/exporting/box_mesh.hpp"

#include "server/exporting/limits.hpp"

#include <algorithm>
#include <bitset>

namespace farvox::server {
namespace {

constexpr int square_units = model_units / box_units;
constexpr uint16_t sheet_inset = model_units / 8; // as the game draws plants
constexpr int surface_dip = 2;                    // or the top of a liquid would flicker against that of a fence in it
constexpr size_t no_surface = SIZE_MAX;

using SideSquares = std::bitset<size_t{box_units} * box_units>;

struct ShapeFace {
    ModelQuad quad;
    bool is_two_sided = false;
    std::optional<Face> border; // the side that it lies in and looks out of
    SideSquares area;
    std::vector<size_t> surfaces; // by biome, once it has been there
};

struct BlockShape {
    std::vector<ShapeFace> faces;
    std::array<SideSquares, face_count> covers;

    const SideSquares& cover(Face side) const { return covers[static_cast<size_t>(side)]; }
};

// Twice the area of a quad as seen against an axis, and negative from behind.
int area_along(const ModelQuad& quad, int axis) {
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    const auto& [a, b, c, d] = quad.corners;
    return (c[u] - a[u]) * (d[v] - b[v]) - (c[v] - a[v]) * (d[u] - b[u]);
}

std::pair<int, int> extent_along(const ModelQuad& quad, int axis) {
    const auto& [a, b, c, d] = quad.corners;
    return std::minmax<int>({a[axis], b[axis], c[axis], d[axis]});
}

std::optional<Face> border_side(const ModelQuad& quad) {
    for (const Face side : all_faces) {
        const int axis = axis_of(side);
        const int plane = step_of(side, axis) > 0 ? model_units : 0;
        if (extent_along(quad, axis) == std::pair(plane, plane) && area_along(quad, axis) * step_of(side, axis) > 0) {
            return side;
        }
    }
    return std::nullopt;
}

void mark_border(ShapeFace& face, BlockShape& shape) {
    const int axis = axis_of(*face.border);
    const auto [left, right] = extent_along(face.quad, (axis + 1) % 3);
    const auto [bottom, top] = extent_along(face.quad, (axis + 2) % 3);
    const bool is_rectangle = std::abs(area_along(face.quad, axis)) == 2 * (right - left) * (top - bottom);
    for (size_t square = 0; square < face.area.size(); ++square) {
        const int u = static_cast<int>(square) % box_units * square_units;
        const int v = static_cast<int>(square) / box_units * square_units;
        face.area[square] = u < right && u + square_units > left && v < top && v + square_units > bottom;
        if (is_rectangle && u >= left && u + square_units <= right && v >= bottom && v + square_units <= top) {
            shape.covers[static_cast<size_t>(*face.border)].set(square);
        }
    }
}

// The front and the back of a sheet become one face, since a ray tracer sees both sides of each and would mix them.
BlockShape shape_of_model(const BlockModel& model) {
    BlockShape shape;
    for (const ModelQuad& quad : model) {
        const auto twin = std::ranges::find_if(shape.faces, [&](const ShapeFace& face) {
            return std::ranges::is_permutation(face.quad.corners, quad.corners);
        });
        if (twin != shape.faces.end()) {
            twin->is_two_sided = true;
        } else if (area_along(quad, 0) != 0 || area_along(quad, 1) != 0 || area_along(quad, 2) != 0) {
            shape.faces.push_back({.quad = quad});
        }
    }
    for (ShapeFace& face : shape.faces) {
        face.border = face.is_two_sided ? std::nullopt : border_side(face.quad);
        if (face.border) {
            mark_border(face, shape);
        }
    }
    return shape;
}

BlockModel model_of_state(const BlockState& state) {
    constexpr uint16_t far_inset = model_units - sheet_inset;
    if (state.shape == Shape::none || state.look == Look::invisible) {
        return {};
    }
    if (state.shape == Shape::cross) {
        return crossed_sheets({sheet_inset, 0, sheet_inset}, {far_inset, model_units, far_inset});
    }
    if (state.shape == Shape::model) {
        return state.model ? *state.model : model_of_boxes(state.boxes);
    }
    return model_of_boxes(std::array{Box{}});
}

// One sees into a canopy, so the face between two such blocks is kept, once.
bool is_leaves(const BlockState& state) {
    return state.shape == Shape::cube && state.look == Look::cutout && state.material == Material::plant;
}

class BoxMesher {
public:
    BoxMesher(const WorldBox& box, const BlockRegistry& blocks) : box_(box), blocks_(blocks), shapes_(blocks.size()) {}

    Result<std::vector<ExportedSurface>> run() {
        for (BlockPos cell; cell.y < box_.size.y; ++cell.y) {
            for (cell.z = 0; cell.z < box_.size.z; ++cell.z) {
                for (cell.x = 0; cell.x < box_.size.x; ++cell.x) {
                    add_cell(cell);
                }
                if (face_count_ > limits::export_faces) {
                    return fail(ErrorCode::bad_input, "the model would have more than {} faces; export it in parts",
                                limits::export_faces);
                }
            }
        }
        return std::move(surfaces_);
    }

private:
    BlockShape& shape(StateId id) {
        if (!shapes_[id]) {
            shapes_[id] = std::make_unique<BlockShape>(shape_of_model(model_of_state(blocks_[id])));
        }
        return *shapes_[id];
    }

    void add_cell(BlockPos cell) {
        const StateId id = box_.at(cell);
        if (id == air) {
            return;
        }
        if (blocks_.liquid_in(id) != air) {
            add_liquid(cell, id);
        }
        if (blocks_[id].shape == Shape::liquid) {
            return;
        }
        for (ShapeFace& face : shape(id).faces) {
            if (!face.border || !is_hidden(face, id, box_.at(cell.beside(*face.border)))) {
                surface_for(face, id, cell).quads.push_back({cell, face.quad});
            }
        }
    }

    // What can be seen through hides only its like, as panes do.
    bool is_hidden(const ShapeFace& face, StateId id, StateId neighbour) {
        const BlockState& other = blocks_[neighbour];
        if (other.is_opaque_cube()) {
            return true;
        }
        if (is_leaves(blocks_[id]) && is_leaves(other)) {
            return step_of(*face.border, axis_of(*face.border)) < 0;
        }
        const bool hides = other.shape != Shape::liquid &&
                           (other.look == Look::opaque || blocks_.default_of(neighbour) == blocks_.default_of(id));
        return hides && (face.area & ~shape(neighbour).cover(opposite(*face.border))).none();
    }

    // How high `liquid` stands in a cell, in model_units.
    uint16_t depth_of(StateId liquid, BlockPos cell) const {
        const auto is_alike = [&](StateId id) { return blocks_.default_of(id) == blocks_.default_of(liquid); };
        const StateId here = blocks_.liquid_in(box_.at(cell));
        if (!is_alike(here)) {
            return 0;
        }
        const BlockState& state = blocks_[here];
        const StateId above = box_.at(cell.beside(Face::up));
        const int height = state.is_default || state.boxes.empty() ? box_units : state.boxes[0].max[1];
        const bool brims =
            is_alike(blocks_.liquid_in(above)) || (height == box_units && blocks_[above].is_opaque_cube());
        return static_cast<uint16_t>(brims ? model_units : height * square_units - surface_dip);
    }

    // A side shows from the level of the liquid beside it upwards.
    void add_liquid(BlockPos cell, StateId id) {
        const StateId liquid = blocks_.liquid_in(id);
        const uint16_t depth = depth_of(liquid, cell);
        for (ShapeFace& face : shape(liquid).faces) {
            const Face side = *face.border;
            const uint16_t beside = depth_of(liquid, cell.beside(side));
            const bool is_flat = axis_of(side) == 1;
            const bool is_open_top = side == Face::up && depth < model_units;
            const bool is_walled = (id != liquid && shape(id).cover(side).all()) ||
                                   (!is_open_top && blocks_[box_.at(cell.beside(side))].is_opaque_cube());
            if (!is_walled && (is_flat ? beside == 0 : beside + surface_dip < depth)) {
                const ModelPoint low{0, is_flat ? uint16_t{0} : beside, 0};
                surface_for(face, liquid, cell)
                    .quads.push_back({cell, quad_of_box(low, {model_units, depth, model_units}, side)});
            }
        }
    }

    ExportedSurface& surface_for(ShapeFace& face, StateId id, BlockPos cell) {
        const BlockState& state = blocks_[id];
        const uint8_t biome = state.tint == Tint::none ? 0 : box_.biomes[box_.index_of({cell.x, 0, cell.z})];
        face.surfaces.resize(std::max<size_t>(face.surfaces.size(), biome + 1U), no_surface);
        if (face.surfaces[biome] == no_surface) {
            // The game tests the alpha of all that is not a cube.
            const bool has_holes = state.look == Look::opaque && !state.is_opaque_cube();
            const FaceMaterial material{.texture = state.texture(face.quad.texture),
                                        .look = has_holes ? Look::cutout : state.look,
                                        .tint = state.tint,
                                        .biome = biome,
                                        .glow = std::max({state.light.r, state.light.g, state.light.b}),
                                        .is_two_sided = face.is_two_sided || is_leaves(state)};
            const auto [place, is_new] = places_.emplace(material, surfaces_.size());
            if (is_new) {
                surfaces_.push_back({material, state.colour});
            }
            face.surfaces[biome] = place->second;
        }
        ++face_count_;
        return surfaces_[face.surfaces[biome]];
    }

    const WorldBox& box_;
    const BlockRegistry& blocks_;
    std::vector<std::unique_ptr<BlockShape>> shapes_; // by state, once it has been met
    std::map<FaceMaterial, size_t> places_;
    std::vector<ExportedSurface> surfaces_;
    size_t face_count_ = 0;
};

} // namespace

Result<std::vector<ExportedSurface>> mesh_box(const WorldBox& box, const BlockRegistry& blocks) {
    return BoxMesher(box, blocks).run();
}

} // namespace farvox::server
