#pragma once

#include <waymark/waymark.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <memory>
#include <string_view>
#include <waymark/save.hpp>

#include "events/codec/failure.hpp"
#include "projections/text/node.hpp"

/// What every function of the C interface shares: errors, arguments and conversions.
namespace waymark::detail::c {

// The enumerations that only the C interface has.
using Fact = waymark_fact;
using Style = waymark_style;
// C# has an `Encoding` of its own.
using ValueEncoding = Encoding;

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
        return decltype(body())();
    }
}

/// Throws what `guarded` turns into the error.
[[noreturn]] void refuse(std::string_view argument, std::string_view cause);

/// The value of a `Result`, or any other value as it is. It lasts as long as the argument.
template <class T>
T&& unwrap(Result<T>&& result) {
    if (!result) throw Failure(result.error());
    return std::move(*result);
}
template <class T>
T&& unwrap(T&& value) {
    return std::forward<T>(value);
}

template <class T>
T& required(T* pointer, std::string_view argument) {
    if (pointer == nullptr) refuse(argument, "is NULL");
    return *pointer;
}

inline std::string_view text_of(const char* text, std::string_view argument) { return &required(text, argument); }
inline std::string_view text_or_empty(const char* text) { return text != nullptr ? text : ""; }
[[nodiscard]] std::filesystem::path path_of(const char* text, std::string_view argument);

/// One of the `count` constants of the C header, as the enumerator of the same number.
template <class Enum>
Enum constant_of(std::int32_t value, std::int32_t count, std::string_view argument) {
    if (value < 0 || value >= count) refuse(argument, "is none of its constants");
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

template <class T>
    requires std::is_arithmetic_v<T> || std::is_same_v<T, const char*> || std::is_same_v<T, const waymark_notice*>
T to_c(T plain) {
    return plain;
}
inline waymark_handle to_c(Handle handle) { return static_cast<waymark_handle>(handle); }
inline waymark_currency to_c(const Currency& currency) {
    return {to_c(currency.balance), to_c(currency.earned), to_c(currency.spent)};
}
inline waymark_generator to_c(const Generator& generator) {
    return {generator.owned, generator.purchased_count, generator.unlocked ? 1 : 0, generator.available ? 1 : 0};
}

// `waymark_data` and `waymark_state` are never defined: a pointer to one is a `Node*` or a `GameState*`.
inline const waymark_data* to_c(const Node* node) { return reinterpret_cast<const waymark_data*>(node); }
inline const waymark_state* to_c(const GameState* state) { return reinterpret_cast<const waymark_state*>(state); }
inline const Node& node_of(const waymark_data* data) {
    static const Node null;
    return data != nullptr ? *reinterpret_cast<const Node*>(data) : null;
}
inline const GameState& state_of(const waymark_state* state) {
    return required(reinterpret_cast<const GameState*>(state), "state");
}

/// Runs a body that makes an object, and gives that to the caller.
template <class T, class Body>
waymark_code create(T** out, const Body& body) noexcept {
    return guarded([&] {
        required(out, "the place for the result") = nullptr;
        *out = body();
        return Status{};
    });
}

/// The same for a number, if it is wanted.
template <class T, class Body>
waymark_code find_number(T* out, const Body& body) noexcept {
    if (out != nullptr) *out = {};
    return guarded([&] {
        const T number = body();
        if (out != nullptr) *out = number;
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
