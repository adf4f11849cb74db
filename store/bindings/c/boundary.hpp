#pragma once

#include <waymark/waymark.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string_view>
#include <waymark/game_state.hpp>
#include <waymark/rules.hpp>

#include "projections/text/node.hpp"

struct waymark_rules {
    waymark::Rules rules;
};

/// What every function of the C interface shares: errors, arguments and conversions.
namespace waymark::detail::c {

/// These record the thread's last failure, and return its code.
waymark_code fail(const Error& error);
waymark_code fail_with_current_exception() noexcept;

/// Runs the body of a function that returns a code.
template <class Body>
waymark_code guarded(const Body& body) noexcept {
    try {
        const Status status = body();
        return status ? WAYMARK_OK : fail(status.error());
    } catch (...) {
        return fail_with_current_exception();
    }
}

/// Runs the body of a function that returns a value.
template <class Body>
auto value_or_zero(const Body& body) noexcept -> decltype(body()) {
    try {
        return body();
    } catch (...) {
        fail_with_current_exception();
        return {};
    }
}

/// These throw what `guarded` turns into the error.
[[noreturn]] void throw_error(Error error);
[[noreturn]] void refuse(std::string_view argument, std::string_view cause);

template <class T>
T value_of(Result<T> result) {
    if (!result) throw_error(result.error());
    return std::move(*result);
}

template <class T>
T& required(T* pointer, std::string_view argument) {
    if (pointer == nullptr) refuse(argument, "is NULL");
    return *pointer;
}

inline std::string_view text_of(const char* text, std::string_view argument) { return &required(text, argument); }
inline std::string_view text_or_empty(const char* text) { return text != nullptr ? text : ""; }
[[nodiscard]] std::filesystem::path path_of(const char* text, std::string_view argument);

/// A constant of the C header, as the enumerator of the same number.
template <class Enum>
Enum enum_of(std::int32_t value, Enum last, std::string_view argument) {
    if (value < 0 || value > static_cast<std::int32_t>(last)) refuse(argument, "is none of its constants");
    return static_cast<Enum>(value);
}

/// Options from a caller built with any header. What an older one lacks is zero; what a newer one adds must be.
template <class Options>
Options options_of(const Options* given, std::uint32_t known_flags) {
    Options options{};
    if (given == nullptr) return options;
    if (given->size < sizeof options.size + sizeof options.flags) refuse("options", "has no size");
    std::memcpy(&options, given, std::min<std::size_t>(given->size, sizeof options));
    const std::string_view bytes(reinterpret_cast<const char*>(given), given->size);
    if ((options.flags & ~known_flags) != 0 || bytes.find_first_not_of('\0', sizeof options) != bytes.npos) {
        refuse("options", "asks for something that this version of Waymark does not have");
    }
    return options;
}

/// As snprintf does.
std::size_t write_text(std::string_view text, char* buffer, std::size_t size);

[[nodiscard]] Amount from_c(waymark_amount amount) noexcept;
[[nodiscard]] waymark_amount to_c(Amount amount) noexcept;
/// No value is the invalid amount.
inline waymark_amount to_c(const std::optional<Amount>& amount) {
    return amount ? to_c(*amount) : waymark_amount{0, WAYMARK_INVALID_EXPONENT};
}

inline waymark_currency to_c(const Currency& currency) {
    return {to_c(currency.balance), to_c(currency.earned), to_c(currency.spent)};
}
inline waymark_generator to_c(const Generator& generator) {
    return {generator.owned, generator.purchased_count, generator.unlocked ? 1 : 0, generator.available ? 1 : 0};
}

// `waymark_data` and `waymark_state` are never defined: a pointer to one is a `Node*` or a `GameState*`.
inline const waymark_data* to_c(const Node* node) { return reinterpret_cast<const waymark_data*>(node); }
inline const waymark_state* to_c(const GameState* state) { return reinterpret_cast<const waymark_state*>(state); }
inline const GameState& state_of(const waymark_state* state) {
    return required(reinterpret_cast<const GameState*>(state), "state");
}

/// Runs a body that makes a handle, and gives that to the caller.
template <class T, class Body>
waymark_code create(T** out, const Body& body) noexcept {
    return guarded([&] {
        required(out, "the place for the handle") = nullptr;
        *out = body();
        return Status{};
    });
}

/// Runs a body that makes a `Node`, and gives that to the caller if it is wanted.
template <class Body>
waymark_code report(waymark_data** out, const Body& body) noexcept {
    if (out != nullptr) *out = nullptr;
    return guarded([&] {
        Node node = body();
        if (out != nullptr) *out = reinterpret_cast<waymark_data*>(std::make_unique<Node>(std::move(node)).release());
        return Status{};
    });
}

}  // namespace waymark::detail::c
