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

#include "client/mesh/cube_quads-inl.hpp"
#include "client/mesh/model_neighbours.hpp"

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
            if (range != QuadRange::plants) {
                look_around(batch, view);
            }
            const std::span<const uint16_t> faces = list_faces(batch, view);
            if (view.light != nullptr) {
                light(batch, view);
                write<true>(faces, view.tables.model_plans().occlusions(), out.add(faces.size()));
            } else {
                write<false>(faces, view.tables.model_plans().occlusions(), out.add(faces.size()));
            }
        }
    }

private:
    // A face in the list is its cell's place in the batch, above its own place in the cell's model.
    static constexpr size_t batch_size = (UINT16_MAX + 1) / limits::model_quads;
    static_assert(3 * batch_size <= CornerLights::batch_size);

    static constexpr uint32_t plant_root_occlusion = 0b00'00'01'01; // the two lower corners

    struct alignas(64) Record {
        uint64_t head = 0; // a Quad's place and surface
        const FaceShading* shadings = nullptr;
        std::array<uint8_t, plane_count> occlusions{};
        std::array<uint16_t, plane_count> lights{}; // places in lights_
        RowBits shown = 0;                          // of its first 32 faces
        StateId state = air;
    };

    template <typename T>
    using Batch = std::array<T, batch_size + chunk_size>;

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
            hn::StoreU(sides, rows, &sides_[n]);
            hn::StoreU(occlusions_of<0>(view.occluders, lanes), rows, &occlusions_[0][n]);
            hn::StoreU(occlusions_of<1>(view.occluders, lanes), rows, &occlusions_[1][n]);
            hn::StoreU(occlusions_of<2>(view.occluders, lanes), rows, &occlusions_[2][n]);
        });
    }

    // Of a model's 32 faces from `first` on, those that lie in none of the `hidden` sides.
    static HWY_INLINE RowBits faces_outside(const ModelPlans& plans, const ModelPlan& plan, unsigned first,
                                            unsigned hidden) {
        const FaceMask* sides = plans.sides() + plan.first + first;
        const RowBytes unwanted = hn::Set(row_bytes, static_cast<uint8_t>(hidden));
        const uint64_t own = (uint64_t{1} << std::min<unsigned>(plan.count - first, chunk_size)) - 1;
        return static_cast<RowBits>(own & bits_where<chunk_size>(row_bytes, [&](int n) HWY_ATTR {
                                        return hn::Eq(hn::LoadU(row_bytes, sides + n) & unwanted, hn::Zero(row_bytes));
                                    }));
    }

    static HWY_INLINE RowBits faces_in(const ModelPlans& plans, const ModelPlan& plan, unsigned first, Face side) {
        return faces_outside(plans, plan, first, 0) ^ faces_outside(plans, plan, first, face_bit(side));
    }

    // Those past the first 32, which few models have.
    HWY_NOINLINE uint16_t* list_more_faces(size_t n, size_t cell, const ChunkView& view, uint16_t* end) const {
        const ModelPlans& plans = view.tables.model_plans();
        const StateId state = records_[n].state;
        const ModelPlan& plan = plans[state];
        for (unsigned first = chunk_size; first < plan.count; first += chunk_size) {
            RowBits shown = faces_outside(plans, plan, first, sides_[n] & plan.borders);
            for (const int side : SetBits(sides_[n] >> face_count & plan.borders)) {
                const Face face = all_faces[side];
                shown &= ~faces_behind_model(view.tables, state, face, view.chunk.state_beside(cell, face), first,
                                             faces_in(plans, plan, first, face));
            }
            end = list_bits(shown, static_cast<unsigned>(n * limits::model_quads + first), end);
        }
        return end;
    }

    // Each of `sides` is eight times a cell's place in the batch, and a Face.
    HWY_INLINE void hide_behind_models(std::span<const uint16_t> sides, CellIndices cells, const ChunkView& view) {
        const ModelPlans& plans = view.tables.model_plans();
        for (const size_t entry : sides) {
            const auto side = static_cast<Face>(entry % 8);
            Record& record = records_[entry / 8];
            const StateId other = view.chunk.state_beside(cells[entry / 8], side);
            record.shown &= ~covered_.of(record.state, side, other, [&]() HWY_ATTR {
                const ModelPlan& plan = plans[record.state];
                return faces_behind_model(view.tables, record.state, side, other, 0, faces_in(plans, plan, 0, side));
            });
        }
    }

    // Also fills the records.
    HWY_NOINLINE std::span<const uint16_t> list_faces(CellIndices cells, const ChunkView& view) {
        const ModelPlans& plans = view.tables.model_plans();
        List<8 * batch_size> touching; // NOLINT(*-member-init): the sides against models, eight to a cell
        uint16_t* touching_end = touching.data();
        uint16_t* end = faces_.data();
        for (size_t n = 0; n < cells.size(); ++n) {
            const LocalPos cell = LocalPos::from_index(cells[n]);
            Record& record = records_[n];
            record.state = view.chunk.state_at(cells[n]);
            const ModelPlan& plan = plans[record.state];

            Quad plain{static_cast<uint32_t>(cell.x | cell.y << Quad::y_shift | cell.z << Quad::z_shift |
                                             face_count << Quad::face_shift),
                       record.state};
            plain.set_tint(view.tints != nullptr ? (*view.tints)[cell.column_index()] : 0);
            record.head = plain.place | uint64_t{plain.surface} << 32U;
            record.shadings = plans.shadings() + plan.first;
            const std::array by_axis{occlusions_[0][n], occlusions_[1][n] | plant_root_occlusion << 24U,
                                     occlusions_[2][n]};
            for (size_t axis = 0; axis < 3; ++axis) {
                std::memcpy(&record.occlusions[4 * axis], &by_axis[axis], sizeof(uint32_t));
            }

            if (plan.is_liquid) [[unlikely]] {
                record.shown = WetCell{view.chunk, view.tables, cells[n], record.state}.faces_of_liquid();
                continue;
            }
            record.shown = faces_outside(plans, plan, 0, sides_[n] & plan.borders);
            touching_end =
                list_bits<8>(sides_[n] >> face_count & plan.borders, static_cast<unsigned>(8 * n), touching_end);
            if (plan.count > chunk_size) [[unlikely]] {
                end = list_more_faces(n, cells[n], view, end);
            }
        }

        hide_behind_models({touching.data(), touching_end}, cells, view);
        for (size_t n = 0; n < cells.size(); ++n) {
            end = list_bits(records_[n].shown, static_cast<unsigned>(n * limits::model_quads), end);
        }
        return {faces_.data(), end};
    }

    // Of each plane that some face of a cell uses.
    HWY_NOINLINE void light(CellIndices cells, const ChunkView& view) {
        constexpr std::array<int, 3> strides{1, padded_area, padded_size};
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
    HWY_NOINLINE void write(std::span<const uint16_t> faces, const uint8_t* occlusions, Quad* quad) const {
        static_assert(std::endian::native == std::endian::little);
#pragma GCC unroll 2
        for (const size_t face : faces) {
            const Record& record = records_[face / limits::model_quads];
            const size_t place = face % limits::model_quads;
            const FaceShading& shading = record.shadings[place];
            const uint64_t occlusion =
                occlusions[size_t{shading.occlusions} + record.occlusions[shading.occlusion_plane]];
            const uint64_t head = record.head | place << Quad::width_shift | occlusion << (32 + Quad::occlusion_shift);
            if constexpr (IsLit) {
                const auto* of_side =
                    reinterpret_cast<const uint8_t*>(&lights_) + sizeof(uint64_t) * record.lights[shading.light_plane];
                shuffle_word(of_side, shading.light_bytes.data(), reinterpret_cast<uint8_t*>(&quad->lights));
            } else {
                quad->lights = full_sky_light * Quad::all_corners;
            }
            std::memcpy(static_cast<void*>(quad++), &head, sizeof(head));
        }
    }

    std::array<List<chunk_volume>, 3> cells_{}; // by range
    std::array<const uint16_t*, 3> ends_{};

    // Of a batch's cells. The sides against opaque cubes come first, and the occlusions go by axis.
    Batch<uint32_t> sides_{};
    std::array<Batch<uint32_t>, 3> occlusions_{};
    std::array<Record, batch_size> records_{};
    std::array<CornerLights::Batch, 4> lights_{}; // by axis, and then of the cells themselves
    List<batch_size * limits::model_quads> faces_{};

    CoveredFaces covered_;
    CornerLights corner_lights_;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
