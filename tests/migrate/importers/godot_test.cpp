#include <algorithm>
#include <random>
#include <waymark/rules.hpp>

#include "migrate/importers/godot/from_godot.hpp"
#include "migrate/importers/godot/resource_file.hpp"
#include "migrate/importers/godot/script.hpp"
#include "projections/rules/write.hpp"
#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::detail;
using namespace waymark::test;

namespace {

constexpr std::string_view awkward_resource = R"tres([gd_resource type="Theme" load_steps=2 format=3 uid="uid://t"]
; a comment
[sub_resource type="Animation" id=1]
tracks/0/keys = {
"times": PackedFloat32Array(0, -0.5, 1e-05, inf, inf_neg, nan),
&"to": [NodePath("a:b"), ^"c", Vector2i(-1, 2), null, Color(1, 1, 1, 1)],
}
0:0/0 = Dictionary[StringName, ExtResource("1")]({ &"k": Array[int]([]) })
"a = b" = Object(InputEventKey,"pressed":false,"script":null)

[node name="N" groups=["g"] instance=ExtResource("2")]
text = "two
[lines] \"quoted\" \\ \u00e9 \ud83d\ude00 ; kept"
)tres";

/// A project with one goal, whose requirement leaves its mantissa to the script.
class Project {
public:
    Project() {
        write("project.godot", "config_version=5\n[application]\nconfig/name=\"Lighthouse\"\nconfig/version=\"0.3\"\n");
        write("code/goal.gd",
              "class_name GoalData extends Resource\n@export var id: StringName\n@export var requirements: "
              "Array[Resource]\n");
        write("code/unlock.gd", "extends Resource\nclass_name GeneratorUnlockGoalData\n");
        requirement_script("@export var amount_mantissa := 4.0");
        write("oil.tres", "[gd_resource format=3 uid=\"uid://oil\"]\n[resource]\nid = &\"oil\"\n");
        goal(R"(path="res://oil.tres")");
        write("unlock.tres", R"([gd_resource format=3]
[ext_resource type="Script" path="res://code/unlock.gd" id="1"]
[ext_resource type="Resource" path="goals/barrel.tres" id="2"]
[resource]
script = ExtResource("1")
target_generator_id = &"still"
goal = ExtResource("2"))");
    }

    void write(const std::string& path, std::string_view text) const {
        std::filesystem::create_directories((root / path).parent_path());
        write_bytes(root / path, text);
    }
    void requirement_script(const std::string& body) const {
        write("code/need.gd", "class_name GoalRequirementData\n" + body + "\n");
    }
    void goal(const std::string& currency, const std::string& more = "",
              const std::string& path = "goals/barrel.tres") const {
        write(path, R"([gd_resource format=3]
[ext_resource type="Script" path="res://code/goal.gd" id="g"]
[ext_resource type="Script" path="res://code/need.gd" id="n"]
[ext_resource type="Resource" )" +
                        currency + R"( id="c"]
[sub_resource type="Resource" id="r"]
script = ExtResource("n")
currency = ExtResource("c")
amount_exponent = 2
)" + more + R"(
[resource]
script = ExtResource("g")
id = &"barrel"
requirements = Array[ExtResource("n")]([SubResource("r")]))");
    }

    /// The first goal's first amount, or else the first warning.
    std::string amount() {
        const auto rules = godot::rules_from_project(root, {}, warnings);
        return rules ? rules->goals[0].conditions[0].threshold.to_string() : warnings.at(0).to_string();
    }
    std::string json(const godot::Thresholds& thresholds = {}) {
        const RuleSet rules = must(godot::rules_from_project(root, thresholds, warnings));
        CHECK(Rules::parse(rules_to_toml(rules)).warnings().empty());
        return to_json(rules_to_node(rules));
    }

    Scratch scratch;
    std::filesystem::path root = scratch / "game";
    std::vector<Warning> warnings;
};

}  // namespace

TEST_CASE("goal resources become goals that unlock locked generators, and others are passed over") {
    Project project;
    project.write("theme.tres", awkward_resource);
    project.write(".godot/broken.tres", "[");
    project.write("old/broken.tres", "[");
    project.write("old/.gdignore", "");
    CHECK(project.json() == R"({"game":{"id":"Lighthouse","version":"0.3"},"currency":[{"id":"oil"}],)"
                            R"("generator":[{"id":"still","starts_unlocked":false,"starts_available":false}],)"
                            R"("goal":[{"id":"barrel","requires":[{"currency":"oil","amount":400}],)"
                            R"("unlocks":{"generators":["still"]},"chapter":true}]})");
    CHECK(project.warnings.empty());
}

