// Signs' text, blended into the G-buffer's albedo so that it is lit like the board under it.
#pragma once

#include "client/render/frame/frame.hpp"
#include "client/render/objects/object_mesh.hpp"
#include "client/render/objects/sign_atlas.hpp"

namespace farvox::client {

class SignPass {
public:
    explicit SignPass(const std::string& font_path) : atlas_(font_path) {}

    void draw(const Frame& frame, const BlockRegistry& registry);

    size_t bytes() const { return atlas_.bytes(); }

private:
    struct SeenSign {
        float distance = 0;
        const SignText* sign = nullptr;
    };

    void find_nearest(const Frame& frame, const BlockRegistry& registry);
    void add_text(const CameraView& view, const SignText& sign, const BlockState& state);

    SignAtlas atlas_;
    ObjectMesh mesh_;
    std::vector<SeenSign> seen_;
};

} // namespace farvox::client
