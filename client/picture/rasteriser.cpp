// A picture of 64 by 64 pixels has fewer pixels than the view has faces, so the work is in passing over faces. Batches
// are culled 16 at a time, sorted from near to far, and tested against the depths so far. The faces of those that are
// left are set up 16 at a time, and only one whose bounds hold a pixel's centre is drawn, a tile at a time.
//
// Nothing is clipped. In the lens's space a pixel's ray is d = (x, y, 1), and it meets the plane O + aU + bV at the
// nearness n = d.(U x V) / w, where an = d.(V x O) / w, bn = d.(O x U) / w and w = O.(U x V). All three are linear in
// the pixel, also for a face that reaches behind the eye.
#include "common/voxel/vector_targets.hpp"

#include "client/picture/counting_sort.hpp"
#include "client/picture/limits.hpp"
#include "client/picture/rasteriser.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <bit>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/picture/rasteriser.cpp"
#include <hwy/foreach_target.h>

#include "client/picture/pixel_shader-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {
namespace {

constexpr float nearest_depth = 0.01F;
constexpr float farthest_depth = 16384;
constexpr float pane_gap = 1.0005F; // what is level with a pane shows through it

// Faces that share an edge round it differently, so each grows by a sliver, and its bounds by more.
constexpr float overlap_per_block = 1.5e-5F;
constexpr float bounds_margin = 0.01F; // in pixels

constexpr float least_leaf_pixels = 3;    // that a block of leaves spans while it has holes
constexpr int least_narrowed_pixels = 16; // of a face whose rows are worth narrowing
constexpr size_t depth_steps = 64;        // of the sort, a block each

// The pixels whose centres lie within some bounds, both ends included.
struct PixelSpans {
    Floats left;
    Floats right;
    Floats top;
    Floats bottom;

    HWY_INLINE Chosen hold_any() const { return hn::And(left <= right, top <= bottom); }
};

struct PixelSpan {
    int left;
    int right;
    int top;
    int bottom;
};

struct alignas(64) BatchSpans {
    std::array<std::array<int32_t, batch_size>, 4> ends;
    BatchFloats nearest; // depth

    HWY_INLINE void put(const PixelSpans& spans, Floats depth, int lane) {
        hn::Store(hn::ConvertTo(ints, spans.left), ints, &ends[0][lane]);
        hn::Store(hn::ConvertTo(ints, spans.right), ints, &ends[1][lane]);
        hn::Store(hn::ConvertTo(ints, spans.top), ints, &ends[2][lane]);
        hn::Store(hn::ConvertTo(ints, spans.bottom), ints, &ends[3][lane]);
        hn::Store(depth, floats, &nearest[lane]);
    }

    PixelSpan at(size_t lane) const { return {ends[0][lane], ends[1][lane], ends[2][lane], ends[3][lane]}; }
};

// The three linear functions of each face of a batch.
struct alignas(64) BatchPlanes {
    std::array<BatchFloats, 3> nearness;
    std::array<BatchFloats, 3> across;
    std::array<BatchFloats, 3> along;
    BatchSpans spans;
};

// From a mesh's own space to the lens's.
struct Placement {
    glm::mat3 turn;
    glm::vec3 offset;
};

HWY_INLINE Floats value_at(const std::array<BatchFloats, 3>& planes, int face, Floats x, Floats y) {
    return x * planes[0][face] + (y * planes[1][face] + planes[2][face]);
}

constexpr int tile_of(int pixel) {
    return static_cast<int>(static_cast<unsigned>(pixel) / tile_pixels);
}

HWY_INLINE void prefetch(const FaceBatch& batch) {
    for (const auto* part : {&batch.origin, &batch.across, &batch.along}) {
        for (const BatchFloats& line : *part) {
            __builtin_prefetch(line.data());
        }
    }
}

glm::mat3 magnitudes_of(const glm::mat3& turn) {
    return {glm::abs(turn[0]), glm::abs(turn[1]), glm::abs(turn[2])};
}

class VectorRasteriser final : public Rasteriser {
public:
    void begin(const Lens& lens, std::span<const Rgba> texels) override {
        lens_ = lens;
        texels_ = texels.data();
        centre_ = glm::vec2(lens.width - 1, lens.height - 1) / 2.0F;
        to_lens_ =
            glm::transpose(glm::mat3(lens.axes[0] * lens.focal_length, lens.axes[1] * lens.focal_length, lens.axes[2]));
        tiles_across_ = (lens.width + tile_pixels - 1) / tile_pixels;
        drawn_.assign(1, {});
        panes_ = 0;

        NearnessTile uniform{};
        uniform.pixels.fill(1 / nearest_depth);
        ceilings_.assign(1, uniform);
        uniform.pixels.fill(1 / farthest_depth);
        buffers_[0].nearness.assign(
            static_cast<size_t>(tiles_across_) * ((lens.height + tile_pixels - 1) / tile_pixels), uniform);
        clear_faces();
    }

