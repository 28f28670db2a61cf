#include "server/tools/place_picture.hpp"

#include "server/tools/png_file.hpp"

#include <glm/glm.hpp>

namespace farvox::server {
namespace {

constexpr float longest_side_pixels = 1400;
constexpr float most_pixels_to_a_cell = 28;

size_t index_in(const Cuboid& box, BlockPos pos) {
    const BoxSize size = box.size();
    return (static_cast<size_t>(pos.y - box.low.y) * size.z + (pos.z - box.low.z)) * size.x + (pos.x - box.low.x);
}

template <typename Visit>
void for_each_in(const Cuboid& box, Visit visit) {
    for (int32_t y = box.low.y; y <= box.high.y; ++y) {
        for (int32_t z = box.low.z; z <= box.high.z; ++z) {
            for (int32_t x = box.low.x; x <= box.high.x; ++x) {
                visit(BlockPos{x, y, z});
            }
        }
    }
}

glm::vec3 shares_of(Rgb colour) {
    return glm::vec3(colour.r, colour.g, colour.b) / 255.0F;
}

// The place's box with some of the land around it, in cells of the level.
Cuboid framing_of(const Place& place, const PlaceView& view) {
    const int32_t margin = view.bare ? 0 : std::max(20, 4 << view.level);
    const Cuboid wide = place.box.grown(margin).clipped_to_world();
    const auto cell = [&](BlockPos pos) {
        return BlockPos{pos.x >> view.level, pos.y >> view.level, pos.z >> view.level};
    };
    return {cell(wide.low), cell(wide.high)};
}

// A parallel projection: each box of each open cell is drawn where the ray of a pixel meets it, with a depth buffer.
class CornerPainter {
public:
    CornerPainter(const Generator& generator, const Place& place, const PlaceView& view)
        : blocks_(*generator.registry()), box_(framing_of(place, view)),
          cells_(generated_cells(generator, box_, view.level)), has_shadows_(!view.bare && !view.cut && !view.below) {
        const std::vector<Biome> biomes = generator.biomes();
        biome_ = *std::ranges::find(biomes, place.biome, &Biome::name);
        const float bearing = glm::radians(38.0F + 90.0F * static_cast<float>(view.turn));
        const float tilt = glm::radians(view.bare || view.below ? 52.0F : 30.0F);
        to_eye_ = {std::sin(bearing) * std::cos(tilt), std::sin(tilt), std::cos(bearing) * std::cos(tilt)};
        right_ = glm::normalize(glm::cross({0, 1, 0}, to_eye_));
        down_ = glm::cross(right_, to_eye_);
        to_sun_ = glm::normalize(to_eye_ * 0.5F - right_ * 0.6F + glm::vec3(0, 0.7F, 0));
        take_away(place, view);
    }

    Result<> write(const Path& path) {
        std::vector<BlockPos> open;
        for_each_in(box_, [&](BlockPos pos) {
            if (is_open(pos)) {
                open.push_back(pos);
            }
        });
        frame(open);
        for (const bool is_clear : {false, true}) {
            for (const BlockPos pos : open) {
                if ((at(pos).look == Look::translucent) == is_clear) {
                    paint_cell(pos);
                }
            }
        }
        std::vector<Rgb> pixels;
        for (const Pixel& pixel : pixels_) {
            const glm::u8vec3 bytes(255.0F *
                                    glm::clamp(glm::mix(pixel.colour, pixel.glaze, pixel.glazing), 0.0F, 1.0F));
            pixels.push_back({bytes.r, bytes.g, bytes.b});
        }
        return write_png(path, size_, pixels);
    }

private:
    struct Pixel {
        glm::vec3 colour{0.62F, 0.74F, 0.88F};
        glm::vec3 glaze{0};
        float glazing = 0;
        float nearness = std::numeric_limits<float>::lowest();
    };

    const BlockState& at(BlockPos pos) const { return blocks_[box_.contains(pos) ? cells_[index_in(box_, pos)] : air]; }

