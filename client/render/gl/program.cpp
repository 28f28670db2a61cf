#include "client/render/gl/program.hpp"

#include "common/base/files.hpp"
#include "common/base/limits.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::client::gl {
namespace {

constexpr size_t log_bytes = 4096;

// One shader's text, with #line directives that number each file by its place in `files`.
struct Source {
    std::string text;
    std::vector<std::string> files;
};

Result<> append_file(Source& source, std::string_view file) {
    constexpr std::string_view include = "#include \"";

    if (std::find(source.files.begin(), source.files.end(), file) != source.files.end()) {
        return {};
    }
    const size_t file_number = source.files.size();
    source.files.emplace_back(file);
    const std::string text = FARVOX_TRY(read_file(shared_path("shaders") / file, limits::shader_file_bytes));

    source.text += fmt::format("#line 1 {}\n", file_number);
    int line_number = 1;
    for (std::string_view line : split(text, '\n')) {
        ++line_number;
        if (line.starts_with(include)) {
            line.remove_prefix(include.size());
            FARVOX_TRY(append_file(source, line.substr(0, line.find('"'))));
            source.text += fmt::format("#line {} {}\n", line_number, file_number);
        } else {
            source.text.append(line).push_back('\n');
        }
    }
    return {};
}

// Drivers start each message with the file's number.
std::string with_file_names(std::string_view log, const Source& source) {
    std::string named;
    for (std::string_view line : split(trim(log), '\n')) {
        size_t file_number = source.files.size();
        const char* rest = std::from_chars(line.data(), line.data() + line.size(), file_number).ptr;
        named += '\n';
        if (file_number < source.files.size()) {
            named += "shaders/" + source.files[file_number];
            line.remove_prefix(static_cast<size_t>(rest - line.data()));
        }
        named += line;
    }
    return named;
}

Result<> compile(GLuint shader, std::string_view file, std::string_view defines) {
    Source source{fmt::format("#version 330 core\n{}", defines), {}};
    FARVOX_TRY(append_file(source, file));

    const char* text = source.text.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);

    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled == GL_FALSE) {
        std::array<char, log_bytes> log{};
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
        return fail("shaders/{} does not compile:{}", file, with_file_names(log.data(), source));
    }
    return {};
}

} // namespace

Result<Program> Program::load(std::string_view vertex_file, std::string_view pixel_file, std::string_view defines) {
    const Object<Kind::vertex_shader> vertex_shader;
    const Object<Kind::pixel_shader> pixel_shader;
    FARVOX_TRY(compile(vertex_shader.name(), vertex_file, defines));
    FARVOX_TRY(compile(pixel_shader.name(), pixel_file, defines));

    Program program;
    const GLuint name = program.object_.name();
    glAttachShader(name, vertex_shader.name());
    glAttachShader(name, pixel_shader.name());
    glLinkProgram(name);
    glDetachShader(name, vertex_shader.name());
    glDetachShader(name, pixel_shader.name());

    GLint linked = GL_FALSE;
    glGetProgramiv(name, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, log_bytes> log{};
        glGetProgramInfoLog(name, log.size(), nullptr, log.data());
        return fail("shaders/{} and shaders/{} do not link: {}", vertex_file, pixel_file, trim(log.data()));
    }
    program.assign_bindings();
    return program;
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(object_.name(), uniform), value);
}

void Program::set(const char* uniform, glm::vec2 value) const {
    glUniform2f(glGetUniformLocation(object_.name(), uniform), value.x, value.y);
}

void Program::set(const char* uniform, glm::vec3 value) const {
    glUniform3f(glGetUniformLocation(object_.name(), uniform), value.x, value.y, value.z);
}

void Program::set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(object_.name(), uniform), 1, GL_FALSE, &value[0][0]);
}

void Program::assign_bindings() const {
    use();
    for (size_t unit = 0; unit < sampler_names.size(); ++unit) {
        set(sampler_names[unit], static_cast<int>(unit));
    }
    for (GLuint slot = 0; slot < block_names.size(); ++slot) {
        const GLuint block = glGetUniformBlockIndex(object_.name(), block_names[slot]);
        if (block != GL_INVALID_INDEX) {
            glUniformBlockBinding(object_.name(), block, slot);
        }
    }
}

} // namespace farvox::client::gl
