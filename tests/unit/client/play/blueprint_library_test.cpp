#include "client/play/building/blueprint_library.hpp"
#include "client/play/building/limits.hpp"
#include "common/base/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

class Library : public testing::Test {
protected:
    std::vector<std::string> names_after_reopening() const {
        BlueprintLibrary reopened(shelf);
        EXPECT_TRUE(reopened.refresh());
        std::vector<std::string> names;
        for (const SavedBlueprint& entry : reopened.entries()) {
            names.push_back(entry.name);
        }
        return names;
    }

    TemporaryFolder folder;
    const Path shelf = folder.file("profile/blueprints");
    BlueprintLibrary library{shelf};
    const Blueprint hut{{1, 2, 1}, {"stone", "torch"}, {0, 1}};
    const Bytes encoded = *encode_blueprint(hut);
};

TEST_F(Library, AnyNameStaysTextAndNoFileLeavesTheFolder) {
    const std::vector<std::string> names{"%s {} ##", "../../escape", "/etc/x", "a\\b:c*", "Башня"};
    for (const std::string& name : names) {
        EXPECT_EQ(*library.save(name, encoded), name);
    }
    EXPECT_EQ(names_after_reopening(), names);
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder.path())) {
        EXPECT_TRUE(file.is_directory() || file.path().parent_path() == shelf) << file.path();
    }
    EXPECT_EQ(*library.entries().back().load()->blocks, hut);
}

TEST_F(Library, ANameThatIsTakenGetsANumberAndABadOneIsRefused) {
    EXPECT_EQ(*library.save("Hut", encoded), "Hut");
    EXPECT_EQ(*library.save(" Hut ", encoded), "Hut 2");
    for (const std::string& name : {std::string(" "), std::string("two\nlines"), std::string(49, 'x')}) {
        EXPECT_THAT(library.save(name, encoded).error().message, testing::HasSubstr("one line of 1 to 48 characters"));
    }
    EXPECT_TRUE(library.rename(Path(library.entries()[1].file), "Barn"));
    EXPECT_THAT(names_after_reopening(), testing::ElementsAre("Barn", "Hut"));

    EXPECT_TRUE(library.remove(Path(library.entries()[0].file)));
    EXPECT_THAT(names_after_reopening(), testing::ElementsAre("Hut"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(shelf), {}), 2);
}

TEST_F(Library, OtherGamesBuildsAreListedAndEachKeepsItsOwnName) {
    for (const char* file : {"hut.schem", "hut.MTS", "notes.txt"}) {
        ASSERT_TRUE(write_file(shelf / file, "not read yet"));
    }
    EXPECT_THAT(names_after_reopening(), testing::ElementsAre("hut.MTS", "hut.schem"));
    EXPECT_TRUE(library.rename(shelf / "hut.schem", "Cabin"));
    EXPECT_THAT(names_after_reopening(), testing::ElementsAre("Cabin", "hut.MTS"));
    EXPECT_TRUE(library.entries()[0].is_foreign());
}

TEST_F(Library, ADamagedFileIsNamedAndKeptAndTheOthersStillLoad) {
    ASSERT_TRUE(library.save("Hut", encoded));
    const std::string_view half = text_of(encoded).substr(0, encoded.size() / 2);
    ASSERT_TRUE(write_file(shelf / "from a friend.blueprint", half));
    ASSERT_TRUE(library.refresh());

    EXPECT_EQ(library.entries()[0].name, "from a friend");
    EXPECT_THAT(library.entries()[0].load().error().message, testing::HasSubstr("from a friend.blueprint"));
    EXPECT_EQ(*read_file(shelf / "from a friend.blueprint", limits::kib), half);
    EXPECT_TRUE(library.entries()[1].load());
}

} // namespace
} // namespace farvox::client