    bool may_see(const glm::vec3& centre, const glm::vec3& half_size) const override {
        const glm::vec3 middle = to_lens_ * centre;
        const glm::vec3 reach = magnitudes_of(to_lens_) * half_size;
        const PixelSpans spans = spans_of_box(all(middle - reach), all(middle + reach));
        if (!(middle.z + reach.z > nearest_depth) || !any(spans.hold_any())) {
            return false;
        }
        BatchSpans whole;
        whole.put(spans, all(middle.z - reach.z), 0);
        return shows(whole.at(0), whole.nearest[0]);
    }

    void draw(const FaceMesh& mesh, const glm::mat4& place, const Dressing* dressing) override {
        const Placement placement{to_lens_ * glm::mat3(place), to_lens_ * glm::vec3(place[3])};
        dressing_ = dressing;
        dressed_turn_ = glm::mat3(place);
        list_batches(mesh, placement, -glm::vec3(place[3]));

        for (size_t index = 0; index < sorted_.size(); ++index) {
            const uint32_t batch = sorted_[index];
            prefetch(mesh.batches[sorted_[std::min(index + 2, sorted_.size() - 1)]]);
            const BatchSpans& spans = batch_spans_[batch / batch_size];
            const float depth = spans.nearest[batch % batch_size];
            const FaceKind kind = mesh.traits[batch].kind;
            if (!shows(spans.at(batch % batch_size), depth)) {
                continue;
            }
            if (kind == FaceKind::solid || (kind == FaceKind::leaves && depth > leaf_depth())) {
                draw_batch<false>(mesh, batch, placement);
            } else {
                draw_batch<true>(mesh, batch, placement);
            }
        }
    }

    bool begin_pane() override {
        if (panes_ == limits::picture_panes || (panes_ > 0 && drawn_.size() == drawn_before_pane_)) {
            return false;
        }
        const size_t tile_count = buffers_[0].nearness.size();
        if (panes_ > 0) {
            ceilings_.resize(tile_count);
            for (size_t tile = 0; tile < tile_count; ++tile) {
                for (int lane = 0; lane < batch_size; lane += float_lanes) {
                    const Floats nearness = hn::Load(floats, &buffers_[panes_].nearness[tile].pixels[lane]);
                    hn::Store(nearness * (1 / pane_gap), floats, &ceilings_[tile].pixels[lane]);
                }
            }
        }
        std::vector<NearnessTile>& floors = buffers_[++panes_].nearness;
        floors.resize(tile_count);
        for (size_t tile = 0; tile < tile_count; ++tile) {
            for (int lane = 0; lane < batch_size; lane += float_lanes) {
                const Floats opaque = hn::Load(floats, &buffers_[0].nearness[tile].pixels[lane]);
                hn::Store(opaque * pane_gap, floats, &floors[tile].pixels[lane]);
            }
        }
        clear_faces();
        drawn_before_pane_ = drawn_.size();
        return true;
    }

    Pixels finish(const Illumination& illumination) override {
        return PixelShader(lens_, illumination, drawn_, texels_).shade(std::span(buffers_).first(panes_ + 1));
    }

private:
    float leaf_depth() const { return lens_.focal_length * (1 / least_leaf_pixels); }

