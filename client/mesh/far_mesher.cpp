#include "client/mesh/far_mesher.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace farvox::client {
namespace {

using Row = FarCells::Row;

// Under a crown the sky is never far, unless the next lines are covered too. The sea has the least at any depth, as it
// has at level 0.
constexpr PackedLight dappled_light = 13;
constexpr PackedLight covered_light = 11;

glm::ivec3 step_towards(Face face) {
    return {step_of(face, 0), step_of(face, 1), step_of(face, 2)};
}

int index_of(glm::ivec3 cell) {
    return FarCells::index(cell.x, cell.y, cell.z);
}

glm::ivec3 cell_of(const Quad& quad) {
    return {quad.coordinate(0), quad.coordinate(1), quad.coordinate(2)};
}

// Calls `visit(cell)` for the cells of the chunk whose bits `row_at(y, z)` has, by Y, Z and X.
template <typename RowAt, typename Visit>
void for_each_cell(RowAt row_at, Visit visit) {
    for (int y = 0; y < chunk_size; ++y) {
        for (int z = 0; z < chunk_size; ++z) {
            for (Row row = row_at(y, z) & FarCells::inner_cells; row != 0; row &= row - 1) {
                visit(glm::ivec3(std::countr_zero(row) - 1, y, z));
            }
        }
    }
}

// Moves the bit of each cell's neighbour along X to the cell's own place.
Row shifted(Row row, int step) {
    return step > 0 ? row >> 1U : step < 0 ? row << 1U : row;
}

// Makes `quad` reach over `next`, which starts where it ends along u or along v, if the two look alike and meet flush.
bool absorb(Quad& quad, const Quad& next, bool along_v, bool has_offsets) {
    constexpr uint64_t offset_mask = (1U << FarLook::offset_bits) - 1;

    const FarLook::Edge low = along_v ? FarLook::low_v : FarLook::low_u;
    const FarLook::Edge high = along_v ? FarLook::high_v : FarLook::high_u;
    const uint64_t far_edge = has_offsets ? offset_mask << FarLook::offset_shift(high) : 0;
    const uint64_t both_edges = far_edge | far_edge >> FarLook::offset_bits;
    const bool is_flush = !has_offsets || FarLook::offset_of(quad, high) == FarLook::offset_of(next, low);
    if (quad.surface != next.surface || ((quad.lights ^ next.lights) & ~both_edges) != 0 || !is_flush ||
        quad.tint() != next.tint() || (along_v && quad.width() != next.width())) {
        return false;
    }
    quad.place += 1U << (along_v ? Quad::height_shift : Quad::width_shift);
    quad.lights = (quad.lights & ~far_edge) | (next.lights & far_edge);
    return true;
}

// Of the cells. Boxes reach out of those by up to two more, which the renderer allows for.
CellBounds bounds_around(const ChunkMesh& mesh) {
    glm::ivec3 low(chunk_size);
    glm::ivec3 high(0);
    const auto widen = [&](std::span<const Quad> quads) {
        for (const Quad& quad : quads) {
            const int axis = axis_of(quad.face());
            glm::ivec3 end = cell_of(quad) + 1;
            end[u_axis_of[axis]] += quad.width() - 1;
            end[v_axis_of[axis]] += quad.height() - 1;
            low = glm::min(low, cell_of(quad));
            high = glm::max(high, end);
        }
    };
    const std::span<const Quad> all = mesh.quads;
    widen(all.first(mesh.layout.first(QuadRange::skirt)));
    widen(all.subspan(mesh.layout.first(QuadRange::models)));

    CellBounds bounds;
    for (int axis = 0; axis < 3 && high.x > 0; ++axis) {
        bounds.low[axis] = static_cast<uint8_t>(low[axis]);
        bounds.high[axis] = static_cast<uint8_t>(high[axis]);
    }
    return bounds;
}

} // namespace

void FarMesher::begin(const ColumnsAround& around, bool relief) {
    FARVOX_ASSERT(around.centre().key.level > 0);
    around_ = &around;
    relief_ = relief;
    tints_ = tables_->tint_table().blend(around.records(), around.centre().key.level);
    surface_.load(around, *tables_, relief);
    lamps_.load(around, tables_->registry());
}

