#include <algorithm>

#include "events/limits.hpp"
#include "projections/play/action_lines.hpp"
#include "tests/projections/reading/reading.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;
using namespace std::string_view_literals;

namespace {

/// Gives `rest` in pieces, consuming it.
ByteSource pieces(std::string_view& rest, std::size_t size) {
    return [&rest, size](std::span<char> buffer) -> Result<std::size_t> {
        const std::size_t count = rest.copy(buffer.data(), std::min(size, buffer.size()));
        rest.remove_prefix(count);
        return count;
    };
}

/// Each line's number with its id, or a "!" for an error.
std::string summary(std::string_view bytes, std::size_t piece) {
    std::string text;
    read_action_lines(pieces(bytes, piece), [&](const ActionLine& line) {
        text += std::to_string(line.number) + (line.action ? line.action->id : "!") + " ";
        return true;
    });
    return text;
}

}  // namespace

TEST_CASE("every action line is written back as it was read") {
    const std::string line = GENERATE(
        R"({"t":5,"do":"earn","currency":"oil","amount":0.1,"why":"a \"gift\""})",
        R"({"do":"accrue","currency":"oil","amount":"1.5e400"})",
        R"({"do":"spend","currency":"oil","amount":"123456789012345678"})",
        R"({"do":"buy","generator":"still","count":3,"cost":{"oil":2,"ash":"1e30"}})",
        R"({"do":"generator","generator":"still","owned":0,"unlocked":false,"available":true})",
        R"({"do":"flag","flag":"bell"})", R"({"do":"flag","flag":"bell","value":false})",
        R"({"do":"learn","knowledge":"rowing"})", R"({"do":"set","key":"k","value":{"b":[1e400,null],"a":"é"}})",
        R"({"do":"set","key":"k","value":null})", R"({"do":"reset","reset":"winter"})",
        R"({"do":"go","place":"tower","via":"stairs","force":true})", R"({"do":"take","item":"rope","count":2})",
        R"({"do":"drop","item":"rope"})", R"({"do":"install","item":"lens"})", R"({"do":"uninstall","item":"lens"})",
        R"({"do":"begin","recipe":"splice"})", R"({"do":"cancel","recipe":"splice"})",
        R"({"do":"use","recipe":"splice"})");
    std::vector<Warning> warnings;
    const Action action = must(Action::parse(line, &warnings));
    CHECK(action.to_json() == line);
    CHECK(mentions(line, "\"do\":\"" + std::string(name_of(action.verb)) + "\""));
    CHECK(warnings.empty());
}

TEST_CASE("an action's fields land where they belong") {
    CHECK(
        must(Action::parse(
            R"({"cost": {"oil": {"m": 2, "e": 3}}, "count": 12.0, "t": 16.9, "generator": "still", "do": "buy", "why": null})")) ==
        Action{.verb = Verb::buy, .id = "still", .count = 12, .cost = {{"oil", 2000}}, .time = 16});
}

TEST_CASE("a malformed action names its cause") {
    const auto [line, cause] = GENERATE(table<std::string, std::string>({
        {"[]", "expected an action"},
        {R"({"currency": "oil"})", R"(needs "do")"},
        {R"({"do": "eanr"})", R"(did you mean "earn")"},
        {R"({"do": "earn", "currency": "oil", "amuont": 1})", R"(did you mean "amount")"},
        {R"({"do": "earn", "currency": "oil", "amount": NaN})", "/amount"},
        {R"({"do": "earn", "currency": "oil", "amount": null})", "expected an amount"},
        {R"({"do": "earn", "currency": "oil", "amount": 1, "amount": 2})", "twice"},
        {R"({"do": "earn", "currency": "oil", "amount": 1, "t": 1e30})", "out of range"},
        {R"({"do": "buy", "generator": "still", "cost": 5})", R"("cost": expected)"},
        {R"({"do": "buy", "generator": "still", "costs": {"oil": 5}})", R"(did you mean "cost")"},
        {R"({"do": "take", "item": "rope", "count": 0.5})", "not a whole number"},
        {R"({"do": "flag", "flag": "bell", "value": "no"})", "true or false"},
        {R"({"do": "set", "key": "k"})", R"(needs "value")"},
    }));
    CHECK(mentions(error_of(Action::parse(line)), cause));
}

TEST_CASE("an unknown key in an action gets a warning, but the ghost's commentary does not") {
    std::vector<Warning> warnings;
    must(Action::parse(R"({"do": "take", "item": "rope", "goal": "g", "purpose": "p", "steps": [], "cuont": 2})",
                       &warnings));
    REQUIRE(warnings.size() == 1);
    CHECK(mentions(warnings[0].message, R"(did you mean "count")"));
}

TEST_CASE("action lines keep their true numbers however the file was saved or arrives") {
    const std::size_t piece = GENERATE(1U, 3U, 4096U);
    constexpr auto wide =
        u"\uFEFF{\"do\":\"flag\",\"flag\":\"é\"}\r\n\r\n oops\r\n{\"do\":\"flag\",\"flag\":\"😀\"}\r\n"sv;
    CHECK(summary("{\"do\":\"flag\",\"flag\":\"é\"}\r \t\noops\r\n\xEF\xBB\xBF{\"do\":\"flag\",\"flag\":\"😀\"}",
                  piece) == "1é 3! 4😀 ");
    CHECK(summary(wide_bytes(wide, false), piece) == "1é 3! 4😀 ");
    CHECK(summary(wide_bytes(wide, true), piece) == "1é 3! 4😀 ");
    CHECK(summary("caf\xE9\n{\"do\":\"flag\",\"flag\":\"a\"}", piece) == "1! 2a ");
    CHECK(summary("", piece).empty());
}

TEST_CASE("a line is given as soon as it ends, without asking for more input") {
    const std::string text = std::string(R"({"do":"flag","flag":"a"})") + GENERATE("\n", "\r") + "next";
    std::string_view rest = text;
    read_action_lines(pieces(rest, 1), [](const ActionLine& line) { return !line.action.ok(); });
    CHECK(rest == "next");
}

TEST_CASE("an endless line is refused, and the next one is read") {
    CHECK(summary(std::string(limits::text_file_bytes + 100'000, 'x') + "\n{\"do\":\"flag\",\"flag\":\"a\"}",
                  1U << 16U) == "1! 2a ");
}

TEST_CASE("input that fails ends with an io error") {
    std::vector<ErrorCode> codes;
    read_action_lines([](std::span<char>) { return Error{ErrorCode::io, "unplugged"}; },
                      [&](const ActionLine& line) {
                          codes.push_back(line.action.error().code);
                          return true;
                      });
    CHECK(codes == std::vector{ErrorCode::io});
}
