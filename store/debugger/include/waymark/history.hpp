#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/game_state.hpp>
#include <waymark/migration.hpp>
#include <waymark/safekeeping.hpp>

namespace waymark {

namespace detail {
class Archive;
}

/// Which events to visit. An empty member lets everything through.
struct EventFilter {
    /// As `waymark log` shows them.
    std::vector<std::string> types{};
    /// Each "gold" or "currency:gold". A thing is followed through its renames.
    std::vector<std::string> ids{};
    /// Part of the reason.
    std::string why{};
    Seq from = 1;
    Seq to = ~Seq{0};
};

/// An answer of the debugger. Ids and reasons in it are the save's own text, unescaped.
struct Explanation {
    /// In English, as the command of the same name prints it. The wording may change between releases.
    std::vector<std::string> lines{};
    /// One object, as that command prints it with `--json`.
    std::string json{};
};

struct BisectOptions {
    /// Find where the condition stopped holding instead.
    bool stopped = false;
    /// Look only at the actions after the one that holds this event.
    Seq after = 0;
};

/// The past of a save folder or an exported file as it was when opened, for a debug menu. It takes no lock and
/// changes nothing, so it can read the save that the game has open: `flush` that first. It belongs to one thread.
///
/// A `Seq` inside an action means the end of that action, and one past the end is `not_found`.
class History {
public:
    [[nodiscard]] static Result<History> open(const std::filesystem::path& save);

    /// Moving copies, so that the source stays usable.
    History(const History&) = default;
    History& operator=(const History&) = default;

    [[nodiscard]] Seq last_seq() const;
    /// The last event at or before a game time; 0 if there is none.
    [[nodiscard]] Result<Seq> seq_at(GameTime time) const;
    /// At 0 it is the state before the first event, which has no rules and nothing in it.
    [[nodiscard]] Result<GameState> state_at(Seq seq) const;
    /// Streams events, with the ids that things had at the time, until `visit` returns false. Unless the filter
    /// picks types, ids or reasons, a gap comes as one event of type "missing", whose `amount` is how many are gone.
    Status for_each_event(const EventFilter& filter, const std::function<bool(const PastEvent&)>& visit) const;

    /// How "vault" or "generator:vault" came to be as it is.
    [[nodiscard]] Result<Explanation> why(std::string_view id) const;
    [[nodiscard]] Result<Explanation> diff(Seq from, Seq to) const;
    /// The end of the first action that made `condition` hold, if any did. It is written as in a rules file:
    /// `{ currency = "gold", amount = 50 }`, or a list of those.
    [[nodiscard]] Result<std::optional<Seq>> bisect(std::string_view condition,
                                                    const BisectOptions& options = {}) const;
    /// Makes a new save that ends at `seq`. `folder` must be missing or empty. By default it is of the same kind.
    Status fork(Seq seq, const std::filesystem::path& folder, Store store = Store::standard) const;

private:
    friend struct detail::Handles;
    History(std::filesystem::path save, std::shared_ptr<const detail::Archive> archive)
        : save_(std::move(save)), archive_(std::move(archive)) {}

    std::filesystem::path save_;
    std::shared_ptr<const detail::Archive> archive_;
};

}  // namespace waymark
