#include "projections/text/parse.hpp"
#include "tests/support/command.hpp"
#include "tests/support/testing.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

struct Saves {
    Saves() { earn(save, 5); }

    void earn(const std::string& folder, int amount) const {
        const std::string line = R"({"do": "earn", "currency": "gold", "amount": )" + std::to_string(amount) + "}";
        REQUIRE(run({"record", folder, "--rules", rules}, line).status == 0);
    }

    /// The JSON output of a command that must end with that status.
    static detail::Node json(Words words, int status = 0) {
        words.emplace_back("--json");
        const Outcome outcome = run(words);
        INFO(outcome.err);
        REQUIRE(outcome.status == status);
        return must(detail::parse_json(outcome.out));
    }
    static std::string gold(const std::string& of) { return json({"state", of})["currencies"]["gold"]["balance"].text; }

    Scratch scratch;
    Word rules = scratch.write("rules.toml", "game = { id = 'mine', version = '1' }\ncurrency = [{ id = 'gold' }]");
    Word save = scratch / "my save";
    Word other = scratch / "other";
    Word file = scratch / "cloud.waymark";
};

}  // namespace

TEST_CASE_METHOD(Saves, "a code goes through a pipe, and sizes are written as people write them") {
    const std::string code = run({"export", save, "-", "--text"}).out;
    CHECK(mentions(run({"import", scratch.write("code.txt", code), other}).err, "--rules"));
    CHECK(mentions(run({"import", "-", other, "--rules", rules}, code + code).err, "pasted twice"));
    CHECK(run({"import", "-", other, "--rules", rules}, code).status == 0);
    CHECK(gold(other) == "5");

    for (const char* roomy : {"1MB", "0.5 mb", "3MiB", "20000"})
        CHECK(json({"trim", save, "--limit", roomy})["summary"].find("trimmed") == nullptr);
    for (const char* wrong : {"", "MB", "1.2.3", "5 miles"})
        CHECK(mentions(run({"trim", save, "--limit", wrong}).err, "--limit"));
    CHECK(mentions(run({"export", save, file, "--limit", "0.1KB"}).err, "the limit is 100"));
    CHECK(json({"trim", save, "--limit", "0"})["summary"]["trimmed"].text == "3");
    CHECK(mentions(run({"log", save}).out, "trimmed"));
    CHECK(run({"replay", save, "-o", scratch / "page.html"}).status == 0);
    CHECK(mentions(run({"bisect", save, "{currency='gold',amount=5}"}).out, "trimmed"));
}

TEST_CASE_METHOD(Saves, "verify reports damage, and repair brings the digest back") {
    const std::string digest = json({"verify", save})["digest"].text;
    CHECK_FALSE(json({"repair", save})["repaired"].is_true());
    const std::string lost = WAYMARK_WITH_ROCKSDB ? "log-1" : "my save";
    write_bytes(utf8_path(save + (WAYMARK_WITH_ROCKSDB ? "/log-1/CURRENT" : "")), "");

    CHECK(run({"state", save}).status == 1);
    CHECK(mentions(json({"verify", save}, 1)["problems"].children.at(0).text, lost));
    CHECK(json({"repair", save})["complete"].is_true());
    CHECK(json({"state", save})["digest"].text == digest);
    CHECK(run({"verify", other}).status == 2);
    CHECK(run({"repair", other}).status == 2);
}

TEST_CASE_METHOD(Saves, "import catches up, and refuses a fork until a side is kept") {
    json({"export", save, file});
    CHECK(json({"import", file, other})["outcome"].text == "created");
    earn(save, 1);
    json({"export", save, file});
    CHECK(json({"import", file, other})["outcome"].text == "caught_up");
    const std::string common = json({"state", file})["seq"].text;

    earn(save, 10);
    earn(other, 20);
    json({"export", save, file});
    CHECK(json({"import", file, other}, 1)["common_seq"].text == common);
    CHECK(mentions(run({"import", file, other}).out, "parted after event " + common));
    CHECK(run({"import", file, other, "--keep", "both"}).status == 2);
    CHECK(gold(other) == "26");
    CHECK(gold(json({"import", file, other, "--keep", "file"})["loser"].text) == "26");
    CHECK(gold(other) == "16");
}

TEST_CASE_METHOD(Saves, "import migrates to the rules it is given, and imports nothing for another game's") {
    json({"export", save, file});
    CHECK(run({"import", file, other, "--rules", scratch.write("a.toml", "game = { id = 'farm' }")}).status == 1);
    CHECK_FALSE(std::filesystem::exists(other));
    json({"import", file, other, "--rules", scratch.write("b.toml", "game = { id = 'mine', version = '2' }")});
    CHECK(json({"state", other})["game"]["version"].text == "2");
}

