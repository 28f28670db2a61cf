#include "common/voxel/vector_targets.hpp"

#include "client/mesh/mesher.hpp"

#include "client/mesh/light_flood.hpp"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/mesh/mesher.cpp"
#include <hwy/foreach_target.h>

#include "client/mesh/cubes/cube_quads-inl.hpp"
#include "client/mesh/models/model_quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {
namespace {

// The cells of a vector of rows that lie against one of the chunk's six sides.
HWY_INLINE Rows border_cells(Face face, int y, int z) {
    const int position = step_of(face, axis_of(face)) < 0 ? 0 : chunk_size - 1;
    if (axis_of(face) == 2) {
        return hn::VecFromMask(rows, mask_of(rows, uint64_t{1} << position >> z));
    }
    return hn::Set(rows, axis_of(face) == 0 ? 1U << position : row_of(1U << position, y));
}

// The cells of a column whose tint is not that of the cell before them.
struct TintSteps {
    void find(const TintMap* map) {
        has_any = map != nullptr && !std::equal(map->begin() + 1, map->end(), map->begin());
        const auto differing = [](const uint16_t* one, const uint16_t* other) HWY_ATTR {
            return ~static_cast<RowBits>(bits_where<chunk_size>(
                words, [&](int n) HWY_ATTR { return hn::Eq(hn::LoadU(words, one + n), hn::LoadU(words, other + n)); }));
        };
        for (size_t z = 0; has_any && z < chunk_size; ++z) {
            const uint16_t* row = &(*map)[z * chunk_size];
            along_x[z] = z == 0 ? differing(row, row + 1) << 1U : differing(row, row - 1);
            along_z[z] = z == 0 ? 0 : differing(row, row - chunk_size);
        }
    }

    bool has_any = false;
    SliceBits along_x{};
    SliceBits along_z{};
};

class VectorMesher final : public Mesher::Form {
public:
    explicit VectorMesher(const MeshTables& tables) : tables_(tables), kinds_(tables.kinds(0)) {}

    MeshView mesh(const Neighbourhood& around, const MeshOptions& options) override {
        out_.start();
        Task task{around, options, {tables_, chunk_, occluders_, options.lit ? &light_ : nullptr, options.tints}};
        contents_ = survey(around, options);
        if (contents_ == Contents::unpacked) {
            chunk_.load(around, tables_);
            repeats_.forget();
            tint_steps_.find(options.tints);
            add_opaque(task);
            add_cutout(task);
            add_skirts(task);
            add_models(task);
            add_translucent(task);
            out_.layout().bounds = task.bounds();
        }
        out_.layout().finish();
        return {out_.layout(), out_.since(0)};
    }

    ChunkSight sight() const override {
        if (contents_ != Contents::unpacked) {
            return contents_ == Contents::sealed ? ChunkSight::solid() : ChunkSight::clear();
        }
        return ChunkSight::of(chunk_.at_least(CellKind::opaque), true);
    }

private:
    // A chunk that is known from the palettes alone to have no faces is not unpacked.
    enum class Contents : uint8_t { nothing, sealed, unpacked };

    // One call of mesh().
    struct Task {
        const Neighbourhood& around;
        const MeshOptions& options;
        ChunkView view;
        bool shading_ready = false;

        // The slices that have quads, and the cells of all those together.
        RowBits used_slices = 0;
        SliceBits used_cells{};

        HWY_INLINE void use(const ChunkBits& cells, RowBits slices) {
            used_slices |= slices;
            Rows all[chunk_size / row_lanes];
            for (int n = 0; n < chunk_size / row_lanes; ++n) {
                all[n] = hn::LoadU(rows, used_cells.data() + n * row_lanes);
            }
            for (const int y : SetBits(slices)) {
                for (int n = 0; n < chunk_size / row_lanes; ++n) {
                    all[n] = all[n] | load(cells, y, n * row_lanes);
                }
            }
            for (int n = 0; n < chunk_size / row_lanes; ++n) {
                hn::StoreU(all[n], rows, used_cells.data() + n * row_lanes);
            }
        }

