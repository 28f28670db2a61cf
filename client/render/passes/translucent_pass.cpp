#include "client/render/passes/translucent_pass.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <ranges>

namespace farvox::client {
namespace {

// Further away, glass in water is too small to be worth a pass.
constexpr float exits_reach_blocks = 110;

// translucent.frag fades foam, caustics and refraction out before this.
constexpr float patterns_reach_blocks = 90;

bool is_within_exits_reach(const ShownChunk& chunk) {
    return chunk.drawn->key.level == 0 && chunk.bounds.distance() < exits_reach_blocks;
}

bool is_only_still_liquid(const ShownChunk& chunk) {
    return !chunk.layout->needs_sorting && !chunk.translucency.has_glass;
}

glm::ivec2 backdrop_size(const Frame& frame) {
    if (frame.settings.refraction) {
        return frame.targets.size();
    }
    return frame.settings.reflections ? (frame.targets.size() + 1) / 2 : glm::ivec2(0);
}

} // namespace

void TranslucentPass::draw(const Frame& frame, TerrainMeshes& terrain) {
    backdrop_.resize(backdrop_size(frame));
    gather(frame, terrain);
    if (chunks_.empty()) {
        return;
    }
    if (backdrop_.texture().bytes() > 0) {
        copy_lit_picture(frame);
    }

    const bool has_exits =
        frame.input.medium == Medium::open_air && std::ranges::any_of(chunks_, [](const ShownChunk* chunk) {
            return chunk->translucency.has_wet_glass && is_within_exits_reach(*chunk);
        });
    if (has_exits) {
        draw_exits(frame, terrain);
    }
    draw_layers(frame, terrain, has_exits);
}

void TranslucentPass::gather(const Frame& frame, TerrainMeshes& terrain) {
    chunks_.clear();
    const std::span<const ShownChunk> shown = terrain.shown();
    for (const ShownChunk& chunk : std::views::reverse(shown)) {
        const uint32_t quads = chunk.layout->count(QuadRange::translucent);
        if (quads == 0 || !chunk.in_view(frame)) {
            continue;
        }
        terrain.sort_translucent(chunk, frame.view.position());
        chunks_.push_back(&chunk);
        frame.stats.quads_per_level[chunk.drawn->key.level] += quads;
    }
}

// Water reads the lit picture while it draws into it, which GL allows only through a copy.
void TranslucentPass::copy_lit_picture(const Frame& frame) {
    const glm::ivec2 from = frame.targets.size();
    const glm::ivec2 to = backdrop_.texture().size();
    frame.targets.draw_into_lit();
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, backdrop_.framebuffer());
    glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, from == to ? GL_NEAREST : GL_LINEAR);
    backdrop_.texture().bind();
}

// The backs of the liquids' faces, which is where the water in front of a pane ends.
void TranslucentPass::draw_exits(const Frame& frame, const TerrainMeshes& terrain) {
    list_.clear();
    for (const ShownChunk* chunk : chunks_) {
        if (is_within_exits_reach(*chunk)) {
            chunk->add_range(list_, QuadRange::translucent);
        }
    }

    constexpr std::array<float, 4> never{1e6F};
    exits_.resize(frame.targets.size());
    exits_.draw_into();
    glClearBufferfv(GL_COLOR, 0, never.data());
    gl::set_state({.cull_back_faces = true, .blend = gl::Blend::least});
    glCullFace(GL_FRONT);
    terrain.draw(frame, list_, Shader::liquid_exits, frame.view.whole_projection());
    glCullFace(GL_BACK);
}

// Each run of chunks gets the cheapest shader that can draw it.
void TranslucentPass::draw_layers(const Frame& frame, const TerrainMeshes& terrain, bool has_exits) {
    const bool in_air = frame.input.medium == Medium::open_air;
    const auto shader_for = [&](const ShownChunk* chunk) {
        if (!in_air) {
            return Shader::translucent_in_liquid;
        }
        if (has_exits && is_within_exits_reach(*chunk)) {
            return Shader::translucent_with_exits;
        }
        if (!is_only_still_liquid(*chunk)) {
            return Shader::translucent;
        }
        return chunk->bounds.distance() < patterns_reach_blocks ? Shader::water : Shader::far_water;
    };

    // From inside, a liquid shows the backs of its faces.
    frame.targets.draw_into_lit();
    gl::set_state({.cull_back_faces = in_air, .blend = gl::Blend::filter});
    for (auto next = chunks_.begin(); next != chunks_.end();) {
        const Shader shader = shader_for(*next);
        list_.clear();
        for (; next != chunks_.end() && shader_for(*next) == shader; ++next) {
            (*next)->add_range(list_, QuadRange::translucent);
        }
        terrain.draw(frame, list_, shader, frame.view.whole_projection());
    }
}

} // namespace farvox::client
