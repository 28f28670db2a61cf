// Vertices or instances that a pass lists anew in each frame.
#pragma once

#include "client/render/gl/objects.hpp"

#include <initializer_list>
#include <span>
#include <vector>

namespace farvox::client::gl {

struct Attribute {
    GLint parts;
    GLenum type;
    size_t offset;
};

// How often a shader takes the next item.
enum class Step : uint8_t { each_vertex, each_instance };

template <typename Item>
class VertexStream {
public:
    // The attributes get the locations from 0 up.
    VertexStream(Step step, std::initializer_list<Attribute> attributes) {
        glBindVertexArray(array_.name());
        glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
        for (GLuint location = 0; const Attribute& attribute : attributes) {
            add_attribute<Item>(location, attribute.parts, attribute.type, attribute.offset);
            glVertexAttribDivisor(location++, step == Step::each_instance ? 1 : 0);
        }
    }

    std::vector<Item>& items() { return items_; }

    // Uploads the items and binds them for a draw call. Gives their number, and leaves the list empty.
    GLsizei flush() {
        const auto count = static_cast<GLsizei>(items_.size());
        buffer_.assign(std::span(items_), GL_STREAM_DRAW);
        items_.clear();
        glBindVertexArray(array_.name());
        return count;
    }

private:
    std::vector<Item> items_;
    VertexArray array_;
    Buffer buffer_;
};

} // namespace farvox::client::gl
