// A parsed glTF file, and checked reads from its buffers. Private to this module.
#pragma once

#include "server/media/gltf_scene.hpp"
#include "server/media/limits.hpp"

#include <tiny_gltf.h>

namespace farvox::server {

// tinygltf checks hardly any index or length, so each one goes through here.
class GltfFile {
public:
    static Result<GltfFile> parse(std::string_view bytes, const LinkedFiles& linked);

    const tinygltf::Model& model() const { return model_; }

    template <typename Item>
    static Result<const Item*> item(const std::vector<Item>& list, int index, std::string_view what) {
        if (index < 0 || index >= std::ssize(list)) {
            return fail("it names {} {}, which it does not have", what, index);
        }
        return &list[index];
    }

    // An accessor's elements, which must have `width` numbers each, side by side. All are finite.
    Result<std::vector<float>> numbers(int accessor, int width);

    // Still encoded.
    Result<ByteView> image_bytes(int image) const;

private:
    Result<ByteView> view_bytes(int view) const;

    tinygltf::Model model_;
    size_t numbers_left_ = limits::gltf_numbers;
};

} // namespace farvox::server