    glm::vec3 corner_of(BlockPos pos) const { return {pos.x - box_.low.x, pos.y - box_.low.y, pos.z - box_.low.z}; }
    glm::vec2 projected(glm::vec3 point) const { return {glm::dot(point, right_), glm::dot(point, down_)}; }

    void take_away(const Place& place, const PlaceView& view) {
        std::vector<bool> is_kept(cells_.size(), !view.bare);
        for (const PlacePiece& piece : view.bare&& view.level == 0 ? place.pieces : std::vector<PlacePiece>()) {
            Cuboid kept = piece.box;
            kept.high.y = piece.is_buried ? kept.low.y + std::max(1, kept.size().y / 2 - 1) : kept.high.y;
            for_each_in(kept, [&](BlockPos pos) {
                if (box_.contains(pos)) {
                    is_kept[index_in(box_, pos)] = true;
                }
            });
        }
        // The cut runs along the axis that lies most nearly across the view.
        const glm::vec3 ahead =
            std::abs(to_eye_.x) > std::abs(to_eye_.z) ? glm::vec3(to_eye_.x, 0, 0) : glm::vec3(0, 0, to_eye_.z);
        const BlockPos origin{place.origin.x >> view.level, place.origin.y, place.origin.z >> view.level};
        for_each_in(box_, [&](BlockPos pos) {
            const bool is_cut = view.cut && glm::dot(corner_of(pos) - corner_of(origin), ahead) > 0;
            const bool is_above = view.below && pos.y > (origin.y + *view.below) >> view.level;
            if (is_cut || is_above || !is_kept[index_in(box_, pos)]) {
                cells_[index_in(box_, pos)] = air;
            }
        });
    }

    bool is_open(BlockPos pos) const {
        const BlockState& state = at(pos);
        return state.shape != Shape::none && std::ranges::any_of(all_faces, [&](Face face) {
                   const BlockState& other = at(pos.beside(face));
                   return static_cast<float>(step_of(face, axis_of(face))) * to_eye_[axis_of(face)] > 0 &&
                          !other.is_opaque_cube() && (&other != &state || state.shape == Shape::model);
               });
    }

    void frame(std::span<const BlockPos> open) {
        glm::vec2 low = projected(corner_of(open.empty() ? box_.low : open[0]));
        glm::vec2 high = low;
        for (const BlockPos pos : open) {
            low = glm::min(low, projected(corner_of(pos)));
            high = glm::max(high, projected(corner_of(pos)));
        }
        const glm::vec2 span = high - low + 6.0F;
        scale_ = std::min(longest_side_pixels / std::max(span.x, span.y), most_pixels_to_a_cell);
        first_ = low - 3.0F;
        size_ = glm::ceil(span * scale_);
        pixels_.resize(static_cast<size_t>(size_.x) * size_.y);
    }

    bool is_in_shadow(BlockPos pos) const {
        constexpr int longest_shadow = 160;
        for (int step = 2; has_shadows_ && step < longest_shadow; ++step) {
            const glm::ivec3 off(glm::round(to_sun_ * static_cast<float>(step)));
            if (const BlockState& state = at({pos.x + off.x, pos.y + off.y, pos.z + off.z});
                state.solid && state.blocks_sky) {
                return true;
            }
        }
        return false;
    }

    void paint_cell(BlockPos pos) {
        const BlockState& state = at(pos);
        const std::array tints{Rgb{255, 255, 255}, biome_.grass, biome_.foliage, biome_.water};
        const bool glows = state.light != Rgb{};
        const glm::vec3 colour = shares_of(state.colour) * shares_of(tints[static_cast<size_t>(state.tint)]) *
                                 (glows               ? 1.5F
                                  : is_in_shadow(pos) ? 0.8F
                                                      : 1.2F);
        if (state.shape == Shape::cross) {
            paint_box(corner_of(pos) + glm::vec3(0.35F, 0, 0.35F), corner_of(pos) + 0.65F, colour, false);
            return;
        }
        const auto in_cells = [](const auto& units) {
            return glm::vec3(units[0], units[1], units[2]) / float{box_units};
        };
        for (const Box& box : state.boxes) {
            paint_box(corner_of(pos) + in_cells(box.min), corner_of(pos) + in_cells(box.max), colour,
                      state.look == Look::translucent);
        }
    }

