#include "client/render/frame/pass_timer.hpp"

namespace farvox::client {
namespace {

constexpr double nanoseconds_per_millisecond = 1e6;

double result_of(const gl::Query& query) {
    GLuint64 result = 0;
    glGetQueryObjectui64v(query.name(), GL_QUERY_RESULT, &result);
    return static_cast<double>(result);
}

} // namespace

void PassTimer::begin_frame(bool measure, glm::ivec2 picture_size, RenderStats& stats) {
    current_ = (current_ + 1) % frames_in_flight;
    measuring_ = measure;
    Queries& frame = frames_[current_];

    stats.passes.clear();
    for (size_t pass = 0; pass < frame.passes.size(); ++pass) {
        stats.passes.push_back({frame.passes[pass], result_of(frame.times[pass]) / nanoseconds_per_millisecond});
    }
    stats.overdraw = frame.fragments_counted ? result_of(frame.fragments) / frame.pixels : 0;

    frame.passes.clear();
    frame.fragments_counted = false;
    frame.pixels = static_cast<double>(picture_size.x) * picture_size.y;
}

void PassTimer::begin_pass(const char* name) {
    if (!measuring_) {
        return;
    }
    Queries& frame = frames_[current_];
    if (frame.times.size() == frame.passes.size()) {
        frame.times.emplace_back();
    }
    glBeginQuery(GL_TIME_ELAPSED, frame.times[frame.passes.size()].name());
    frame.passes.push_back(name);
}

// llvmpipe rasterises only when a target is next read, which would charge the time to a later pass.
void PassTimer::end_pass() const {
    if (measuring_ && defers_drawing_) {
        glFinish();
    }
    end_query(GL_TIME_ELAPSED);
    if (measuring_ && defers_drawing_) {
        glFinish();
    }
}

void PassTimer::begin_count() {
    if (measuring_) {
        glBeginQuery(GL_SAMPLES_PASSED, frames_[current_].fragments.name());
        frames_[current_].fragments_counted = true;
    }
}

void PassTimer::end_query(GLenum kind) const {
    if (measuring_) {
        glEndQuery(kind);
    }
}

} // namespace farvox::client
