// The quads of the cells that are not whole cubes. They are never merged.
//
// Each cell gets a record of all that its faces share, and a mask of those that show. The masks become one list, and
// the quads are made from that in one loop, whatever the models.
#if defined(FARVOX_MODEL_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_MODEL_QUADS_INL
#undef FARVOX_MODEL_QUADS_INL
#else
#define FARVOX_MODEL_QUADS_INL
#endif

#include "client/mesh/cubes/cube_quads-inl.hpp"
#include "client/mesh/models/model_neighbours.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

// Large, and meant to be reused.
class ModelQuads {
public:
    // Sorts the cells by the range that their models go to.
    HWY_NOINLINE void start(CellIndices cells, const ChunkView& view) {
        const ModelPlans& plans = view.tables.model_plans();
        uint16_t* models = cells_[0].data();
        uint16_t* plants = cells_[1].data();
        uint16_t* translucent = cells_[2].data();
        for (const uint16_t cell : cells) {
            const QuadRange range = plans[view.chunk.state_at(cell)].range;
            *models = *plants = *translucent = cell;
            models += range == QuadRange::models ? 1 : 0;
            plants += range == QuadRange::plants ? 1 : 0;
            translucent += range == QuadRange::translucent ? 1 : 0;
        }
        ends_ = {models, plants, translucent};
    }

    HWY_NOINLINE void add(QuadRange range, const ChunkView& view, QuadWriter& out) {
        const auto place = static_cast<size_t>(range) - static_cast<size_t>(QuadRange::models);
        const CellIndices cells(cells_[place].data(), ends_[place]);
        for (size_t first = 0; first < cells.size(); first += batch_size) {
            const CellIndices batch = cells.subspan(first, std::min(batch_size, cells.size() - first));
            if (range == QuadRange::plants) {
                std::fill_n(around_.begin(), batch.size(), open_ground());
            } else {
                look_around(batch, view);
            }
            const std::span<const uint16_t> faces = list_faces(batch, view);
            if (view.light != nullptr) {
                light(batch, view);
                write<true>(faces, view.tables.model_plans(), out.add(faces.size()));
            } else {
                write<false>(faces, view.tables.model_plans(), out.add(faces.size()));
            }
        }
    }

private:
    // A face in the list is its cell's place in the batch, above its own place in the cell's model.
    static constexpr size_t batch_size = (UINT16_MAX + 1) / limits::model_quads;
    static_assert(3 * batch_size <= CornerLights::batch_size);

    static constexpr uint32_t plant_root_occlusion = 0b00'00'01'01; // the two lower corners

    struct Around {
        std::array<uint8_t, plane_count> occlusions; // by plane
        uint32_t sides;                              // a bit for each against an opaque cube, and then against a model
    };

    // To the first two, a face adds its whole entry in the list, so they start lower by their cell's part of that.
    struct alignas(64) Record {
        uint64_t head = 0;       // a Quad's place and surface
        uint32_t first_face = 0; // in ModelPlans::shadings()
        std::array<uint8_t, plane_count> occlusions{};
        std::array<uint16_t, plane_count> lights{}; // places in lights_
        RowBits shown = 0;                          // of its first 32 faces
        StateId state = air;
    };

    // For a plant, which looks at nothing around it.
    static Around open_ground() {
        Around none{};
        none.occlusions[plant_root] = plant_root_occlusion;
        return none;
    }

    // A byte for each of the planes across an axis.
    template <int Axis>
    static HWY_INLINE Rows occlusions_of(const Occluders& occluders, const CellLanes& cells) {
        return occluders.squares<Axis>(cells, -1).occlusion() |
               hn::ShiftLeft<8>(occluders.squares<Axis>(cells, 0).occlusion()) |
               hn::ShiftLeft<16>(occluders.squares<Axis>(cells, 1).occlusion());
    }

