#include "store/bindings/c/boundary.hpp"

#include <new>

#include "events/paths.hpp"
#include "projections/state/reports.hpp"

namespace waymark::detail::c {
namespace {

struct LastFailure {
    std::string message;
    Node missing = Node::object();
    Node unmet = Node::array();
};

LastFailure& last_failure() {
    thread_local LastFailure failure;
    return failure;
}

}  // namespace

waymark_code fail(const Error& error) {
    LastFailure failure{error.message};
    for (const Shortfall& shortfall : error.missing) failure.missing.add(shortfall.id, shortfall.amount);
    if (error.unmet) failure.unmet = write_as(As<shape::List<Requirement>>{}, *error.unmet);
    last_failure() = std::move(failure);
    return static_cast<waymark_code>(error.code);
}

waymark_code fail_with_current_exception() noexcept {
    try {
        try {
            throw;
        } catch (const Failure& failure) {
            return fail(failure.error);
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& thrown) {
            last_failure() = {std::string("internal error: ") + thrown.what()};
        } catch (...) {
            last_failure() = {"internal error"};
        }
        return WAYMARK_INTERNAL;
    } catch (...) {
        last_failure() = {"out of memory"};  // Short enough to need none.
        return WAYMARK_OUT_OF_MEMORY;
    }
}

void refuse(std::string_view argument, std::string_view cause) {
    throw_error(ErrorCode::invalid_input, std::string(argument) + " " + std::string(cause));
}

std::filesystem::path path_of(const char* text, std::string_view argument) {
    const std::string_view bytes = text_of(text, argument);
    if (bytes.empty()) refuse(argument, "is empty");
    return utf8_path(bytes);
}

std::size_t write_text(std::string_view text, char* buffer, std::size_t size) {
    if (buffer != nullptr && size > 0) buffer[text.copy(buffer, size - 1)] = '\0';
    return text.size();
}

}  // namespace waymark::detail::c

using namespace waymark::detail::c;

const char* waymark_version() { return WAYMARK_VERSION; }

const char* waymark_code_name(waymark_code code) {
    if (code == WAYMARK_OK) return "ok";
    if (code == WAYMARK_OUT_OF_MEMORY) return "out_of_memory";
    if (code == WAYMARK_INTERNAL) return "internal";
    return name_of(static_cast<waymark::ErrorCode>(code)).data();  // NOLINT(bugprone-*): each is a whole literal.
}

const char* waymark_error_message() { return last_failure().message.c_str(); }
const waymark_data* waymark_error_missing() { return to_c(&last_failure().missing); }
const waymark_data* waymark_error_unmet() { return to_c(&last_failure().unmet); }
