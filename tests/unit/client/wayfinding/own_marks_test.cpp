// A player's own marks, in their file.

#include "client/wayfinding/limits.hpp"
#include "client/wayfinding/own_marks.hpp"
#include "common/base/temporary_folder.hpp"

#include <gmock/gmock.h>

namespace farvox::client {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const OwnMark mine{-120, 48, std::nullopt, "Старая шахта ~ #1 %s", {1, 2, 255}, MarkerIcon::cave, false};
const OwnMark camp{7, -9, -30, "", {255, 0, 0}};

std::vector<OwnMark> marks_in(const Path& folder) {
    OwnMarks marks(folder);
    static_cast<void>(marks.load());
    return {marks.all().begin(), marks.all().end()};
}

TEST(OwnMarks, AreKeptChangedAndRemovedAlsoByTwoGamesAtOnce) {
    const TemporaryFolder folder;
    OwnMarks one(folder.file("new"));
    OwnMarks other(folder.file("new"));
    ASSERT_TRUE(one.load() && one.put(mine) && other.put(camp));
    EXPECT_THAT(marks_in(folder.file("new")), ElementsAre(mine, camp));

    OwnMark renamed = camp;
    renamed.name = "Camp";
    ASSERT_TRUE(one.put(renamed) && other.remove(mine));
    EXPECT_THAT(marks_in(folder.file("new")), ElementsAre(renamed));
}

TEST(OwnMarks, NameADamagedLineAndLoseNothing) {
    const TemporaryFolder folder;
    ASSERT_TRUE(write_file(folder.file("marks.txt"), "7 -30 -9 #ff0000 pin horizon\r\n7 north #ff0000 pin map Hut\n"));
    OwnMarks marks(folder.path());
    EXPECT_THAT(marks.load().error().message, HasSubstr("line 2"));
    ASSERT_TRUE(marks.put(mine));
    EXPECT_THAT(marks_in(folder.path()), ElementsAre(camp, mine));
    EXPECT_THAT(*read_file(folder.file("marks.txt"), limits::kib), HasSubstr("7 north #ff0000 pin map Hut\n"));
}

TEST(OwnMarks, RefuseWhatTheyCannotHold) {
    const TemporaryFolder folder;
    std::string lines;
    for (size_t count = 0; count < limits::own_marks; ++count) {
        lines += fmt::format("{} ~ 0 #ffffff pin map\n", count);
    }
    ASSERT_TRUE(write_file(folder.file("marks.txt"), lines));
    OwnMarks marks(folder.path());
    ASSERT_TRUE(marks.load());
    EXPECT_THAT(marks.put(camp).error().message, HasSubstr("at most 1024"));
    EXPECT_THAT(marks.put({.name = "two\nlines"}).error().message, HasSubstr("plain text"));
    EXPECT_TRUE(marks.put({.name = "The first, renamed"}));
    EXPECT_EQ(marks_in(folder.path()).size(), limits::own_marks);
}

} // namespace
} // namespace farvox::client
