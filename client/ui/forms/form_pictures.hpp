// The textures that a form's pictures show, made when they are first asked for.
#pragma once

#include "client/render/ui_pass.hpp"
#include "common/textures/texture_set.hpp"

#include <optional>

namespace farvox::client::ui {

class FormPictures {
public:
    struct Picture {
        std::optional<UiTexture> texture; // nothing for one that is missing, or yet to come
        float aspect = 1;                 // width over height
    };

    // True if they are others than before.
    bool set_textures(const TextureSetPtr& textures);

    const Picture& find(const std::string& name);

private:
    TextureSetPtr textures_ = std::make_shared<const TextureSet>();
    std::map<std::string, Picture> pictures_;
};

} // namespace farvox::client::ui