void FarMesher::mesh(int32_t y, uint8_t skirts, ChunkMesh& mesh) {
    mesh.layout = {};
    mesh.quads.clear();
    first_y_ = y * chunk_size;
    const auto close = [&](QuadRange range) { mesh.layout.end(range, mesh.quads.size()); };

    const Neighbourhood around(*around_, y, *tables_);
    is_empty_ = around.centre().is_air();
    if (!is_empty_) {
        cells_.load(around, surface_, *tables_, relief_);
        for (const Face face : all_faces) {
            add_opaque(face, mesh);
            close(QuadRange::opaque + static_cast<int>(face));
        }
        for (int side = 0; side < static_cast<int>(skirt_faces.size()); ++side) {
            if ((skirts >> side & 1U) != 0) {
                add_skirt(skirt_faces[side], mesh);
                close(QuadRange::skirt + side);
            }
        }
    }
    add_lamps(mesh);
    close(QuadRange::plants);
    for (size_t face = 0; face < face_count && !is_empty_; ++face) {
        add_translucent(all_faces[face], mesh);
    }
    close(QuadRange::translucent);
    mesh.layout.finish();
    mesh.layout.bounds = bounds_around(mesh);
}

ChunkSight FarMesher::sight() const {
    constexpr Row tile_row = (1U << tile_size) - 1;

    ChunkSight sight = ChunkSight::clear();
    for (int y = 0; y < chunk_size && !is_empty_; ++y) {
        for (int tile_z = 0; tile_z < tiles_per_side; ++tile_z) {
            Row full = FarCells::inner_cells;
            for (int z = 0; z < tile_size; ++z) {
                full &= cells_.full(y, tile_z * tile_size + z);
            }
            for (int tile_x = 0; tile_x < tiles_per_side; ++tile_x) {
                const bool is_whole = (full >> (tile_x * tile_size + 1) & tile_row) == tile_row;
                sight.solid_layers[tile_z * tiles_per_side + tile_x] |= RowBits{is_whole} << y;
            }
        }
    }
    return sight;
}

// By the box in front of it, with the cube on top of that. One that hides only a part hides nothing.
bool FarMesher::is_hidden(glm::ivec3 cell, Face face) const {
    const glm::ivec3 front = cell + step_towards(face);
    if (!FarCells::has(cells_.solid(front.y, front.z), front.x)) {
        return false;
    }
    const FarBox own = cells_.box(index_of(cell));
    if (!surface_.line(far_line(front.x, front.z)).is_loaded) {
        return own.fills_line();
    }

    const int axis = axis_of(face);
    FarBox other = cells_.box(index_of(front));
    if (axis != 1 && other.high[1] >= eighths && FarCells::has(cells_.full(front.y + 1, front.z), front.x)) {
        other.high[1] = 2 * eighths;
    }
    const bool reaches =
        step_of(face, axis) > 0
            ? other.low[axis] + eighths <= own.high[axis] && other.high[axis] + eighths > own.high[axis]
            : other.high[axis] - eighths >= own.low[axis] && other.low[axis] - eighths < own.low[axis];
    const auto covers = [&](int along) {
        return other.low[along] <= own.low[along] && other.high[along] >= own.high[along];
    };
    return reaches && covers(u_axis_of[axis]) && covers(v_axis_of[axis]);
}

// A face that looks into a solid cell shows above it.
PackedLight FarMesher::sky_light(glm::ivec3 cell, Face face) const {
    const glm::ivec3 front = cell + step_towards(face);
    const int line = far_line(front.x, front.z);
    const bool is_blocked = FarCells::has(cells_.solid(front.y, front.z), front.x);
    const FarSurface::Line& own = surface_.line(surface_.line(line).is_loaded ? line : far_line(cell.x, cell.z));
    const int y = first_y_ + front.y + (is_blocked && face != Face::up ? 1 : 0);
    if (y > own.sky_height || (is_blocked && axis_of(face) != 1 && first_y_ + cell.y >= 0)) {
        return full_sky_light;
    }
    if (FarCells::has(cells_.translucent(front.y, front.z), front.x) || (is_blocked && y < 0)) {
        return own.sky_height < 0 || !relief_ ? covered_light : dappled_light;
    }
    const int centre = far_line(cell.x, cell.z);
    const auto is_open = [&](int step) { return y > surface_.line(centre + step).sky_height; };
    return relief_ && std::ranges::any_of(std::array{-1, 1, -far_side, far_side}, is_open) ? dappled_light
                                                                                           : covered_light;
}