    void clear_faces() {
        FaceBuffer& buffer = buffers_[panes_];
        buffer.tiles.resize(buffer.nearness.size());
        for (FaceTile& tile : buffer.tiles) {
            tile.faces.fill(0);
        }
    }

    // Between bounds that are measured from the picture's centre.
    HWY_INLINE PixelSpans spans_between(Floats left, Floats right, Floats top, Floats bottom) const {
        const auto width = static_cast<float>(lens_.width);
        const auto height = static_cast<float>(lens_.height);
        return {hn::Ceil(at_most(at_least(left + (centre_.x - bounds_margin), 0), width)),
                hn::Floor(at_most(at_least(right + (centre_.x + bounds_margin), -1), width - 1)),
                hn::Ceil(at_most(at_least(top + (centre_.y - bounds_margin), 0), height)),
                hn::Floor(at_most(at_least(bottom + (centre_.y + bounds_margin), -1), height - 1))};
    }

    // Of a box in the lens's space, which may reach behind the eye.
    HWY_INLINE PixelSpans spans_of_box(const Triple& low, const Triple& high) const {
        const Floats most = 1.0F / at_least(low.z, nearest_depth);
        const Floats least = 1.0F / at_least(high.z, nearest_depth);
        return spans_between(hn::Min(low.x * most, low.x * least), hn::Max(high.x * most, high.x * least),
                             hn::Min(low.y * most, low.y * least), hn::Max(high.y * most, high.y * least));
    }

    // Whether any of those pixels has nothing nearer than `depth` yet.
    HWY_INLINE bool shows(PixelSpan span, float depth) const {
        const Floats nearness = all(1 / std::max(depth, nearest_depth));
        const auto within = [](const BatchFloats& in_tile, int lane, int tile, int first, int last) HWY_ATTR {
            const Floats place = hn::Load(floats, &in_tile[lane]) + static_cast<float>(tile * tile_pixels);
            return hn::And(place >= all(static_cast<float>(first)), place <= all(static_cast<float>(last)));
        };
        for (int row = tile_of(span.top); row <= tile_of(span.bottom); ++row) {
            const NearnessTile* tiles = &buffers_[panes_].nearness[static_cast<size_t>(row) * tiles_across_];
            for (int lane = 0; lane < batch_size; lane += float_lanes) {
                Chosen open = hn::FirstN(floats, 0);
                for (int column = tile_of(span.left); column <= tile_of(span.right); ++column) {
                    open = hn::Or(open, hn::And(hn::Load(floats, &tiles[column].pixels[lane]) < nearness,
                                                within(x_in_tile, lane, column, span.left, span.right)));
                }
                if (any(hn::And(open, within(y_in_tile, lane, row, span.top, span.bottom)))) {
                    return true;
                }
            }
        }
        return false;
    }

    // Leaves in sorted_ the batches that face the eye and hold a pixel's ray. Only a mesh that is not turned has
    // facings.
    void list_batches(const FaceMesh& mesh, const Placement& placement, const glm::vec3& eye) {
        const glm::mat3 spread = magnitudes_of(placement.turn);
        batch_spans_.resize(std::max(batch_spans_.size(), mesh.bounds.size()));
        listed_.clear();
        for (size_t group = 0; group < mesh.bounds.size(); ++group) {
            const BatchBounds& bounds = mesh.bounds[group];
            uint32_t seen = 0;
            for (int lane = 0; lane < batch_size; lane += float_lanes) {
                const Triple centre = load(bounds.centre, lane);
                const Triple half_size = load(bounds.half_size, lane);
                const Triple facing = load(bounds.facing, lane);
                const Triple middle = placement.turn * centre + all(placement.offset);
                const Triple reach = spread * half_size;
                const PixelSpans spans = spans_of_box(middle - reach, middle + reach);
                const Chosen faces_eye = dot(facing, all(eye) - centre) + dot(facing * facing, half_size) >= all(0);
                const Chosen is_ahead = middle.z + reach.z > all(nearest_depth);
                batch_spans_[group].put(spans, middle.z - reach.z, lane);
                seen |= bits_of(hn::And(hn::And(faces_eye, is_ahead), spans.hold_any())) << lane;
            }
            seen &= (1U << std::min<size_t>(mesh.batches.size() - group * batch_size, batch_size)) - 1;
            for (; seen != 0; seen &= seen - 1) {
                const int lane = std::countr_zero(seen);
                const size_t batch = group * batch_size + lane;
                if (mesh.traits[batch].kind != FaceKind::inner_leaves ||
                    batch_spans_[group].nearest[lane] <= leaf_depth()) {
                    listed_.push_back(static_cast<uint32_t>(batch));
                }
            }
        }
        if (dressing_ != nullptr || listed_.size() < 2) {
            sorted_.swap(listed_);
            return;
        }
        // Terrain comes a chunk at a time, and this is the least depth that a chunk has.
        const float first =
            placement.offset.z + glm::dot(glm::min(glm::transpose(placement.turn)[2], 0.0F), glm::vec3(chunk_size));
        counting_sort<depth_steps>(listed_, sorted_, [&](uint32_t batch) {
            const float steps = batch_spans_[batch / batch_size].nearest[batch % batch_size] - first;
            return static_cast<size_t>(std::clamp(steps, 0.0F, float{depth_steps - 1}));
        });
    }

