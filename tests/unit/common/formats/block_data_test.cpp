#include "common/formats/minecraft_blocks.hpp"

#include <gmock/gmock.h>

namespace farvox {
namespace {

ForeignBlockData data_in(NbtWriter& out) {
    const Bytes bytes = out.finish();
    NbtDocument document;
    return read_block_entity(*document.parse(bytes));
}

TEST(SignText, IsReadAsPlainTextOrJson) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Mill", "Mill"},
        {"[Shop]", "[Shop]"},
        {"[1]", "[1]"},
        {"42", "42"},
        {"§cRed\x07\xFF", "Red"},
        {"null", ""},
        {"[\"a\"," + std::string(4000, '[') + "\"deep\"" + std::string(4001, ']'), "a"},
        {R"("caf\u00e9")", "café"},
        {R"({"extra":[{"text":"a","color":"red"},"b"],"text":">"})", ">ab"},
        {R"(["",{"translate":"key","fallback":"c"},7])", "c7"}};
    for (const auto& [stored, words] : cases) {
        EXPECT_EQ(fit_sign(data_in(NbtWriter().string("Text1", stored))).text, words);
    }
}

TEST(SignText, IsReadFromNbtComponentsOnBothSides) {
    NbtWriter out;
    out.compound("front_text").list("messages").compound().string("", "one").close();
    out.compound().string("text", "t").list("extra").string("", "wo").close().close().close().close();
    out.compound("back_text").list("messages").string("", "").string("", "back").string("", "");
    EXPECT_EQ(fit_sign(data_in(out)).text, "one\ntwo\nback");
}

TEST(SignText, IsWrappedToFitAndSaysWhenItCannotBe) {
    EXPECT_EQ(fit_sign({.front_lines = {"", "middle", "", ""}, .back_lines = {"", "middle", "", ""}}).text, "\nmiddle");
    const FittedSign wrapped = fit_sign({.front_lines = {"a line of narrow little letters", "b"}});
    EXPECT_EQ(wrapped.text, "a line of narrow little\nletters b");
    EXPECT_TRUE(wrapped.is_whole);
    EXPECT_FALSE(fit_sign({.front_lines = {std::string(97, 'i')}}).is_whole);
}

TEST(ContainerItems, AreReadInEveryVersion) {
    NbtWriter out;
    out.list("Items").compound().int16("id", 35).int16("Damage", 14).int8("Count", 2).close();
    out.compound().int8("Slot", 1).string("id", "minecraft:wool").int16("Damage", 3).int8("Count", 3).close();
    out.compound().int8("Slot", 2).string("id", "minecraft:bow").int8("Count", 1).compound("tag").int32("Damage", 5);
    out.compound("display").string("Name", R"({"text":"Old"})").close().close().close();
    out.compound().int8("Slot", 3).string("id", "minecraft:air").int8("Count", 1).close();
    out.compound().int8("Slot", 4).string("id", "minecraft:bow").compound("components");
    out.int32("minecraft:damage", 6).string("minecraft:custom_name", "New");
    EXPECT_THAT(data_in(out).items,
                testing::ElementsAre(ForeignStack{0, "legacy:35:14", 2, 14}, ForeignStack{1, "minecraft:wool", 3, 3},
                                     ForeignStack{2, "minecraft:bow", 1, std::nullopt, 5, "Old"},
                                     ForeignStack{4, "minecraft:bow", 1, std::nullopt, 6, "New"}));
}

TEST(Dyes, OfBedsAndBannersCountFromWhite) {
    EXPECT_EQ(data_in(NbtWriter().int32("color", 14)).dye, 14);
    EXPECT_EQ(data_in(NbtWriter().int32("Base", 1)).dye, 14);
}

} // namespace
} // namespace farvox
