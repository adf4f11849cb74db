// The module that a page loads first neither searches nor imports an old save: the worker's does.
#include <waymark/save.hpp>

namespace waymark::detail {

std::optional<bool> can_win(const State& /*state*/) { return std::nullopt; }

Status import_into(Game& /*game*/, const OldSave& /*old_save*/, MigrationReport& /*report*/) {
    return Error{ErrorCode::not_allowed, "this module has no importer"};
}

}  // namespace waymark::detail
