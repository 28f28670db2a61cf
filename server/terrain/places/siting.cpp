#include "server/terrain/places/siting.hpp"

#include "server/terrain/land/survey.hpp"
#include "server/terrain/noise/curves.hpp"

namespace farvox::server::placing {
namespace {

constexpr int few_points_across = 4;
constexpr int many_points_across = 10;
constexpr size_t tries_for_a_kind = 5;
constexpr int32_t island_radius = 420;

bool is_sea(const Site& site) {
    return site.is_wet() && site.water == 0 && site.outline.inland < 0;
}

bool seeks_a_form(const KindRules& rules) {
    return rules.prefers != Preference::any && rules.prefers != Preference::flat;
}

// A lattice of sites is scored for each kind. The best are then moved to the very summit, shore or edge, and probed.
class SiteFinder {
public:
    SiteFinder(const Landscape& landscape, const Area& inner, int across, int32_t probe_radius, Dice& dice)
        : landscape_(landscape), inner_(inner), step_(std::max(1, (inner.max_x - inner.min_x) / across)),
          width_(across + 2), dice_(dice),
          survey_(landscape, inner.grown(step_ + probe_radius), Survey::Density::sparse) {
        const BlockPos first{inner.min_x + dice.integer(0, step_ - 1), 0, inner.min_z + dice.integer(0, step_ - 1)};
        lattice_ = survey_.sites(Points::grid(first.x - step_, first.z - step_, step_, width_));
    }

    // A landmark takes a slope where there is no summit, so that the landmarks leave no gap.
    std::optional<Site> find(const KindRules& rules, bool is_landmark) {
        std::vector<std::pair<float, int>> ranked;
        for (int z = 1; z < width_ - 1; ++z) {
            for (int at = z * width_ + 1; at < (z + 1) * width_ - 1; ++at) {
                if (const auto score = may_lead_to_a_site(rules, lattice_[at]) ? score_of(rules, at) : std::nullopt) {
                    ranked.emplace_back(*score, at);
                }
            }
        }
        std::ranges::sort(ranked, std::greater());
        ranked.resize(std::min(ranked.size(), tries_for_a_kind));
        std::optional<Site> on_a_slope;
        for (const auto& [score, at] : ranked) {
            const std::optional<Site> site = refine(rules, at);
            if (!site || !suits(rules, *site) || !probe(rules, *site)) {
                continue;
            }
            if (rules.prefers != Preference::summit || is_a_summit(rules, *site)) {
                return site;
            }
            on_a_slope = on_a_slope ? on_a_slope : site;
        }
        return is_landmark ? on_a_slope : std::nullopt;
    }

private:
    static bool has_setting(const KindRules& rules, const Site& site) {
        return rules.on == Setting::sky || (rules.on == Setting::land ? !site.is_wet() : is_sea(site));
    }

    // The shore has its own height and biome, so those are judged once it is found.
    bool may_lead_to_a_site(const KindRules& rules, const Site& site) const {
        return rules.prefers == Preference::coast ? has_setting(rules, site) : suits(rules, site);
    }

    bool suits(const KindRules& rules, const Site& site) const {
        const int ground = nearest_integer(site.height);
        return inner_.holds(site.x, site.z) && has_setting(rules, site) && ground >= rules.ground.least &&
               ground <= rules.ground.most &&
               (rules.biomes.empty() || std::ranges::count(rules.biomes, landscape_.climate().biome(site, 0)) > 0);
    }

    std::array<Site, 4> neighbours(int at) const {
        return {lattice_[at - 1], lattice_[at + 1], lattice_[at - width_], lattice_[at + width_]};
    }

    std::optional<float> score_of(const KindRules& rules, int at) {
        constexpr float summit_bonus = 150;
        constexpr float least_fall = 10;

        const Site& site = lattice_[at];
        const std::array<Site, 4> around = neighbours(at);
        const auto [lowest, highest] = std::ranges::minmax(around, {}, &Site::height);
        const float above =
            site.height - (around[0].height + around[1].height + around[2].height + around[3].height) / 4;
        switch (rules.prefers) {
        case Preference::flat:
            return std::min(lowest.height, site.height) - std::max(highest.height, site.height);
        case Preference::summit:
            return site.height / 2 + above + (site.height > highest.height ? summit_bonus : 0);
        case Preference::valley:
            return -above;
        case Preference::coast:
            return std::ranges::count(around, !is_sea(site), is_sea) > 0 ? std::optional(dice_.unit()) : std::nullopt;
        case Preference::cliff:
            return site.height - lowest.height >= least_fall ? std::optional(4 * site.cliff + above) : std::nullopt;
        case Preference::island:
            return site.outline.inland < 0.1F ? std::optional(above - 100 * site.outline.inland) : std::nullopt;
        case Preference::any:
            break;
        }
        return dice_.unit();
    }

    std::optional<Site> refine(const KindRules& rules, int at) const {
        const Site& site = lattice_[at];
        const std::array<Site, 4> around = neighbours(at);
        switch (rules.prefers) {
        case Preference::summit:
        case Preference::island:
            return climb(rules, climb(rules, site, step_ / 3), step_ / 12);
        case Preference::coast:
            return find_shore(rules, site, *std::ranges::find(around, !is_sea(site), is_sea));
        case Preference::cliff:
            return find_edge(rules, site, std::ranges::min(around, {}, &Site::height));
        default:
            return site;
        }
    }

    Site climb(const KindRules& rules, Site best, int32_t step) const {
        step = std::max(step, 1);
        for (const Site& site : survey_.sites(Points::grid(best.x - 2 * step, best.z - 2 * step, step, 5))) {
            best = site.height > best.height && suits(rules, site) ? site : best;
        }
        return best;
    }

