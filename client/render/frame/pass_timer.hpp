// The GPU time of each pass and the terrain's overdraw, read some frames late so that the CPU never waits.
#pragma once

#include "client/render/gl/objects.hpp"
#include "client/render/render_stats.hpp"
#include "common/base/profiler.hpp"

namespace farvox::client {

class PassTimer {
public:
    // Puts the oldest frame's results into `stats`. Unless `measure` is set, this frame makes no queries.
    void begin_frame(bool measure, glm::ivec2 picture_size, RenderStats& stats);

    // `name` must be a literal.
    template <typename Pass>
    void run(const char* name, const Pass& pass) {
        const profiler::Scope scope(name);
        begin_pass(name);
        pass();
        end_pass();
    }

    // At most once a frame.
    template <typename Pass>
    void count_fragments(const Pass& pass) {
        begin_count();
        pass();
        end_query(GL_SAMPLES_PASSED);
    }

private:
    static constexpr size_t frames_in_flight = 3;

    struct Queries {
        std::vector<const char*> passes;
        std::vector<gl::Query> times; // at least one for each pass
        gl::Query fragments;
        bool fragments_counted = false;
        double pixels = 0;
    };

    void begin_pass(const char* name);
    void end_pass() const;
    void begin_count();
    void end_query(GLenum kind) const;

    std::array<Queries, frames_in_flight> frames_;
    size_t current_ = 0;
    bool measuring_ = false;
    bool defers_drawing_ = gl::is_software();
};

} // namespace farvox::client
