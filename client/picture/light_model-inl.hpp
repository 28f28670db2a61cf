// The light of the sky, of lamps and in water, as the game's shaders have it at the preset `low`:
// shaders/lighting.frag, and air, light, liquid, water and output in shaders/lib. A test holds the two pictures
// together.
#if defined(FARVOX_LIGHT_MODEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef FARVOX_LIGHT_MODEL_INL
#undef FARVOX_LIGHT_MODEL_INL
#else
#define FARVOX_LIGHT_MODEL_INL
#endif

#include "client/picture/float_lanes-inl.hpp"
#include "client/picture/rasteriser.hpp"

HWY_BEFORE_NAMESPACE();
namespace farvox::client::HWY_NAMESPACE {

constexpr glm::vec3 least_light{0.0085F, 0.0100F, 0.0145F};
constexpr glm::vec3 water_absorption{0.26F, 0.075F, 0.05F};

// Each from 0 to 1.
struct LightLevels {
    Floats sky;
    Triple lamps;
};

// Water or glass adds its own light, and filters what lies behind it.
struct Filter {
    Triple added;
    Triple passed;

    // With `top` over this share of it.
    HWY_INLINE Filter covered(const Triple& top, Floats share) const {
        return {mix(added, top, share), passed * (1.0F - share)};
    }
};

HWY_INLINE Triple sky_colour(const Daylight& day, const Triple& direction) {
    const glm::vec3 rayleigh(0.030F, 0.098F, 0.330F);
    const glm::vec3 scattered = 1.55F * rayleigh * day.high_air;
    const Floats height = at_least(direction.y, 0);
    const Floats sunward = dot(direction, day.heavens[0]);
    const Triple blue{scattered.x / (height + (rayleigh.x + 0.15F)), scattered.y / (height + (rayleigh.y + 0.15F)),
                      scattered.z / (height + (rayleigh.z + 0.15F))};

    const Floats band = 1.0F / square(square(1.0F + height * (3 - 0.4F * day.dusk)));
    const Floats side = square(square(sunward * 0.5F + 0.5F));
    const Floats aureole = 0.0035F / (1.012F - sunward) + 0.02F / (1.12F - sunward);
    const Floats dust =
        band * (0.24F + day.dusk * (0.2F + 1.7F * side)) + aureole * (0.55F + (3.0F * band - 0.3F) * day.dusk);
    const Triple colour = blue * (1.0F - day.dusk * band * (0.35F + 0.65F * side)) + day.low_air * dust;

    const Floats dip = at_least(hn::Neg(direction.y), 0);
    return mix(colour, all(glm::vec3(0.42F, 0.68F, 0.92F) * day.ambient), dip / (dip + 0.07F));
}

// The two are always opposite each other.
HWY_INLINE Triple with_sun_and_moon(const Daylight& day, const Triple& direction, const Triple& sky) {
    const Floats sunward = dot(direction, day.heavens[0]);
    const Chosen is_near = hn::And(hn::Abs(sunward) > all(0.99F), direction.y > all(0));
    if (!any(is_near)) {
        return sky;
    }
    const Chosen is_sun = sunward > all(0);
    const Floats radii =
        hn::Sqrt(at_least(2.0F - 2.0F * hn::Abs(sunward), 0)) * hn::IfThenElse(is_sun, all(36), all(29));
    const Floats disc = saturate((1.0F - radii) * 12.0F);
    const Floats halo = square(square(saturate((4.0F - radii) * (1.0F / 3))));
    const Triple sun =
        mix(sky, (day.low_air + glm::vec3(0.05F, 0.02F, 0.004F)) * (3.5F + 22.5F * disc), hn::Max(disc, 0.4F * halo));
    const Triple moon = mix(sky, mix(all({0.25F, 0.33F, 0.5F}), all({1.1F, 1.1F, 1.1F}), disc),
                            hn::Max(disc, 0.25F * halo) * (0.35F + 0.65F * day.stars));
    return choose(is_near, choose(is_sun, sun, moon), sky);
}

// Whatever is not under the open sky is in shade.
HWY_INLINE Floats sunlight_at(Floats sky_level) {
    return square(saturate(sky_level * 3.5F - 2.5F));
}

// Under water, sky light does not tell sun from shade. `height` is above the eye.
HWY_INLINE Triple sunlight_on(const Illumination& around, Floats height, const Triple& normal, Floats sky_level) {
    const Triple in_air = around.daylight.light_colour * sunlight_at(sky_level);
    if (around.medium == Medium::open_air) {
        return in_air;
    }
    const Floats below = around.liquid_surface - height;
    const Triple passed = decay(water_absorption * (0.35F * at_least(below, 0)));
    return choose(below > all(0), around.daylight.light_colour * (sky_level * (0.92F + 0.12F * normal.y)) * passed,
                  in_air);
}

HWY_INLINE Triple sky_light(const Daylight& day, const Triple& normal, Floats level) {
    const glm::vec3& sun = day.light_direction;
    const Floats openness = 0.74F + 0.26F * normal.y + 0.12F * (normal.x * sun.x + normal.z * sun.z);
    const Triple bounce = day.light_colour * ((1.0F - normal.y) * (0.06F * sun.y));
    return (day.ambient * openness + bounce) * square(level) + all(least_light);
}

HWY_INLINE Triple lamp_light(const Daylight& day, const Triple& normal, const LightLevels& levels) {
    const Floats adaptation = 1.0F - (0.35F + 1.25F * day.ambient.y) * square(levels.sky);
    const Floats facing = 0.85F + 0.15F * normal.y + 0.08F * hn::Abs(normal.x);
    const Floats level = largest(levels.lamps);
    const Triple hue = levels.lamps + thrice(1.0F - level);
    return hue * hue * hue * (square(level) * (0.4F + 0.6F * level) * 2.8F * adaptation * facing);
}

inline glm::vec3 light_on_water(const Daylight& day) {
    return day.ambient + day.light_colour * (std::max(day.light_direction.y, 0.0F) * 0.6F);
}

// A calm surface, and the `thickness` blocks behind it.
HWY_INLINE Filter water_filter(const Triple& direction, Floats thickness, const Triple& tint, const Triple& lighting,
                               float stars) {
    const Floats depth = thickness * hn::Abs(direction.y);
    const Triple passed = decay(water_absorption * (0.55F * thickness + depth));
    const Triple body =
        tint * tint * mix(all({0.30F, 0.62F, 0.50F}), all({0.16F, 0.26F, 0.34F}), depth / (depth + 7.0F));
    const Filter water{body * lighting * (thrice(all(1)) - passed), passed * all({0.8F, 0.95F, 1.0F})};
    return water.covered(tint * tint * all({0.8F, 1.2F, 1.0F}) * lighting * (1 + 0.8F * stars),
                         0.34F * saturate(water.passed.y * 2.0F) + 0.04F);
}

HWY_INLINE Filter glass_filter(const Triple& colour, Floats opacity, const Triple& lighting) {
    const Triple hue = colour * (1.0F / at_least(largest(colour), 0.3F));
    return {colour * lighting * square(opacity),
            mix(thrice(all(1)), hue, at_most(opacity * 1.8F, 1)) * (1.0F - square(opacity))};
}

HWY_INLINE Floats fresnel(Floats facing) {
    const Floats grazing = 1.0F - saturate(facing);
    return 0.04F + 0.84F * square(square(grazing)) * (0.3F + 0.7F * grazing);
}

// What is left of `colour` behind so many blocks of the liquid that the eye is in.
HWY_INLINE Triple through_murk(const Illumination& around, const Triple& direction, Floats blocks,
                               const Triple& colour) {
    const bool is_lava = around.medium == Medium::lava;
    const Triple from_above = decay(water_absorption * all(0.35F * around.liquid_surface));
    const Triple water = all(glm::vec3(0.02F, 0.15F, 0.24F) * light_on_water(around.daylight)) * from_above *
                         square(1.0F + 0.45F * direction.y);
    const Triple murk = is_lava ? all({1.6F, 0.28F, 0.02F}) : water;
    return murk + (colour - murk) * decay((is_lava ? glm::vec3(1.2F) : water_absorption * 0.3F + 0.022F) * blocks);
}

HWY_INLINE Floats undulation(Floats phase) {
    const Floats saw = fraction(phase) * 2.0F - 1.0F;
    return 4.0F * saw * (1.0F - hn::Abs(saw));
}

HWY_INLINE Triple undulation(const Triple& phase) {
    return {undulation(phase.x), undulation(phase.y), undulation(phase.z)};
}

// Whatever is green runs from lush to straw in patches, and each terrace has a tone of its own.
HWY_INLINE Triple varied_land(const Triple& albedo, const Triple& place) {
    constexpr float period = 32768;
    const Triple broad =
        undulation(glm::vec3(151, -127, 23) / period * place.x + glm::vec3(61, 181, -293) / period * place.z);
    const Triple waves =
        undulation(glm::vec3(601, -283, -991) / period * place.x + glm::vec3(347, 829, -557) / period * place.z +
                   Triple{broad.y, broad.z, broad.x} * 0.4F + Triple{broad.z, broad.x, broad.y} * 0.3F);
    const Triple fine = waves + Triple{waves.y, waves.z, waves.x} * Triple{waves.z, waves.x, waves.y};
    const Floats dry = dot(broad, glm::vec3(0.26F, 0.2F, 0.16F)) + dot(fine, glm::vec3(0.2F, 0.17F, 0.12F));
    const Floats pale = dot(broad, glm::vec3(0.15F, -0.25F, 0.1F)) + dot(fine, glm::vec3(-0.25F, 0.1F, 0.25F));
    const Floats green = at_least(albedo.y - hn::Max(albedo.x, albedo.z), 0);
    const Triple varied = albedo + (all({0.08F, -0.17F, 0.02F}) + glm::vec3(0.40F, 0.22F, 0.06F) * dry) * green;
    return greater(varied, thrice(all(0))) * (1.0F + 0.09F * pale + 0.06F * undulation(place.y * 0.382F));
}

// From linear light to a byte.
HWY_INLINE Ints tone_mapped(Floats light) {
    const Floats shown = hn::Sqrt(light / hn::Sqrt(1.0F + square(light)));
    return hn::ConvertTo(ints, mix(shown, square(shown) * (3.0F - 2.0F * shown), all(0.18F)) * 255.0F + 0.499F);
}

// Red is the lowest byte.
HWY_INLINE Ints tone_mapped(const Triple& light) {
    const Triple leaked = greater(light + thrice(0.012F * (light.x + light.y + light.z)), thrice(all(0)));
    return hn::Or(tone_mapped(leaked.x),
                  hn::Or(hn::ShiftLeft<8>(tone_mapped(leaked.y)), hn::ShiftLeft<16>(tone_mapped(leaked.z))));
}

} // namespace farvox::client::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
