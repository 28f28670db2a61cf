// How closely the far levels match the full world.
//
// Each view is a cut-out from the middle of a picture of 1920 by 1080 on `medium`, with level 0 out to 256 blocks, so
// that a far cell is 3 to 6 pixels tall. Its reference is the same land wholly at level 0, with 16 samples for each
// pixel. The error is the mean difference of red, green and blue, from 0 to 255.
#include "common/base/files.hpp"
#include "server/terrain/generator.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/offscreen_stage.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <numeric>

namespace farvox {

using namespace client;
using namespace server;

namespace {

constexpr uint64_t views_seed = 1;
constexpr ViewSettings far_settings{.distance = 2048, .detail = 256};
constexpr int whole_picture_height = 1080;
constexpr int samples_across = 4;
constexpr glm::ivec2 landscape{320, 192};
constexpr glm::ivec2 close_up{192, 112};

// What lies this far outside the picture may still cast a shadow into it.
constexpr double shadow_margin_blocks = 64;

struct FixedView {
    const char* name;
    BlockPos eye;
    float yaw_degrees;
    float pitch_degrees;
    float hour;
    glm::ivec2 size;
};

constexpr std::array fixed_views{
    FixedView{"forest", {3300, 210, -6500}, 290, -10, 10, landscape},
    FixedView{"autumn", {-900, 170, -5050}, 78, -11, 15, landscape},
    FixedView{"mountain", {-2000, 260, -2900}, 262, 0, 10, landscape},
    FixedView{"coast", {1000, 140, 2500}, 42, -11, 14, landscape},
    FixedView{"town_day", {9466, 130, 2179}, 0, -12, 10, close_up},
    FixedView{"town_night", {9466, 130, 2179}, 0, -12, 23, close_up},
};

// Clouds and shafts would only hide the land, and bloom's radius goes by pixels.
GraphicsSettings graphics(bool temporal_aa) {
    GraphicsSettings settings = settings_of(Preset::medium);
    settings.clouds = settings.thick_clouds = settings.bloom = settings.light_shafts = false;
    settings.temporal_aa = temporal_aa;
    settings.fxaa = !temporal_aa || settings.fxaa;
    return settings;
}

// Light is averaged, with the shaders' gamma of two.
Image downsampled(const Image& large) {
    Image small = Image::filled(large.width / samples_across, large.height / samples_across);
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            glm::vec3 sum(0);
            for (int n = 0; n < samples_across * samples_across; ++n) {
                const Rgba sample =
                    large.at(x * samples_across + n % samples_across, y * samples_across + n / samples_across);
                sum += glm::vec3(sample.r * sample.r, sample.g * sample.g, sample.b * sample.b);
            }
            const glm::vec<3, uint8_t> mean = glm::round(glm::sqrt(sum) / float{samples_across});
            small.at(x, y) = {mean.r, mean.g, mean.b, UINT8_MAX};
        }
    }
    return small;
}

double mean_difference(const Image& one, const Image& other) {
    const int64_t sum = std::transform_reduce(
        one.pixels.begin(), one.pixels.end(), other.pixels.begin(), int64_t{0}, std::plus(),
        [](Rgba a, Rgba b) { return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b); });
    return static_cast<double>(sum) / (3.0 * static_cast<double>(one.pixels.size()));
}

struct References {
    Image supersampled;
    Image one_sample; // the best that any far level could do without more samples
};

struct FarPictures {
    Image as_played; // once temporal anti-aliasing has settled
    Image one_sample;
};

class ViewStudy {
public:
    ViewStudy(const Generator& generator, MeshTablesPtr tables, const FixedView& view)
        : generator_(generator), tables_(std::move(tables)), view_(view), far_view_{view.eye, far_settings} {
        const float slope = std::tan(glm::radians(input_.camera.fov_degrees) / 2) / whole_picture_height;
        input_.camera = {.position = glm::dvec3(view.eye.x, view.eye.y, view.eye.z) + 0.5,
                         .yaw_degrees = view.yaw_degrees,
                         .pitch_degrees = view.pitch_degrees,
                         .fov_degrees = glm::degrees(2 * std::atan(slope * static_cast<float>(view.size.y)))};
        input_.time_of_day = view.hour / 24;
        input_.detail_blocks = far_settings.detail;
    }

    Result<FarPictures> far_pictures(size_t& quads) const {
        const std::unique_ptr<OffscreenStage> stage = FARVOX_TRY(OffscreenStage::create(tables_, input_, far_view_));
        for (int level = 0; level <= far_settings.top_level(); ++level) {
            for (const ColumnKey key : far_view_.columns(level)) {
                if (is_part_of_land(key)) {
                    stage->add(generator_.column(key));
                }
            }
        }
        Image one_sample = FARVOX_TRY(stage->shoot(graphics(false), view_.size));
        Image as_played = FARVOX_TRY(stage->shoot(graphics(true), view_.size));
        quads += stage->quads();
        return FarPictures{std::move(as_played), std::move(one_sample)};
    }

