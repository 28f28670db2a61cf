#include "common/base/compression.hpp"
#include "common/synth/recipe_synthesis.hpp"
#include "tests/unit/server/media/farm_content.hpp"

#include <numeric>

namespace farvox::server {
namespace {

Samples samples_of(const SoundRecipe& recipe, uint32_t take = 0) {
    Samples samples;
    for (const int16_t sample : synthesise(recipe, take).samples) {
        samples.push_back(static_cast<float>(sample) / INT16_MAX);
    }
    return samples;
}

float peak_of(const Samples& samples) {
    return std::max(std::ranges::max(samples), -std::ranges::min(samples));
}

// How much of it lies in each half octave from 100 Hz up, in each sixth of its length. It is a unit vector.
std::vector<double> fingerprint_of(const Samples& samples) {
    constexpr size_t bands = 14;
    constexpr size_t slices = 6;
    std::vector<double> print(bands * slices);
    for (size_t band = 0; band < bands; ++band) {
        BandPass pass({100 * std::exp2(static_cast<float>(band) / 2), 6});
        for (size_t index = 0; index < samples.size(); ++index) {
            const double passed = pass.filter(samples[index] + 1e-9F);
            print[band * slices + index * slices / samples.size()] += passed * passed;
        }
    }
    const double energy = std::accumulate(print.begin(), print.end(), 0.0);
    std::ranges::transform(print, print.begin(), [&](double part) { return std::sqrt(part / energy); });
    return print;
}

bool sound_alike(const Samples& one, const std::vector<double>& print, const Samples& other,
                 const std::vector<double>& other_print) {
    const double longer = std::abs(std::log2(static_cast<double>(one.size()) / static_cast<double>(other.size())));
    return longer < 0.5 && std::inner_product(print.begin(), print.end(), other_print.begin(), 0.0) > 0.9;
}

class SoundRecipeFile : public FarmContent {
protected:
    SoundRecipe recipe(const std::string& name) const {
        return decode_sound_recipes(asset(AssetKind::sound_recipes, name))->at(name);
    }

    std::string mistake_in(std::string_view keys) {
        files["sounds/calls.toml"] = fmt::format("[[sound]]\nname = 'call'\n{}\n", keys);
        return mistake();
    }
};

TEST_F(SoundRecipeFile, IsNamedWhereverARecordingIsAndTakesOverWhatItIsLike) {
    files["sounds/calls.toml"] = R"(
        [[sound]]
        name = "squawk"
        like = "call"
        pitch = 2
        [[sound]]
        name = "call"
        group = "creatures"
        pitch = 0.5
        ambient = { from = ["campfire", "grass"], when = "night" }
        layers = [{ voice = [300, 400], formants = 900, repeat = { count = 3, every = 0.5 } }])";
    replace("creatures.toml", "voice = \"cluck\"", "voice = \"squawk\"");
    replace("blocks.toml", "dig = \"crackle\"", "dig = \"call\"");
    ASSERT_EQ(mistake(), "none");

