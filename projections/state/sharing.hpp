#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "events/batch.hpp"

/// The part of a state that lets two saves be joined: who noted how much of each shared sum, the receipts, and where
/// each thing came from. No rewind touches it, and the digest leaves it out.
namespace waymark::detail {

/// One opening of one save, or else notes that two saves can make alike, such as those of a receipt. Nothing that is
/// stored could tell a save from its copy, so no opening goes on under the id of an earlier one.
using WriterId = std::uint64_t;

/// The same text gives the same id everywhere.
[[nodiscard]] WriterId writer_named(std::string_view text);

/// A position in `Sharing::sources`, counted from 1. 0 is this save.
using SourceRef = std::uint32_t;

/// What one writer has noted of a sum. It only grows, so of two the larger is right.
struct Contribution {
    WriterId writer = 0;
    Amount amount{};
    SourceRef source = 0;
};

/// The `data` of `stat_taken` and `stat_credited`.
[[nodiscard]] std::string contributions_text(std::span<const Contribution> parts);

struct SharedSum {
    /// The stat when `parts` last accounted for all of it. What it has gained since is the present writer's, so a note
    /// costs nothing more for being shared.
    Amount credited{};
    /// By writer.
    std::vector<Contribution> parts{};
};

struct Receipt {
    /// How many the save had before it.
    std::uint64_t position = 0;
    /// As an action line, with the ids of its time.
    std::string action{};
    /// It came from the other side of a fork, and could not be performed yet.
    bool is_owed = false;
};

/// Why a completed goal's `gives` has not been paid in this save.
enum class Unpaid : std::uint8_t {
    earned_elsewhere,
    owed,  ///< The other side of a fork was paid, under rules that this side has yet to adopt.
};

struct Sharing {
    bool is_profile = false;
    /// The file name of the profile that the save was last opened with.
    std::string profile{};
    WriterId writer = 0;
    std::map<Ordinal, SharedSum> sums{};
    std::map<Ordinal, Unpaid> unpaid{};
    std::map<std::string, Receipt, std::less<>> receipts{};
    /// Each is a phrase, such as `from the slot "one"`.
    std::vector<std::string> sources{};
    /// By kind and ordinal, for flags, knowledge, goals and records. Each list may end early.
    std::array<std::vector<SourceRef>, kind_count> origins{};

    [[nodiscard]] bool empty() const {
        return !is_profile && profile.empty() && writer == 0 && sums.empty() && unpaid.empty() && receipts.empty() &&
               sources.empty();
    }
    [[nodiscard]] bool has_redeemed(std::string_view receipt) const;
    [[nodiscard]] bool has_contribution(Ordinal stat, WriterId from) const;
    /// Both are empty for this save.
    [[nodiscard]] std::string_view source(SourceRef ref) const;
    [[nodiscard]] std::string_view origin(Kind kind, Ordinal ordinal) const;
    void set_origin(Kind kind, Ordinal ordinal, std::string_view phrase);
    [[nodiscard]] SourceRef add_source(std::string_view phrase);
};

struct State;

/// What a sum has gained that no contribution accounts for.
[[nodiscard]] Amount uncredited(const State& state, Ordinal stat);
/// By writer, with all that the present one has noted.
[[nodiscard]] std::vector<Contribution> contributions_to(const State& state, Ordinal stat);

/// Credits the present writer with what each shared sum had gained by `time`.
void credit_writer(State& state, GameTime time);
/// The part of `apply` for the events that have the trait `shares`.
[[nodiscard]] bool apply_to_sharing(State& state, const Event& event, const TextTable& texts);

}  // namespace waymark::detail