Quad FarMesher::quad_at(glm::ivec3 cell, Face face, StateId state) const {
    Quad quad{static_cast<uint32_t>(cell.x | cell.y << Quad::y_shift | cell.z << Quad::z_shift |
                                    static_cast<int>(face) << Quad::face_shift),
              state};
    quad.set_tint(tints_[LocalPos{cell.x, 0, cell.z}.column_index()]);
    return quad;
}

Quad FarMesher::opaque_quad(glm::ivec3 cell, Face face) const {
    const int axis = axis_of(face);
    const int u = u_axis_of[axis];
    const int v = v_axis_of[axis];
    const FarBox box = cells_.box(index_of(cell));
    const bool is_high = step_of(face, axis) > 0;
    FarLook look{.offsets = {box.low[u], box.high[u] - eighths, box.low[v], box.high[v] - eighths,
                             is_high ? box.high[axis] - eighths : box.low[axis]},
                 .light = sky_light(cell, face),
                 .mix = cells_.mix(index_of(cell))};

    const FarSurface::Line& line = surface_.line(far_line(cell.x, cell.z));
    if (line.has_ground && first_y_ + cell.y <= line.ground && face != Face::down && box.fills_line()) {
        look.slope = line.slope;
        look.mix = look.mix.share == 0 && cells_.state(index_of(cell)) == line.state ? line.border : look.mix;
    }
    if (!lamps_.empty()) {
        const glm::ivec3 corner = (cell + glm::ivec3(0, first_y_, 0)) * eighths;
        glm::ivec3 low = corner + glm::ivec3(box.low[0], box.low[1], box.low[2]);
        glm::ivec3 high = corner + glm::ivec3(box.high[0], box.high[1], box.high[2]);
        low[axis] = high[axis] = is_high ? high[axis] : low[axis];
        look.light |= lamps_.light_on(face, low, high);
    }
    Quad quad = quad_at(cell, face, cells_.state(index_of(cell)));
    look.write_to(quad);
    return quad;
}

void FarMesher::add_opaque(Face face, ChunkMesh& mesh) {
    const glm::ivec3 step = step_towards(face);
    const auto may_show = [&](int y, int z) {
        return cells_.solid(y, z) & ~(cells_.cubes(y, z) & shifted(cells_.full(y + step.y, z + step.z), step.x));
    };
    for_each_cell(may_show, [&](glm::ivec3 cell) {
        if (!is_hidden(cell, face)) {
            faces_.push_back(opaque_quad(cell, face));
        }
    });
    merge_into(mesh, face, true);
}

// The faces that were left out for the neighbour on this level, which is not the one that is shown. Under the ground's
// own cell they hardly ever show, and are plain so that they merge.
void FarMesher::add_skirt(Face face, ChunkMesh& mesh) {
    const int axis = axis_of(face);
    const int edge = step_of(face, axis) > 0 ? chunk_size - 1 : 0;
    const auto at_edge = [&](int y, int z) {
        return cells_.solid(y, z) & (axis == 0 ? Row{2} << edge : z == edge ? FarCells::inner_cells : 0);
    };
    const glm::ivec3 step = step_towards(face);
    for_each_cell(at_edge, [&](glm::ivec3 cell) {
        const FarSurface::Line& line = surface_.line(far_line(cell.x, cell.z));
        const bool is_cube = FarCells::has(cells_.cubes(cell.y, cell.z), cell.x);
        const bool is_left_out =
            (is_cube && FarCells::has(cells_.full(cell.y, cell.z + step.z), cell.x + step.x)) || is_hidden(cell, face);
        if (is_left_out && (!is_cube || (line.has_ground && first_y_ + cell.y >= line.ground - 1 && relief_))) {
            faces_.push_back(opaque_quad(cell, face));
        } else if (is_left_out) {
            const FarLook look{.light = first_y_ < 0 ? covered_light : full_sky_light};
            look.write_to(faces_.emplace_back(quad_at(cell, face, cells_.state(index_of(cell)))));
        }
    });
    merge_into(mesh, face, true);
}