    Result<References> references() const {
        constexpr int32_t reach = far_settings.distance + far_settings.detail;
        const View full_view{view_.eye, {.distance = reach, .detail = reach}};
        const std::unique_ptr<OffscreenStage> stage = FARVOX_TRY(OffscreenStage::create(tables_, input_, full_view));
        for (const ColumnKey key : full_view.columns(0)) {
            if (is_part_of_land(key) && is_near_picture(key)) {
                stage->add(generator_.column(key));
            }
        }
        GraphicsSettings unsmoothed = graphics(false);
        unsmoothed.fxaa = false;
        const Image large = FARVOX_TRY(stage->shoot(unsmoothed, view_.size * samples_across));
        Image plain = FARVOX_TRY(stage->shoot(graphics(false), view_.size));
        return References{downsampled(large), std::move(plain)};
    }

private:
    glm::dvec2 middle_of(ColumnKey key) const {
        const double half = key.width_blocks() / 2.0;
        return {key.first_block_x() + half - view_.eye.x, key.first_block_z() + half - view_.eye.z};
    }

    bool is_near_picture(ColumnKey key) const {
        const double yaw = glm::radians(view_.yaw_degrees);
        const double half_angle = std::atan(input_.camera.half_extent(view_.size).x);
        const double margin = key.width_blocks() * 0.75 + shadow_margin_blocks;
        const glm::dvec2 middle = middle_of(key);
        const double ahead = middle.x * std::sin(yaw) - middle.y * std::cos(yaw);
        const double aside = std::abs(middle.x * std::cos(yaw) + middle.y * std::sin(yaw));
        return ahead > -margin && aside * std::cos(half_angle) - ahead * std::sin(half_angle) < margin;
    }

    // Both pictures end at the same edge, which runs between columns of the top level.
    bool is_part_of_land(ColumnKey key) const {
        const ColumnKey top = key.ancestor(far_settings.top_level());
        return glm::length(middle_of(top)) < far_settings.distance && is_near_picture(top);
    }

    const Generator& generator_;
    MeshTablesPtr tables_;
    FixedView view_;
    View far_view_;
    FrameInput input_;
};

// Keeps pictures in the folder that the options name, if they name one.
class Album {
public:
    Album(const BenchOptions& options, const FixedView& view) : folder_(options.pictures), view_(view) {}

    Result<> save(std::string_view kind, const Image& picture) const {
        return folder_.empty() ? Result<>() : write_file(path_of(kind), encode_png(picture), Durability::cached);
    }

    Result<Image> load(std::string_view kind) const {
        const Path path = path_of(kind);
        const std::string file = FARVOX_TRY(read_file(path, limits::mib));
        Image picture = FARVOX_TRY(decode_png(path.string(), file, landscape.x));
        if (glm::ivec2(picture.width, picture.height) != view_.size) {
            return fail("{} is not {} by {} pixels", path.string(), view_.size.x, view_.size.y);
        }
        return picture;
    }

    bool has(std::string_view kind) const { return !folder_.empty() && std::filesystem::exists(path_of(kind)); }

private:
    Path path_of(std::string_view kind) const { return folder_ / fmt::format("{}_{}.png", view_.name, kind); }

    Path folder_;
    FixedView view_;
};

Result<References> references_for(const ViewStudy& study, const Album& album, bool reuse) {
    if (reuse && album.has("reference")) {
        Image supersampled = FARVOX_TRY(album.load("reference"));
        Image one_sample = FARVOX_TRY(album.load("level0"));
        return References{std::move(supersampled), std::move(one_sample)};
    }
    References made = FARVOX_TRY(study.references());
    FARVOX_TRY(album.save("level0", made.one_sample));
    FARVOX_TRY(album.save("reference", made.supersampled));
    return made;
}

double mean_of(const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

} // namespace

Result<Report> bench_fidelity(const BenchOptions& options) {
    const GeneratorPtr generator = FARVOX_TRY(load_generator(views_seed));
    const auto tables = std::make_shared<const MeshTables>(generator->registry(), generator->biomes());
    const std::unique_ptr<OffscreenContext> context = FARVOX_TRY(OffscreenContext::create(landscape * samples_across));

    Report report;
    std::vector<double> errors;
    std::vector<double> plain_errors;
    std::vector<double> floors;
    size_t quads = 0;
    for (const FixedView& view : fixed_views) {
        if (!options.only.empty() && options.only != view.name) {
            continue;
        }
        const ViewStudy study(*generator, tables, view);
        const Album album(options, view);
        const References references = FARVOX_TRY(references_for(study, album, options.reuse));
        const FarPictures far = FARVOX_TRY(study.far_pictures(quads));
        FARVOX_TRY(album.save("far", far.as_played));
        if (far.one_sample == references.one_sample) {
            return fail("the view '{}' shows no far level", view.name);
        }
        errors.push_back(mean_difference(far.as_played, references.supersampled));
        plain_errors.push_back(mean_difference(far.one_sample, references.supersampled));
        floors.push_back(mean_difference(references.one_sample, references.supersampled));
        report.add(fmt::format("error_{}", view.name), errors.back());
    }
    if (errors.empty()) {
        return fail("there is no view '{}'", options.only);
    }
    report.add("error", mean_of(errors));
    report.add("error_without_taa", mean_of(plain_errors));
    report.add("error_of_level_0", mean_of(floors));
    report.add("quads", static_cast<double>(quads));
    return report;
}

} // namespace farvox
