#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>
#include <waymark/history.hpp>

namespace waymark {

struct ReplayOptions {
    /// The page starts with the action that holds this event.
    Seq from = 1;
    /// It ends with the one that holds this. Left out: the last.
    std::optional<Seq> to{};
    /// Once there are more events than this, the oldest runs of income are merged.
    std::uint64_t merge_past = 5'000'000;
};

struct ReplayPage {
    /// One file, which works offline.
    std::string html{};
    std::uint64_t events = 0;
    /// What the page leaves out or could not, a sentence each.
    std::vector<std::string> thinning{};
};

/// The page that `waymark replay` writes.
[[nodiscard]] Result<ReplayPage> replay_page(const History& history, const ReplayOptions& options = {});

}  // namespace waymark
