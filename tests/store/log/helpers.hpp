#pragma once

#include <map>

#include "projections/state/apply.hpp"
#include "store/log/archive.hpp"
#include "store/platform/files.hpp"
#include "tests/store/log/support/player.hpp"
#include "tests/support/testing.hpp"

namespace waymark::test {

namespace fs = std::filesystem;

/// Every file below a folder, by its relative path. On Windows, one that was removed while open lingers, renamed.
inline std::map<std::string, std::string> files_in(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (utf8_of(entry.path().filename()).starts_with(".wm-removed-")) continue;
        if (entry.is_regular_file()) files[slashed(entry.path().lexically_relative(folder))] = read_bytes(entry.path());
    }
    return files;
}

inline void copy_folder(const fs::path& from, const fs::path& to) {
    fs::remove_all(to);
    fs::copy(from, to, fs::copy_options::recursive);
}

/// Runs the test once for each kind of save that this build has.
inline Store each_store() {
#if WAYMARK_WITH_ROCKSDB
    return GENERATE(Store::folder, Store::file);
#else
    return Store::file;
#endif
}

/// The folder that a save's files are named from.
inline fs::path home_of(const fs::path& save) { return fs::is_directory(save) ? save : save.parent_path(); }

/// Every file of a save of either kind, by its path from `home_of`.
inline std::map<std::string, std::string> files_of(const fs::path& save) {
    auto files = files_in(home_of(save));
    const std::string name = save.filename().string();
    if (!fs::is_directory(save)) {
        std::erase_if(files,
                      [&](const auto& file) { return file.first != name && !file.first.starts_with(name + ".wm-"); });
    }
    return files;
}

/// Through the disk, which frees the name of an open file on Windows too.
inline void remove_save(const fs::path& save) {
    for (const char* suffix : {"", ".wm-copy", ".wm-tail", ".wm-new", ".wm-newcopy", ".wm-aside"})
        if (const auto part = fs::path(save) += suffix; fs::exists(part))
            detail::remove_tree(detail::system_disk(), part);
}

inline void copy_save(const fs::path& from, const fs::path& to) {
    remove_save(to);
    for (const char* suffix : {"", ".wm-copy", ".wm-tail"}) {
        const fs::path part = fs::path(from) += suffix;
        if (fs::exists(part)) fs::copy(part, fs::path(to) += suffix, fs::copy_options::recursive);
    }
}

inline fs::path second_copy_of(const fs::path& save) {
    return fs::is_directory(save) ? save / "copy-1" : fs::path(save) += ".wm-copy";
}

/// Flips a bit in every copy of the chunk that holds event `seq`, and returns that chunk's events.
inline Gap destroy_chunk(const fs::path& save, Seq seq) {
    const std::string copy = read_bytes(second_copy_of(save));
    std::string_view rest = std::string_view(copy).substr(detail::file_header_bytes);
    Gap gap{1, 0};
    for (auto frame = *detail::peek_frame(rest); frame.seq < seq; frame = *detail::peek_frame(rest)) {
        gap.first = frame.seq + 1;
        rest.remove_prefix(frame.size);
    }
    gap.last = detail::peek_frame(rest)->seq;
    const std::string_view record = rest.substr(0, detail::peek_frame(rest)->size);
    for (auto [name, bytes] : files_of(save)) {
        if (const auto at = bytes.find(record); at != std::string::npos) bytes[at + record.size() / 2] ^= 1;
        write_bytes(home_of(save) / name, bytes);
    }
    return gap;
}

/// The save or export has exactly the player's events, and their state from a snapshot.
inline void check_holds(const fs::path& save, const Player& player) {
    const auto archive = must(detail::Archive::open(save));
    REQUIRE(same_events(events_of(*archive), player.events()));
    CHECK(archive->sealed_seq() == player.sealed_seq());
    CHECK(digest_of(must(archive->state_at(archive->last_seq()))) == digest_of(player.state()));
}

template <class Outcome>
ErrorCode code_of(const Outcome& outcome) {
    REQUIRE_FALSE(outcome.ok());
    return outcome.error().code;
}

/// Enough not to be rounded away, whatever random play has earned.
inline const Amount plenty = Amount(1).scaled(25);

inline Action accrual(std::string currency, Amount amount, GameTime time) {
    return {.verb = Verb::accrue, .id = std::move(currency), .amount = amount, .time = time};
}

}  // namespace waymark::test