        CellBounds bounds() const {
            const std::array extent{std::reduce(used_cells.begin(), used_cells.end(), 0U, std::bit_or()), used_slices,
                                    static_cast<RowBits>(non_zero<chunk_size>(rows, used_cells.data()))};
            CellBounds box;
            for (size_t axis = 0; axis < extent.size() && used_slices != 0; ++axis) {
                box.low[axis] = static_cast<uint8_t>(std::countr_zero(extent[axis]));
                box.high[axis] = static_cast<uint8_t>(std::bit_width(extent[axis]));
            }
            return box;
        }
    };

    Contents survey(const Neighbourhood& around, const MeshOptions& options) const {
        const auto is_all = [&](const Chunk* chunk, CellKind kind) {
            return chunk == nullptr ||
                   std::ranges::all_of(chunk->palette(), [&](StateId state) { return kinds_[state] == kind; });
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
    HWY_NOINLINE void prepare_shading(Task& task) {
        const RowBits slices =
            chunk_.at_least(CellKind::model).slices() & ~chunk_.at_least(CellKind::opaque).sealed_slices();
        if (std::exchange(task.shading_ready, true) || slices == 0) {
            return;
        }
        if (task.options.lit) {
            flood_.light(task.around, tables_, light_,
                         {std::countr_zero(slices) - 1, static_cast<int>(std::bit_width(slices))});
        }
        occluders_.find(chunk_, with_neighbours(slices));
        find_steps(occluders_, task.view.light, with_neighbours(slices), steps_);
        corner_seams_.find<true>(steps_, slices);
    }

    // A step in the tint parts only the faces whose own colour it changes.
    HWY_NOINLINE void part_by_tint(const Task& task, int axis, std::optional<StateId> only_state) {
        const TintMap& map = *task.options.tints;
        const std::span<const TintColours> colours = tables_.tints();
        for (const bool in_runs : {true, false}) {
            const int along = (in_runs ? run_axis_of : stack_axis_of)[axis];
            if (along == 1) {
                continue;
            }
            const size_t stride = along == 0 ? 1 : chunk_size;
            faces_.part(in_runs, along == 0 ? tint_steps_.along_x : tint_steps_.along_z, list_, [&](size_t cell) {
                const Tint tint = tables_.registry()[only_state ? *only_state : chunk_.state_at(cell)].tint;
                const size_t place = cell % chunk_area;
                return tint != Tint::none && colours[map[place]].of(tint) != colours[map[place - stride]].of(tint);
            });
        }
    }

    template <int Axis>
    HWY_INLINE void merge_along(const Task& task, const FaceStyle& style, const Seams& seams) {
        const auto alike = [&](int along) HWY_ATTR -> const ChunkBits& {
            return style.only_state ? faces_.cells() : repeats_.along(along, chunk_, faces_.slices());
        };
        faces_.join<Axis>(alike(run_axis_of[Axis]), alike(stack_axis_of[Axis]),
                          seams.of(Axis, step_of(style.face, Axis)));
        if (style.surroundings == Surroundings::shore) {
            faces_.part(seams.of(Axis, 0));
        }
        if (tint_steps_.has_any) {
            part_by_tint(task, Axis, style.only_state);
        }
        faces_.stack<Axis>();
    }

    // Those that were found. They are merged as far as `seams` allow, if there are any.
    HWY_NOINLINE void add_faces(Task& task, FaceStyle style, const Seams* seams) {
        if (faces_.slices() == 0) {
            return;
        }
        if (style.lighting != Lighting::none) {
            prepare_shading(task);
            task.use(faces_.cells(), faces_.slices());
        }
        if (seams != nullptr) {
            const int axis = axis_of(style.face);
            if (axis == 0) {
                merge_along<0>(task, style, *seams);
            } else if (axis == 1) {
                merge_along<1>(task, style, *seams);
            } else {
                merge_along<2>(task, style, *seams);
            }
            style.merged = &faces_;
        }
        cube_quads_.add(list_.of(faces_.cells(), faces_.slices()), style, task.view, out_);
    }

    FaceStyle solid_style(Face face, CellKind kind) const {
        return {.face = face,
                .only_state = chunk_.only_state(kind),
                .surroundings = Surroundings::occlusion,
                .lighting = Lighting::by_corners};
    }

    HWY_NOINLINE void add_opaque(Task& task) {
        const CellMask& opaque = chunk_.at_least(CellKind::opaque);
        for (const Face face : all_faces) {
            const Offset front = Offset::towards(face);
            faces_.find(opaque.slices() & ~opaque.sealed_slices(), [&](int y, int z) HWY_ATTR {
                return hn::AndNot(load_beside(opaque, y, z, front), load(opaque, y, z));
            });
            add_faces(task, solid_style(face, CellKind::opaque), &corner_seams_);
            out_.end(QuadRange::opaque + static_cast<int>(face));
        }
    }

    HWY_NOINLINE void add_cutout(Task& task) {
        if (chunk_.state_count(CellKind::cutout) == 0) {
            return;
        }
        const CellMask& opaque = chunk_.at_least(CellKind::opaque);
        const CellMask& cubes = chunk_.at_least(CellKind::cutout);
        const RowBits slices = assign(own_cells_, cubes.slices(), [&](int y, int z) HWY_ATTR {
            return hn::AndNot(load(opaque, y, z), load(cubes, y, z));
        });

        for (const Face face : all_faces) {
            const Offset front = Offset::towards(face);
            faces_.find(slices, [&](int y, int z) HWY_ATTR {
                return hn::AndNot(load_beside(cubes, y, z, front), load(own_cells_, y, z));
            });
            add_faces(task, solid_style(face, CellKind::cutout), &corner_seams_);
            out_.end(QuadRange::cutout + static_cast<int>(face));
        }

        if (task.options.lit) {
            prepare_shading(task);
            flat_seams_.find<false>(light_.steps, slices);
        }
        for (const Face face : all_faces) {
            const Offset front = Offset::towards(face);
            faces_.find(slices, [&](int y, int z) HWY_ATTR {
                return hn::AndNot(load_beside(opaque, y, z, front), load_beside(cubes, y, z, front)) &
                       load(own_cells_, y, z);
            });
            add_faces(task,
                      {.face = face, .only_state = chunk_.only_state(CellKind::cutout), .lighting = Lighting::flat},
                      task.options.lit ? &flat_seams_ : &no_seams_);
        }
        out_.end(QuadRange::inner_cutout);
    }

    // A skirt is the faces that were culled against the neighbour on this level, which is not the one that is shown.
    HWY_NOINLINE void add_skirts(Task& task) {
        const CellMask& opaque = chunk_.at_least(CellKind::opaque);
        const size_t first = out_.size();
        for (const int side : SetBits(task.options.skirts)) {
            const Face face = skirt_faces[side];
            faces_.find(opaque.slices(), [&](int y, int z) HWY_ATTR {
                return load(opaque, y, z) & load_beside(opaque, y, z, Offset::towards(face)) & border_cells(face, y, z);
            });
            add_faces(task, {.face = face, .only_state = chunk_.only_state(CellKind::opaque)}, &no_seams_);
            out_.end(QuadRange::skirt + side);
        }

        // A skirt lies against solid cells, which have no light. It is seen in the open, or else through the sea.
        if (task.around.key().y * chunk_size <= sea_top) {
            for (Quad& quad : out_.since(first)) {
                quad.lights = shade_light * Quad::all_corners;
            }
        }
    }

    // The surface of a liquid shows its shore in place of occlusion.
    static FaceStyle clear_style(Face face, bool is_liquid) {
        return {.face = face,
                .surroundings = is_liquid && face == Face::up ? Surroundings::shore : Surroundings::none,
                .lighting = Lighting::by_corners};
    }

    bool has_wet_block(const Chunk* chunk) const {
        return chunk != nullptr && std::ranges::any_of(chunk->palette(), [&](StateId state) {
                   const StateId liquid = tables_.registry().liquid_in(state);
                   return liquid != air && liquid != state;
               });
    }

    // As the faces of cubes of still liquid, so that they look like those of the cells around.
    HWY_NOINLINE void add_standing_liquid(Task& task, CellIndices cells, bool translucent) {
        const BlockRegistry& blocks = tables_.registry();
        for (std::vector<uint16_t>& wet : wet_cells_) {
            wet.clear();
        }
        for (const uint16_t cell : cells) {
            const StateId state = chunk_.state_at(cell);
            const StateId liquid = blocks.liquid_in(state);
            if (liquid != air && liquid != state && (blocks[liquid].look == Look::translucent) == translucent) {
                const WetCell around{chunk_, tables_, cell, state};
                for (const int side : SetBits(around.sides_of_standing_liquid())) {
                    wet_cells_[side].push_back(cell);
                }
            }
        }
        for (const Face side : all_faces) {
            std::vector<uint16_t>& wet = wet_cells_[static_cast<size_t>(side)];
            const size_t count = wet.size();
            const size_t first = out_.size();
            wet.resize(count + chunk_size); // as a List has
            cube_quads_.add({wet.data(), count}, clear_style(side, translucent), task.view, out_);
            for (Quad& quad : out_.since(first)) {
                quad.surface ^= quad.state() ^ blocks.liquid_in(quad.state());
            }
        }
    }

    HWY_NOINLINE void add_models(Task& task) {
        if (chunk_.state_count(CellKind::model) == 0) {
            return;
        }
        prepare_shading(task);
        const CellMask& filled = chunk_.at_least(CellKind::model);
        const CellMask& cubes = chunk_.at_least(CellKind::translucent);
        const RowBits slices = assign(own_cells_, filled.slices(), [&](int y, int z) HWY_ATTR {
            return hn::AndNot(load(cubes, y, z), load(filled, y, z));
        });
        task.use(own_cells_, slices);

        const CellIndices cells = list_.of(own_cells_, slices);
        const bool is_wet = has_wet_block(&task.around.centre());
        model_quads_.start(cells, task.view);
        for (const QuadRange range : {QuadRange::models, QuadRange::plants, QuadRange::translucent}) {
            const size_t first = out_.size();
            model_quads_.add(range, task.view, out_);
            out_.layout().needs_sorting = range == QuadRange::translucent && out_.size() != first;
            if (is_wet && range != QuadRange::plants) {
                add_standing_liquid(task, cells, range == QuadRange::translucent);
            }
            out_.end(range);
        }
    }

    // Two translucent cells hide their faces from each other only if they are of one state, and water has no face
    // towards a block that stands in it. Masks settle most of that, and the rest is looked at cell by cell.
    HWY_NOINLINE void find_translucent(RowBits slices, Face face, bool mixed, bool meets_others, bool meets_wet) {
        const CellMask& cubes = chunk_.at_least(CellKind::translucent);
        const Offset front = Offset::towards(face);
        const ChunkBits& repeats = repeats_.along(axis_of(face), chunk_,
                                                  !mixed        ? 0
                                                  : front.y > 0 ? slices << 1U
                                                                : slices);
        const auto meets_translucent = [&](int y, int z) HWY_ATTR {
            return hn::AndNot(load_beside(chunk_.at_least(CellKind::cutout), y, z, front),
                              load_beside(cubes, y, z, front));
        };
        faces_.find(slices, [&](int y, int z) HWY_ATTR {
            const Rows later = load(repeats, y + std::max(front.y, 0), z + std::max(front.z, 0));
            const Rows alike = !mixed ? meets_translucent(y, z) : front.x > 0 ? hn::ShiftRight<1>(later) : later;
            const Rows hidden = meets_others ? hn::AndNot(border_cells(face, y, z), alike) : alike;
            return hn::AndNot(hidden | load_beside(chunk_.at_least(CellKind::opaque), y, z, front),
                              load(own_cells_, y, z));
        });
        if (!meets_others && !meets_wet) {
            return;
        }

        const auto suspects = [&](int y, int z) HWY_ATTR {
            const Rows models =
                hn::AndNot(load_beside(cubes, y, z, front), load_beside(chunk_.at_least(CellKind::model), y, z, front));
            return meets_wet ? border_cells(face, y, z) | models : border_cells(face, y, z) & meets_translucent(y, z);
        };
        faces_.remove(list_, suspects, [&](LocalPos cell) {
            const StateId own = chunk_.state_at(cell.index());
            const StateId beyond = chunk_.state_beside(cell.index(), face);
            return beyond == own || tables_.registry().liquid_in(beyond) == own;
        });
    }

    HWY_NOINLINE void add_translucent(Task& task) {
        if (chunk_.state_count(CellKind::translucent) == 0) {
            return;
        }
        const std::span<const StateId> palette = task.around.centre().palette();
        const auto is_translucent = [&](StateId state) { return kinds_[state] == CellKind::translucent; };
        const auto is_liquid = [&](StateId state) { return tables_.registry().liquid_in(state) == state; };
        const StateId first = *std::ranges::find_if(palette, is_translucent);
        const auto may_have_another = [&](const Chunk* chunk) {
            constexpr size_t most_worth_searching = 64;
            return chunk != nullptr && (chunk->palette().size() > most_worth_searching ||
                                        std::ranges::any_of(chunk->palette(), [&](StateId state) {
                                            return state != first && is_translucent(state);
                                        }));
        };
        const bool mixed = chunk_.state_count(CellKind::translucent) > 1;
        const bool has_liquid =
            std::ranges::any_of(palette, [&](StateId id) { return is_translucent(id) && is_liquid(id); });
        const bool is_wet = has_liquid && has_wet_block(&task.around.centre());
        const bool needs_sorting = out_.layout().needs_sorting |= mixed || !has_liquid;

        const CellMask& cubes = chunk_.at_least(CellKind::translucent);
        const RowBits slices = assign(own_cells_, cubes.slices(), [&](int y, int z) HWY_ATTR {
            return hn::AndNot(load(chunk_.at_least(CellKind::cutout), y, z), load(cubes, y, z));
        });
        for (const Face face : all_faces) {
            const Chunk* beyond = task.around.chunk(step_of(face, 0), step_of(face, 1), step_of(face, 2));
            find_translucent(slices, face, mixed, mixed || may_have_another(beyond),
                             has_liquid && (is_wet || has_wet_block(beyond)));

            const size_t start = out_.size();
            FaceStyle style = clear_style(face, has_liquid);
            style.only_state = chunk_.only_state(CellKind::translucent);
            add_faces(task, style, needs_sorting ? nullptr : &corner_seams_);
            for (Quad& quad : out_.since(mixed && style.surroundings == Surroundings::shore ? start : out_.size())) {
                quad.surface &= is_liquid(quad.state()) ? ~0U : ~(0xffU << Quad::occlusion_shift);
            }
        }
        out_.end(QuadRange::translucent);
    }

    const MeshTables& tables_;
    const CellKinds& kinds_;
    Contents contents_ = Contents::nothing;

    PaddedChunk chunk_;
    Repeats repeats_;
    TintSteps tint_steps_;

    LightFlood flood_;
    ChunkLight light_;
    Occluders occluders_;
    Steps steps_;
    Seams corner_seams_;
    Seams flat_seams_;
    const Seams no_seams_{};

    ChunkBits own_cells_; // of the kind that is being meshed
    FaceSet faces_;
    CellList list_;
    CubeQuads cube_quads_;
    ModelQuads model_quads_;
    QuadWriter out_;
    std::array<std::vector<uint16_t>, face_count> wet_cells_; // by the side on which their liquid shows
};

} // namespace

std::unique_ptr<Mesher::Form> make_mesher(const MeshTables& tables) {
    return std::make_unique<VectorMesher>(tables);
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox::client {

HWY_EXPORT(make_mesher);

Mesher::Mesher(MeshTablesPtr tables) : tables_(std::move(tables)), form_(HWY_DYNAMIC_DISPATCH(make_mesher)(*tables_)) {}

} // namespace farvox::client
#endif
