// Draws columns through the real scene and renderer, on an offscreen context of plain GL 3.3.
#pragma once

#include "client/render/renderer.hpp"
#include "client/scene/scene.hpp"
#include "server/content/entity_files.hpp"
#include "tests/support/base_kinds.hpp"

#include <functional>
#include <set>

namespace farvox::client {

struct StudioWorld {
    RegistryPtr registry;
    std::vector<Biome> biomes;
    std::function<Column(ColumnKey, const View&)> column;
};

// Any GL error ends the program.
class Studio {
public:
    static constexpr glm::ivec2 largest_picture{1280, 720};

    // No effect is on, so a test can switch on the one that it is about.
    static GraphicsSettings plain_settings();
    static GraphicsSettings settings_with(bool GraphicsSettings::*effect);

    explicit Studio(const GraphicsSettings& settings = plain_settings());

    void open(StudioWorld world, ViewSettings view, Duration fade = {});

    // Loads and meshes the whole view around the camera, then draws.
    Image shoot();

    // One frame of a flight, in which at most `columns` arrive, coarse ones first.
    Image step(size_t columns, Duration elapsed);

    // Draws the scene as it stands.
    void draw();

    // With one effect switched on for this picture only.
    Image shoot_with(bool GraphicsSettings::*effect);

    void look(glm::dvec3 from, float yaw_degrees, float pitch_degrees);

    // Where a point is in the picture.
    glm::ivec2 pixel_of(glm::dvec3 point) const;

    // Of the shipped kinds, unless a test has set others before it opens a world.
    DrawnEntity entity(std::string_view kind, glm::dvec3 feet) const { return {kinds_->find(kind).value(), feet}; }
    FirstPersonHand hand(ItemLook item = {}) const {
        DrawnEntity figure = entity("player", {});
        figure.options = kinds()[figure.kind].model.option(first_person_option);
        figure.item = item;
        return {figure};
    }
    const EntityKinds& kinds() const { return *kinds_; }
    void set_kinds(EntityKindsPtr kinds) { kinds_ = std::move(kinds); }

    Renderer& renderer() { return *renderer_; }
    const Scene& scene() const { return *scene_; }
    Scene& scene() { return *scene_; }
    FrameInput& input() { return input_; }

private:
    void stream(size_t columns);
    void update(glm::ivec2 picture_size);

    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Executor> executor_ = make_inline_executor();
    std::unique_ptr<Scene> scene_;
    StudioWorld world_;
    EntityKindsPtr kinds_ = base_entity_kinds();
    View view_;
    std::set<ColumnKey> loaded_;
    TimePoint now_;
    FrameInput input_{.size = {160, 120}};
};

} // namespace farvox::client
