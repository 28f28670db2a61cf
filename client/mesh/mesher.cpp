#include "client/mesh/mesher.hpp"

#include "client/mesh/vectorised.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace farvox::client {
namespace {

void end_range(ChunkMesh& mesh, QuadRange range) {
    mesh.layout.starts[static_cast<size_t>(range) + 1] = static_cast<uint32_t>(mesh.quads.size());
}

void append(ChunkMesh& mesh, std::span<const Quad> quads) {
    mesh.quads.insert(mesh.quads.end(), quads.begin(), quads.end());
}

void widen(std::array<RowBits, 3>& extent, const std::array<RowBits, 3>& more) {
    for (size_t axis = 0; axis < extent.size(); ++axis) {
        extent[axis] |= more[axis];
    }
}

CellBounds bounds_of(const std::array<RowBits, 3>& extent) {
    CellBounds bounds;
    for (size_t axis = 0; axis < extent.size() && extent[axis] != 0; ++axis) {
        bounds.low[axis] = static_cast<uint8_t>(std::countr_zero(extent[axis]));
        bounds.high[axis] = static_cast<uint8_t>(std::bit_width(extent[axis]));
    }
    return bounds;
}

// The cells of a group that lie against one of the chunk's six sides.
RowGroup border_cells(Face face, int y, int z) {
    constexpr RowGroup lanes{0, 1, 2, 3, 4, 5, 6, 7};
    const RowBits position = step_of(face, axis_of(face)) < 0 ? 0 : chunk_size - 1;
    if (axis_of(face) == 0) {
        return RowGroup{} | 1U << position;
    }
    if (axis_of(face) == 1) {
        return RowGroup{} | row_of(1U << position, y);
    }
    return __builtin_convertvector(lanes + static_cast<RowBits>(z) == position, RowGroup);
}

void find_tint_steps(const TintMap& map, ChunkTints& tints) {
    tints = {.map = &map, .has_steps = !std::equal(map.begin() + 1, map.end(), map.begin())};
    vectorised([&] {
        for (size_t z = 0; tints.has_steps && z < chunk_size; ++z) {
            const uint16_t* row = &map[z * chunk_size];
            const uint16_t* row_before = z == 0 ? row : row - chunk_size;
            RowBits along_x = 0;
            RowBits along_z = 0;
            for (unsigned x = 1; x < chunk_size; ++x) {
                along_x |= RowBits{row[x] != row[x - 1]} << x;
            }
            for (unsigned x = 0; x < chunk_size; ++x) {
                along_z |= RowBits{row[x] != row_before[x]} << x;
            }
            tints.steps_along_x[z] = along_x;
            tints.steps_along_z[z] = along_z;
        }
    });
}

} // namespace

template <typename Visible>
void Mesher::find_faces(RowBits slices, Visible visible) {
    vectorised([&, visible] { faces_.find(slices, visible); });
}

Mesher::Contents Mesher::survey(const Neighbourhood& around, const MeshOptions& options) const {
    const auto is_all = [&](const Chunk* chunk, CellKind kind) {
        return chunk == nullptr || std::ranges::all_of(chunk->palette(), [&](StateId state) {
                   return tables_->kinds(level_)[state] == kind;
               });
    };
    if (is_all(&around.centre(), CellKind::empty)) {
        return Contents::nothing;
    }

    const auto is_closed = [&](Face face) {
        return is_all(around.chunk(step_of(face, 0), step_of(face, 1), step_of(face, 2)), CellKind::opaque);
    };
    const bool sealed = is_all(&around.centre(), CellKind::opaque) && std::ranges::all_of(all_faces, is_closed);
    return sealed && options.skirts == 0 ? Contents::sealed : Contents::unpacked;
}

// This waits for the first face, because many chunks underground have none.
void Mesher::prepare_shading(Task& task) {
    const RowBits slices =
        chunk_.at_least(CellKind::model).slices() & ~chunk_.at_least(CellKind::opaque).sealed_slices();
    if (std::exchange(task.shading_ready, true) || slices == 0) {
        return;
    }

    if (level_ == 0) {
        occluders_.load(chunk_.at_least(CellKind::cutout), slices);
    }
    if (!task.options.lit) {
        return;
    }

    const SliceRange wanted{std::countr_zero(slices) - 1, static_cast<int>(std::bit_width(slices))};
    if (level_ == 0) {
        flood_.light(task.around, *tables_, light_.field, wanted);
    } else {
        flood_.light_from_records(task.around, light_.field, wanted);
    }
    light_.steps.load(flood_.planes(), wanted);
    light_.steps.add(flood_.barriers(), wanted);
    light_.closed.load(flood_.barriers(), wanted);
}

