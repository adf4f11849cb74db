#include "tools/declare/model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <waymark/waymark.hpp>

#include "projections/rules/verbs.hpp"
#include "projections/text/node.hpp"
#include "store/session/topics.hpp"
#include "tools/declare/text.hpp"

namespace waymark::declare {
namespace {

using namespace detail;

template <class T>
const T* find_by(const std::vector<T>& things, std::string_view name, std::string T::* member) {
    const auto found = std::ranges::find(things, name, member);
    return found != things.end() ? &*found : nullptr;
}

/// Past its last constant, `name_of` throws. For verbs and codes, which come from outside, it gives "unknown".
template <class Named>
std::vector<Constant> constants_of() {
    constexpr bool is_code = std::is_same_v<Named, ErrorCode>;
    std::vector<Constant> constants;
    for (int value = is_code ? 1 : 0;; ++value) {
        try {
            const std::string_view name = name_of(static_cast<Named>(value));
            if ((is_code || std::is_same_v<Named, Verb>) && name.starts_with("unknown") && name != "unknown_id") break;
            constants.push_back({std::string(name), value});
        } catch (const std::out_of_range&) {
            break;
        }
    }
    return constants;
}

void read_enums(std::vector<Enum>& enums) {
#define WAYMARK_ENUM(type, c_type, prefix, help) enums.push_back({#type, #c_type, #prefix, help});
#define WAYMARK_NAMED(type, c_type, prefix, help) \
    enums.push_back({#type, #c_type, #prefix, help, constants_of<type>()});
#define WAYMARK_FLAGS(name, prefix, help) enums.push_back({#name, "", #prefix, help});
#define WAYMARK_CONSTANT(name, value, help) enums.back().constants.push_back({#name, static_cast<int>(value), help});
#include "store/bindings/tables/constants.inl"
}

void add_member(Model& model, Member member) {
    const Struct* inner = model.find_struct(member.c_type);
    const std::size_t own_size = member.c_type.ends_with("int64_t") ? 8 : 4;
    const std::size_t alignment = inner != nullptr ? inner->alignment : own_size;
    const auto aligned = [](std::size_t offset, std::size_t to) { return (offset + to - 1) / to * to; };
    Struct& outer = model.structs.back();
    member.offset = aligned(outer.size, alignment);
    outer.size = member.offset + (inner != nullptr ? inner->size : own_size);
    outer.alignment = std::max(outer.alignment, alignment);
    outer.members.push_back(std::move(member));
}

void read_structs(Model& model) {
#define WAYMARK_OBJECT(name) model.objects.emplace_back(#name);
#define WAYMARK_STRUCT(name, help) model.structs.push_back({#name, help});
#define WAYMARK_MEMBER(type, name, help) add_member(model, {#type, #name, help});
#include "store/bindings/tables/structs.inl"
    for (Struct& each : model.structs) each.size += (each.alignment - each.size % each.alignment) % each.alignment;
}

void read_reports(std::vector<Report>& reports) {
#define WAYMARK_REPORT(type, name, help) reports.push_back({#type, #name, help});
#define WAYMARK_EXTENDS(type, ...) reports.back().extends = #type;
#define WAYMARK_KEY(key, type, help, ...) reports.back().keys.push_back({#key, Shape::parse(#type), help});
#define WAYMARK_END
    // clang-format off
#include "projections/state/reports.inl"
#include "projections/journey/reports.inl"
#include "migrate/reports.inl"
#include "store/recovery/reports.inl"
#include "store/replay/reports.inl"
    // clang-format on
}

/// `parameters` are in parentheses.
void add_call(Model& model, std::string_view result, std::string name, std::string_view parameters, std::string help,
              std::string body) {
    Call call{.name = std::move(name), .help = std::move(help), .body = std::move(body)};
    for (const std::string& parameter : split(parameters.substr(1, parameters.size() - 2), ", ")) {
        const std::size_t space = parameter.rfind(' ');
        call.parameters.push_back({model.type(parameter.substr(0, space)), parameter.substr(space + 1)});
    }
    const std::size_t open = result.find('<');
    const std::string inner(open != result.npos ? result.substr(open + 1, result.size() - open - 2) : result);
    call.result = model.type(inner);
    if (result == "Status") call.returns = Call::Returns::status;
    if (result.starts_with("Finds<")) call.returns = Call::Returns::number;
    if (result.starts_with("Gives<")) {
        call.returns = Call::Returns::report;
        call.result = {inner, "waymark_data*"};
    } else if (result.starts_with("Makes<")) {
        call.returns = Call::Returns::object;
        call.result.c_type = call.result.c_type.substr(call.result.c_type.find("waymark_"));
    }
    model.sections.back().calls.push_back(std::move(call));
}

void add_verbs(Model& model) {
    for (const VerbInfo& verb : verbs) {
        if (!verb.is_simple() || verb.has("force")) continue;
        const std::string subject(verb.subject);
        const std::string amount(verb.amount_field() != nullptr ? verb.amount_field()->key : "");
        add_call(model, "Status", std::string(verb.method),
                 fmt::format("(Save save{}{})", subject.empty() ? "" : ", Id " + subject,
                             amount.empty() ? "" : ", Amount " + amount + ", Reason why"),
                 std::string(verb.help),
                 fmt::format("save.perform(Verb::{}, {}{})", verb.name, subject.empty() ? "\"\"" : subject,
                             amount.empty() ? "" : ", " + amount + ", why"));
    }
}

void read_calls(Model& model) {
#define WAYMARK_SECTION(name, help) model.sections.push_back({#name, help});
#define WAYMARK_CALL(result, name, parameters, help, ...) \
    add_call(model, #result, #name, #parameters, help, #__VA_ARGS__);
#define WAYMARK_BY_HAND(result, name, parameters, help) add_call(model, #result, #name, #parameters, help, "");
#define WAYMARK_VERBS add_verbs(model);
#include "store/bindings/tables/calls.inl"
}

}  // namespace

Shape Shape::parse(std::string_view text) {
    const std::size_t open = text.find('<');
    if (open == text.npos) return {std::string(text)};
    return {std::string(text.substr(0, open)), {parse(text.substr(open + 1, text.size() - open - 2))}};
}

Model Model::read() {
    Model model;
    read_enums(model.enums);
    read_structs(model);
    read_reports(model.reports);
    read_calls(model);
    return model;
}

const Enum* Model::find_enum(std::string_view name_or_c_type) const {
    const Enum* named = find_by(enums, name_or_c_type, &Enum::name);
    return named != nullptr ? named : find_by(enums, name_or_c_type, &Enum::c_type);
}

const Struct* Model::find_struct(std::string_view c_type) const {
    constexpr std::string_view prefix = "waymark_";
    return c_type.starts_with(prefix) ? find_by(structs, c_type.substr(prefix.size()), &Struct::name) : nullptr;
}

const Report* Model::find_report(std::string_view cpp_type) const {
    return find_by(reports, cpp_type, &Report::cpp_type);
}

}  // namespace waymark::declare
