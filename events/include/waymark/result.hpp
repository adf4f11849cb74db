#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>
#include <waymark/amount.hpp>

namespace waymark {

/// The numbers are permanent, and the C API uses the same ones.
enum class ErrorCode {
    invalid_input = 1,     ///< A malformed file, amount or argument.
    unknown_id = 2,        ///< The rules define no such thing.
    insufficient = 3,      ///< Too little of a currency or item; see `Error::missing`.
    locked = 4,            ///< The generator is locked or unavailable, or a requirement does not hold.
    not_allowed = 5,       ///< The action makes no sense here: the wrong place, a full hold, a spent recipe.
    not_found = 6,         ///< No such file, save or moment.
    already_exists = 7,    ///< Something is in the way of what was to be created.
    in_use = 8,            ///< Another writer has the save.
    damaged = 9,           ///< The save fails its checks. Nothing was changed.
    io = 10,               ///< The disk refused.
    queue_full = 11,       ///< The disk has refused for so long that no more actions can be held.
    newer_format = 12,     ///< A later Waymark wrote the save.
    other_game = 13,       ///< The save belongs to another game.
    newer_game = 14,       ///< A later version of the game wrote the save.
    rename_conflict = 15,  ///< A `was` names a defined id or would merge two things.
    migrator_failed = 16,
    diverged = 17,  ///< Two copies of a save have each gone their own way.
    too_large = 18,
    cancelled = 19,
    closed = 20,
    displaced = 21,  ///< Another program deleted, moved or replaced the open save. See `Health::rescue`.
};

/// The enumerator's name, such as "unknown_id".
[[nodiscard]] std::string_view name_of(ErrorCode code);

struct Shortfall {
    std::string id;
    Amount amount;
};

struct Requirement;

struct Error {
    ErrorCode code = ErrorCode::invalid_input;
    std::string message;
    /// With `insufficient`: how much more of each currency or item it would take.
    std::vector<Shortfall> missing{};
    /// With `locked`, and otherwise null: the requirements that do not hold. See <waymark/progress.hpp>.
    std::shared_ptr<const std::vector<Requirement>> unmet{};
};

/// A problem that stopped nothing. `file`, `line` and `id` are empty or 0 where they do not apply.
struct Warning {
    std::string message;
    std::string file{};
    int line = 0;
    std::string id{};

    /// "rules.toml:12: message"
    [[nodiscard]] std::string to_string() const;
};

/// Success, or the reason why not.
class Status {
public:
    Status() {}  // Not defaulted: `return {}` would then zero the unused error on every action.
    Status(Error error) : error_(std::move(error)) {}

    [[nodiscard]] bool ok() const { return !error_; }
    explicit operator bool() const { return ok(); }
    /// Only when not `ok()`.
    [[nodiscard]] const Error& error() const { return error_.value(); }

private:
    std::optional<Error> error_;
};

/// A value, or the reason why there is none. Taking the value of a failure throws std::logic_error with its message.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : held_(std::in_place_index<0>, std::move(value)) {}
    Result(Error error) : held_(std::in_place_index<1>, std::move(error)) {}

    [[nodiscard]] bool ok() const { return held_.index() == 0; }
    explicit operator bool() const { return ok(); }
    /// Only when not `ok()`.
    [[nodiscard]] const Error& error() const { return std::get<1>(held_); }

    T& operator*() & { return value_in(*this); }
    const T& operator*() const& { return value_in(*this); }
    T operator*() && { return std::move(**this); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }

private:
    static auto& value_in(auto& self) {
        if (!self.ok()) throw std::logic_error(self.error().message);
        return std::get<0>(self.held_);
    }

    std::variant<T, Error> held_;
};

}  // namespace waymark