    // Finds each cell's occlusion, and its sides against opaque cubes and against other models.
    HWY_NOINLINE void look_around(CellIndices cells, const ChunkView& view) {
        const CellMask& opaque = view.chunk.at_least(CellKind::opaque);
        const CellMask& cubes = view.chunk.at_least(CellKind::translucent);
        const CellMask& filled = view.chunk.at_least(CellKind::model);
        HWY_ALIGN std::array<SliceBits, 2 * face_count> beside; // NOLINT(*-member-init): filled for each slice
        int slice = -1;
        for_each_vector(cells, [&](size_t n, const CellLanes& lanes) HWY_ATTR {
            for (int z = 0; z < chunk_size && lanes.y != slice; z += row_lanes) {
#pragma GCC unroll 6
                for (int side = 0; side < face_count; ++side) {
                    const auto in = [&](const CellMask& mask) HWY_ATTR {
                        return load_beside(mask, lanes.y, z, Offset::towards(static_cast<Face>(side)));
                    };
                    hn::Store(in(opaque), rows, &beside[side][z]);
                    hn::Store(hn::AndNot(in(cubes), in(filled)), rows, &beside[face_count + side][z]);
                }
            }
            slice = lanes.y;

            Rows sides = hn::Zero(rows);
#pragma GCC unroll 12
            for (int bit = 2 * face_count - 1; bit >= 0; --bit) {
                sides = (sides + sides) | ((look_up(beside[bit].data(), lanes.z) >> lanes.x) & hn::Set(rows, 1));
            }
            const Rows by_axis[] = {occlusions_of<0>(view.occluders, lanes), occlusions_of<1>(view.occluders, lanes),
                                    occlusions_of<2>(view.occluders, lanes)};
            const Rows with_root = by_axis[1] | hn::Set(rows, plant_root_occlusion << 24U);
            hn::StoreInterleaved4(by_axis[0], with_root, by_axis[2], sides, rows,
                                  reinterpret_cast<uint32_t*>(&around_[n]));
        });
    }

    // Of the 32 faces from `sides` on, those that lie in none of the `hidden` sides.
    static HWY_INLINE RowBits faces_outside(const FaceMask* sides, unsigned hidden) {
        const RowBytes unwanted = hn::Set(row_bytes, static_cast<uint8_t>(hidden));
        return static_cast<RowBits>(bits_where<chunk_size>(row_bytes, [&](int n) HWY_ATTR {
            return hn::Eq(hn::LoadU(row_bytes, sides + n) & unwanted, hn::Zero(row_bytes));
        }));
    }

    // Those past the first 32, which few models have.
    HWY_NOINLINE uint16_t* list_more_faces(size_t n, size_t cell, const ChunkView& view, uint16_t* end) const {
        const ModelPlans& plans = view.tables.model_plans();
        const StateId state = records_[n].state;
        const ModelPlan& plan = plans[state];
        for (unsigned first = chunk_size; first < plan.count; first += chunk_size) {
            RowBits shown = faces_outside(plans.sides() + plan.first + first, around_[n].sides & plan.borders) &
                            ModelPlan::first_of(plan.count - first);
            for (const int side : SetBits(around_[n].sides >> face_count & plan.borders)) {
                const Face face = all_faces[side];
                shown &= ~faces_behind_model(view.tables, state, face, view.chunk.state_beside(cell, face), first);
            }
            end = list_bits(shown, static_cast<unsigned>(n * limits::model_quads + first), end);
        }
        return end;
    }

    // Each of `sides` is eight times a cell's place in the batch, and a Face.
    HWY_NOINLINE void hide_behind_models(std::span<const uint16_t> sides, CellIndices cells, const PaddedChunk& chunk,
                                         const MeshTables& tables) {
        for (const size_t entry : sides) {
            const auto side = static_cast<Face>(entry % 8);
            Record& record = records_[entry / 8];
            record.shown &= ~covered_.of(tables, record.state, side, chunk.state_beside(cells[entry / 8], side));
        }
    }

    // A Quad has Y where a cell's index has Z.
    static constexpr uint32_t place_of(uint32_t cell) {
        const uint32_t difference = (cell ^ cell >> chunk_shift) & (chunk_size - 1U) << Quad::y_shift;
        return (cell ^ difference ^ difference << chunk_shift) | face_count << Quad::face_shift;
    }

