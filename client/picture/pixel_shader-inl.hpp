// Turns the faces that the pixels show into colours, depths and labels, a vector of pixels at a time. A step that no
// lane needs is passed over, and must then be one that changes no other lane by a bit, since vectors differ in length.
#if defined(FARVOX_PIXEL_SHADER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_PIXEL_SHADER_INL
#undef FARVOX_PIXEL_SHADER_INL
#else
#define FARVOX_PIXEL_SHADER_INL
#endif

#include "client/picture/face_buffer-inl.hpp"
#include "client/picture/light_model-inl.hpp"

#include <bit>
#include <cstddef>
#include <cstring>
#include <limits>

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

class PixelShader {
public:
    PixelShader(const Lens& lens, const Illumination& around, std::span<const FaceSurface> drawn, const Rgba* texels)
        : lens_(lens), around_(around), day_(around.daylight), drawn_(reinterpret_cast<const int32_t*>(drawn.data())),
          texels_(texels) {}

    // The first buffer is the opaque one.
    Pixels shade(std::span<const FaceBuffer> buffers) const {
        const size_t count = static_cast<size_t>(lens_.width) * lens_.height;
        Pixels pixels{std::vector<uint8_t>(3 * count), std::vector<float>(count), std::vector<StateId>(count),
                      std::vector<uint16_t>(count)};
        size_t tile = 0;
        for (int top = 0; top < lens_.height; top += tile_pixels) {
            for (int left = 0; left < lens_.width; left += tile_pixels, ++tile) {
                ShadedTile shaded;
                for (int lane = 0; lane < batch_size; lane += float_lanes) {
                    shade_lanes(buffers, tile, lane, ray_through(left, top, lane), shaded);
                }
                if (left + tile_pixels <= lens_.width) { // with a constant width, the copies are unrolled
                    copy_out(shaded, left, top, tile_pixels, pixels);
                } else {
                    copy_out(shaded, left, top, lens_.width - left, pixels);
                }
            }
        }
        return pixels;
    }

private:
    struct Ray {
        Triple way;     // to the point at a depth of 1
        Floats stretch; // its length
        Triple direction;
        Floats column; // of its pixel
        Floats row;
    };

    // Where a ray meets a face. A lane that has none holds harmless values.
    struct Fragment {
        Floats depth;
        Ints tint_and_flags;
        Ints labels; // a state in the low half, or a figure in the high one
        Triple normal;
        Triple tint;
        Triple colour; // of its texel, tinted; with a gamma of 2
        Floats alpha;
        Floats shade;
        LightLevels levels;

        HWY_INLINE Chosen has(uint8_t flag) const {
            return hn::RebindMask(
                floats, hn::TestBit(tint_and_flags, hn::Set(ints, std::bit_cast<int32_t>(uint32_t{flag} << 24U))));
        }
    };

    struct alignas(64) ShadedTile {
        std::array<int32_t, batch_size> colours;
        BatchFloats depths;
        std::array<int32_t, batch_size> labels;
    };

    HWY_INLINE Ray ray_through(int left, int top, int lane) const {
        const Floats x = hn::Load(floats, &x_in_tile[lane]) + static_cast<float>(2 * left - lens_.width + 1) / 2;
        const Floats y = hn::Load(floats, &y_in_tile[lane]) + static_cast<float>(2 * top - lens_.height + 1) / 2;
        const Triple way = lens_.axes * Triple{x * (1 / lens_.focal_length), y * (1 / lens_.focal_length), all(1)};
        const Floats stretch = hn::Sqrt(dot(way, way));
        return {way, stretch, way * (1.0F / stretch), hn::Load(floats, &x_in_tile[lane]) + static_cast<float>(left),
                hn::Load(floats, &y_in_tile[lane]) + static_cast<float>(top)};
    }

    HWY_INLINE Ints word_of(Ints places, size_t offset) const {
        return hn::GatherIndex(ints, drawn_ + offset / sizeof(int32_t), places);
    }

