#include "projections/text/parse.hpp"
#include "projections/text/spelling.hpp"
#include "projections/text/text_file.hpp"
#include "projections/text/values.hpp"
#include "tests/projections/reading/reading.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;
using namespace std::string_view_literals;

namespace {

std::string toml_as_json(const std::string& toml) { return to_json(must(parse_toml(toml))); }

std::string repeated(std::string_view part, int times) {
    std::string text;
    while (times-- > 0) text += part;
    return text;
}

}  // namespace

TEST_CASE("a number keeps its spelling in JSON and TOML, however large or long") {
    const std::string number =
        GENERATE("1.5e400", "0.123456789012345678", "123456789012345678901234567890", "-0.0", "1E-400", "1.10");
    CHECK(must(parse_json("[" + number + "]")).children[0].text == number);
    CHECK(toml_as_json("a = { 'é😀' = 'é', b = [" + number + "] }") == R"({"a":{"é😀":"é","b":[)" + number + "]}}");
}

TEST_CASE("TOML's own number forms become JSON numbers") {
    CHECK(toml_as_json("a = [1_000, +5, 0xFf, 0o17, 0b101, 1_0.2_5e+1_0, 0x1_0000_0000_0000_0000]") ==
          R"({"a":[1000,5,255,15,5,10.25e10,18446744073709551616]})");
    const std::string malformed = GENERATE("1__0", "01", "1.", ".5", "1e", "0x", "1.2.3", "5k", "1_", "lots", "$5");
    CHECK(mentions(error_of(parse_toml("\na = " + malformed, "f")), "f:2: not valid TOML: \"" + malformed + "\""));
}

TEST_CASE("digits in TOML keys, strings, comments and dates are left alone") {
    CHECK(
        toml_as_json("7 = 8 # 9 = '\n1.5 = \"a\\\" = 6\"\nb = '''x = 3\n''''\nc = \"\"\"\"4\" \\\"\"\"\"\n"
                     "d = [ # 1\n 2024-05-06 07:08:09, 5,\n]\n[[3.4]]\n5 = { 6 = 7,8 = 9 }") ==
        R"({"7":8,"1":{"5":"a\" = 6"},"b":"x = 3\n'","c":"\"4\" \"","d":["2024-05-06 07:08:09",5],"3":{"4":[{"5":{"6":7,"8":9}}]}})");
}

TEST_CASE("every value knows its line") {
    const Node json = must(parse_json("{\"a\": 1\n,\n\"b\": [true,\n\"x\"\n]}", "f"));
    CHECK(json["a"].line == 1);
    CHECK(json["b"].line == 3);
    CHECK(json["b"].children[1].line == 4);
    const Node toml = must(parse_toml("a = 1\n\n[[b]]\nc = [\n2]\n[[b]]"));
    CHECK(toml["b"].children[0].line == 3);
    CHECK(toml["b"].children[0]["c"].children[0].line == 5);
    CHECK(toml["b"].children[1].line == 6);
}

TEST_CASE("a repeated key is an error, never a guess") {
    CHECK(error_of(parse_json("{\"a\": 1,\n\"a\": 2}", "f")) == "f:2: the key \"a\" appears twice");
    CHECK(mentions(error_of(parse_json(R"({"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1,"\u0063":2})")),
                   "\"c\" appears twice"));
    CHECK(mentions(error_of(parse_toml("a = 1\na = 2", "f")), "f:2: "));
}

TEST_CASE("malformed JSON is refused") {
    const std::string_view text = GENERATE(""sv, "01"sv, "1 2"sv, "[1,]"sv, "+1"sv, "1.e3"sv, "{1:2}"sv, "[1]\0x"sv,
                                           "tru"sv, "\"a"sv, "\"\\"sv, "-"sv, "1x"sv, "\"\xFF\""sv, R"("\udc00")"sv);
    CHECK_FALSE(parse_json(text).ok());
}

