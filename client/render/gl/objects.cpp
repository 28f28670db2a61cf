#include "client/render/gl/objects.hpp"

namespace farvox::client::gl {
namespace {

void set_enabled(GLenum capability, bool enabled) {
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

void bind_texture(Unit unit, GLenum shape, GLuint name) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(shape, name);
}

} // namespace

GLuint create(Kind kind) {
    GLuint name = 0;
    switch (kind) {
    case Kind::buffer:
        glGenBuffers(1, &name);
        break;
    case Kind::texture:
        glGenTextures(1, &name);
        break;
    case Kind::framebuffer:
        glGenFramebuffers(1, &name);
        break;
    case Kind::vertex_array:
        glGenVertexArrays(1, &name);
        break;
    case Kind::query:
        glGenQueries(1, &name);
        break;
    case Kind::program:
        return glCreateProgram();
    case Kind::vertex_shader:
        return glCreateShader(GL_VERTEX_SHADER);
    case Kind::pixel_shader:
        return glCreateShader(GL_FRAGMENT_SHADER);
    }
    return name;
}

// GL ignores the name zero, which a moved-from object holds.
void destroy(Kind kind, GLuint name) {
    switch (kind) {
    case Kind::buffer:
        glDeleteBuffers(1, &name);
        break;
    case Kind::texture:
        glDeleteTextures(1, &name);
        break;
    case Kind::framebuffer:
        glDeleteFramebuffers(1, &name);
        break;
    case Kind::vertex_array:
        glDeleteVertexArrays(1, &name);
        break;
    case Kind::query:
        glDeleteQueries(1, &name);
        break;
    case Kind::program:
        glDeleteProgram(name);
        break;
    case Kind::vertex_shader:
    case Kind::pixel_shader:
        glDeleteShader(name);
        break;
    }
}

// Buffers are filled through the copy bindings, which no draw call reads.
void Buffer::allocate(size_t bytes, const void* data, GLenum usage) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(bytes), data, usage);
    bytes_ = bytes;
}

bool Buffer::grow(size_t bytes) {
    Buffer larger;
    larger.allocate(bytes, nullptr, GL_DYNAMIC_DRAW);
    GLint64 granted = 0;
    glGetBufferParameteri64v(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &granted);
    if (static_cast<size_t>(granted) != bytes) {
        return false;
    }
    if (bytes_ > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, name());
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, static_cast<GLsizeiptr>(bytes_));
    }
    *this = std::move(larger);
    return true;
}

void Buffer::write_bytes(size_t offset, size_t bytes, const void* data) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, name());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes), data);
}

Texture::Texture(Unit unit, GLenum shape, Format format, Sampling sampling)
    : unit_(unit), shape_(shape), format_(format) {
    set_sampling(sampling);
}

void Texture::bind() const {
    bind_texture(unit_, shape_, name());
}

void Texture::set_sampling(Sampling sampling) {
    bind();
    glTexParameteri(shape_, GL_TEXTURE_MIN_FILTER, sampling.shrunk);
    glTexParameteri(shape_, GL_TEXTURE_MAG_FILTER, sampling.enlarged);
    glTexParameteri(shape_, GL_TEXTURE_WRAP_S, sampling.wrap);
    glTexParameteri(shape_, GL_TEXTURE_WRAP_T, sampling.wrap);
    glTexParameteri(shape_, GL_TEXTURE_WRAP_R, sampling.wrap);
}

void Texture::write(glm::ivec2 corner, glm::ivec2 size, const void* texels) {
    bind();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(shape_, 0, corner.x, corner.y, size.x, size.y, format_.channels, format_.type, texels);
}

void Texture::allocate(glm::ivec2 size, const void* texels, int layers, int level) {
    bind();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (shape_ == GL_TEXTURE_2D_ARRAY || shape_ == GL_TEXTURE_3D) {
        glTexImage3D(shape_, level, format_.internal, size.x, size.y, layers, 0, format_.channels, format_.type,
                     texels);
    } else {
        glTexImage2D(shape_, level, format_.internal, size.x, size.y, 0, format_.channels, format_.type, texels);
    }
    if (level == 0) {
        size_ = size;
        bytes_ = 0;
    }
    bytes_ += format_.texel_bytes * size.x * size.y * layers;
}

void BufferTexture::attach() const {
    bind_texture(unit_, GL_TEXTURE_BUFFER, texture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, texel_format_, buffer_.name());
}

void Target::resize(glm::ivec2 size) {
    if (size != texture_.size()) {
        texture_.allocate(size);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
}

void Target::draw_into() const {
    gl::draw_into(framebuffer_.name(), texture_.size());
}

void draw_into(GLuint framebuffer, glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, size.x, size.y);
}

int driver_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

std::string_view driver_text(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text != nullptr ? reinterpret_cast<const char*>(text) : "unknown";
}

bool is_software() {
    return driver_text(GL_RENDERER).starts_with("llvmpipe") || driver_text(GL_RENDERER).starts_with("softpipe");
}

void set_state(DrawState state) {
    set_enabled(GL_DEPTH_TEST, state.depth_test);
    set_enabled(GL_CULL_FACE, state.cull_back_faces);
    set_enabled(GL_BLEND, state.blend != Blend::off);
    glBlendEquation(state.blend == Blend::least ? GL_MIN : GL_FUNC_ADD);

    // Alpha stays: it holds the normal in the G-buffer, and keeps the window opaque. Only a filter marks its surface
    // there.
    constexpr std::array<GLenum, 5> kept_by_blend{GL_ZERO, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_SRC1_COLOR, GL_ONE};
    const bool marks = state.blend == Blend::filter;
    glBlendFuncSeparate(GL_ONE, kept_by_blend[static_cast<size_t>(state.blend)], marks ? GL_ONE : GL_ZERO,
                        marks ? GL_ZERO : GL_ONE);
}

} // namespace farvox::client::gl