// A lamp over the column's top goes with its highest chunk.
void FarMesher::add_lamps(ChunkMesh& mesh) {
    const Column& column = around_->centre();
    if (!column.record->detail) {
        return;
    }
    const bool is_highest = !column.chunks.empty() && column.chunks.back().y * chunk_size == first_y_;
    for (const FarLamp& lamp : column.record->detail->lamps) {
        const glm::ivec3 place(lamp.place[0], lamp.place[1] - first_y_ * eighths, lamp.place[2]);
        if (place.y < 0 || place.y >= (chunk_size + (is_highest ? 1 : 0)) * eighths) {
            continue;
        }
        const glm::ivec3 cell = glm::min(place >> eighth_shift, chunk_size - 1);
        const glm::ivec3 within = place - cell * eighths;
        const Rgb light = tables_->registry()[lamp.state].light;
        const glm::ivec3 left = glm::max(glm::ivec3(light.r, light.g, light.b) - int{lamp.loss}, 0);
        const FarLook look{.offsets = {within.x, 0, within.z, 0, within.y},
                           .light = static_cast<PackedLight>(max_light | left.r << 4U | left.g << 8U | left.b << 12U),
                           .is_lamp = true,
                           .is_window = lamp.loss > 0};
        look.write_to(mesh.quads.emplace_back(quad_at(cell, Face::down, lamp.state)));
    }
}

// A box that leaves room in its cell, as a pier's post does, stands in the liquid beside it.
StateId FarMesher::translucent_at(glm::ivec3 cell) const {
    if (FarCells::has(cells_.translucent(cell.y, cell.z), cell.x)) {
        return cells_.state(index_of(cell));
    }
    if (!FarCells::has(cells_.solid(cell.y, cell.z), cell.x) || cells_.box(index_of(cell)).fills_line()) {
        return air;
    }
    for (const Face side : skirt_faces) {
        const glm::ivec3 next = cell + step_towards(side);
        const StateId state = cells_.state(index_of(next));
        if (FarCells::has(cells_.translucent(next.y, next.z), next.x) &&
            tables_->registry()[state].shape == Shape::liquid) {
            return state;
        }
    }
    return air;
}

void FarMesher::add_translucent(Face face, ChunkMesh& mesh) {
    const glm::ivec3 step = step_towards(face);
    const auto may_show = [&](int y, int z) {
        const Row own = cells_.translucent(y, z);
        if (face != Face::up) {
            return own &
                   ~shifted(cells_.translucent(y + step.y, z + step.z) | cells_.solid(y + step.y, z + step.z), step.x);
        }
        const Row beside = own << 1U | own >> 1U | cells_.translucent(y, z - 1) | cells_.translucent(y, z + 1);
        return (own | (beside & cells_.solid(y, z) & ~cells_.full(y, z))) & ~cells_.full(y + 1, z);
    };
    for_each_cell(may_show, [&](glm::ivec3 cell) {
        const StateId state = translucent_at(cell);
        const glm::ivec3 above = cell + glm::ivec3(0, 1, 0);
        if (state == air ||
            (face == Face::up && (cells_.state(index_of(above)) == state || translucent_at(above) == state))) {
            return;
        }
        Quad& quad = faces_.emplace_back(quad_at(cell, face, state));
        const bool is_open =
            first_y_ + cell.y + step.y > surface_.line(far_line(cell.x + step.x, cell.z + step.z)).sky_height;
        quad.lights = (is_open ? full_sky_light : dappled_light) * Quad::all_corners;
    });
    merge_into(mesh, face, false);
}

// First into strips along u, then the strips along v. The faces come in an order in which each follows the one before
// it on either axis. `quad_at_` is never cleared: an entry counts only if its quad does end there.
void FarMesher::merge_into(ChunkMesh& mesh, Face face, bool has_offsets) {
    for (const bool along_v : {false, true}) {
        const int axis = (along_v ? v_axis_of : u_axis_of)[axis_of(face)];
        const auto slot_of = [&](glm::ivec3 cell) -> uint32_t& {
            return quad_at_[LocalPos{cell.x, cell.y, cell.z}.index()];
        };
        uint32_t kept = 0;
        for (const Quad next : faces_) {
            const glm::ivec3 cell = cell_of(next);
            glm::ivec3 before = cell;
            before[axis] -= 1;
            uint32_t number = before[axis] >= 0 ? slot_of(before) : kept;
            if (number < kept) {
                glm::ivec3 end = cell_of(faces_[number]);
                end[axis] += along_v ? faces_[number].height() : faces_[number].width();
                number = end == cell && absorb(faces_[number], next, along_v, has_offsets) ? number : kept;
            }
            if (number >= kept) {
                number = kept++;
                faces_[number] = next;
            }
            slot_of(cell) = number;
        }
        faces_.resize(kept);
    }
    mesh.quads.insert(mesh.quads.end(), faces_.begin(), faces_.end());
    faces_.clear();
}

} // namespace farvox::client
