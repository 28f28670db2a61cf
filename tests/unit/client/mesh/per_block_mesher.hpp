// The plain mesher that the fast one is held to, and the faces by which the two are compared.
#pragma once

#include "client/mesh/chunk_mesh.hpp"
#include "client/mesh/light_field.hpp"
#include "tests/unit/client/test_world.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <ostream>
#include <vector>

namespace farvox::client::testing_world {

// One side of one cell, with all that decides its look.
struct UnitFace {
    int range = 0;
    BlockPos cell;
    Face face = Face::up;
    StateId state = air;
    std::array<int, 4> occlusion{};
    std::array<PackedLight, 4> light{};
    std::array<int, 3> colour{};

    auto operator<=>(const UnitFace&) const = default;
};

inline void PrintTo(const UnitFace& f, std::ostream* out) {
    *out << "range " << f.range << " at " << f.cell.x << "," << f.cell.y << "," << f.cell.z << " " << name_of(f.face)
         << " state " << f.state << testing::PrintToString(f.occlusion) << testing::PrintToString(f.light);
}

inline BlockPos moved(BlockPos pos, Offset by) {
    return {pos.x + by.x, pos.y + by.y, pos.z + by.z};
}

inline std::array<int, 3> colour_of(StateId state, int tint_place) {
    const Tint tint = tables()->registry()[state].tint;
    const Rgb colour = tint == Tint::none ? Rgb{} : tables()->tints()[tint_place].of(tint);
    return {colour.r, colour.g, colour.b};
}

inline int range_of(QuadRange range) {
    return static_cast<int>(range);
}

inline std::vector<UnitFace> unit_faces(const ChunkMesh& mesh) {
    std::vector<UnitFace> faces;
    for (int range = 0; range < quad_range_count; ++range) {
        for (const Quad& quad : mesh.range(static_cast<QuadRange>(range))) {
            for (int n = 0; !quad.is_model() && n < quad.width() * quad.height(); ++n) {
                const int axis = axis_of(quad.face());
                const Offset by =
                    Offset::along(u_axis_of[axis], n % quad.width()) + Offset::along(v_axis_of[axis], n / quad.width());
                faces.push_back({range,
                                 moved({quad.coordinate(0), quad.coordinate(1), quad.coordinate(2)}, by),
                                 quad.face(),
                                 quad.state(),
                                 {quad.occlusion(0), quad.occlusion(1), quad.occlusion(2), quad.occlusion(3)},
                                 {quad.light(0), quad.light(1), quad.light(2), quad.light(3)},
                                 colour_of(quad.state(), quad.tint())});
            }
        }
    }
    std::ranges::sort(faces);
    return faces;
}

// Those of the models that are no liquids, in order.
inline std::vector<Quad> model_quads(std::vector<Quad> quads) {
    std::erase_if(quads, [](const Quad& quad) { return !quad.is_model() || quad.state() == stream; });
    std::ranges::sort(quads, {}, &Quad::place);
    return quads;
}

// The rules of meshing, a block at a time, for the chunk at the origin.
class PerBlockMesher {
public:
    PerBlockMesher(const World& world, const LightField* light, const TintMap& tints)
        : world_(world), light_(light), tints_(tints) {}

    std::vector<UnitFace> faces() const {
        std::vector<UnitFace> all;
        for (int index = 0; index < chunk_volume; ++index) {
            const BlockPos cell = ChunkKey{}.block(LocalPos::from_index(index));
            for (size_t face = 0; face < face_count && kind(cell) > CellKind::model; ++face) {
                if (const int range = range_for(cell, all_faces[face]); range >= 0) {
                    all.push_back(shade(range, cell, all_faces[face]));
                }
            }
        }
        std::ranges::sort(all);
        return all;
    }

    std::vector<Quad> model_quads() const {
        std::vector<Quad> all;
        for (int index = 0; index < chunk_volume; ++index) {
            const BlockPos cell = ChunkKey{}.block(LocalPos::from_index(index));
            const ModelTable::Model& model = tables()->model_table().model(state(cell));
            for (uint32_t n = 0; kind(cell) == CellKind::model && n < model.count; ++n) {
                if (const ModelFace& face = tables()->model_faces()[model.first + n]; !is_hidden(cell, face)) {
                    all.push_back(shade_model(cell, face, n));
                }
            }
        }
        return testing_world::model_quads(all);
    }

private:
    bool is_hidden(BlockPos cell, const ModelFace& face) const {
        const StateId other = state(cell.beside(face.face));
        const SideMask& cover = tables()->model_table().model(other).covers[static_cast<size_t>(opposite(face.face))];
        const bool is_covered =
            (tables()->registry()[other].look == Look::opaque || other == state(cell)) && cover.contains(face.area);
        return face.on_border && (kind(cell.beside(face.face)) == CellKind::opaque || is_covered);
    }