    HWY_INLINE PixelSpans spans_of_faces(const std::array<Triple, 4>& corners, const Triple& low,
                                         const Triple& high) const {
        std::array<Triple, 4> shown = corners;
        for (Triple& corner : shown) {
            corner = corner * (1.0F / at_least(corner.z, nearest_depth));
        }
        const Triple first = lesser(lesser(shown[0], shown[1]), lesser(shown[2], shown[3]));
        const Triple last = greater(greater(shown[0], shown[1]), greater(shown[2], shown[3]));
        const PixelSpans tight = spans_between(first.x, last.x, first.y, last.y);
        const Chosen passes_eye = low.z < all(nearest_depth);
        if (!any(passes_eye)) {
            return tight;
        }
        const PixelSpans loose = spans_of_box(low, high);
        return {hn::IfThenElse(passes_eye, loose.left, tight.left),
                hn::IfThenElse(passes_eye, loose.right, tight.right), hn::IfThenElse(passes_eye, loose.top, tight.top),
                hn::IfThenElse(passes_eye, loose.bottom, tight.bottom)};
    }

    // Gives a bit for each face that is turned to the eye, and whose bounds hold a pixel.
    HWY_INLINE uint32_t set_up(const FaceBatch& batch, const Placement& placement, BatchPlanes& planes) const {
        uint32_t seen = 0;
        for (int lane = 0; lane < batch_size; lane += float_lanes) {
            const Triple corner = placement.turn * load(batch.origin, lane) + all(placement.offset);
            const Triple width = placement.turn * load(batch.across, lane);
            const Triple height = placement.turn * load(batch.along, lane);
            const std::array corners{corner, corner + width, corner + height, corner + width + height};
            const Triple low = lesser(lesser(corners[0], corners[1]), lesser(corners[2], corners[3]));
            const Triple high = greater(greater(corners[0], corners[1]), greater(corners[2], corners[3]));
            const PixelSpans spans = spans_of_faces(corners, low, high);

            const Floats overlap = (hn::Abs(corner.z) + 2.0F) * overlap_per_block;
            const Triple origin = corner - (width + height) * overlap;
            const Triple across = width * (1.0F + 3.0F * overlap);
            const Triple along = height * (1.0F + 3.0F * overlap);
            const Triple normal = cross(across, along);
            const Floats volume = dot(origin, normal);
            const Chosen shown = hn::And(hn::And(volume<all(0), high.z> all(nearest_depth)), spans.hold_any());
            if (!any(shown)) {
                continue;
            }
            const Floats scale = 1.0F / volume;
            store(normal * scale, planes.nearness, lane);
            store(cross(along, origin) * scale, planes.across, lane);
            store(cross(origin, across) * scale, planes.along, lane);
            planes.spans.put(spans, low.z, lane);
            seen |= bits_of(shown) << lane;
        }
        return seen;
    }