    // Sites on the line between two neighbours of the lattice, and for `back` blocks behind the first.
    std::vector<Site> walk(const Site& from, const Site& to, int32_t back, int32_t pace) const {
        Points points;
        for (int32_t ahead = -back; ahead <= step_; ahead += pace) {
            points.add(from.x + (to.x - from.x) / step_ * ahead, from.z + (to.z - from.z) / step_ * ahead);
        }
        return survey_.sites(std::move(points));
    }

    // The site that is set back by the start's radius from the first pair along the line that `is_border`.
    template <typename IsBorder>
    std::optional<Site> before_border(const Site& from, const Site& to, int32_t set_back, IsBorder is_border) const {
        const int32_t pace = std::max(4, step_ / 64);
        const size_t paces_back = set_back / pace + 1;
        const std::vector<Site> line = walk(from, to, static_cast<int32_t>(paces_back) * pace, pace);
        for (size_t at = paces_back; at + 2 < line.size(); ++at) {
            if (is_border(line[at], line[at + 2])) {
                return line[at - paces_back];
            }
        }
        return std::nullopt;
    }

    std::optional<Site> find_shore(const KindRules& rules, const Site& from, const Site& to) const {
        return before_border(from, to, rules.foot_radius * 3 / 2 + 4,
                             [&](const Site& /*near*/, const Site& far) { return is_sea(far) != is_sea(from); });
    }

    std::optional<Site> find_edge(const KindRules& rules, const Site& from, const Site& to) const {
        constexpr float least_cliff = 9;
        return before_border(from, to, rules.foot_radius + 2,
                             [](const Site& near, const Site& far) { return near.height - far.height >= least_cliff; });
    }

    std::vector<Site> ring(const Site& centre, int32_t radius, int count) const {
        Points points;
        for (int index = 0; index < count; ++index) {
            const Heading way = heading_at(static_cast<float>(index) / static_cast<float>(count));
            points.add(centre.x + nearest_integer(way.x * static_cast<float>(radius)),
                       centre.z + nearest_integer(way.z * static_cast<float>(radius)));
        }
        return survey_.sites(std::move(points));
    }

    bool is_a_summit(const KindRules& rules, const Site& site) const {
        constexpr float allowed_rise = 0.25F;
        const int32_t radius = std::max(rules.reach, many_points_across);
        return std::ranges::max(ring(site, radius, 8), {}, &Site::height).height <=
               site.height + allowed_rise * static_cast<float>(radius);
    }

    bool probe(const KindRules& rules, const Site& site) const {
        constexpr int32_t least_radius = 6;
        constexpr int shore_points = 16;

        if (rules.prefers == Preference::island &&
            std::ranges::count_if(ring(site, island_radius, shore_points), is_sea) < shore_points - 2) {
            return false;
        }
        if (rules.on == Setting::sky) {
            return true;
        }
        // A place that spreads out needs even ground further out than its start does.
        const int32_t spread = rules.prefers == Preference::flat ? rules.reach / 2 : 0;
        const int32_t radius = std::max({rules.foot_radius, spread, least_radius});
        std::vector<Site> around = ring(site, radius, 8);
        around.push_back(site);
        const auto [lowest, highest] = std::ranges::minmax(around, {}, &Site::height);
        const bool takes_any_slope = rules.is_lifted() || rules.on == Setting::water ||
                                     rules.prefers == Preference::summit || rules.prefers == Preference::cliff;
        return std::ranges::all_of(around, [&](const Site& near) { return has_setting(rules, near); }) &&
               (takes_any_slope || highest.height - lowest.height <= rules.max_slope * static_cast<float>(2 * radius));
    }

    const Landscape& landscape_;
    Area inner_;
    int32_t step_;
    int width_; // of the lattice, which has a border outside the inner area
    Dice& dice_;
    Survey survey_;
    std::vector<Site> lattice_;
};

} // namespace

Area inner_area(const Grid& grid, int32_t square_x, int32_t square_z) {
    const int32_t x = square_x * grid.spacing;
    const int32_t z = square_z * grid.spacing;
    const Area square{x, z, x + grid.spacing - 1, z + grid.spacing - 1};
    return square.grown(-std::max(grid.reach + place_gap / 2, grid.spacing / 6));
}

std::optional<Claim> find_claim(const Landscape& landscape, const PlaceBook& book, const Grid& grid, int32_t square_x,
                                int32_t square_z) {
    const Area inner = inner_area(grid, square_x, square_z);
    const Area outer = inner.grown(grid.spacing);
    Dice dice(seed_for(landscape.seed(), "places " + grid.name), square_x, square_z);
    if (!dice.chance(grid.chance) || !in_world(BlockPos{outer.min_x, 0, outer.min_z}) ||
        !in_world(BlockPos{outer.max_x, 0, outer.max_z})) {
        return std::nullopt;
    }

    std::vector<float> weights;
    bool needs_many_points = false;
    int32_t probe_radius = 2 * grid.reach + many_points_across + 8;
    for (const size_t kind : grid.kinds) {
        weights.push_back(book.rules[kind].weight);
        needs_many_points = needs_many_points || seeks_a_form(book.rules[kind]);
        probe_radius = std::max(probe_radius, book.rules[kind].prefers == Preference::island ? island_radius : 0);
    }
    SiteFinder finder(landscape, inner, needs_many_points ? many_points_across : few_points_across, probe_radius, dice);
    for (const size_t index : weighted_order(weights, dice)) {
        const size_t kind = grid.kinds[index];
        if (const std::optional<Site> site = finder.find(book.rules[kind], book.kinds[kind].is_landmark)) {
            return Claim{kind, site->x, site->z, landscape.climate().biome(*site, 0), dice.bits()};
        }
    }
    return std::nullopt;
}

} // namespace farvox::server::placing
