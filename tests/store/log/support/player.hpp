#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "projections/play/game.hpp"
#include "store/session/journal.hpp"

/// Shared by the tests, the soak and the fuzzers' seeds, so none of it uses Catch2. Surprises throw.
namespace waymark::test {

/// A small game with every kind of thing in it.
[[nodiscard]] const detail::RuleSet& quarry_rules();
extern const char* const quarry_toml;

/// Sizes at which a few hundred events are merged, packed and snapshotted.
[[nodiscard]] detail::Storage tiny_storage(Store store = Store::standard);

/// Plays that game at random, and remembers what it did.
class Player {
public:
    explicit Player(std::uint64_t seed);

    /// Opens or creates a save, and gives it the events that it lacks as one atomic append.
    [[nodiscard]] std::unique_ptr<detail::Journal> open(const detail::Path& save,
                                                        const detail::Storage& storage = {}) const;
    /// The same for a save that is open already.
    [[nodiscard]] std::unique_ptr<detail::Journal> resume(detail::Committer save, bool with_thread) const;
    /// Does so many accepted actions. The journal may be null.
    void play(detail::Journal* journal, int actions);
    /// Income alone, which completes no goal.
    void accrue(detail::Journal* journal, int calls);
    [[nodiscard]] Status perform(detail::Journal* journal, const Action& action);

    [[nodiscard]] const detail::State& state() const { return game_.state(); }
    /// With the open run.
    [[nodiscard]] detail::EventBatch events() const;
    [[nodiscard]] Seq sealed_seq() const { return sealed_.size(); }
    /// The bytes of an exported file with this history.
    [[nodiscard]] std::string exported() const;
    [[nodiscard]] detail::StoredHistory history() const;
    void reseed(std::uint64_t seed) { random_.seed(seed); }

private:
    Action random_action();
    std::uint64_t below(std::uint64_t bound) { return random_() % bound; }

    std::mt19937_64 random_;
    detail::Game game_;
    detail::EventBatch sealed_;
};

/// Locks and checks a save that exists.
[[nodiscard]] Result<detail::Committer> open_log(const detail::Path& save, const detail::Storage& storage = {});

[[nodiscard]] std::string digest_of(const detail::State& state);
[[nodiscard]] detail::EventBatch events_of(const detail::EventSource& source, Seq after = 0);
/// Field by field, with texts by content.
[[nodiscard]] bool same_events(const detail::EventBatch& left, const detail::EventBatch& right);
[[nodiscard]] detail::EventBatch first_events(const detail::EventBatch& batch, std::size_t count);

/// Opens or creates the save, plays on and closes it.
void play_session(Player& player, const detail::Path& folder, int actions,
                  const detail::Storage& storage = tiny_storage());

}  // namespace waymark::test
