#pragma once

#include <bitset>
#include <span>
#include <variant>
#include <vector>
#include <waymark/changes.hpp>
#include <waymark/health.hpp>

#include "projections/play/open_run.hpp"
#include "store/session/signalled_state.hpp"
#include "store/session/topics.hpp"

namespace waymark::detail {

/// It names its thing by ordinal, so that making one allocates nothing.
struct Change {
    Topic topic = Topic::overflow;
    Origin origin = Origin::play;
    Ordinal subject = no_ordinal;
    /// The byte is for a flag, knowledge, goal or chapter; and says whether there is a value. The double is
    /// a goal's fraction.
    std::variant<std::uint8_t, Currency, Generator, std::optional<Amount>, Holding, Warning, Health, double> now{};
    /// Of a currency's balance, or of a stat.
    std::optional<Amount> before{};
    /// Those of the history that `subject` is of, if the save has been given another since.
    std::shared_ptr<const Names> names{};

    template <class T>
    [[nodiscard]] static Change between(Topic topic, Ordinal ordinal, const T& earlier, const T& later) {
        Change change{.topic = topic, .subject = ordinal, .now = later};
        if constexpr (std::is_same_v<T, Currency>) change.before = earlier.balance;
        if constexpr (std::is_same_v<T, std::optional<Amount>>) change.before = earlier;
        return change;
    }
};

/// What a save's actions have changed, for the topics that are wanted, until it is read. Signals and every binding
/// read this one buffer.
class Changes {
public:
    /// `state` is the live state, and must outlast this. It was `before_opening` before the save was opened.
    Changes(const State& state, SignalledState before_opening, std::vector<Warning> opening_warnings);

    /// For a reader who may not come for a long time. Changes to one currency or stat then merge until they are read,
    /// and come first. Of the others, those that wait now and `capacity` more are kept.
    void bound(std::size_t capacity) { capacity_ = others_.size() + capacity; }
    /// Starts to collect a topic. Returns what a listener who comes now is told at once.
    [[nodiscard]] std::vector<Change> listen(Topic topic, Hear hear);
    void stop_listening(Topic topic) { wanted_.reset(static_cast<std::size_t>(topic)); }
    [[nodiscard]] bool wants(Topic topic) const { return wanted_[static_cast<std::size_t>(topic)]; }
    [[nodiscard]] bool wants_any() const { return wanted_.any(); }

    /// Adds the net changes to the things that these events of a whole action are about. If memory runs out, the rest
    /// are told with their next change.
    void collect(std::span<const Event> open_run, const RunChanges& changes, std::span<const Event> recorded);
    /// Adds the change to one thing, if it has changed since it was last told of.
    void collect(Kind kind, Ordinal ordinal);
    /// Adds all that differs from `earlier`, now that the live state is of another history.
    void collect_replacement(const State& earlier);
    void collect(Health health);
    void collect(Warning warning);
    void add(Change change);
    /// These are read before all that wait.
    void add_first(std::vector<Change> changes);

    [[nodiscard]] std::size_t waiting() const { return merged_.size() + others_.size() + (overflowed_ ? 1 : 0); }
    /// The next change. One must be waiting.
    [[nodiscard]] Change take();
    /// Empty if it is about no thing.
    [[nodiscard]] const std::string& id_of(const Change& change) const;

private:
    /// First in, first out, and reuses its memory.
    struct Queue {
        std::vector<Change> changes;
        std::size_t first = 0;
        /// How many have been removed from the front of `changes`.
        std::uint64_t erased = 0;

        [[nodiscard]] std::size_t size() const { return changes.size() - first; }
        [[nodiscard]] Change pop();
    };

    template <class T>
    void compare(Topic topic, Ordinal ordinal, std::vector<T>& told, const T& now);
    template <class T>
    [[nodiscard]] std::vector<Change> backlog(Topic topic, Hear hear, std::vector<T> SignalledState::* list) const;

    template <class T>
    void compare_by_id(Topic topic, const std::shared_ptr<const Names>& earlier_names, const std::vector<T>& earlier,
                       const std::vector<T>& now);
    void collect_replaced_values(const State& earlier, const std::shared_ptr<const Names>& earlier_names);
    /// Tells of each goal whose stamp has moved, or with `silently` only takes the stamps.
    void collect_progress(bool silently);

    const State& state_;
    SignalledState before_opening_;
    SignalledState after_opening_;
    /// As of the last change collected, for the topics that are wanted.
    SignalledState told_;
    GameTime told_time_ = 0;
    std::vector<Warning> opening_warnings_;
    Marks is_chapter_;
    std::vector<std::uint64_t> progress_stamps_;

    std::bitset<topics.size()> wanted_;
    Queue merged_;
    Queue others_;
    /// By topic and ordinal, how many `merged_` had been given once it had the thing's last change.
    std::array<std::vector<std::uint64_t>, topics.size()> places_;
    std::optional<std::size_t> capacity_;
    bool overflowed_ = false;
};

}  // namespace waymark::detail
