// Gives faces of cubes their size, state, occlusion, tint and light, which makes them quads.
#if defined(FARVOX_CUBE_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_CUBE_QUADS_INL
#undef FARVOX_CUBE_QUADS_INL
#else
#define FARVOX_CUBE_QUADS_INL
#endif

#include "client/mesh/cubes/corner_light-inl.hpp"
#include "client/mesh/cubes/face_set-inl.hpp"
#include "client/mesh/cubes/quad_writer.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

// All that is known of the chunk that is being meshed.
struct ChunkView {
    const MeshTables& tables;
    const PaddedChunk& chunk;
    const Occluders& occluders;
    const ChunkLight* light; // null for full sky light
    const TintMap* tints;    // null for the first biome's colours
};

enum class Lighting : uint8_t { none, flat, by_corners };

// What a quad's bits for occlusion hold.
enum class Surroundings : uint8_t { none, occlusion, shore };

// How one set of faces is finished.
struct FaceStyle {
    Face face = Face::up;
    std::optional<StateId> only_state; // if all are known to be of one
    const FaceSet* merged = nullptr;   // if the cells are its anchors
    Surroundings surroundings = Surroundings::none;
    Lighting lighting = Lighting::none;
};

// Large, and meant to be reused.
class CubeQuads {
public:
    // Quads are made in batches that stay in the nearest cache, one step at a time.
    void add(CellIndices cells, const FaceStyle& style, const ChunkView& view, QuadWriter& out) {
        const int axis = axis_of(style.face);
        const bool is_lit = view.light != nullptr && style.lighting != Lighting::none;
        Quad* quads = out.add(cells.size());
        for (size_t first = 0; first < cells.size(); first += batch_size) {
            const CellIndices batch = cells.subspan(first, std::min(batch_size, cells.size() - first));
            if (axis == 0) {
                shape<0>(batch, style, view.occluders);
            } else if (axis == 1) {
                shape<1>(batch, style, view.occluders);
            } else {
                shape<2>(batch, style, view.occluders);
            }
            dress(batch, style, view);
            if (is_lit) {
                light(batch, style, *view.light);
            }
            pack(batch.size(), view.tints != nullptr, is_lit, quads + first);
        }
    }

private:
    static constexpr size_t batch_size = CornerLights::batch_size;

    template <typename T>
    using Batch = std::array<T, batch_size + chunk_size>;

    template <int Axis>
    HWY_NOINLINE void shape(CellIndices cells, const FaceStyle style, const Occluders& occluders) {
        const auto face = static_cast<uint32_t>(style.face) << Quad::face_shift;
        for_each_vector(cells, [&](size_t n, const CellLanes& lanes) HWY_ATTR {
            Rows place =
                lanes.x | hn::ShiftLeft<Quad::z_shift>(lanes.z) | hn::Set(rows, face | lanes.y << Quad::y_shift);
            if (style.merged != nullptr) {
                place = place + style.merged->extents<Axis>(lanes);
            }
            Rows around = hn::Zero(rows);
            if (style.surroundings == Surroundings::occlusion) {
                around = occluders.squares<Axis>(lanes, step_of(style.face, Axis)).occlusion();
            } else if (Axis == 1 && style.surroundings == Surroundings::shore) {
                around = occluders.squares<Axis>(lanes, 0).shore();
            }
            hn::StoreU(place, rows, &places_[n]);
            hn::StoreU(around, rows, &surroundings_[n]);
        });
    }

    // `value_of(cell)` for each, eight at a time, which leaves fewer branches to guess. A List has cells to spare.
    template <typename ValueOf>
    static HWY_INLINE void gather(CellIndices cells, Batch<uint16_t>& values, ValueOf value_of) {
        for (size_t first = 0; first < cells.size(); first += 8) {
#pragma GCC unroll 8
            for (size_t n = 0; n < 8; ++n) {
                values[first + n] = value_of(*(cells.data() + first + n));
            }
        }
    }

    HWY_INLINE void dress(CellIndices cells, const FaceStyle& style, const ChunkView& view) {
        if (style.only_state) {
            fill<batch_size>(words, *style.only_state, states_.data());
        } else if (view.chunk.is_wide()) {
            gather(cells, states_, [states = view.chunk.wide_cells()](size_t cell) { return states[cell]; });
        } else {
            gather(cells, states_, [palette = view.chunk.palette(), indices = view.chunk.indices()](size_t cell) {
                return palette[indices[cell]];
            });
        }
        if (view.tints != nullptr) {
            gather(cells, tints_, [map = view.tints->data()](size_t cell) { return map[cell % chunk_area]; });
        }
    }

    HWY_NOINLINE void light(CellIndices cells, const FaceStyle& style, const ChunkLight& around) {
        const Offset front = Offset::towards(style.face);
        const Words origin = hn::Set(words, static_cast<uint16_t>(padded_index(front.x, front.y, front.z)));
        for (size_t n = 0; n < cells.size(); n += word_lanes) {
            const Words cell = hn::LoadU(words, cells.data() + n);
            const Words row_gaps = hn::ShiftRight<chunk_shift>(cell) * hn::Set(words, padded_size - chunk_size);
            const Words slice_gaps =
                hn::ShiftRight<2 * chunk_shift>(cell) * hn::Set(words, padded_area - padded_size * chunk_size);
            hn::Store(origin + cell + row_gaps + slice_gaps, words, &fronts_[n]);
        }

        if (style.lighting == Lighting::by_corners) {
            corner_lights_.find(axis_of(style.face), around, {fronts_.data(), cells.size()}, lights_);
            return;
        }
        for (size_t n = 0; n < cells.size(); ++n) {
            lights_[n] = around.field[fronts_[n]] * Quad::all_corners;
        }
    }

    // As two words each: place and surface, and lights.
    HWY_INLINE void pack(size_t count, bool is_tinted, bool is_lit, Quad* quads) const {
        static_assert(std::endian::native == std::endian::little);
        constexpr int surface_shift = 32;
        const hn::Rebind<uint32_t, LongRowTag> halves;
        const auto widened = [&](const uint16_t* values) HWY_ATTR {
            return hn::PromoteTo(halves, hn::Load(hn::Rebind<uint16_t, LongRowTag>(), values));
        };
        for (size_t n = 0; n < count; n += long_row_lanes) {
            auto place = hn::Load(halves, &places_[n]);
            auto surface =
                widened(&states_[n]) | hn::ShiftLeft<Quad::occlusion_shift>(hn::Load(halves, &surroundings_[n]));
            if (is_tinted) {
                place = place | hn::ShiftLeft<Quad::tint_low_shift>(widened(&tints_[n]));
                surface = surface | hn::ShiftLeft<Quad::tint_high_shift>(hn::ShiftRight<4>(widened(&tints_[n])));
            }
            hn::StoreInterleaved2(
                hn::PromoteTo(long_rows, place) | hn::ShiftLeft<surface_shift>(hn::PromoteTo(long_rows, surface)),
                is_lit ? hn::Load(long_rows, &lights_[n]) : hn::Set(long_rows, full_sky_light * Quad::all_corners),
                long_rows, reinterpret_cast<uint64_t*>(quads + n));
        }
    }

    alignas(64) Batch<uint32_t> places_{};
    alignas(64) Batch<uint32_t> surroundings_{};
    alignas(64) Batch<uint16_t> states_{};
    alignas(64) Batch<uint16_t> tints_{};
    alignas(64) Batch<uint16_t> fronts_{};
    alignas(64) CornerLights::Batch lights_{};
    CornerLights corner_lights_;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
