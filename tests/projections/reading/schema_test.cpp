#include "tests/projections/reading/schema.hpp"

#include <fstream>

#include "projections/rules/reading/keys.hpp"
#include "projections/state/handles.hpp"
#include "tests/projections/reading/reading.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

TEST_CASE("the JSON Schema is what the loader's tables give") {
    INFO("run tools/dev declare");
    CHECK((read_bytes("docs/rules.schema.json") == rules_schema()));
}

TEST_CASE("write the JSON Schema", "[.write-schema]") {
    REQUIRE((std::ofstream("docs/rules.schema.json", std::ios::binary) << rules_schema()).good());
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