// A far cell is a few pixels wide: shading its corners would hardly show, and would more than double the quads.
FaceStyle Mesher::style_of(Task& task, CellKind kind) {
    prepare_shading(task);
    const bool occluded = level_ == 0 && kind != CellKind::translucent;
    return {.tables = tables_.get(),
            .occluders = occluded ? &occluders_ : nullptr,
            .light = task.options.lit ? &light_ : nullptr,
            .tints = task.options.tints != nullptr ? &tints_ : nullptr,
            .smooth_light = level_ == 0,
            .only_state = chunk_.only_state(kind),
            .merges = kind != CellKind::translucent || !task.mesh.layout.needs_sorting};
}

void Mesher::add_faces(Task& task, Face face, CellKind kind, bool shaded) {
    if (faces_.empty()) {
        return;
    }

    FaceStyle style = style_of(task, kind);
    if (!shaded) {
        style.occluders = nullptr;
        style.smooth_light = false;
    }
    widen(task.extent, faces_.extent());
    cube_quads_.append(faces_.merge(face, chunk_, style), face, chunk_, style, task.mesh.quads);
}

void Mesher::add_opaque(Task& task) {
    const CellMask& opaque = chunk_.at_least(CellKind::opaque);
    for (const Face face : all_faces) {
        const Offset front = Offset::towards(face);
        find_faces(opaque.slices() & ~opaque.sealed_slices(),
                   [&](int y, int z) { return opaque.group(y, z) & ~opaque.group(y, z, front); });
        add_faces(task, face, CellKind::opaque, true);
        end_range(task.mesh, QuadRange::opaque + static_cast<int>(face));
    }
}

void Mesher::add_cutout(Task& task) {
    if (chunk_.state_count(CellKind::cutout) == 0) {
        return;
    }

    const CellMask& opaque = chunk_.at_least(CellKind::opaque);
    const CellMask& cubes = chunk_.at_least(CellKind::cutout);
    const RowBits slices = cubes.slices() & ~opaque.sealed_slices();
    const auto leaves = [&](int y, int z, Offset by) { return cubes.group(y, z, by) & ~opaque.group(y, z, by); };

    for (const Face face : all_faces) {
        const Offset front = Offset::towards(face);
        find_faces(slices, [&](int y, int z) { return leaves(y, z, {}) & ~cubes.group(y, z, front); });
        add_faces(task, face, CellKind::cutout, true);
        end_range(task.mesh, QuadRange::cutout + static_cast<int>(face));
    }

    for (const Face face : all_faces) {
        const Offset front = Offset::towards(face);
        find_faces(slices, [&](int y, int z) { return leaves(y, z, {}) & leaves(y, z, front); });
        add_faces(task, face, CellKind::cutout, false);
    }
    end_range(task.mesh, QuadRange::inner_cutout);
}

// A skirt is the faces that were culled against the neighbour on this level, which is not the one that is shown.
void Mesher::add_skirts(Task& task) {
    const CellMask& opaque = chunk_.at_least(CellKind::opaque);
    const FaceStyle style{.tables = tables_.get(),
                          .tints = task.options.tints != nullptr ? &tints_ : nullptr,
                          .only_state = chunk_.only_state(CellKind::opaque)};

    const size_t first = task.mesh.quads.size();
    for_each_bit(unsigned{task.options.skirts}, [&](int side) {
        const Face face = skirt_faces[side];
        const Offset front = Offset::towards(face);
        find_faces(opaque.slices(), [&](int y, int z) {
            return opaque.group(y, z) & opaque.group(y, z, front) & border_cells(face, y, z);
        });
        cube_quads_.append(faces_.merge(face, chunk_, style), face, chunk_, style, task.mesh.quads);
        end_range(task.mesh, QuadRange::skirt + side);
    });

    // A skirt lies against solid cells, which have no light. It is seen in the open, or else through the sea.
    if (task.around.key().y * chunk_size <= sea_top) {
        for (Quad& quad : std::span(task.mesh.quads).subspan(first)) {
            quad.lights = shade_light * Quad::all_corners;
        }
    }
}

void Mesher::add_models(Task& task) {
    if (chunk_.state_count(CellKind::model) == 0) {
        return;
    }

    model_quads_.find(chunk_, style_of(task, CellKind::model));
    widen(task.extent, model_quads_.extent());
    append(task.mesh, model_quads_.models());
    end_range(task.mesh, QuadRange::models);
    append(task.mesh, model_quads_.plants());
    end_range(task.mesh, QuadRange::plants);
    append(task.mesh, model_quads_.translucent());
    append(task.mesh, model_quads_.still_liquid());
    end_range(task.mesh, QuadRange::translucent);
    task.mesh.layout.needs_sorting = !model_quads_.translucent().empty();
}

