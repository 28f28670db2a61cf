// The light at the four corners of cells' faces. A corner gets the mean of the cells that touch it and are not dark:
// solid cells are dark, and shading by them is the job of the occlusion. It takes no light from behind a closed side,
// or the top of a wall would be as bright as the slab that lies on it.
#if defined(FARVOX_CORNER_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_CORNER_LIGHT_INL
#undef FARVOX_CORNER_LIGHT_INL
#else
#define FARVOX_CORNER_LIGHT_INL
#endif

#include "client/mesh/cubes/cell_list-inl.hpp"
#include "client/mesh/light_field.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

class CornerLights {
public:
    static constexpr size_t batch_size = 256;

    // As in a Quad.
    using Batch = std::array<uint64_t, batch_size>;

    // For a batch of faces whose normal lies along `axis`. `fronts` has the padded_index() of the cell before each.
    void find(int axis, const ChunkLight& light, std::span<const uint16_t> fronts, Batch& lights) {
        if (axis == 0) {
            find<0>(light, fronts, lights);
        } else if (axis == 1) {
            find<1>(light, fronts, lights);
        } else {
            find<2>(light, fronts, lights);
        }
    }

private:
    template <int Axis>
    HWY_NOINLINE void find(const ChunkLight& light, std::span<const uint16_t> fronts, Batch& lights) {
        constexpr int u = Axis == 0 ? padded_size : 1;
        constexpr int v = Axis == 1 ? padded_size : padded_area;
        for (size_t n = 0; n < fronts.size(); ++n) {
            const PackedLight* front = &light.field[fronts[n]];
            for (int line = 0; line < 3; ++line) {
                const PackedLight* first = front + (line - 1) * v - u;
                if constexpr (u == 1) {
                    std::memcpy(&lines_[line][n], first, sizeof(Line));
                } else {
                    const uint64_t cells = first[0] | uint64_t{first[u]} << 16U | uint64_t{first[2 * u]} << 32U;
                    std::memcpy(&lines_[line][n], &cells, sizeof(Line));
                }
            }
        }

        const unsigned u_side = face_bit(all_faces[size_t{2} * u_axis_of[Axis]]);
        const unsigned v_side = face_bit(all_faces[size_t{2} * v_axis_of[Axis]]);
        if (!light.has_closed_sides) {
            blend<false>(fronts.size(), 0, 0, lights);
            return;
        }
        for (size_t n = 0; n < fronts.size(); ++n) {
            const FaceMask* front = &light.closed_sides[fronts[n]];
            closed_.middle[n] = front[0];
            closed_.along_u[0][n] = front[-u];
            closed_.along_u[1][n] = front[u];
            closed_.along_v[0][n] = front[-v];
            closed_.along_v[1][n] = front[v];
        }
        blend<true>(fronts.size(), u_side, v_side, lights);
    }

    // Three cells along u, and one that only makes it a word.
    using Line = std::array<PackedLight, 4>;
    using Sides = std::array<uint16_t, batch_size>;

    static HWY_INLINE hn::Mask<decltype(words)> is_zero(Words values) { return hn::Eq(values, hn::Zero(words)); }

    // Of those of the four that are not dark.
    static HWY_INLINE Words mean(const Words (&lights)[4]) {
        const Words low_nibbles = hn::Set(words, 0x0f0f);
        Words sky_and_green = hn::Zero(words);
        Words red_and_blue = hn::Zero(words);
        Words count = hn::Zero(words);
        for (const Words light : lights) {
            sky_and_green = sky_and_green + (light & low_nibbles);
            red_and_blue = red_and_blue + (hn::ShiftRight<4>(light) & low_nibbles);
            count = count + hn::Min(light, hn::Set(words, 1));
        }

        // Of 32,768.
        Words share = hn::Set(words, INT16_MAX);
        for (uint16_t cells = 2; cells <= 4; ++cells) {
            share = hn::IfThenElse(hn::Eq(count, hn::Set(words, cells)), hn::Set(words, 32769 / cells), share);
        }
        const auto part = [&](Words sum) HWY_ATTR {
            const hn::RebindToSigned<decltype(words)> numbers;
            return hn::BitCast(words, hn::MulFixedPoint15(hn::BitCast(numbers, sum), hn::BitCast(numbers, share)));
        };
        const Words low_byte = hn::Set(words, 0xff);
        return part(sky_and_green & low_byte) | hn::ShiftLeft<4>(part(red_and_blue & low_byte)) |
               hn::ShiftLeft<8>(part(hn::ShiftRight<8>(sky_and_green))) |
               hn::ShiftLeft<12>(part(hn::ShiftRight<8>(red_and_blue)));
    }

    // The sides are the bits of the lower faces along u and along v.
    template <bool HasClosedSides>
    HWY_NOINLINE void blend(size_t count, unsigned u_side, unsigned v_side, Batch& lights) const {
        for (size_t n = 0; n < count; n += word_lanes) {
            Words cells[3][4];
            for (size_t line = 0; line < 3; ++line) {
                Words* own = cells[line];
                hn::LoadInterleaved4(words, lines_[line][n].data(), own[0], own[1], own[2], own[3]);
            }
            const auto through = [&](const Sides& closed, unsigned side, Words light) HWY_ATTR {
                const auto is_closed =
                    hn::TestBit(hn::Load(words, &closed[n]), hn::Set(words, static_cast<uint16_t>(side)));
                return HasClosedSides ? hn::IfThenZeroElse(is_closed, light) : light;
            };

            Words corners[4];
#pragma GCC unroll 4
            for (size_t corner = 0; corner < 4; ++corner) {
                const size_t u = corner % 2;
                const size_t v = corner / 2;
                const Words along_u = through(closed_.middle, u_side << u, cells[1][2 * u]);
                const Words along_v = through(closed_.middle, v_side << v, cells[2 * v][1]);

                // The diagonal counts by way of either, so never between two solid cells.
                const Words past_u = through(closed_.along_u[u], v_side << v, cells[2 * v][2 * u]);
                const Words past_v = through(closed_.along_v[v], u_side << u, cells[2 * v][2 * u]);
                const Words diagonal =
                    hn::IfThenZeroElse(is_zero(along_u), past_u) | hn::IfThenZeroElse(is_zero(along_v), past_v);
                corners[corner] = mean({cells[1][1], along_u, along_v, diagonal});
            }
            hn::StoreInterleaved4(corners[0], corners[1], corners[2], corners[3], words,
                                  reinterpret_cast<PackedLight*>(&lights[n]));
        }
    }

    // Of the 3 by 3 cells before each face.
    alignas(64) std::array<std::array<Line, batch_size>, 3> lines_{};
    struct alignas(64) {
        Sides middle{};
        std::array<Sides, 2> along_u{};
        std::array<Sides, 2> along_v{};
    } closed_;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
