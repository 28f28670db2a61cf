#include "client/render/driver.hpp"

#include "client/render/gl/objects.hpp"

namespace farvox::client {

Result<Driver> load_driver(void* (*find_gl_function)(const char* name)) {
    if (gladLoadGL(reinterpret_cast<GLADloadfunc>(find_gl_function)) == 0) {
        return fail("the graphics driver offers no usable OpenGL; Farvox needs OpenGL 3.3");
    }
    if (GLAD_GL_VERSION_3_3 == 0) {
        return fail("{} offers OpenGL {}, but Farvox needs 3.3; update the graphics driver",
                    gl::driver_text(GL_RENDERER), gl::driver_text(GL_VERSION));
    }
    return Driver{.is_software = gl::is_software()};
}

} // namespace farvox::client
