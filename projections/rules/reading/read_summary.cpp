#include <array>

#include "projections/rules/reading/fields.hpp"
#include "projections/text/values.hpp"

namespace waymark::detail {
namespace {

Result<FieldRule> read_summary_key(const Node& node) {
    static constexpr std::array kinds{Kind::currency, Kind::stat,      Kind::value, Kind::generator,
                                      Kind::flag,     Kind::knowledge, Kind::goal,  Kind::item};
    const auto key = read_id(node);
    if (!key) return key.error();
    if (*key == name_of(Kind::place)) return FieldRule{Kind::place};
    if (in_quotes(*key).size() > limits::summary_key_bytes + 2)
        return invalid_input("it is longer than " + std::to_string(limits::summary_key_bytes) + " bytes");
    for (const Kind kind : kinds) {
        const std::string start = std::string(name_of(kind)) + ":";
        if (key->starts_with(start) && key->size() > start.size()) return FieldRule{kind, key->substr(start.size())};
    }
    return invalid_input(R"(write a kind and an id, such as "currency:gold" or "value:level", or else "place". )"
                         "The kinds are currency, stat, value, generator, flag, knowledge, goal and item");
}

}  // namespace

FieldRule read_summary_field(const Node& element, Draft& draft) {
    auto field = read_summary_key(element);
    if (!field) {
        draft.reject(element.line, field.error().message);
        return {};
    }
    if (field->kind != Kind::value && field->kind != Kind::place)
        draft.mentions.push_back({field->kind, field->id, element.line});
    return std::move(*field);
}

}  // namespace waymark::detail