    template <bool HasHoles>
    void draw_batch(const FaceMesh& mesh, uint32_t batch, const Placement& placement) {
        BatchPlanes planes;
        for (uint32_t seen = set_up(mesh.batches[batch], placement, planes); seen != 0; seen &= seen - 1) {
            const int face = std::countr_zero(seen);
            const FaceSurface& surface = mesh.surfaces[size_t{batch} * batch_size + face];
            __builtin_prefetch(&surface);
            if (draw_face<HasHoles>(planes, face, (mesh.traits[batch].triangles >> face & 1U) != 0, surface)) {
                drawn_.push_back(surface);
                if (dressing_ != nullptr) {
                    dress(drawn_.back());
                }
            }
        }
    }

    // The pixels of one row of tiles that may lie inside all of a face's edges, with one to spare on every side.
    std::pair<int, int> narrowed(PixelSpan span, int row, const BatchPlanes& planes, int face, bool is_triangle) const {
        const auto plane = [&](const std::array<BatchFloats, 3>& parts) {
            return glm::vec3(parts[0][face], parts[1][face], parts[2][face]);
        };
        const glm::vec3 across = plane(planes.across);
        const glm::vec3 along = plane(planes.along);
        const glm::vec3 far_along = plane(planes.nearness) - along;
        const glm::vec3 far_across = (is_triangle ? far_along : plane(planes.nearness)) - across;
        const float top = static_cast<float>(row * tile_pixels - 1) - centre_.y;
        auto left = static_cast<float>(span.left);
        auto right = static_cast<float>(span.right);
        for (const glm::vec3& edge : {across, along, far_across, far_along}) {
            const float most = std::max(edge.y * top, edge.y * (top + tile_pixels + 1)) + edge.z;
            const float crossing = centre_.x - most / edge.x;
            left = edge.x > 0 ? std::max(left, crossing - 1) : left;
            right = edge.x < 0 ? std::min(right, crossing + 1) : (edge.x == 0 && most < 0 ? -1 : right);
        }
        return left <= right ? std::pair(static_cast<int>(left), static_cast<int>(right)) : std::pair(1, 0);
    }

    // True if it is the nearest so far at any pixel.
    template <bool HasHoles>
    HWY_INLINE bool draw_face(const BatchPlanes& planes, int face, bool is_triangle, const FaceSurface& surface) {
        const PixelSpan span = planes.spans.at(face);
        const Floats slant = all(is_triangle ? 1.0F : 0.0F);
        const Floats number = hn::BitCast(floats, hn::Set(ints, static_cast<int32_t>(drawn_.size())));
        FaceBuffer& buffer = buffers_[panes_];
        bool has_won = false;
        for (int row = tile_of(span.top); row <= tile_of(span.bottom); ++row) {
            const auto [left, right] = span.right - span.left < least_narrowed_pixels
                                           ? std::pair(span.left, span.right)
                                           : narrowed(span, row, planes, face, is_triangle);
            for (int column = tile_of(left); left <= right && column <= tile_of(right); ++column) {
                const int tile = row * tiles_across_ + column;
                for (int lane = 0; lane < batch_size; lane += float_lanes) {
                    const Floats x =
                        hn::Load(floats, &x_in_tile[lane]) + (static_cast<float>(column * tile_pixels) - centre_.x);
                    const Floats y =
                        hn::Load(floats, &y_in_tile[lane]) + (static_cast<float>(row * tile_pixels) - centre_.y);
                    const Floats nearness = value_at(planes.nearness, face, x, y);
                    const Floats across = value_at(planes.across, face, x, y);
                    const Floats along = value_at(planes.along, face, x, y);

                    float* const so_far = &buffer.nearness[tile].pixels[lane];
                    const Floats ceiling = hn::Load(floats, &ceilings_[panes_ > 1 ? tile : 0].pixels[lane]);
                    Chosen wins = hn::And(hn::And(hn::And(across >= all(0), along >= all(0)),
                                                  hn::And(across + along * slant <= nearness, along <= nearness)),
                                          hn::And(nearness > hn::Load(floats, so_far), nearness < ceiling));
                    if (!any(wins)) {
                        continue;
                    }
                    if constexpr (HasHoles) {
                        wins = without_holes(wins, surface, nearness, across, along);
                    }
                    FaceTile& shown = buffer.tiles[tile];
                    overwrite(wins, nearness, so_far);
                    overwrite(wins, across, &shown.across[lane]);
                    overwrite(wins, along, &shown.along[lane]);
                    overwrite(wins, number, &shown.faces[lane]);
                    has_won = has_won || any(wins);
                }
            }
        }
        return has_won;
    }

