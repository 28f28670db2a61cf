// Owners of GL objects: buffers, textures and framebuffers.
#pragma once

#include "client/render/gl/bindings.hpp"

#include <glad/gl.h>
#include <glm/vec2.hpp>

#include <bit>
#include <span>
#include <string_view>
#include <utility>

namespace farvox::client::gl {

enum class Kind : uint8_t { buffer, texture, framebuffer, vertex_array, query, program, vertex_shader, pixel_shader };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind ObjectKind>
class Object {
public:
    Object() : name_(create(ObjectKind)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    ~Object() { destroy(ObjectKind, name_); }

    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    GLuint name() const { return name_; }

private:
    GLuint name_;
};

using Framebuffer = Object<Kind::framebuffer>;
using VertexArray = Object<Kind::vertex_array>;
using Query = Object<Kind::query>;

class Buffer {
public:
    // Drops the old contents. With no `data` the new ones are undefined.
    void allocate(size_t bytes, const void* data, GLenum usage);

    // Keeps the contents, under a new name. False, with nothing changed, if the driver has no room.
    bool grow(size_t bytes);

    template <typename T>
    void assign(std::span<T> items, GLenum usage) {
        allocate(items.size_bytes(), items.data(), usage);
    }

    template <typename T>
    void write(size_t first_item, std::span<T> items) {
        write_bytes(first_item * sizeof(T), items.size_bytes(), items.data());
    }

    GLuint name() const { return object_.name(); }
    size_t bytes() const { return bytes_; }

private:
    void write_bytes(size_t offset, size_t bytes, const void* data);

    Object<Kind::buffer> object_;
    size_t bytes_ = 0;
};

// Makes `values` the contents of a uniform block.
template <typename Values>
void fill_block(Block block, Buffer& buffer, const Values& values) {
    buffer.allocate(sizeof(values), &values, GL_STREAM_DRAW);
    glBindBufferBase(GL_UNIFORM_BUFFER, static_cast<GLuint>(block), buffer.name());
}

// Describes a member of the vertices in the bound array buffer. Whole numbers reach the shader as floats, unscaled.
template <typename Vertex>
void add_attribute(GLuint location, GLint parts, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, parts, type, GL_FALSE, sizeof(Vertex), std::bit_cast<const void*>(offset));
}

struct Format {
    GLint internal;
    GLenum channels;
    GLenum type;
    size_t texel_bytes;
};

constexpr Format r8{GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1};
constexpr Format r32f{GL_R32F, GL_RED, GL_FLOAT, 4};
constexpr Format rg8{GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2};
constexpr Format rgba8{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4};
constexpr Format rgba16f{GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8};
constexpr Format depth16{GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2};
constexpr Format depth32f{GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4};

struct Sampling {
    GLint shrunk = GL_NEAREST;
    GLint enlarged = GL_NEAREST;
    GLint wrap = GL_CLAMP_TO_EDGE;
};

constexpr Sampling bilinear{GL_LINEAR, GL_LINEAR};

// Every call leaves the texture bound to its unit. A unit with only one texture so needs no further binding.
class Texture {
public:
    Texture(Unit unit, GLenum shape, Format format, Sampling sampling = {});

    void bind() const;
    void set_sampling(Sampling sampling);

    // Makes one mipmap level. `layers` is for arrays and volumes.
    void allocate(glm::ivec2 size, const void* texels = nullptr, int layers = 1, int level = 0);

    // A part of a 2D texture's first level.
    void write(glm::ivec2 corner, glm::ivec2 size, const void* texels);

    GLuint name() const { return object_.name(); }
    void* ui_id() const { return std::bit_cast<void*>(uintptr_t{name()}); } // an ImTextureID
    glm::ivec2 size() const { return size_; }
    size_t bytes() const { return bytes_; }

private:
    Object<Kind::texture> object_;
    Unit unit_;
    GLenum shape_;
    Format format_;
    glm::ivec2 size_{0};
    size_t bytes_ = 0;
};

// A buffer that shaders read by index.
class BufferTexture {
public:
    BufferTexture(Unit unit, GLenum texel_format) : unit_(unit), texel_format_(texel_format) {}

    template <typename T>
    void assign(std::span<T> items) {
        buffer_.assign(items, GL_STATIC_DRAW);
        attach();
    }

    template <typename T>
    void write(size_t first_item, std::span<T> items) {
        buffer_.write(first_item, items);
    }

    bool grow(size_t bytes) {
        const bool grown = buffer_.grow(bytes);
        attach();
        return grown;
    }

    size_t bytes() const { return buffer_.bytes(); }

private:
    void attach() const;

    Buffer buffer_;
    Object<Kind::texture> texture_;
    Unit unit_;
    GLenum texel_format_;
};

// A texture to draw into.
class Target {
public:
    Target(Unit unit, Format format, Sampling sampling = bilinear) : texture_(unit, GL_TEXTURE_2D, format, sampling) {}

    // An unused target is given the size zero, which frees its memory.
    void resize(glm::ivec2 size);

    void draw_into() const;
    const Texture& texture() const { return texture_; }
    GLuint framebuffer() const { return framebuffer_.name(); }

private:
    Texture texture_;
    Framebuffer framebuffer_;
};

void draw_into(GLuint framebuffer, glm::ivec2 size);
int driver_limit(GLenum name);
std::string_view driver_text(GLenum name);

// Whether the processor does the drawing.
bool is_software();

enum class Blend : uint8_t {
    off,
    add,
    premultiplied,
    filter, // the shader's second output multiplies what lies behind, channel by channel
    least,  // each channel keeps the smaller value
};

struct DrawState {
    bool depth_test = false;
    bool cull_back_faces = false;
    Blend blend = Blend::off;
};

void set_state(DrawState state);

} // namespace farvox::client::gl
