#include <fmt/core.h>

#include <algorithm>

#include "tools/declare/model.hpp"

namespace waymark::declare {

Type Model::type(std::string_view name) const {
    static const std::vector<Type> types{
        // An id and a reason recur, so a binding may keep their UTF-8. A reason may be NULL.
        {"Id", "const char*", R"(text_of({0}, "{1}"))"},
        {"Reason", "const char*", "text_or_empty({0})"},
        {"Text", "const char*", R"(text_of({0}, "{1}"))"},
        {"Path", "const char*", R"(path_of({0}, "{1}"))"},
        {"Flag", "int32_t", "{0} != 0"},
        {"Integer", "int64_t"},
        {"Seq", "uint64_t"},
        {"Handle", "waymark_handle", "Handle({0})"},
        {"Amount", "waymark_amount", "from_c({0})"},
        {"Currency", "waymark_currency"},
        {"Generator", "waymark_generator"},
        {"Data", "const waymark_data*", "node_of({0})"},
        {"Rules", "const waymark_rules*", R"(required({0}, "{1}").rules)"},
        {"MaybeRules", "const waymark_rules*", "{0} != nullptr ? &{0}->rules : nullptr"},
        {"Save", "waymark_save*", "save_of({0})"},
        {"ConstSave", "const waymark_save*", "save_of({0})"},
        {"PolledSave", "waymark_save*", R"(required({0}, "{1}"))"},
        {"State", "const waymark_state*", "state_of({0})"},
        {"History", "const waymark_history*", R"(required({0}, "{1}").history)"},
        {"Guide", "waymark_guide*"},
        {"Ghost", "waymark_ghost*", R"(required({0}, "{1}").ghost)"},
        {"ConstGhost", "const waymark_ghost*", R"(required({0}, "{1}").ghost)"},
    };
    if (const auto found = std::ranges::find(types, name, &Type::name); found != types.end()) return *found;
    const Enum* named = find_enum(name);
    if (named == nullptr || named->name != name) return {std::string(name), std::string(name)};
    return {named->name, named->c_type,
            fmt::format(R"(constant_of<{}>({{0}}, {}, "{{1}}"))", name, named->constants.size())};
}

}  // namespace waymark::declare
