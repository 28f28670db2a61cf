// What a block's state says of how its textures are worn and lit.
#pragma once

#include "client/appearance/texture_layers.hpp"

namespace farvox::client {

// Earth, sand or snow, or a slope that lies on it.
inline bool is_soft_ground(const BlockState& state) {
    const bool is_soft =
        state.material == Material::soil || state.material == Material::sand || state.material == Material::snow;
    return is_soft && (state.shape == Shape::cube || state.replaceable);
}

// The grain of a log runs along its axis.
inline bool grain_lies_across(const BlockState& state, Face face) {
    const std::string_view axis = state.shape == Shape::cube ? state.property("axis") : "";
    return axis == "x" ? axis_of(face) != 0 : axis == "z" && axis_of(face) == 0;
}

inline LayerAlpha alpha_for_holes(const BlockState& state) {
    return state.is_opaque_cube()            ? LayerAlpha::tint_mask
           : state.look == Look::translucent ? LayerAlpha::opacity
                                             : LayerAlpha::cutout;
}

// The colour of a block whose texture is missing.
inline Rgba stand_in_for(const BlockState& state) {
    constexpr uint8_t translucent_alpha = 110;
    return {state.colour.r, state.colour.g, state.colour.b,
            state.look == Look::translucent ? translucent_alpha : uint8_t{255}};
}

} // namespace farvox::client
