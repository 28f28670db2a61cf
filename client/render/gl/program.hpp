// A linked pair of GLSL files from shaders/.
#pragma once

#include "client/render/gl/objects.hpp"
#include "common/base/result.hpp"

#include <glm/mat4x4.hpp>

#include <string_view>

namespace farvox::client::gl {

class Program {
public:
    // `defines` is GLSL that goes before both files. A file may `#include "another"`, which is read only once.
    static Result<Program> load(std::string_view vertex_file, std::string_view pixel_file, std::string_view defines);

    void use() const { glUseProgram(object_.name()); }

    // These need the program to be in use.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, glm::vec2 value) const;
    void set(const char* uniform, glm::vec3 value) const;
    void set(const char* uniform, const glm::mat4& value) const;

private:
    void assign_bindings() const;

    Object<Kind::program> object_;
};

} // namespace farvox::client::gl
