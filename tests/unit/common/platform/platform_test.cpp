// What both back ends promise.
#include "common/base/clock.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/platform/child_process.hpp"
#include "common/platform/disk.hpp"
#include "common/platform/file_system.hpp"
#include "common/platform/sockets.hpp"
#include "common/platform/system_text.hpp"
#include "common/platform/user.hpp"
#include "common/platform/waiter.hpp"
#include "tests/support/system.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <numeric>
#include <thread>

namespace farvox {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class Platform : public testing::Test {
protected:
    static std::string contents_of(const Path& file) { return *read_file(file, 1000); }

    ChildProcess start_child(std::vector<std::string> words) const {
        words.insert(words.begin(), (program_folder() / "echo_child").concat(program_suffix).string());
        return *ChildProcess::start(words, open_to_append(folder.file("log"), Readers::owner), "FARVOX_SECRET");
    }

    static std::string first_line_of(ChildProcess& child) {
        std::string line;
        while (!line.ends_with('\n') && !child.has_ended()) {
            line += child.take_output();
            std::this_thread::sleep_for(1ms);
        }
        return line;
    }

    TemporaryFolder folder;
};

TEST_F(Platform, APathIsUtf8AndAFileKeepsItsBytes) {
    const std::string name = "Nguyễn 世界 🌲.txt";
    std::ofstream(folder.file(name)) << "a\nb\r\n\x1A.";
    EXPECT_EQ(contents_of(folder.file(name)), "a\nb\r\n\x1A.");
    EXPECT_EQ(std::filesystem::directory_iterator(folder.path())->path().filename().string(), name);
}

TEST_F(Platform, AFailureLeavesItsCause) {
    EXPECT_FALSE(open_to_read(folder.file("missing")));
    EXPECT_TRUE(last_system_error_is(std::errc::no_such_file_or_directory));
    EXPECT_EQ(read_file(folder.file("missing"), 1).error().code, ErrorCode::not_found);
}

TEST_F(Platform, ARenameReplacesOnlyWhenAskedAndWorksOnAnOpenFile) {
    ASSERT_TRUE(write_file(folder.file("key"), "old"));
    const FileHandle draft = create_new_file(folder.file("draft"), Readers::owner);
    ASSERT_TRUE(write_all(draft, "new") && sync_to_disk(draft));

    EXPECT_FALSE(rename_unless_taken(folder.file("draft"), folder.file("key")));
    EXPECT_TRUE(last_system_error_is(std::errc::file_exists));
    EXPECT_EQ(contents_of(folder.file("key")), "old");

    EXPECT_TRUE(replace_file(folder.file("draft"), folder.file("key")));
    EXPECT_EQ(contents_of(folder.file("key")), "new");
    EXPECT_FALSE(is_open_to_others(folder.file("key")));
    EXPECT_TRUE(sync_to_disk(Path(folder.file("key"))) && sync_to_disk(Path(folder.path())));
}

TEST_F(Platform, AFolderHasOneLockUnderAnyOfItsNames) {
    std::filesystem::create_directory(folder.file("world"));
    FileHandle lock = try_lock_folder(folder.file("world"));
    ASSERT_TRUE(lock);
    std::filesystem::rename(folder.file("world"), folder.file("renamed"));
    EXPECT_FALSE(try_lock_folder(folder.file("renamed/../renamed")));
    EXPECT_TRUE(last_system_error_is(std::errc::operation_would_block));
    lock = FileHandle();
    EXPECT_TRUE(try_lock_folder(folder.file("renamed")));
}

TEST_F(Platform, ANameWithoutAFlawMakesAFileOfJustThatName) {
    for (const char* name : {"my world", "a/b", "a\\b", "c:d", "what?", "end.", "end ", "nul", "Con.txt", "世界"}) {
        if (const TemporaryFolder inner; !flaw_of_file_name(name)) {
            ASSERT_TRUE(create_new_file(Path(inner.path()) / name, Readers::owner)) << name;
            EXPECT_EQ(std::filesystem::directory_iterator(inner.path())->path().filename().string(), name);
        }
    }
    EXPECT_FALSE(flaw_of_file_name("my world"));
    EXPECT_TRUE(is_within(folder.file("not/yet"), folder.path() + "/"));
    EXPECT_FALSE(is_within(folder.file("../beside"), folder.path()));
}

TEST_F(Platform, ASocketInAFolderAnswersOnlyWhileItsListenerLives) {
    FileHandle listener = listen_in_folder(folder.path(), "socket");
    const FileHandle caller = connect_in_folder(folder.path(), "socket");
    ASSERT_TRUE(caller && wait_until_readable(listener, 60s));
    const FileHandle accepted = accept_in_folder(listener, folder.path(), "socket");
    ASSERT_EQ(send_some(accepted, "hello"), 5U);
    std::array<char, 8> room{};
    EXPECT_EQ(read_some(caller.get(), room), 5U);
    EXPECT_FALSE(is_open_to_others(folder.file("socket")));

    listener = FileHandle();
    EXPECT_FALSE(connect_in_folder(folder.path(), "socket"));
    EXPECT_TRUE(last_system_error_is(std::errc::connection_refused));
}

TEST_F(Platform, AWaitTakesInASocketThatIsWatchedMeanwhile) {
    Waiter waiter = *Waiter::create();
    const FileHandle socket = open_udp_socket({loopback_ip, 0});
    const std::jthread other([&] {
        std::this_thread::sleep_for(20ms);
        waiter.watch(socket.get(), 7);
        send_datagram(socket, local_address_of(socket), std::array<uint8_t, 1>{});
    });
    EXPECT_THAT(waiter.wait(60s), ElementsAre(7));
}

TEST_F(Platform, AChildGetsItsWordsUnchangedAndStopsWhenAsked) {
    set_variable("FARVOX_SECRET", "open sesame");
    ChildProcess child = start_child({"two words", "", R"(a "quoted\" one)", R"(C:\folder\)", "*", "世界 🌲"});
    EXPECT_EQ(first_line_of(child), "two words||a \"quoted\\\" one|C:\\folder\\|*|世界 🌲|no secret\n");
    child.ask_to_stop();
    EXPECT_TRUE(child.wait());
    EXPECT_EQ(child.fatal_signal(), std::nullopt);
}

TEST_F(Platform, AKilledChildSaysSo) {
    ChildProcess child = start_child({});
    first_line_of(child);
    child.kill();
    EXPECT_FALSE(child.wait());
    EXPECT_EQ(child.fatal_signal(), "Killed");
}

TEST_F(Platform, AThreadsOwnObjectsAreWholeWhenTheyAreDestroyed) {
    struct Witness {
        std::array<int, 16> marks{1, 2, 3, 4};
        int* sum = nullptr;

        ~Witness() { *sum += std::accumulate(marks.begin(), marks.end(), 0); }
    };
    int sum = 0;
    for (int thread = 0; thread < 20; ++thread) {
        std::jthread([&] {
            thread_local Witness witness;
            witness.sum = &sum;
        }).join();
    }
    EXPECT_EQ(sum, 200);
}

TEST_F(Platform, WildcardsAndOldEncodingsAreReadAlike) {
    EXPECT_TRUE(matches_wildcards("*_l?g*", "dark_oak_log") && matches_wildcards("*", ""));
    EXPECT_FALSE(matches_wildcards("*_log", "oak_logs") || matches_wildcards("oak", "Oak"));
    EXPECT_EQ(convert_to_utf8("\x80 \xE9", Encoding::windows_1252), "€ é");
    EXPECT_EQ(convert_to_utf8({"\xFE\xFF\x4E\x16\x00\x41", 6}, Encoding::utf16_with_mark), "世A");
    EXPECT_EQ(convert_to_utf8({"\xFF\xFE\x16\x4E\x41\x00", 6}, Encoding::utf16_with_mark), "世A");
}

} // namespace
} // namespace farvox
