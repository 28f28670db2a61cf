// Small, readable copies of the frame's targets, for the debug tools.
#pragma once

#include "client/render/frame/shaders.hpp"
#include "client/render/frame/targets.hpp"
#include "client/render/renderer.hpp"

#include <map>

namespace farvox::client {

class TargetViewer {
public:
    // Leaves the window bound.
    TargetImage view(TargetView view, const Shaders& shaders, const Targets& targets) {
        constexpr int width = 640;
        const glm::ivec2 shape = view >= TargetView::cascade_0 ? glm::ivec2(1) : glm::max(targets.size(), 1);
        const glm::ivec2 size(width, glm::clamp(width * shape.y / shape.x, 1, 2 * width));

        gl::Target& copy = copies_.try_emplace(view, gl::Unit::source, gl::rgba8).first->second;
        copy.resize(size);
        copy.draw_into();
        gl::set_state({});
        shaders.use(Shader::target_view).set("u_view", static_cast<int>(view));
        shaders.cover_target();
        targets.draw_into_window();
        return {copy.texture().ui_id(), size};
    }

private:
    std::map<TargetView, gl::Target> copies_;
};

} // namespace farvox::client
