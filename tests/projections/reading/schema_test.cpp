#include <set>

#include "projections/rules/reading/keys.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/parse.hpp"
#include "tests/projections/reading/reading.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

using KeySet = std::set<std::string>;

KeySet keys_in(const Node& table) {
    KeySet keys;
    for (const Node& property : table["properties"].children) keys.insert(property.key);
    return keys;
}

}  // namespace

TEST_CASE("the JSON Schema lists exactly the keys that the loader knows") {
    const Node schema = must(parse_json(read_bytes("docs/rules.schema.json")));
    for (const auto& [table, keys] : table_keys()) {
        INFO(table);
        const Node& definition = schema["definitions"][table == "condition" ? "named_condition" : table];
        CHECK(keys_in(table == "file" ? schema : definition) == KeySet(keys.begin(), keys.end()));
    }
    const auto& forms = schema["definitions"]["condition"]["oneOf"].children;
    REQUIRE(forms.size() == condition_keys().size());
    for (std::size_t i = 0; i < forms.size(); ++i) {
        CHECK(keys_in(forms[i]) == KeySet(condition_keys()[i].begin(), condition_keys()[i].end()));
    }
}

TEST_CASE("the manual names every key, and its examples together load without a warning") {
    const std::string manual = read_bytes("docs/rules.md");
    for (const auto& [table, keys] : table_keys()) {
        for (const std::string& key : keys) {
            INFO(key);
            CHECK((mentions(manual, "`" + key + "`") || mentions(manual, "[" + key + "]")));
        }
    }
    constexpr std::string_view fence = "```toml\n";
    std::string examples;
    for (std::size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at)) {
        at += fence.size();
        examples += manual.substr(at, manual.find("```", at) - at);
    }
    const Rules rules = Rules::parse(examples);
    must(rules.status());
    for (const Warning& warning : rules.warnings()) FAIL(warning.to_string());
    CHECK_FALSE(inside(rules).rules.recipes.empty());
}
