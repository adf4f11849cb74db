#pragma once

#include <exception>
#include <new>
#include <string>
#include <type_traits>
#include <utility>
#include <waymark/result.hpp>

/// Almost every step of reading or writing a save can fail, and all failures are handled alike. So the codec and the
/// log throw `Failure` among themselves, and each entry point turns it into a returned value with `guarded`.
namespace waymark::detail {

class Failure : public std::exception {
public:
    explicit Failure(Error cause) : error(std::move(cause)) {}
    [[nodiscard]] const char* what() const noexcept override { return error.message.c_str(); }

    Error error;
};

[[noreturn]] inline void throw_error(ErrorCode code, std::string message) { throw Failure({code, std::move(message)}); }

[[noreturn, gnu::noinline]] inline void throw_damaged(const char* cause) { throw_error(ErrorCode::damaged, cause); }

/// Fails as `damaged` unless `sound`.
[[gnu::always_inline]] inline void check_format(bool sound, const char* otherwise) {
    if (!sound) throw_damaged(otherwise);
}

inline void or_throw(const Status& status) {
    if (!status) throw Failure(status.error());
}

template <class T>
T or_throw(Result<T> result) {
    if (!result) throw Failure(result.error());
    return std::move(*result);
}

/// What `work` returns as a `Result`, or a `Status` if that is nothing.
template <class Work, class Value = std::invoke_result_t<Work>>
auto guarded(Work&& work) -> std::conditional_t<std::is_void_v<Value>, Status, Result<Value>> {
    try {
        if constexpr (std::is_void_v<Value>) {
            work();
            return {};
        } else {
            return work();
        }
    } catch (const Failure& failure) {
        return failure.error;
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::too_large, "there is not enough memory"};
    }
}

}  // namespace waymark::detail