    static HWY_INLINE void overwrite(Chosen chosen, Floats values, float* place) {
        hn::Store(hn::IfThenElse(chosen, values, hn::Load(floats, place)), floats, place);
    }

    static HWY_INLINE void overwrite(Chosen chosen, Floats bits, int32_t* place) {
        const Floats before = hn::BitCast(floats, hn::Load(ints, place));
        hn::Store(hn::BitCast(ints, hn::IfThenElse(chosen, bits, before)), ints, place);
    }

    HWY_INLINE Chosen without_holes(Chosen wins, const FaceSurface& surface, Floats nearness, Floats across,
                                    Floats along) const {
        const bool is_layer = surface.whole_side == 0;
        const Floats depth = 1.0F / nearness;
        const Floats a = hn::IfThenElseZero(wins, across * depth);
        const Floats b = hn::IfThenElseZero(wins, along * depth);
        const float unit = 1 / (is_layer ? FaceSurface::layer_uv_unit : FaceSurface::whole_uv_unit);
        const Floats u = (all(surface.uv[0]) + a * all(surface.uv_across[0]) + b * all(surface.uv_along[0])) * unit;
        const Floats v = (all(surface.uv[1]) + a * all(surface.uv_across[1]) + b * all(surface.uv_along[1])) * unit;
        const Floats side =
            is_layer ? mipmap_side(hn::IfThenElseZero(wins, nearness) * lens_.focal_length) : all(surface.whole_side);
        const Floats place = texel_in(side, u, v) + (is_layer ? mipmap_start(side) : all(0));
        const Ints texels = texels_at(texels_ + surface.first_texel, hn::ConvertTo(ints, place));
        return hn::And(wins, hn::RebindMask(floats, texels < hn::Zero(ints))); // the top bit is that of the alpha
    }

    void dress(FaceSurface& surface) const {
        const Outfit& outfit = dressing_->dyes;
        surface.tint = std::array{surface.tint, outfit.skin, outfit.hair, outfit.shirt, outfit.trousers}[surface.dye];
        surface.lights.fill(dressing_->light);
        surface.flags |= FaceSurface::is_figure | (dressing_->is_hurt ? FaceSurface::is_hurt : 0);
        surface.label = dressing_->number;
        surface.normal =
            packed_normal(dressed_turn_ * glm::vec3(surface.normal[0], surface.normal[1], surface.normal[2]));
    }

    Lens lens_;
    const Rgba* texels_ = nullptr;
    glm::vec2 centre_{0};
    glm::mat3 to_lens_{1};
    int tiles_across_ = 0;

    std::array<FaceBuffer, limits::picture_panes + 1> buffers_; // the opaque faces, and then the panes from near to far
    int panes_ = 0;
    std::vector<NearnessTile> ceilings_; // nothing nearer is drawn; one for all tiles until the second pane
    std::vector<FaceSurface> drawn_;
    size_t drawn_before_pane_ = 0;

    // Of the mesh that is being drawn.
    const Dressing* dressing_ = nullptr;
    glm::mat3 dressed_turn_{1};
    std::vector<BatchSpans> batch_spans_;
    std::vector<uint32_t> listed_;
    std::vector<uint32_t> sorted_;
};

} // namespace

std::unique_ptr<Rasteriser> make_rasteriser() {
    return std::make_unique<VectorRasteriser>();
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farvox::client {

HWY_EXPORT(make_rasteriser);

std::unique_ptr<Rasteriser> Rasteriser::make() {
    return HWY_DYNAMIC_DISPATCH(make_rasteriser)();
}

} // namespace farvox::client
#endif
