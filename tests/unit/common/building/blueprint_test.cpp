#include "common/building/blueprint.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

using testing::HasSubstr;

Blueprint sample_blueprint() {
    return {.size = {2, 2, 1},
            .palette = {"air", "sign[facing=east,glows=true]", "ruby:ore"},
            .cells = {0, 1, 2, 1},
            .data = {{1, {{"text", "one\ntwo"}}}, {2, {{"ruby", std::string("\0\xff", 2)}}}}};
}

TEST(Blueprint, ComesBackWhole) {
    EXPECT_EQ(*decode_blueprint(*encode_blueprint(sample_blueprint())), sample_blueprint());
    Blueprint imported = sample_blueprint();
    imported.at_rest = true;
    EXPECT_EQ(*decode_blueprint(*encode_blueprint(imported)), imported);
}

TEST(Blueprint, IsRefusedWhenCutShortOrChanged) {
    const Bytes whole = *encode_blueprint(sample_blueprint());
    for (size_t size = 0; size < whole.size(); ++size) {
        EXPECT_FALSE(decode_blueprint(ByteView(whole).first(size)));
    }
    Bytes changed = whole;
    changed[whole.size() - 10] ^= 1;
    EXPECT_THAT(decode_blueprint(changed).error().message, HasSubstr("damaged"));
    changed[4] = 2;
    EXPECT_THAT(decode_blueprint(changed).error().message, HasSubstr("newer Farvox"));
    EXPECT_THAT(decode_blueprint(bytes_of("PK and so on")).error().message, HasSubstr("not a Farvox blueprint"));
}

TEST(Blueprint, HoldsOnlyWhatFitsTogether) {
    const auto error_after = [](auto change) {
        Blueprint blueprint = sample_blueprint();
        change(blueprint);
        return encode_blueprint(blueprint).error().message;
    };
    EXPECT_THAT(error_after([](Blueprint& each) { each.cells[0] = 3; }), HasSubstr("do not match"));
    EXPECT_THAT(error_after([](Blueprint& each) { each.data[4] = {}; }), HasSubstr("do not match"));
    EXPECT_THAT(error_after([](Blueprint& each) { each.size.x = 1 << 30; }), HasSubstr("4000000"));
    EXPECT_THAT(error_after([](Blueprint& each) { each.data[1]["text"] = "\x1b[2J"; }), HasSubstr("a sign"));
}

TEST(Blueprint, KeepsThePropertiesThatAnotherWorldHas) {
    const BlockRegistry blocks({{.name = "air", .text = "air"},
                                {.name = "sign", .text = "sign[facing=north]"},
                                {.name = "sign", .text = "sign[facing=east]", .is_default = false}});
    EXPECT_THAT(resolve_palette(sample_blueprint(), blocks), testing::ElementsAre(0, 2, std::nullopt));
}

} // namespace
} // namespace farvox
