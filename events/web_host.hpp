#pragma once

#include <cstddef>
#include <string>

#include "events/codec/failure.hpp"

/// Declares a function that the JavaScript binding gives the WebAssembly module.
#define WAYMARK_HOST(name) extern "C" [[clang::import_module("host"), clang::import_name(#name)]] double host_##name

WAYMARK_HOST(reply_size)();
WAYMARK_HOST(reply_copy)(char* to);

/// Every function of the host returns a number, and may leave bytes as its reply. A negative number is an
/// `ErrorCode`, whose message is the reply.
namespace waymark::detail::host {

[[nodiscard]] inline std::string reply() {
    std::string bytes(static_cast<std::size_t>(host_reply_size()), '\0');
    host_reply_copy(bytes.data());
    return bytes;
}

/// These throw `Failure`.
inline std::uint64_t number(double result) {
    if (result < 0) throw_error(static_cast<ErrorCode>(-result), reply());
    return static_cast<std::uint64_t>(result);
}

[[nodiscard]] inline std::string bytes(double result) {
    number(result);
    return reply();
}

}  // namespace waymark::detail::host