    void paint_box(glm::vec3 low, glm::vec3 high, glm::vec3 colour, bool is_clear) {
        const glm::vec2 middle = (projected((low + high) / 2.0F) - first_) * scale_;
        const glm::vec2 reach =
            glm::vec2(glm::dot(high - low, glm::abs(right_)), glm::dot(high - low, glm::abs(down_))) * scale_ / 2.0F;
        const glm::ivec2 first = glm::max(glm::ivec2(middle - reach), 0);
        const glm::ivec2 last = glm::min(glm::ivec2(middle + reach), size_ - 1);
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::vec2 on_screen = first_ + (glm::vec2(x, y) + 0.5F) / scale_;
                const glm::vec3 start = right_ * on_screen.x + down_ * on_screen.y;
                const glm::vec3 enters = glm::min((low - start) / to_eye_, (high - start) / to_eye_);
                const glm::vec3 leaves = glm::max((low - start) / to_eye_, (high - start) / to_eye_);
                const float nearness = std::min({leaves.x, leaves.y, leaves.z});
                Pixel& pixel = pixels_[static_cast<size_t>(y) * size_.x + x];
                if (nearness < std::max({enters.x, enters.y, enters.z}) || nearness <= pixel.nearness) {
                    continue;
                }
                const int axis = nearness == leaves.y ? 1 : nearness == leaves.x ? 0 : 2;
                (is_clear ? pixel.glaze : pixel.colour) = colour * light_on(axis, start + to_eye_ * nearness);
                pixel.glazing = is_clear ? 0.45F : 0;
                pixel.nearness = nearness;
            }
        }
    }

    // Faint lines mark the cells.
    float light_on(int axis, glm::vec3 point) const {
        glm::vec3 inside = glm::fract(point);
        inside[axis] = 1;
        const float line = std::min({inside.x, inside.y, inside.z}) * scale_ < 1 && scale_ > 5 ? 0.9F : 1;
        return line * (0.62F + 0.42F * std::max(0.0F, to_sun_[axis] * glm::sign(to_eye_[axis])));
    }

    const BlockRegistry& blocks_;
    Cuboid box_;
    std::vector<StateId> cells_;
    bool has_shadows_;
    Biome biome_;
    glm::vec3 to_eye_{0};
    glm::vec3 right_{0};
    glm::vec3 down_{0};
    glm::vec3 to_sun_{0};

    float scale_ = 1;
    glm::vec2 first_{0}; // where the picture's corner is, in cells
    glm::ivec2 size_{0};
    std::vector<Pixel> pixels_;
};

} // namespace

std::vector<StateId> generated_cells(const Generator& generator, const Cuboid& box, int level) {
    std::vector<StateId> cells(static_cast<size_t>(box.volume()));
    const ChunkKey first = chunk_of(box.low);
    const ChunkKey last = chunk_of(box.high);
    for (int32_t z = first.z; z <= last.z; ++z) {
        for (int32_t x = first.x; x <= last.x; ++x) {
            for (const PlacedChunk& placed : generator.column({level, x, z}, {first.y, last.y}).chunks) {
                if (placed.y >= first.y && placed.y <= last.y) {
                    const ChunkKey key{0, x, placed.y, z};
                    box.for_each_cell(
                        key, [&](LocalPos cell) { cells[index_in(box, key.block(cell))] = placed.chunk->at(cell); });
                }
            }
        }
    }
    return cells;
}

Result<> write_place_picture(const Generator& generator, const Place& place, const PlaceView& view, const Path& path) {
    return CornerPainter(generator, place, view).write(path);
}

} // namespace farvox::server
