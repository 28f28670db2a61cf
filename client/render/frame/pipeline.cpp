#include "client/render/frame/pipeline.hpp"

#include "client/render/frame/noise_texture.hpp"
#include "client/render/passes/lighting_pass.hpp"
#include "client/render/passes/present_pass.hpp"
#include "client/render/passes/sky_pass.hpp"
#include "client/render/passes/tone_map_pass.hpp"
#include "client/render/terrain/view_stats.hpp"

namespace farvox::client {

Pipeline::Pipeline(const std::string& font_path) : noise_(make_noise_texture()), signs_(font_path) {}

void Pipeline::draw(const Frame& frame, GpuWorld* world) {
    timer_.begin_frame(frame.input.debug.measure, frame.targets.size(), frame.stats);
    upload_frame_uniforms(frame, frame_uniforms_);

    if (world != nullptr) {
        draw_objects(frame, *world);
    } else {
        clear_gbuffer(frame);
    }

    // Only what stands still is jittered. The objects before it and the rain after it take no part in the history.
    const bool is_temporal = frame.settings.temporal_aa;
    if (is_temporal) {
        timer_.run("Object mask", [&] { temporal_.note_objects(frame); });
    }
    const Frame jittered = is_temporal ? temporal_.jittered(frame) : frame;
    upload_frame_uniforms(jittered, frame_uniforms_);
    if (world != nullptr) {
        draw_surfaces(jittered, *world);
    }
    draw_light_and_air(jittered, world);
    draw_storms(jittered);
    if (is_temporal) {
        timer_.run("Temporal anti-aliasing", [&] { temporal_.resolve(jittered); });
        frame.stats.is_settled = temporal_.is_settled();
        upload_frame_uniforms(frame, frame_uniforms_);
    }

    if (!frame.input.borders.empty()) {
        timer_.run("Borders", [&] { borders_.draw(frame); });
    }
    draw_beams_and_drops(frame);
    draw_finish(frame);
    draw_overlays(frame, world);
}

void Pipeline::draw_objects(const Frame& frame, GpuWorld& world) {
    objects_.build(frame, *world.tables, world.materials, world.entities);
    if (frame.settings.shadows) {
        timer_.run("Shadows", [&] { shadows_.draw(frame, world.terrain, {world.entities, objects_.particles()}); });
    }
    timer_.run("Objects", [&] {
        clear_gbuffer(frame);
        objects_.draw(frame, world.entities);
    });
}

void Pipeline::draw_surfaces(const Frame& frame, GpuWorld& world) {
    measure_view(frame, world.terrain);
    timer_.run("Terrain", [&] { timer_.count_fragments([&] { terrain_.draw(frame, world.terrain); }); });
    timer_.run("Cave ends", [&] { cave_ends_.draw(frame); });
    timer_.run("Signs and cracks", [&] {
        signs_.draw(frame, world.tables->registry());
        cracks_.draw(frame, world.tables->registry());
    });
    if (!frame.input.lights.empty()) {
        timer_.run("Moving lights", [&] { moving_lights_.draw(frame); });
    }
}

void Pipeline::draw_light_and_air(const Frame& frame, GpuWorld* world) {
    const bool in_air = frame.input.medium == Medium::open_air;
    const bool has_clouds = in_air && frame.settings.clouds;
    const bool above_clouds = frame.view.position().y > cloud_height_blocks;

    if (frame.settings.ambient_occlusion) {
        timer_.run("Ambient occlusion", [&] { occlusion_.draw(frame); });
    }
    timer_.run("Lighting", [&] { draw_lighting(frame); });
    if (in_air) {
        timer_.run("Sun, moon and stars", [&] { draw_heavens(frame); });
    }
    if (has_clouds && !above_clouds) {
        timer_.run("Clouds", [&] { draw_clouds(frame); });
    }
    if (world != nullptr) {
        timer_.run("Water and glass", [&] { translucent_.draw(frame, world->terrain); });
    }
    if (has_clouds && above_clouds) {
        timer_.run("Clouds", [&] { draw_clouds(frame); });
    }
    if (frame.settings.light_shafts && world != nullptr && frame.input.medium != Medium::lava) {
        timer_.run("Shafts of light", [&] { shafts_.draw(frame); });
    }
}

void Pipeline::draw_storms(const Frame& frame) {
    const WeatherView& weather = frame.input.weather;
    if (frame.input.medium == Medium::open_air && (!weather.storms.empty() || weather.valley_fog > 0)) {
        timer_.run("Storms and fog", [&] { weather_.draw_distant(frame); });
    }
}

void Pipeline::draw_beams_and_drops(const Frame& frame) {
    if (frame.input.medium != Medium::open_air) {
        return;
    }
    if (!frame.input.beams.empty()) { // they shine through storms and fog
        timer_.run("Beams", [&] { beams_.draw(frame); });
    }
    if (frame.input.weather.roofs != nullptr) {
        timer_.run("Rain and snow", [&] { weather_.draw_drops(frame); });
    }
}

void Pipeline::draw_finish(const Frame& frame) {
    if (frame.settings.bloom) {
        timer_.run("Bloom", [&] { bloom_.draw(frame); });
    }
    if (frame.targets.has_lit()) {
        timer_.run("Tone map", [&] { draw_tone_map(frame); });
    }
    if (frame.targets.has_toned()) {
        timer_.run("FXAA and scale", [&] { draw_to_window(frame); });
    }
}

void Pipeline::draw_overlays(const Frame& frame, GpuWorld* world) {
    const BuildingAids& aids = frame.input.aids;
    if (aids.highlight) {
        timer_.run("Highlight", [&] { draw_highlight(frame, *aids.highlight); });
    }
    if (aids.preview.mesh && world != nullptr) {
        timer_.run("Preview", [&] { preview_.draw(frame, *world->tables, world->materials); });
    }
    if (!aids.lines.empty()) {
        timer_.run("Guides", [&] { guides_.draw(frame); });
    }
    if (frame.input.debug.lines != nullptr || frame.input.debug.frozen_frustum) {
        timer_.run("Debug lines", [&] { lines_.draw(frame); });
    }
}

void Pipeline::release_effects() {
    shadows_.release();
    occlusion_.release();
    translucent_.release();
    shafts_.release();
    temporal_.release();
    bloom_.release();
    preview_.release();
}

size_t Pipeline::bytes() const {
    return noise_.bytes() + shadows_.bytes() + signs_.bytes() + occlusion_.bytes() + translucent_.bytes() +
           shafts_.bytes() + temporal_.bytes() + bloom_.bytes() + preview_.bytes();
}

} // namespace farvox::client