// Two translucent cells hide their faces from each other only if they are of one state. Unless the states are `mixed`
// that needs no looking at.
RowGroup Mesher::translucent_faces(int y, int z, Face face, bool mixed) const {
    const CellMask& denser = chunk_.at_least(CellKind::cutout);
    const CellMask& cubes = chunk_.at_least(CellKind::translucent);
    const Offset front = Offset::towards(face);
    const RowGroup own = cubes.group(y, z) & ~denser.group(y, z);
    const RowGroup touching = own & cubes.group(y, z, front) & ~denser.group(y, z, front);

    RowGroup faces = own & ~touching & ~chunk_.at_least(CellKind::opaque).group(y, z, front);
    if (!mixed) {
        return faces;
    }

    // Within the chunk masks tell the states apart. Only the cells at its border are looked at one by one.
    const RowGroup border = border_cells(face, y, z);
    faces |= touching & ~border & ~chunk_.like_neighbours(y, z, face);
    for_each_bit(union_of(busy_lanes(touching & border, 0)), [&](int lane) {
        for_each_bit(touching[lane] & border[lane], [&](int x) {
            const LocalPos cell{x, y, z + lane};
            faces[lane] |= RowBits{chunk_.state_at(cell.index()) != chunk_.state_beside(cell, face)} << x;
        });
    });
    return faces;
}

// Water has no face towards a block that stands in it.
RowGroup Mesher::without_wet_neighbours(RowGroup faces, int y, int z, Face face) const {
    const RowGroup suspects =
        faces & (chunk_.at_least(CellKind::model).group(y, z, Offset::towards(face)) | border_cells(face, y, z));
    for_each_bit(union_of(busy_lanes(suspects, 0)), [&](int lane) {
        for_each_bit(suspects[lane], [&](int x) {
            const LocalPos cell{x, y, z + lane};
            const StateId beyond = tables_->registry().liquid_in(chunk_.state_beside(cell, face));
            faces[lane] &= ~(RowBits{beyond == chunk_.state_at(cell.index())} << x);
        });
    });
    return faces;
}

void Mesher::add_translucent(Task& task) {
    if (chunk_.state_count(CellKind::translucent) == 0) {
        return;
    }

    const auto is_translucent = [&](StateId state) { return tables_->kinds(level_)[state] == CellKind::translucent; };
    const StateId first = *std::ranges::find_if(task.around.centre().palette(), is_translucent);
    const auto has_another = [&](const Chunk* chunk) {
        return chunk != nullptr && std::ranges::any_of(chunk->palette(), [&](StateId state) {
                   return state != first && is_translucent(state);
               });
    };
    const auto has_wet_block = [&](const Chunk* chunk) {
        return chunk != nullptr && std::ranges::any_of(chunk->palette(), [&](StateId state) {
                   const StateId liquid = tables_->registry().liquid_in(state);
                   return liquid != air && liquid != state;
               });
    };
    const bool is_wet = has_wet_block(&task.around.centre());
    const bool mixed = has_another(&task.around.centre());
    task.mesh.layout.needs_sorting |= level_ == 0 && (mixed || tables_->registry()[first].shape != Shape::liquid);

    const auto denser_slices = static_cast<RowBits>(chunk_.at_least(CellKind::cutout).full_slices >> 1U);
    const RowBits slices = chunk_.at_least(CellKind::translucent).slices() & ~denser_slices;
    for (const Face face : all_faces) {
        const Offset front = Offset::towards(face);
        const bool compares = mixed || has_another(task.around.chunk(front.x, front.y, front.z));
        if (compares) {
            chunk_.repeats(axis_of(face), front.y > 0 ? slices << 1U : slices);
        }
        const bool meets_wet = level_ == 0 && (is_wet || has_wet_block(task.around.chunk(front.x, front.y, front.z)));
        find_faces(slices, [&](int y, int z) {
            const RowGroup faces = translucent_faces(y, z, face, compares);
            return meets_wet ? without_wet_neighbours(faces, y, z, face) : faces;
        });
        add_faces(task, face, CellKind::translucent, true);
    }
    end_range(task.mesh, QuadRange::translucent);
}

void Mesher::mesh(const Neighbourhood& around, const MeshOptions& options, ChunkMesh& mesh) {
    mesh.layout = {};
    mesh.quads.clear();
    level_ = around.key().level;
    contents_ = survey(around, options);
    if (contents_ != Contents::unpacked) {
        return;
    }

    chunk_.load(around, tables_->kinds(level_));
    if (options.tints != nullptr) {
        find_tint_steps(*options.tints, tints_);
    }
    Task task{around, options, mesh};
    add_opaque(task);
    add_cutout(task);
    add_skirts(task);
    add_models(task);
    add_translucent(task);

    // A range that was skipped ends where the one before it does.
    auto& starts = mesh.layout.starts;
    std::partial_sum(starts.begin(), starts.end(), starts.begin(), std::ranges::max);
    mesh.layout.bounds = bounds_of(task.extent);
}

ChunkSight Mesher::sight() {
    if (contents_ != Contents::unpacked) {
        return contents_ == Contents::sealed ? ChunkSight::solid() : ChunkSight::clear();
    }
    return ChunkSight::of(chunk_.at_least(CellKind::opaque), level_ == 0);
}

} // namespace farvox::client