    // Also fills the records.
    HWY_NOINLINE std::span<const uint16_t> list_faces(CellIndices cells, const ChunkView& view) {
        const ModelPlans& plans = view.tables.model_plans();
        List<8 * batch_size> touching; // NOLINT(*-member-init): the sides against models, eight to a cell
        uint16_t* touching_end = touching.data();
        uint16_t* end = faces_.data();
        const FaceMask* all_sides = plans.sides();
        const PaddedChunk& chunk = view.chunk;
        for (uint32_t n = 0; n < cells.size(); ++n) {
            const uint32_t cell = cells[n];
            const StateId state = chunk.state_at(cell);
            const ModelPlan plan = plans[state];
            const uint32_t sides = around_[n].sides;
            const auto entry = static_cast<uint32_t>(n * limits::model_quads);
            Record& record = records_[n];
            record.head = (place_of(cell) | uint64_t{state} << 32U) - (uint64_t{entry} << Quad::width_shift);
            record.first_face = plan.first - entry;
            record.occlusions = around_[n].occlusions;
            record.state = state;
            if (plan.is_liquid) [[unlikely]] {
                record.shown = WetCell{chunk, view.tables, cell, state}.faces_of_liquid();
                continue;
            }
            record.shown = plan.first_faces & faces_outside(all_sides + plan.first, sides & plan.borders);
            touching_end = list_bits<8>(sides >> face_count & plan.borders, 8 * n, touching_end);
            if (plan.count > chunk_size) [[unlikely]] {
                end = list_more_faces(n, cell, view, end);
            }
        }
        for (size_t n = 0; view.tints != nullptr && n < cells.size(); ++n) {
            Quad tinted;
            tinted.set_tint((*view.tints)[cells[n] % chunk_area]);
            records_[n].head += tinted.place | uint64_t{tinted.surface} << 32U;
        }

        hide_behind_models({touching.data(), touching_end}, cells, view.chunk, view.tables);
        for (size_t n = 0; n < cells.size(); ++n) {
            end = list_bits(records_[n].shown, static_cast<unsigned>(n * limits::model_quads), end);
        }
        return {faces_.data(), end};
    }

    // Of each plane that some face of a cell uses.
    HWY_NOINLINE void light(CellIndices cells, const ChunkView& view) {
        static constexpr std::array<int, 3> strides{1, padded_area, padded_size};
        constexpr size_t own_lights = 3;
        std::array<std::array<uint16_t, CornerLights::batch_size>, 3> fronts; // NOLINT(*-member-init): by axis
        std::array<size_t, 3> counts{};
        for (size_t n = 0; n < cells.size(); ++n) {
            const LocalPos cell = LocalPos::from_index(cells[n]);
            const int index = padded_index(cell.x, cell.y, cell.z);
            Record& record = records_[n];
            const unsigned planes = view.tables.model_plans()[record.state].light_planes;
#pragma GCC unroll 9
            for (int place = 0; place < 9; ++place) {
                const int axis = place / 3;
                const int step = place % 3 - 1;
                record.lights[plane_of(axis, step)] =
                    static_cast<uint16_t>(axis * CornerLights::batch_size + counts[axis]);
                fronts[axis][counts[axis]] = static_cast<uint16_t>(index + step * strides[axis]);
                counts[axis] += planes >> plane_of(axis, step) & 1U;
            }
            record.lights[own_cell] = static_cast<uint16_t>(own_lights * CornerLights::batch_size + n);
            lights_[own_lights][n] = view.light->field[index] * Quad::all_corners;
        }
        for (int axis = 0; axis < 3; ++axis) {
            corner_lights_.find(axis, *view.light, {fronts[axis].data(), counts[axis]}, lights_[axis]);
        }
    }

    template <bool IsLit>
    HWY_NOINLINE void write(std::span<const uint16_t> faces, const ModelPlans& plans, Quad* quad) const {
        const uint8_t* occlusions = plans.occlusions();
        const std::array<uint8_t, 8>* light_bytes = plans.light_bytes();
        static_assert(std::endian::native == std::endian::little);
        const FaceShading* shadings = plans.shadings();
        constexpr size_t occlusion_byte = offsetof(Quad, surface) + Quad::occlusion_shift / 8;
        for (const uint32_t face : faces) {
            const Record& record = records_[face / limits::model_quads];
            const FaceShading& shading = shadings[record.first_face + face];
            const uint8_t occlusion = occlusions[size_t{shading.corners} + record.occlusions[shading.occlusion_plane]];
            if constexpr (IsLit) {
                const auto* of_side =
                    reinterpret_cast<const uint8_t*>(&lights_) + sizeof(uint64_t) * record.lights[shading.light_plane];
                shuffle_word(of_side, light_bytes[shading.corners >> 8U].data(),
                             reinterpret_cast<uint8_t*>(&quad->lights));
            } else {
                quad->lights = full_sky_light * Quad::all_corners;
            }
            const uint64_t head = record.head + (uint64_t{face} << Quad::width_shift);
            std::memcpy(static_cast<void*>(quad), &head, sizeof(head));
            reinterpret_cast<uint8_t*>(quad++)[occlusion_byte] = occlusion;
        }
    }

    std::array<List<chunk_volume>, 3> cells_{}; // by range
    std::array<const uint16_t*, 3> ends_{};

    // Of a batch's cells.
    std::array<Around, batch_size + row_lanes> around_{};
    std::array<Record, batch_size> records_{};
    std::array<CornerLights::Batch, 4> lights_{}; // by axis, and then of the cells themselves
    List<batch_size * limits::model_quads> faces_{};

    CoveredFaces covered_;
    CornerLights corner_lights_;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
