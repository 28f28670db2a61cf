// Mods' sounds and particles, from their files to their plain forms.

#include "common/asset/particle_effect.hpp"
#include "common/asset/recording.hpp"
#include "tests/unit/server/media/farm_content.hpp"

namespace farvox::server {
namespace {

using EffectFiles = FarmContent;

double hertz_of(const SoundTake& take) {
    int rises = 0;
    for (size_t n = 1; n < take.samples.size(); ++n) {
        rises += take.samples[n - 1] < 0 && take.samples[n] >= 0 ? 1 : 0;
    }
    return rises / take.seconds();
}

TEST_F(EffectFiles, OggFilesBecomeTakesOfOneChannel) {
    const Recording cluck = *decode_recording(asset(AssetKind::sound, "farm:cluck"));
    ASSERT_EQ(cluck.takes.size(), 2U);
    EXPECT_NEAR(hertz_of(cluck.takes[0]), 1000, 10);
    EXPECT_NEAR(hertz_of(cluck.takes[1]), 880, 10);

    const SoundTake stereo = decode_recording(asset(AssetKind::sound, "farm:crackle"))->takes.at(0);
    EXPECT_EQ(stereo.samples.size(), 12000U);
    EXPECT_NEAR(hertz_of(stereo), 3000, 10);
    EXPECT_NEAR(std::ranges::max(stereo.samples), 16000, 2000);
}

TEST_F(EffectFiles, AFaultySoundIsNamed) {
    const std::string sound = files.at("sounds/cluck.ogg");
    for (const auto& [bytes, words] : {std::pair<std::string, const char*>{"RIFF....WAVE", "not an Ogg Vorbis file"},
                                       {"OggS" + std::string(24, '\0') + "OpusHead", "holds Opus"},
                                       {sound.substr(0, sound.size() - 20), "cut short"}}) {
        files["sounds/cluck.ogg"] = bytes;
        EXPECT_THAT(mistake(), AllOf(HasSubstr("sounds/cluck.ogg"), HasSubstr(words)));
    }
    files = farm_files();
    for (int take = 3; take < 10; ++take) {
        files[fmt::format("sounds/cluck.{}.ogg", take)] = sound;
    }
    EXPECT_THAT(mistake(), HasSubstr("at most 8 takes"));
    files = farm_files();
    replace("creatures.toml", "voice = \"cluck\"", "voice = \"cluk\"");
    EXPECT_THAT(mistake(), AllOf(HasSubstr("creatures.toml:7"), HasSubstr("did you mean 'cluck'?")));
}

TEST_F(EffectFiles, AClientRefusesASoundThatIsEmptyOrTooLong) {
    EXPECT_FALSE(decode_recording(encode_recording({})));
    EXPECT_FALSE(decode_recording(encode_recording({{{8000, {}}}})));
    EXPECT_FALSE(decode_recording(encode_recording({{{0, {1}}}})));
    EXPECT_TRUE(decode_recording(encode_recording({{{8000, std::vector<int16_t>(30 * 8000)}}})));
    EXPECT_FALSE(decode_recording(encode_recording({{{8000, std::vector<int16_t>(30 * 8000 + 1)}}})));
}

TEST_F(EffectFiles, ParticlesReachTheClientAsWrittenAndWithinBounds) {
    const ParticleEffect smoke = *decode_particle_effect(asset(AssetKind::particles, "farm:smoke"));
    EXPECT_EQ(smoke.end_colour, (Rgba{0xc8, 0xc8, 0xd0}));
    EXPECT_EQ(smoke.velocity, glm::vec3(0.1F, 0.9F, 0));
    EXPECT_EQ(smoke.rate, 8);
    EXPECT_FALSE(decode_particle_effect(encode_particle_effect({.count = 257})));
    EXPECT_FALSE(decode_particle_effect(encode_particle_effect({.gravity = NAN})));

    replace("particles.toml", "rate = 8", "rate = 800");
    EXPECT_THAT(mistake(), HasSubstr("particles.toml:8"));
    replace("particles.toml", "rate = 800", "texture = 'puff'");
    EXPECT_THAT(mistake(), HasSubstr("no textures/puff.png"));
}

} // namespace
} // namespace farvox::server
