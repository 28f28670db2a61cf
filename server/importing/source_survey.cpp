#include "server/importing/source_survey.hpp"

#include "common/base/bytes.hpp"
#include "common/formats/foreign_build.hpp"

#include <algorithm>

namespace farvox::server::importing {
namespace {

constexpr size_t surveyed_squares = 16;
constexpr size_t samples_per_square = 16;

// It shares no factor with the number of a square's columns, so it visits them all, far apart.
constexpr int sample_stride = 101;

bool names_water(std::string_view name) {
    name = name.substr(0, name.find('['));
    return name.ends_with(":water") || name.ends_with("water_source") || name.starts_with("legacy:9:") ||
           name.starts_with("legacy:8:");
}

class Surveyor {
public:
    Surveyor(const ForeignWorld& source, int32_t raise)
        : sea_top_(source.facts().sea_level - 1), raise_(raise), reader_(source.make_reader()) {}

    // Tells whether the square has any block.
    Result<bool> sample(SourcePos square, const std::bitset<section_area>& stored) {
        const size_t before = with_blocks_;
        for (int step = 0; step < section_area && with_blocks_ - before < samples_per_square; ++step) {
            if (const int index = step * sample_stride % section_area; stored[index]) {
                column_.clear();
                FARVOX_TRY(reader_->read(Coverage::column_in(square, index), names_, column_));
                FARVOX_TRY(names_.check());
                look();
            }
        }
        return with_blocks_ > before;
    }

    Result<SourceSurvey> conclude(std::string_view format) const {
        if (with_blocks_ > 0) {
            return SourceSurvey{has_water_ && 2 * filled_at_sea_level_ > known_at_sea_level_};
        }
        if (outside_y_) {
            return fail(ErrorCode::bad_input,
                        "all its blocks would lie above or below our world, some at y = {}; move them with --at",
                        *outside_y_);
        }
        if (!damage_.empty()) {
            return fail(ErrorCode::damaged, "no block of it can be read; one cause is in {}", damage_);
        }
        if (unfinished_ > 0) {
            return fail(ErrorCode::bad_input, "none of its {} chunks is finished; visit the place in Minecraft first",
                        unfinished_);
        }
        return fail(ErrorCode::bad_input, "it is an empty {}, with no blocks", format);
    }

private:
    bool is_block(NameId name) const { return name != no_name && !is_foreign_air(names_[name].text); }

    void look() {
        unfinished_ += column_.left_out[lost_unfinished_chunks];
        if (damage_.empty() && !column_.damage.empty()) {
            damage_ = column_.damage.front();
        }
        bool has_blocks = false;
        for (const SourceSection* section : column_.sections()) {
            if (std::ranges::any_of(section->palette, [&](NameId name) { return is_block(name); })) {
                const int32_t y = section->y * section_size + raise_;
                const bool is_inside = y > limits::world_bottom - section_size && y <= limits::world_top;
                has_blocks = has_blocks || is_inside;
                outside_y_ = is_inside ? outside_y_ : y;
            }
        }
        with_blocks_ += has_blocks ? 1 : 0;
        for (int across = 0; has_blocks && across < section_size; ++across) {
            const NameId name = column_.at({across, sea_top_, across});
            known_at_sea_level_ += name != no_name || column_.air_from ? 1 : 0;
            filled_at_sea_level_ += is_block(name) ? 1 : 0;
            has_water_ = has_water_ || names_water(names_[name].text);
        }
    }

    int32_t sea_top_;
    int32_t raise_;
    std::unique_ptr<ColumnReader> reader_;
    NameTable names_;
    SourceColumn column_;

    size_t with_blocks_ = 0; // columns
    size_t known_at_sea_level_ = 0;
    size_t filled_at_sea_level_ = 0;
    bool has_water_ = false;
    size_t unfinished_ = 0;
    std::optional<int32_t> outside_y_;
    std::string damage_;
};

} // namespace

Result<SourceSurvey> survey_source(const ForeignWorld& source, int32_t raise) {
    const Coverage::Squares& squares = source.facts().coverage.squares();
    std::vector<SourcePos> scattered;
    for (const auto& [square, stored] : squares) {
        scattered.push_back(square);
    }
    std::ranges::sort(scattered, {}, [](SourcePos pos) { return mix_bits(KeyHash()(ColumnKey{0, pos.x, pos.z})); });

    Surveyor surveyor(source, raise);
    for (size_t next = 0, found = 0; next < scattered.size() && found < surveyed_squares; ++next) {
        const bool has_blocks = FARVOX_TRY(surveyor.sample(scattered[next], squares.at(scattered[next])));
        found += has_blocks ? 1 : 0;
    }
    return surveyor.conclude(source.facts().format);
}

} // namespace farvox::server::importing