TEST_CASE("the classes that were passed over are listed") {
    Project project;
    project.write("quest.tres", "[gd_resource script_class=\"Quest\"]\n[resource]\n");
    project.write(
        "perk.tres",
        "[gd_resource]\n[ext_resource path=\"res://Perk.cs\" id=\"1\"]\n[resource]\nscript = ExtResource(\"1\")\n");
    std::set<std::string> passed_over;
    must(godot::rules_from_project(project.root, {}, project.warnings, &passed_over));
    CHECK(passed_over == std::set<std::string>{"Perk.cs", "Quest"});
}

TEST_CASE("resource strings keep their lines and escapes") {
    const auto sections = must(godot::parse_resource_file(awkward_resource, "f"));
    REQUIRE(sections.size() == 3);
    CHECK(sections[1].properties.contains("a = b"));
    CHECK(sections[2].line == 11);
    CHECK(sections[2].properties.at("text").text == "two\n[lines] \"quoted\" \\ é 😀 ; kept");
}

TEST_CASE("an omitted value is the script's default, however that is written") {
    const auto [script, amount] = GENERATE(table<std::string, std::string>({
        {"@export var amount_mantissa = 2.5 # was 9", "250"},
        {"@export var amount_mantissa: float", "0"},
        {"@export_range(0.0, 9.0, 0.1, \"suffix:)\")\nvar amount_mantissa: float = "
         "1_0.5:\n\tset(v):\n\t\tamount_mantissa = v",
         "1050"},
        {"@export_range(1, 9) var amount_mantissa: int = 0x10; var other = 3", "1600"},
        {"@export var amount_mantissa := BASE * (1 + 2) - 7 / 2\nconst BASE: float = 2", "300"},
        {"@export var amount_mantissa := pow(10, 2) + 2 ** 3 \\\n  + -1", "10700"},
        {"@export var amount_mantissa := Tuning.STEP", "700"},
        {"const T = preload(\"tuning.gd\")\n@export var amount_mantissa := float(T.STEP) / 2", "350"},
        {"extends Tuning", "800"},
        {"extends \"res://code/tuning.gd\"", "800"},
        {"var note = \"\"\"\nvar amount_mantissa = 9\n\"\"\"\nclass Inner:\n\tvar amount_mantissa = 9\n# don't\nvar "
         "amount_mantissa = 3",
         "300"},
        {"@export var amount_mantissa: float\nfunc _init(a = [1, 2], m: float = 6.0) -> void:\n\tamount_mantissa = m",
         "600"},
        {"@export var amount_mantissa: float\nfunc _init(): amount_mantissa = 5", "500"},
        {"extends Built", "900"},
        {"extends Built\nfunc _init():\n\tpass", "100"},
        {"extends Built\nfunc _init(amount_mantissa = 2.5):\n\tself.amount_mantissa = amount_mantissa", "200"},
    }));
    Project project;
    project.write("code/tuning.gd", "class_name Tuning\nconst STEP = 7\n@export var amount_mantissa = STEP + 1\n");
    project.write("code/built.gd",
                  "class_name Built\nvar amount_mantissa: int = 1\nfunc _init():\n\tamount_mantissa = 9\n");
    project.requirement_script(script);
    INFO(script);
    CHECK(project.amount() == amount);
}

TEST_CASE("a default that cannot be read is never taken for zero") {
    const std::string script =
        GENERATE("", "extends GoalRequirementData", "@export var amount_mantissa",
                 "@export var amount_mantissa := randf()", "@export var amount_mantissa := 1 if easy else 2",
                 "const A = B\nconst B = A\n@export var amount_mantissa := A", "@export var amount_mantissa := 1 / 0",
                 "@export var amount_mantissa := 1.0\nfunc _init():\n\tif hard:\n\t\tamount_mantissa = 2",
                 "var amount_mantissa := 1.0\nfunc _init():\n\t_defaults()",
                 "var amount_mantissa := 1.0\nfunc _init():\n\tsuper()",
                 "var amount_mantissa := 1.0\nvar x\nfunc _init():\n\tx = _defaults()",
                 "var amount_mantissa := 1.0\nfunc _init():\n\tif easy: return\n\tamount_mantissa = 2",
                 "var amount_mantissa := 1.0\nvar x:\n\tset(v): amount_mantissa = v\nfunc _init():\n\tx = 2");
    Project project;
    project.requirement_script(script);
    CHECK(mentions(project.amount(), R"(barrel.tres:10: goal "barrel" is left out: requirement 1: "amount_mantissa")"));
}