    // A solid model's face is shaded as the side of a cube would be whose front is the same cell.
    Quad shade_model(BlockPos cell, const ModelFace& face, uint32_t number) const {
        const StateId own = state(cell);
        Quad quad{static_cast<uint32_t>(cell.x | cell.y << Quad::y_shift | cell.z << Quad::z_shift |
                                        face_count << Quad::face_shift) |
                      number << Quad::width_shift,
                  own | (own == fern ? 0b0101U << Quad::occlusion_shift : 0)};
        quad.set_tint(tints_[local_of(cell).column_index()]);
        if (!tables()->registry()[own].solid) {
            quad.lights = (light_ != nullptr ? light(cell) : full_sky_light) * Quad::all_corners;
            return quad;
        }
        const bool looks_out = face.on_border || filled_quarters(own, face.face) == 15;
        const BlockPos front = looks_out ? cell.beside(face.face) : cell;
        for (int corner = 0; corner < 4; ++corner) {
            const Offset u = Offset::along(u_axis_of[axis_of(face.face)], face.nearest_corners[corner] % 2 * 2 - 1);
            const Offset v = Offset::along(v_axis_of[axis_of(face.face)], face.nearest_corners[corner] / 2 * 2 - 1);
            quad.surface |= occlusion(front, u, v) << (Quad::occlusion_shift + 2 * corner);
            quad.lights |= uint64_t{light_ != nullptr ? smooth_light(front, u, v) : full_sky_light} << 16 * corner;
        }
        return quad;
    }

    int occlusion(BlockPos front, Offset u, Offset v) const {
        const auto solid = [&](Offset by) { return kind(moved(front, by)) >= CellKind::cutout ? 1 : 0; };
        return solid(u) + solid(v) == 2 ? 3 : solid(u) + solid(v) + solid(u + v);
    }

    // Towards a missing column, the edge repeats.
    StateId state(BlockPos pos) const {
        const auto inward = [](int n) { return std::clamp(n, 0, chunk_size - 1); };
        if (!world_.at({0, pos.y, pos.z})) {
            pos.z = inward(pos.z);
        }
        const std::optional<StateId> found = world_.at(pos);
        return found ? *found : *world_.at({inward(pos.x), pos.y, pos.z});
    }

    CellKind kind(BlockPos pos) const { return tables()->kinds(0)[state(pos)]; }

    int range_for(BlockPos cell, Face face) const {
        const BlockPos front = cell.beside(face);
        if (kind(front) == CellKind::opaque) {
            const bool on_side = axis_of(face) != 1 && chunk_of(front) != ChunkKey{};
            const auto side = static_cast<int>(std::ranges::find(skirt_faces, face) - skirt_faces.begin());
            return on_side && kind(cell) == CellKind::opaque ? range_of(QuadRange::skirt + side) : -1;
        }
        if (kind(cell) == CellKind::translucent) {
            return state(front) == state(cell) ? -1 : range_of(QuadRange::translucent);
        }
        if (kind(cell) == CellKind::cutout && kind(front) == CellKind::cutout) {
            return range_of(QuadRange::inner_cutout);
        }
        return range_of((kind(cell) == CellKind::cutout ? QuadRange::cutout : QuadRange::opaque) +
                        static_cast<int>(face));
    }

    PackedLight light(BlockPos pos) const { return (*light_)[padded_index(pos.x, pos.y, pos.z)]; }

    PackedLight smooth_light(BlockPos front, Offset u, Offset v) const {
        const auto leads = [&](BlockPos from, Offset step) {
            const auto side =
                std::ranges::find(all_faces, moved(from, step), [&](Face each) { return from.beside(each); });
            return !world_.is_closed(from, *side);
        };
        const auto beyond = [&](Offset step) {
            return leads(front, step) ? light(moved(front, step)) : PackedLight{0};
        };
        std::vector<PackedLight> lights{light(front), beyond(u), beyond(v)};
        if ((lights[1] != 0 && leads(moved(front, u), v)) || (lights[2] != 0 && leads(moved(front, v), u))) {
            lights.push_back(light(moved(front, u + v)));
        }
        std::erase(lights, 0);

        int mean = 0;
        const auto count = static_cast<int>(lights.size());
        for (int shift = 0; shift < 16 && count > 0; shift += 4) {
            int sum = 0;
            for (const PackedLight one : lights) {
                sum += (one >> shift) & max_light;
            }
            mean |= (2 * sum + count) / (2 * count) << shift;
        }
        return static_cast<PackedLight>(mean);
    }

    UnitFace shade(int range, BlockPos cell, Face face) const {
        UnitFace unit{range, cell, face, state(cell)};
        unit.colour = colour_of(unit.state, tints_[local_of(cell).column_index()]);

        const BlockPos front = cell.beside(face);
        const bool is_skirt = kind(front) == CellKind::opaque;
        const bool occluded = range < range_of(QuadRange::inner_cutout);
        const bool smooth = occluded || range == range_of(QuadRange::translucent);
        for (int corner = 0; corner < 4; ++corner) {
            const Offset u = Offset::along(u_axis_of[axis_of(face)], corner % 2 * 2 - 1);
            const Offset v = Offset::along(v_axis_of[axis_of(face)], corner / 2 * 2 - 1);
            unit.occlusion[corner] = occluded ? occlusion(front, u, v) : 0;
            unit.light[corner] = is_skirt || light_ == nullptr ? full_sky_light
                                 : smooth                      ? smooth_light(front, u, v)
                                                               : light(front);
        }
        if (unit.state == water && face == Face::up) {
            const auto bank = [&](int x, int z) { return kind(moved(cell, {x, 0, z})) >= CellKind::cutout ? 1 : 0; };
            const auto banks = [&](int x, int z, int other_x, int other_z) {
                return bank(x, z) + 2 * bank(other_x, other_z);
            };
            unit.occlusion = {banks(-1, 0, 1, 0), banks(0, -1, 0, 1), banks(-1, -1, 1, -1), banks(-1, 1, 1, 1)};
        }
        return unit;
    }

    const World& world_;
    const LightField* light_;
    const TintMap& tints_;
};

} // namespace farvox::client::testing_world