    SoundRecipe call = recipe("farm:call");
    EXPECT_FLOAT_EQ(call.seconds(), 1.3F);
    EXPECT_EQ(call.ambient, (AmbientRule{{"farm:campfire", "grass"}, 0b1000}));
    call.pitch = 2;
    call.ambient = {};
    EXPECT_EQ(recipe("farm:squawk"), call);
}

TEST_F(SoundRecipeFile, AMistakeIsNamedWithItsLine) {
    EXPECT_THAT(mistake_in("layers = [{ tone = 440, lenght = 1 }]"), HasSubstr("calls.toml:3: unknown key 'lenght'"));
    EXPECT_THAT(mistake_in("layers = [{ tone = 440, noise = 440 }]"),
                HasSubstr("exactly one of voice, tone and noise"));
    EXPECT_THAT(mistake_in("layers = [{ tone = 440, formants = [900] }]"),
                HasSubstr("formants: only a voice has this"));
    EXPECT_THAT(mistake_in("stretch = 3\nlayers = [{ tone = 440, length = 2 }]"), HasSubstr("'call' lasts 6.00 s"));
    EXPECT_THAT(mistake_in("like = 'call'"), HasSubstr("leads in a circle"));
    EXPECT_THAT(mistake_in("like = 'cal'"), HasSubstr("no [[sound]] is named 'cal'"));
    EXPECT_THAT(mistake_in(""), HasSubstr("layers is missing"));
    EXPECT_THAT(mistake_in("layers = [{ tone = 440 }]\nambient = { from = ['gras'] }"), HasSubstr("calls.toml:4"));
}

TEST(SoundRecipe, AClientRefusesOneThatWouldRingOrWorkForLong) {
    const auto is_taken = [](const SoundRecipe& recipe) {
        return static_cast<bool>(decode_sound_bank(compress({encode_sound_recipe("a", recipe)})));
    };
    EXPECT_TRUE(is_taken({.layers = {8, {.length_s = 4}}}));
    EXPECT_FALSE(is_taken({.layers = {{.length_s = 4}}, .stretch = 1.1F}));
    EXPECT_FALSE(is_taken({.layers = {{.length_s = 2, .repeat = {.count = 17, .every_s = 0.01F}}}}));
    EXPECT_FALSE(is_taken({.layers = {{.hz = {NAN}}}}));
    EXPECT_FALSE(is_taken({.layers = {{.hz = {}}}}));
    EXPECT_FALSE(is_taken({}));
}

TEST(SoundRecipe, AToneHasItsPitchAndNoClickEvenWithoutAnAttack) {
    const SoundRecipe beep{.layers = {{.hz = {200}, .length_s = 0.5F, .attack_s = 0, .release_s = 0}}, .pitch = 1.5F};
    const Samples samples = samples_of(beep);
    int rises = 0;
    float sharpest_bend = 0;
    for (size_t index = 2; index < samples.size(); ++index) {
        rises += samples[index - 1] < 0 && samples[index] >= 0 ? 1 : 0;
        sharpest_bend = std::max(sharpest_bend, std::abs(samples[index] - 2 * samples[index - 1] + samples[index - 2]));
    }
    EXPECT_NEAR(rises, 150, 1);
    EXPECT_LT(sharpest_bend, 0.03F * peak_of(samples));
    EXPECT_EQ(samples, samples_of(beep));
    EXPECT_NE(samples.size(), samples_of(beep, 1).size());
}

TEST(SoundRecipe, TheMostExtremeOnesStayWithinTheirVolume) {
    NoiseSource random(7);
    const auto extreme = [&](float least, float most) { return random.white() < 0 ? least : most; };
    for (int trial = 0; trial < 60; ++trial) {
        SoundLayer layer{.source = static_cast<SoundLayer::Source>(trial % 3),
                         .hz = {extreme(20, 12'000), extreme(20, 12'000)}};
        for (const auto& number : layer_numbers) {
            layer.*number.member = extreme(number.least, number.most);
        }
        layer.start_s = 0;
        layer.length_s = extreme(0.005F, 0.02F);
        layer.formants_hz = layer.end_formants_hz = {extreme(20, 12'000)};
        layer.overtones = {extreme(lowest_overtone, highest_overtone)};
        layer.vibrato = {fastest_wobble_hz, extreme(0, deepest_vibrato_semitones)};
        layer.repeat = {32, 0.005F, extreme(0.25F, 4), extreme(0, 2), extreme(0, 1)};
        const Samples samples = samples_of({{layer}, {}, 0.5F, extreme(0.25F, 4), extreme(0.25F, 1)}, trial);
        EXPECT_LE(peak_of(samples), 0.5F * full_peak) << trial;
        EXPECT_LE(loudness_of(samples), 0.5F * full_loudness * 1.01F) << trial;
    }
}

class BaseSounds : public testing::Test {
protected:
    void SetUp() override {
        for (const Asset& asset : content.assets) {
            if (asset.entry.kind == AssetKind::sound_recipes) {
                bank.insert(bank.end(), asset.bytes->begin(), asset.bytes->end());
            }
        }
        recipes = *decode_sound_recipes(bank);
    }

    const Content content = *load_content({.loaded = {*read_base_mod()}});
    Bytes bank;
    SoundRecipes recipes;
};

TEST_F(BaseSounds, AreAudibleUnclippedAndStartAndEndAtRest) {
    EXPECT_LT(compress({bank}).size(), 12 * limits::kib);
    ASSERT_FALSE(recipes.empty());
    for (const auto& [name, recipe] : recipes) {
        const Samples samples = samples_of(recipe);
        const float offset = std::accumulate(samples.begin(), samples.end(), 0.0F) / static_cast<float>(samples.size());
        EXPECT_LE(peak_of(samples), full_peak * recipe.volume) << name;
        EXPECT_LE(loudness_of(samples), 1.01F * full_loudness * recipe.volume) << name;
        EXPECT_GT(loudness_of(samples), 0.2F * full_loudness * recipe.volume) << name;
        EXPECT_LT(std::abs(samples.front()) + std::abs(samples.back()) + std::abs(offset), 0.005F) << name;
    }
}

TEST_F(BaseSounds, NoTwoKindsHaveVoicesAlike) {
    struct Voice {
        std::string kind;
        Samples samples;
        std::vector<double> print;
    };
    const auto voice_of = [&](const std::string& kind, const SoundRecipe& recipe, uint32_t take) {
        const Samples samples = samples_of(recipe, take);
        return Voice{kind, samples, fingerprint_of(samples)};
    };
    const auto alike = [](const Voice& a, const Voice& b) {
        return sound_alike(a.samples, a.print, b.samples, b.print);
    };
    const SoundRecipe& cricket = recipes.at("crickets");
    ASSERT_TRUE(alike(voice_of("", cricket, 0), voice_of("", cricket, 1))) << "the measure must know a sound again";

    std::vector<Voice> voices;
    for (const EntityKind& kind : content.entity_kinds->all()) {
        if (const auto found = recipes.find(kind.traits.voice_sound); found != recipes.end()) {
            EXPECT_EQ(found->second.group, SoundGroup::creatures) << kind.name;
            const Voice voice = voice_of(kind.name, found->second, 0);
            for (const Voice& other : voices) {
                EXPECT_FALSE(alike(voice, other)) << voice.kind << " sounds like " << other.kind;
            }
            voices.push_back(voice);
        }
    }
}

} // namespace
} // namespace farvox::server
