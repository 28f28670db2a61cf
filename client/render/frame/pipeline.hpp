// The passes of a frame, and their order.
#pragma once

#include "client/render/frame/pass_timer.hpp"
#include "client/render/passes/beam_pass.hpp"
#include "client/render/passes/bloom_pass.hpp"
#include "client/render/passes/border_pass.hpp"
#include "client/render/passes/cave_end_pass.hpp"
#include "client/render/passes/crack_pass.hpp"
#include "client/render/passes/guide_pass.hpp"
#include "client/render/passes/line_pass.hpp"
#include "client/render/passes/moving_light_pass.hpp"
#include "client/render/passes/object_pass.hpp"
#include "client/render/passes/occlusion_pass.hpp"
#include "client/render/passes/preview_pass.hpp"
#include "client/render/passes/shadow_pass.hpp"
#include "client/render/passes/shaft_pass.hpp"
#include "client/render/passes/sign_pass.hpp"
#include "client/render/passes/temporal_pass.hpp"
#include "client/render/passes/terrain_pass.hpp"
#include "client/render/passes/translucent_pass.hpp"
#include "client/render/passes/weather_pass.hpp"

namespace farvox::client {

// All that the GPU holds of one world.
struct GpuWorld {
    MeshTablesPtr tables;
    EntityMeshes entities;
    Materials materials{*tables, std::make_shared<const TextureSet>(TextureSet{.is_complete = false})};
    TerrainMeshes terrain;
};

class Pipeline {
public:
    explicit Pipeline(const std::string& font_path);

    // Without a world there is only sky.
    void draw(const Frame& frame, GpuWorld* world);

    // Frees the targets of the optional effects. Those that are on make theirs again.
    void release_effects();

    // The next frame does not follow from the last.
    void cut() { temporal_.forget(); }

    size_t bytes() const;

private:
    void draw_objects(const Frame& frame, GpuWorld& world);
    void draw_surfaces(const Frame& frame, GpuWorld& world);
    void draw_light_and_air(const Frame& frame, GpuWorld* world);
    void draw_storms(const Frame& frame);
    void draw_beams_and_drops(const Frame& frame);
    void draw_finish(const Frame& frame);
    void draw_overlays(const Frame& frame, GpuWorld* world);

    gl::Buffer frame_uniforms_;
    gl::Texture noise_;
    PassTimer timer_;

    ShadowPass shadows_;
    TerrainPass terrain_;
    CaveEndPass cave_ends_;
    ObjectPass objects_;
    SignPass signs_;
    CrackPass cracks_;
    MovingLightPass moving_lights_;
    OcclusionPass occlusion_;
    TranslucentPass translucent_;
    ShaftPass shafts_;
    WeatherPass weather_;
    TemporalPass temporal_;
    BeamPass beams_;
    BorderPass borders_;
    BloomPass bloom_;
    PreviewPass preview_;
    GuidePass guides_;
    LinePass lines_;
};

} // namespace farvox::client