TEST_CASE("a value in the resource wins over the default, and must be finite") {
    const auto [written, result] = GENERATE(table<std::string, std::string>(
        {{"1.5e+400", "1.5e402"}, {"inf", "not a finite"}, {"1e99999", "not a finite"}, {"-1.0", "negative"}}));
    Project project;
    project.goal(R"(path="res://oil.tres")", "amount_mantissa = " + written);
    CHECK(mentions(project.amount(), result));
}

TEST_CASE("a uid finds a file without its path, or after it has moved") {
    Project project;
    project.goal(GENERATE(R"(uid="uid://oil")", R"(path="uid://oil")", R"(uid="uid://oil" path="res://moved.tres")",
                          R"(uid="uid://stale" path="../oil.tres")"));
    project.write("code/base.gd", "@export var amount_mantissa = 9");
    project.write("code/base.gd.uid", "uid://base\n");
    project.requirement_script("extends \"uid://base\"");
    CHECK(project.amount() == "900");
}

TEST_CASE("nothing outside the project is read") {
    Project project;
    const auto outside = project.scratch.write("outside.tres", "[resource]\nid = &\"secret\"\n");
    const std::string path = GENERATE("res://../outside.tres", "../../outside.tres", "res://link.tres",
                                      "res://up/outside.tres", "user://outside.tres", "");
    if (path == "res://link.tres" && !make_link(outside, project.root / "link.tres")) return;
    if (path == "res://up/outside.tres" && !make_link(project.scratch.path(), project.root / "up")) return;
    project.goal("path=\"" + (path.empty() ? slashed(outside) : path) + "\"");
    CHECK_FALSE(godot::rules_from_project(project.root, {}, project.warnings).ok());
    const auto refusal = std::ranges::find(project.warnings, "barrel", &Warning::id);
    REQUIRE(refusal != project.warnings.end());
    CHECK(mentions(refusal->message, "outside the project"));
}

TEST_CASE("copies of a goal are one goal, but a clash of ids is reported") {
    Project project;
    project.goal(R"(path="res://oil.tres")", "", "goals/copy.tres");
    project.goal(R"(path="res://oil.tres")", "amount_mantissa = 9.0", "goals/other.tres");
    CHECK(project.amount() == "400");
    REQUIRE(project.warnings.size() == 1);
    CHECK(project.warnings[0].file.ends_with("other.tres"));
}

TEST_CASE("unlock thresholds become goals once their currency is named") {
    Project project;
    project.write("code/config.gd",
                  "class_name ProgressionConfig\n@export var boat_unlock_threshold: int = 50\n@export var "
                  "bell_unlock_threshold := 5\n");
    project.write("config.tres",
                  "[gd_resource script_class=\"ProgressionConfig\"]\n[resource]\nbell_unlock_threshold = 70\n");
    CHECK_FALSE(mentions(project.json(), "boat"));
    CHECK(mentions(project.warnings.at(0).message, "--currency"));
    const std::string json = project.json({"pearls", Measure::earned});
    CHECK(mentions(
        json,
        R"("unlock_boat","requires":[{"currency":"pearls","amount":50,"measure":"earned"}],"unlocks":{"flags":["boat"]})"));
    CHECK(mentions(json, R"("unlock_bell","requires":[{"currency":"pearls","amount":70,)"));
}

TEST_CASE("a damaged resource gets an error with its line, never a crash") {
    CHECK_FALSE(godot::parse_resource_file("a = " + std::string(100'000, '['), "f").ok());
    constexpr std::string_view inserts = "[](){}\"'=,:\\&#;\n-";
    std::mt19937 random(3);
    for (int round = 0; round < 2000; ++round) {
        std::string text(awkward_resource.substr(0, 1 + random() % awkward_resource.size()));
        const std::size_t at = random() % text.size();
        text[at] = inserts[random() % inserts.size()];
        const auto sections = godot::parse_resource_file(text, "f");
        REQUIRE((sections || sections.error().message.starts_with("f:")));
        REQUIRE(godot::parse_script(text).variables.empty());
    }
}