TEST_CASE("a bare NaN or infinity in JSON is an error that names its field") {
    CHECK(error_of(parse_json(R"({"a/b": [1, -Infinity]})")) == R"(/a~1b/1: "-Infinity" is not a finite number)");
    CHECK(mentions(error_of(read_amount(must(parse_lenient_json("NaN")))), "not a finite number"));
}

TEST_CASE("a comma inside a number is never read as something else") {
    CHECK(mentions(error_of(read_amount(Node("1,500"))), "comma is ambiguous"));
    CHECK(mentions(error_of(parse_json(R"({"amount": 1,500})")), R"(at "500}")"));
    CHECK(mentions(error_of(parse_toml("amount = 1,500\n")), "','"));
    CHECK_FALSE(parse_toml("a = [{ amount = 1,500, b = 2 }]").ok());
}

TEST_CASE("a syntax error shows its line and what stands there") {
    CHECK(mentions(error_of(parse_json("[1,\n]", "f")), R"(f:2: not valid JSON at "]")"));
    CHECK(mentions(error_of(parse_json("{ // note\n}")), R"(at "// note")"));
    CHECK(mentions(error_of(parse_json("{\u201Ca\u201D: 1}")), "U+201C"));
    CHECK(mentions(error_of(parse_json("{\n  \"a\": 125 \"b\": 2\n}")), "Missing a comma"));
    CHECK(mentions(error_of(parse_json("[\"caf\xE9\"]")), "not UTF-8"));
    CHECK(mentions(error_of(parse_toml("a =\u00A01")), "U+00A0"));
    CHECK(mentions(error_of(parse_toml("a = 1\n<<<<<<< HEAD\n", "f")),
                   R"(f:2: not valid TOML: unexpected "<<<<<<< HEAD")"));
    CHECK(mentions(error_of(parse_toml("// note\n{\n}", "f")), R"(f:1: not valid TOML: unexpected "// note")"));
    const std::string toml = GENERATE("a = [}", "a = { b = }", "a = ]", "a = { b = ]", "[", "[[]]", "a = ,", "é = 1");
    CHECK_FALSE(parse_toml(toml).ok());
}

TEST_CASE("what only TOML 1.1 allows is named as that") {
    const std::string toml = GENERATE("a = {\n b = 1 }", "a = { b = 1, }", R"(a = "\e")", R"(a = "\x41")");
    CHECK(mentions(error_of(parse_toml(toml)), "TOML 1.1"));
    CHECK(parse_toml("a = { b = [\n1,\n], c = \"\\\\x\", d = '\\e' }").ok());
}

TEST_CASE("a number in a value is spelt as an amount is") {
    for (const std::string whole : {"0", "-0", "7", "-7", "120", "12345678901"}) {
        for (const char* rest : {"", ".0", ".5", ".50", ".05", ".000001", ".0000001", "e2", ".5E-3"}) {
            CHECK(must(canonical_json(whole + rest)) == must(Amount::parse(whole + rest)).to_string());
        }
    }
}

TEST_CASE("a value has one spelling, and reading stops at the limit") {
    CHECK(must(canonical_json(R"( {"b": [1.50, {"z": {}, "\n": [], "A": 1e3}], "a": "\u00e9"} )")) ==
          R"({"a":"é","b":[1.5,{"\n":[],"A":1000,"z":{}}]})");
    CHECK(mentions(error_of(canonical_json(R"([{"a": 1, "b": 2, "a": 3}])")), "twice"));
    CHECK(canonical_json("[" + repeated("\"" + std::string(1000, 'x') + "\",", 5000) + " never reached").error().code ==
          ErrorCode::too_large);
}

TEST_CASE("deep nesting is an error, not a stack overflow") {
    constexpr int deep = 100'000;
    CHECK(mentions(error_of(parse_json(repeated("[", deep))), "nested"));
    CHECK(mentions(error_of(parse_toml("a = " + repeated("[", deep))), "nested"));
    CHECK(mentions(error_of(parse_toml("a = " + repeated("{a=", deep))), "nested"));
    CHECK(mentions(error_of(parse_toml(repeated("a.", deep) + "a = 1")), "nested"));
    CHECK(mentions(error_of(parse_toml("[" + repeated("'a'.", deep) + "a]")), "nested"));
    CHECK(mentions(error_of(parse_toml("a = " + repeated("{" + repeated("a.", 50) + "a=", 50))), "nested"));
    CHECK(parse_json(repeated("[", 100) + repeated("]", 100)).ok());
    CHECK(parse_toml("a = [" + repeated("{ b.c = [1.5] },", 500) + "]").ok());
}

TEST_CASE("an amount may be a number, a string or two parts") {
    const std::string json =
        GENERATE("1.5e400", R"("1.5e400")", R"({"mantissa":1.5,"exponent":400})", R"({"e":399.0,"m":"15"})");
    CHECK(must(read_amount(must(parse_json(json)))).to_string() == "1.5e400");
}

TEST_CASE("what is not exactly an amount is refused") {
    const std::string json = GENERATE("-1", "true", "null", "[1]", R"("")", R"({"m":1})", R"({"m":1,"exponent":2})",
                                      R"({"m":1,"e":0.5})", R"({"m":1,"e":2,"sign":-1})", R"({"m":1,"e":1e30})",
                                      R"({"m":1,"e":-9223372036854775807})", R"({"m":1,"e":9223372036854775807})");
    CHECK_FALSE(read_amount(must(parse_json(json))).ok());
}

TEST_CASE("a count is any whole amount of up to 18 digits") {
    CHECK(must(read_count(must(parse_json("12.0")))) == 12);
    CHECK(must(read_count(must(parse_json("9007199254740993")))) == 9'007'199'254'740'993);
    const std::string json = GENERATE("12.5", "-1", "1e18", "true");
    CHECK_FALSE(read_count(must(parse_json(json))).ok());
}

TEST_CASE("every encoding and line end gives the same text") {
    const bool big_endian = GENERATE(false, true);
    const std::vector<std::string> files{"a\r\né😀\rb\n",
                                         "\uFEFFa\né😀\r\nb\r",
                                         wide_bytes(u"\uFEFFa\r\né😀\rb\n"sv, big_endian),
                                         wide_bytes(u"a\r\né😀\nb\r\n"sv, big_endian),
                                         wide_bytes(U"\uFEFFa\r\né😀\rb\n"sv, big_endian),
                                         wide_bytes(U"a\né😀\nb\n"sv, big_endian)};
    for (const std::string& bytes : files) CHECK(must(decode_text(bytes, "f")) == "a\né😀\nb\n");
    CHECK(must(decode_text(wide_bytes(u"#日本"sv, big_endian), "f")) == "#日本");
}

TEST_CASE("undecodable bytes are an error that names their line") {
    CHECK(mentions(error_of(decode_text("ab\ncaf\xE9\n", "f")), "f:2: this is not UTF-8"));
    CHECK(mentions(error_of(decode_text(wide_bytes(u"a\n\xD800z"sv, false), "f")), "f:2: "));
    CHECK(mentions(error_of(decode_text(wide_bytes(u"a\nb"sv, false) + "c", "f")), "f:2: "));
}

TEST_CASE("a suggestion is made only for a close word") {
    const std::vector<std::string> known{"gold", "gems", "star_forge", "at"};
    CHECK(did_you_mean("glod", known) == " (did you mean \"gold\"?)");
    CHECK(did_you_mean("Star-Forge", known) == " (did you mean \"star_forge\"?)");
    CHECK(did_you_mean("rubies", known).empty());
    CHECK(did_you_mean("it", known).empty());
}

TEST_CASE("any text survives being written as TOML") {
    const std::string awkward("a \"b\" \\ \n\t\x7F\x01\0 é😀 # = [.]"sv);
    const Node table = Node::object({{"", Node::object({{awkward, 1}})}, {awkward, awkward}});
    const Node document = Node::object({{"t", table}, {awkward, Node::array(std::vector{table, table})}});
    CHECK(toml_as_json(to_toml(document)) == to_json(document));
}
