#include "client/render/passes/beam_pass.hpp"

#include <algorithm>
#include <cstddef>

namespace farvox::client {
namespace {

// Of the view's radius: a beam is whole to the edge of the view, and gone here. As in shaders/beam.vert.
constexpr float beam_reach_of_view = 1.1F;

} // namespace

BeamPass::BeamPass()
    : instances_(gl::Step::each_instance, {{3, GL_FLOAT, offsetof(Instance, foot)},
                                           {3, GL_FLOAT, offsetof(Instance, shape)},
                                           {3, GL_UNSIGNED_BYTE, offsetof(Instance, colour)}}) {}

void BeamPass::draw(const Frame& frame) {
    const auto range_of = [](const Instance& beam) { return glm::length(glm::vec2(beam.foot.x, beam.foot.z)); };
    for (const DrawnBeam& beam : frame.input.beams) {
        const Instance instance{frame.view.relative(beam.foot),
                                {beam.height, beam.width, beam.flare},
                                {beam.colour.r, beam.colour.g, beam.colour.b}};
        if (range_of(instance) < frame.input.view_blocks * beam_reach_of_view) {
            instances_.items().push_back(instance);
        }
    }
    if (instances_.items().empty()) {
        return;
    }
    std::ranges::sort(instances_.items(), std::greater(), range_of);

    frame.targets.draw_into_lit();
    gl::set_state({.blend = gl::Blend::premultiplied});
    frame.shaders.use(Shader::beams);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, instances_.flush());
}

} // namespace farvox::client