TEST_CASE_METHOD(Saves, "an output of - gets the file's bytes, and the report goes to stderr") {
    const std::string stream = GENERATE("-", "/dev/stdout");
    for (Words words : {Words{"export", save}, {"replay", save, "-o"}, {"compile", rules, "-o"}}) {
        std::filesystem::remove(file);
        words.push_back(file);
        REQUIRE(run(words).status == 0);
        words.back() = stream;
        words.emplace_back("--json");
        const Outcome outcome = run(words);
        CHECK(outcome.status == 0);
        CHECK(outcome.out == read_bytes(file));
        CHECK(must(detail::parse_json(outcome.err))["file"].text == stream);
    }
    CHECK_FALSE(std::filesystem::exists("-"));
}

TEST_CASE_METHOD(Saves, "- and an empty word are refused where a path is needed") {
    const std::string word = GENERATE("-", "");
    json({"export", save, file});
    const std::string log = run({"log", save}).out;
    for (const auto& words : {Words{"record", word, "--rules", rules},
                              {"record", save, "--rules", word},
                              {"import", file, word},
                              {"import", word, other},
                              {"fork", save, word},
                              {"slots", "create", "one", "--rules", rules, "--dir", word}}) {
        const Outcome outcome = run(words);
        CHECK(outcome.status == 2);
        CHECK(mentions(outcome.err, word.empty() ? "the path is empty" : "write ./-"));
    }
    CHECK(run({"record", save, ""}).status == 2);
    CHECK(run({"log", save}).out == log);
    CHECK_FALSE(std::filesystem::exists("-"));
}

TEST_CASE_METHOD(Saves, "slots are created, copied, listed, renamed, deleted and restored") {
    const Word folder = scratch.path();
    json({"slots", "create", "新規", "--rules", rules, "--dir", folder});
    json({"slots", "copy", "my save", "backup", "--dir", folder});
    json({"slots", "delete", "my save", "--dir", folder});
    CHECK(json({"slots", "--dir", folder})["slots"].children.size() == 2);
    CHECK(gold(folder + "/backup") == "5");
    CHECK(run({"slots", "create", "backup", "--rules", rules, "--dir", folder}).status == 2);
    CHECK(run({"slots", "copy", "backup", "../out", "--dir", folder}).status == 2);
    CHECK(run({"slots"}).status == 2);

    CHECK(json({"slots", "bin", "--dir", folder})["slots"].children.at(0)["id"].text == "my save/1");
    json({"slots", "restore", "my save", "--dir", folder});
    json({"slots", "rename", "my save", "renamed", "--dir", folder});
    json({"slots", "picture", "renamed", rules, "--dir", folder});
    CHECK(gold(folder + "/renamed") == "5");
    json({"slots", "delete", "renamed", "--forever", "--dir", folder});
    CHECK(run({"slots", "restore", "renamed", "--dir", folder}).status == 2);
}

TEST_CASE_METHOD(Saves, "an older export is restored only when asked, and never exported over a longer one") {
    (void)json({"export", save, file});
    earn(save, 2);
    CHECK(json({"import", file, save, "--keep", "file"})["outcome"].text == "unchanged");
    const Word longer = scratch / "longer.waymark";
    (void)json({"export", save, longer});
    (void)json({"import", file, other});
    CHECK(run({"export", other, longer}).status == 1);
    CHECK(gold(longer) == "7");
    CHECK(run({"replay", other, "-o", longer}).status == 2);
    CHECK(gold(json({"export", other, longer, "--force"})["kept"].text) == "7");
    CHECK(gold(longer) == "5");

    const auto restored = json({"import", file, save, "--restore"});
    CHECK(restored["outcome"].text == "restored");
    CHECK(gold(save) == "5");
    CHECK(gold(restored["loser"].text) == "7");
}

TEST_CASE_METHOD(Saves, "a one-file save converts both ways, and what lies beside it is no save to write") {
    (void)json({"import", save, file, "--store", "file"});
    REQUIRE(std::filesystem::is_regular_file(file));
    earn(file, 2);
    CHECK(json({"import", file, save})["outcome"].text == "caught_up");
    CHECK(json({"verify", save})["digest"].text == json({"verify", file})["digest"].text);

    const std::string copy = file + ".wm-copy";
    CHECK(gold(copy) == "7");
    CHECK(mentions(run({"record", copy}).err, "kept beside the save"));
    CHECK(json({"migrate", file, copy, "--rules", rules})["save"].text == file);
    CHECK(run({"record", other, "--rules", rules, "--store", "cloud"}).status == 2);
}