    // Of a field that each corner has. The first two corners are in `first`, and the others in `second`.
    template <int Shift, int Bits, int Apart>
    static HWY_INLINE Floats blend(Ints first, Ints second, Floats a, Floats b) {
        return mix(mix(field_of<Shift, Bits>(first), field_of<Shift + Apart, Bits>(first), a),
                   mix(field_of<Shift, Bits>(second), field_of<Shift + Apart, Bits>(second), a), b);
    }

    HWY_INLINE LightLevels levels_at(Ints places, Floats a, Floats b, Floats distance) const {
        constexpr float per_level = 1.0F / max_light;
        const Ints first = word_of(places, offsetof(FaceSurface, lights));
        const Ints second = word_of(places, offsetof(FaceSurface, lights) + sizeof(int32_t));
        Triple lamps = thrice(all(0));
        if (!hn::AllTrue(ints, hn::AndNot(hn::Set(ints, 0x000f'000f), hn::Or(first, second)) == hn::Zero(ints))) {
            lamps = {blend<4, 4, 16>(first, second, a, b), blend<8, 4, 16>(first, second, a, b),
                     blend<12, 4, 16>(first, second, a, b)};
        }
        if (const Rgb held = around_.held_light; held != Rgb{}) { // it reaches all that the eye sees
            lamps = greater(lamps, all(glm::vec3(held.r, held.g, held.b)) - thrice(distance));
        }
        return {blend<0, 4, 16>(first, second, a, b) * per_level, lamps * per_level};
    }

    // Holes are looked up in the mipmap in which the rasteriser found none.
    HWY_INLINE void wear_texture(Fragment& fragment, Ints places, Floats a, Floats b, Floats whole_side,
                                 const Ray& ray) const {
        const Ints origin = word_of(places, offsetof(FaceSurface, uv));
        const Ints across = word_of(places, offsetof(FaceSurface, uv_across));
        const Ints along = word_of(places, offsetof(FaceSurface, uv_along));
        const Chosen is_layer = whole_side == all(0);
        const Floats unit =
            hn::IfThenElse(is_layer, all(1 / FaceSurface::layer_uv_unit), all(1 / FaceSurface::whole_uv_unit));
        const Floats u =
            signed_field_of<0, 16>(origin) + a * signed_field_of<0, 16>(across) + b * signed_field_of<0, 16>(along);
        const Floats v =
            signed_field_of<16, 16>(origin) + a * signed_field_of<16, 16>(across) + b * signed_field_of<16, 16>(along);

        const Floats slant = hn::IfThenElse(fragment.has(FaceSurface::has_holes), all(1),
                                            hn::Sqrt(hn::Abs(dot(fragment.normal, ray.way))));
        const Floats side =
            hn::IfThenElse(is_layer, mipmap_side(slant * lens_.focal_length / fragment.depth), whole_side);
        const Floats place = texel_in(side, u * unit, v * unit) + hn::IfThenElseZero(is_layer, mipmap_start(side));
        const Ints texel =
            texels_at(texels_, word_of(places, offsetof(FaceSurface, first_texel)) + hn::ConvertTo(ints, place));

        const Triple colour = bytes_of(texel);
        fragment.alpha = field_of<24, 8>(texel) * (1.0F / 255);
        const Floats grey =
            1.0F - saturate(hn::Max(hn::AbsDiff(colour.x, colour.y), hn::AbsDiff(colour.y, colour.z)) * 12.0F);
        const Floats tinted = hn::IfThenElse(fragment.has(FaceSurface::has_tint_mask), fragment.alpha,
                                             hn::IfThenElse(is_layer, grey, all(1)));
        fragment.colour = colour * mix(thrice(all(1)), fragment.tint, tinted);
    }

    static HWY_INLINE Triple bytes_of(Ints words) {
        return Triple{field_of<0, 8>(words), field_of<8, 8>(words), field_of<16, 8>(words)} * (1.0F / 255);
    }

    // Which lanes have a face that is within the view.
    HWY_INLINE Chosen shown_in(const FaceBuffer& buffer, size_t tile, int lane, const Ray& ray) const {
        const Floats reach = hn::Load(floats, &buffer.nearness[tile].pixels[lane]) * lens_.view_blocks;
        return hn::And(hn::RebindMask(floats, hn::Load(ints, &buffer.tiles[tile].faces[lane]) > hn::Zero(ints)),
                       square(ray.way.x) + square(ray.way.z) < square(reach));
    }

    HWY_INLINE Fragment fragment_in(const FaceBuffer& buffer, size_t tile, int lane, const Ray& ray,
                                    Chosen exists) const {
        const FaceTile& faces = buffer.tiles[tile];
        const Ints places = hn::IfThenElseZero(hn::RebindMask(ints, exists), hn::Load(ints, &faces.faces[lane])) *
                            hn::Set(ints, sizeof(FaceSurface) / sizeof(int32_t));
        const Floats depth = 1.0F / hn::Load(floats, &buffer.nearness[tile].pixels[lane]);
        const Floats a = hn::IfThenElseZero(exists, hn::Load(floats, &faces.across[lane]) * depth);
        const Floats b = hn::IfThenElseZero(exists, hn::Load(floats, &faces.along[lane]) * depth);
        const Ints normal = word_of(places, offsetof(FaceSurface, normal));
        const Ints shades = word_of(places, offsetof(FaceSurface, shades));
        const Ints label_and_side = word_of(places, offsetof(FaceSurface, label));

        Fragment fragment{};
        fragment.depth = depth;
        fragment.tint_and_flags = word_of(places, offsetof(FaceSurface, tint));
        fragment.labels =
            hn::IfThenElse(hn::RebindMask(ints, fragment.has(FaceSurface::is_figure)),
                           hn::ShiftLeft<16>(label_and_side), hn::And(label_and_side, hn::Set(ints, 0xffff)));
        fragment.normal =
            Triple{signed_field_of<0, 8>(normal), signed_field_of<8, 8>(normal), signed_field_of<16, 8>(normal)} *
            (1 / FaceSurface::normal_unit);
        fragment.tint = bytes_of(fragment.tint_and_flags);
        fragment.shade = blend<0, 8, 8>(shades, hn::ShiftRight<16>(shades), a, b) * (1.0F / FaceSurface::full_shade);
        fragment.levels = levels_at(places, a, b, depth * ray.stretch);
        wear_texture(fragment, places, a, b, field_of<16, 16>(label_and_side), ray);
        return fragment;
    }

    // Looking downhill, a step hides its own side, and its top runs into the next. So the ground that shows just over a
    // brow is shaded, from 0 to 1.
    HWY_INLINE Floats shade_behind_brow(const Ray& ray, Floats depth, const FaceBuffer& opaque) const {
        constexpr float per_tile = 1.0F / tile_pixels;
        const Floats scatter = fraction(0.7549F * ray.column + 0.5698F * ray.row); // it softens the shade's edge
        const Floats pixels = at_most(0.25F / depth, 0.04F) * lens_.focal_length * (0.9F + 0.5F * scatter);
        const Floats reach = at_least(hn::Floor(pixels), 1);
        const Floats row = at_most(ray.row + reach, static_cast<float>(lens_.height - 1));
        const int tiles_across = (lens_.width + tile_pixels - 1) / tile_pixels;
        const Floats tile =
            hn::Floor(row * per_tile) * static_cast<float>(tiles_across) + hn::Floor(ray.column * per_tile);
        const Floats place =
            (tile + fraction(row * per_tile) + fraction(ray.column * per_tile) * per_tile) * float{batch_size};
        const Floats brow =
            1.0F / hn::GatherIndex(floats, opaque.nearness.data()->pixels.data(), hn::ConvertTo(ints, place));
        const Floats rise =
            (ray.way.y + (row - ray.row) * (lens_.axes[1].y / lens_.focal_length)) * brow - ray.way.y * depth;
        return 0.7F * saturate(rise * 2.5F - 0.5F) * saturate(2.0F - 0.4F * rise) *
               saturate(5.0F * brow / depth - 1.5F) * saturate(2.0F - depth * (1.0F / 60));
    }

    HWY_INLINE Triple lit(const Fragment& fragment, const Ray& ray, const FaceBuffer& opaque) const {
        const Triple colour = choose(fragment.has(FaceSurface::is_hurt),
                                     mix(fragment.colour * fragment.shade, all({1.0F, 0.15F, 0.1F}), all(0.5F)),
                                     fragment.colour * fragment.shade);
        const Chosen is_land = fragment.has(FaceSurface::is_land);
        Triple albedo = colour * colour;
        if (any(is_land)) {
            const Floats level =
                hn::IfThenZeroElse(fragment.has(FaceSurface::is_foliage), saturate(fragment.normal.y * 4.0F - 2.0F));
            const Triple brow =
                glm::vec3(0.42F, 0.36F, 0.28F) * (level * shade_behind_brow(ray, fragment.depth, opaque));
            const Triple land = varied_land(albedo, ray.way * fragment.depth + all(around_.eye_in_pattern));
            albedo = choose(is_land, land - land * brow, albedo);
        }

        const Triple& normal = fragment.normal;
        const Floats sky = fragment.levels.sky;
        const Floats turned = saturate(dot(normal, day_.light_direction));
        const Floats grazed = 0.55F * saturate(6.0F * normal.y - 2.2F) * at_least(day_.light_direction.y - turned, 0);
        const Floats caught = turned + hn::IfThenElseZero(is_land, grazed);
        const Floats facing = hn::IfThenElse(fragment.has(FaceSurface::is_foliage), 0.3F + 0.6F * caught,
                                             caught * 1.5F / (1.0F + 0.65F * caught));
        const Triple sunlight = sunlight_on(around_, ray.way.y * fragment.depth, normal, sky);
        const Triple by_night =
            mix(albedo, thrice(dot(albedo, glm::vec3(0.25F, 0.55F, 0.2F))), sky * (0.55F * day_.stars));
        const Triple light = by_night * (sunlight * facing + sky_light(day_, normal, sky)) +
                             albedo * lamp_light(day_, normal, fragment.levels);

        // Of a block that gives light, only the bright and the vivid texels shine.
        const Chosen glows = fragment.has(FaceSurface::glows);
        if (!any(glows)) {
            return light;
        }
        const Chosen is_vivid = largest(colour) + 0.25F * (largest(colour) - smallest(colour)) > all(0.78F);
        return choose(hn::And(glows, hn::Or(is_vivid, fragment.has(FaceSurface::is_figure))),
                      greater(albedo * (thrice(all(0.5F)) + albedo * colour * 3.4F), light * 0.6F), light);
    }

    // `behind` is the depth of the next thing that is opaque.
    HWY_INLINE Filter filter_of(const Fragment& pane, const Ray& ray, Floats behind) const {
        const Triple& normal = pane.normal;
        const Floats sky = pane.levels.sky;
        const Triple lamps = lamp_light(day_, normal, pane.levels);
        const Floats facing = dot(normal, day_.light_direction);
        const Filter glass = glass_filter(pane.colour * pane.colour, pane.alpha,
                                          sky_light(day_, normal, sky) + lamps +
                                              day_.light_colour * (hn::Max(facing, facing * -0.8F) * sunlight_at(sky)));

        const Floats thickest = hn::IfThenElse(normal.y > all(0.5F), all(256), all(2.5F));
        const Triple on_water = light_on_water(day_) * ((0.62F + 0.38F * sunlight_at(sky)) * square(sky)) +
                                lamps * 0.8F + all(1.5F * least_light);
        const Filter water =
            water_filter(ray.direction, hn::Min(at_least(behind - pane.depth, 0) * ray.stretch, thickest), pane.tint,
                         on_water, day_.stars);

        const Chosen is_liquid = pane.has(FaceSurface::is_liquid);
        const Filter filter{choose(is_liquid, water.added, glass.added), choose(is_liquid, water.passed, glass.passed)};
        const Floats head_on = hn::Neg(dot(ray.direction, normal));
        return filter.covered(sky_colour(day_, ray.direction + normal * (2.0F * head_on)) * square(sky),
                              fresnel(head_on));
    }

    // The share of a point's colour that the sky takes, as the view ends.
    HWY_INLINE Floats haze_at(const Ray& ray, Floats depth) const {
        const Floats distance = hn::Sqrt(square(ray.way.x) + square(ray.way.z)) * depth;
        return square(saturate(distance * (4 / lens_.view_blocks) - 3.0F));
    }

    HWY_INLINE Triple haze_colour(const Triple& sky, Floats sky_level) const {
        return around_.is_sheltered ? sky * saturate(5.0F * sky_level) : sky;
    }

    HWY_INLINE void shade_lanes(std::span<const FaceBuffer> buffers, size_t tile, int lane, const Ray& ray,
                                ShadedTile& shaded) const {
        const Chosen is_opaque = shown_in(buffers[0], tile, lane, ray);
        Floats depth = all(std::numeric_limits<float>::infinity());
        Ints labels = hn::Zero(ints);
        const Floats haze = haze_at(ray, 1.0F / hn::Load(floats, &buffers[0].nearness[tile].pixels[lane]));
        Triple sky = thrice(all(0));
        Triple colour = sky;
        if (any(hn::Or(hn::Not(is_opaque), haze > all(0)))) {
            sky = sky_colour(day_, ray.direction);
            colour = with_sun_and_moon(day_, ray.direction, sky);
        }
        if (any(is_opaque)) {
            const Fragment solid = fragment_in(buffers[0], tile, lane, ray, is_opaque);
            colour =
                choose(is_opaque, mix(lit(solid, ray, buffers[0]), haze_colour(sky, solid.levels.sky), haze), colour);
            depth = hn::IfThenElse(is_opaque, solid.depth, depth);
            labels = solid.labels;
        }

        const Floats behind = depth;
        for (size_t index = buffers.size() - 1; index > 0; --index) {
            if (const Chosen has_pane = shown_in(buffers[index], tile, lane, ray); any(has_pane)) {
                const Fragment pane = fragment_in(buffers[index], tile, lane, ray, has_pane);
                const Filter filter = filter_of(pane, ray, behind);
                const Triple veil = haze_colour(sky, pane.levels.sky) * (thrice(all(1)) - filter.passed);
                colour = choose(has_pane, mix(filter.added, veil, haze_at(ray, pane.depth)) + colour * filter.passed,
                                colour);
                depth = hn::IfThenElse(has_pane, pane.depth, depth);
                labels = hn::IfThenElse(hn::RebindMask(ints, has_pane), pane.labels, labels);
            }
        }

        if (around_.medium != Medium::open_air) {
            const Floats to_surface = (around_.liquid_surface + 1e-3F) / at_least(ray.direction.y, 1e-6F);
            colour = through_murk(around_, ray.direction, hn::Min(depth * ray.stretch, to_surface), colour);
        }
        hn::Store(tone_mapped(colour), ints, &shaded.colours[lane]);
        hn::Store(depth, floats, &shaded.depths[lane]);
        hn::Store(labels, ints, &shaded.labels[lane]);
    }

    HWY_INLINE void copy_out(const ShadedTile& shaded, int left, int top, int width, Pixels& pixels) const {
        const int height = std::min(tile_pixels, lens_.height - top);
        for (int y = 0; y < height; ++y) {
            const size_t first = static_cast<size_t>(top + y) * lens_.width + left;
            uint8_t* const colours = &pixels.colours[3 * first];
            float* const depths = &pixels.depths[first];
            StateId* const states = &pixels.states[first];
            uint16_t* const figures = &pixels.figures[first];
            for (int x = 0; x < width; ++x) {
                const int lane = y * tile_pixels + x;
                std::memcpy(colours + ptrdiff_t{3} * x, &shaded.colours[lane], 3);
                depths[x] = shaded.depths[lane];
                states[x] = static_cast<StateId>(shaded.labels[lane]);
                figures[x] = static_cast<uint16_t>(shaded.labels[lane] >> 16);
            }
        }
    }

    const Lens& lens_;
    const Illumination& around_;
    const Daylight& day_;
    const int32_t* drawn_;
    const Rgba* texels_;
};

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
