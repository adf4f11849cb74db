#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <waymark/ids.hpp>
#include <waymark/packed.hpp>
#include <waymark/progress.hpp>
#include <waymark/result.hpp>

namespace waymark {

namespace detail {
struct Handles;
struct State;
}  // namespace detail

/// What a player has, at one moment. A copy is independent of its source and may go to another thread.
///
/// Asking about an id that the save has never had gives zero, false or nothing. Asking by id about dormant
/// content, which the rules no longer name, gives what it holds; lists leave it out.
class GameState {
public:
    GameState(const GameState& other);
    GameState& operator=(const GameState& other);
    /// `other` is left as the state before a save's first event: without rules, and with nothing in it.
    GameState(GameState&& other) noexcept;
    GameState& operator=(GameState&& other) noexcept;
    ~GameState() = default;

    [[nodiscard]] Seq seq() const;
    [[nodiscard]] GameTime time() const;
    [[nodiscard]] const std::string& game_id() const;
    [[nodiscard]] const std::string& game_version() const;

    [[nodiscard]] Currency currency(std::string_view id) const;
    [[nodiscard]] Amount balance(std::string_view id) const { return currency(id).balance; }
    [[nodiscard]] Generator generator(std::string_view id) const;
    [[nodiscard]] bool flag(std::string_view id) const;
    [[nodiscard]] bool knows(std::string_view id) const;
    [[nodiscard]] bool completed(std::string_view goal) const;
    /// Nothing before the first note, except that a `sum` starts at 0. A family's id gives the sum of its members.
    [[nodiscard]] std::optional<Amount> stat(std::string_view id) const;
    /// What a currency or a stat changes by in a second. It is the rate that was set, also while a cap holds it back.
    [[nodiscard]] Amount rate(std::string_view id, Kind kind = Kind::currency) const;
    /// What the currency's `max` comes to.
    [[nodiscard]] std::optional<Amount> cap(std::string_view currency) const;
    /// In how many milliseconds the balance is at least `amount` at the present rates. Nothing if it never will be.
    [[nodiscard]] std::optional<GameTime> time_until(std::string_view currency, Amount amount) const;
    /// The same for the first goal that moving the clock will complete.
    [[nodiscard]] std::optional<GameTime> time_until_next_goal() const;
    /// Whether an action with this receipt has been done.
    [[nodiscard]] bool redeemed(std::string_view receipt) const;
    /// Each checkpoint's name, and the event that it names.
    [[nodiscard]] std::map<std::string, Seq> checkpoints() const;

    /// The game's own value as JSON text; as a number if it is one; as text if it is a string.
    [[nodiscard]] std::optional<std::string> json(std::string_view key) const;
    [[nodiscard]] std::optional<Amount> number(std::string_view key) const;
    [[nodiscard]] std::optional<std::string> text(std::string_view key) const;
    /// Null unless the value was stored as bytes. It lasts until the next action.
    [[nodiscard]] const Packed* packed(std::string_view key) const;

    [[nodiscard]] Result<GoalProgress> progress(std::string_view goal) const;
    /// What a reset or a recipe requires, or a place to be entered, or an item to be installed.
    [[nodiscard]] Result<GoalProgress> progress(Kind kind, std::string_view id) const;
    /// The goals that unlock a generator, flag or knowledge, to show beside it while it is locked.
    [[nodiscard]] std::vector<GoalProgress> unlocked_by(Kind kind, std::string_view id) const;
    [[nodiscard]] std::vector<Chapter> chapters() const;
    [[nodiscard]] int chapters_completed() const;

    /// Empty in a game without a world.
    [[nodiscard]] std::string place() const;
    [[nodiscard]] bool visited(std::string_view place) const;
    /// Copies in hand; an installed one is not among them.
    [[nodiscard]] std::int64_t carried(std::string_view item) const;
    [[nodiscard]] bool installed(std::string_view item) const;
    [[nodiscard]] std::map<std::string, std::int64_t> lying(std::string_view place) const;
    /// Whether a `once` recipe is spent.
    [[nodiscard]] bool used(std::string_view recipe) const;
    [[nodiscard]] bool working(std::string_view recipe) const;

    /// Every id of a kind that the rules name, in file order, then the family members and value keys met so far.
    [[nodiscard]] std::vector<std::string> ids(Kind kind) const;
    /// The entry's `name`, or else its id.
    [[nodiscard]] std::string name(Kind kind, std::string_view id) const;
    /// The entry's `data`, or its family's, as JSON. `section` is a kind's name, "route" or "condition".
    [[nodiscard]] std::optional<std::string> data(std::string_view section, std::string_view id) const;
    [[nodiscard]] std::optional<std::string> data(Kind kind, std::string_view id) const {
        return data(name_of(kind), id);
    }

    /// Equal for equal states, on every machine and in every release.
    [[nodiscard]] std::string digest() const;
    /// What `waymark state --json` prints.
    [[nodiscard]] std::string to_json() const;

private:
    friend struct detail::Handles;
    explicit GameState(std::shared_ptr<const detail::State> state) : state_(std::move(state)) {}

    std::shared_ptr<const detail::State> state_;
};

}  // namespace waymark
