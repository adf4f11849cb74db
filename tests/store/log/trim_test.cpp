// Exports with a limit, trimming in place, and `history_limit`.
#include "tests/store/log/small_game.hpp"

using namespace waymark;
using namespace waymark::test;

namespace {

std::string goal_on(std::string_view id, std::string_view requirement) {
    return "[[goal]]\nid = \"" + std::string(id) + "\"\nrequires = [" + std::string(requirement) + "]\n";
}

}  // namespace

TEST_CASE_METHOD(Orchard, "an export with a limit is the same present, and as much history as fits") {
    play(path, 3000);
    const std::uint64_t whole = must(export_bytes(path)).size();
    const std::uint64_t least = must(export_bytes(path, 0)).size();
    CHECK(must(export_bytes(path, whole)) == must(export_bytes(path)));
    for (const std::uint64_t limit : {least, least + 1000, whole / 2, whole - 1}) {
        CAPTURE(limit);
        CHECK(must(export_save(path, file, {.limit = limit})).trimmed > 0);
        CHECK(fs::file_size(file) <= limit);
        CHECK(fs::file_size(file) + 400 > limit);
        check_same(path, file);
        CHECK(must(compare_saves(file, path)).relation == Relation::same);
    }
    CHECK_FALSE(fs::exists(fs::path(file) += ".wm-aside"));
    const auto refused = export_bytes(path, least - 1);
    CHECK(code_of(refused) == ErrorCode::too_large);
    CHECK(mentions(refused.error().message, std::to_string(least) + " bytes"));
}

TEST_CASE_METHOD(Orchard, "a trimmed save plays on as a whole one does, and has lost what was overwritten") {
    for (const fs::path& where : {path, other}) {
        Save save = open(where);
        must(save.set_text("name", "Wilhelmina"));
        must(save.set_text("name", "Kim"));
        trade(save, 200);
        if (where == path && GENERATE(false, true)) CHECK(must(save.trim(0)).summary.trimmed == save.state().seq());
        must(save.close());
        if (where == path) must(trim(path, 0));
        play(where, 100);
    }
    check_same(path, other);
    for (const auto& [name, bytes] : files_of(path)) CHECK_FALSE(mentions(bytes, "Wilhelmina"));
    CHECK_FALSE(must(repair(path)).repaired());
    CHECK(must(repair(path)).complete);
}

TEST_CASE_METHOD(Orchard, "a trimmed save keeps its latest eight checkpoints, and refuses other rewinds") {
    Save save = open(path);
    for (int number = 1; number <= 10; ++number) {
        must(save.set_number("level", number));
        must(save.checkpoint("c" + std::to_string(number)));
        trade(save, 5);
    }
    must(save.trim(0));
    must(save.close());
    save = open(path, GENERATE(orchard(), orchard_with(goal_on("rich", R"({ currency = "gold", amount = 1e6 })"))));
    const Seq before = save.state().seq();
    CHECK(code_of(save.rewind("c2")) == ErrorCode::not_found);
    CHECK(mentions(save.rewind_to(before - 4).error().message, "trimmed"));
    CHECK(save.state().seq() == before);
    for (const int number : {10, 3, 7}) {
        must(save.rewind("c" + std::to_string(number)));
        CHECK(save.state().json("level") == std::to_string(number));
        must(save.trim(0));
    }
    must(save.close());
    CHECK(must(verify(path)).ok());
}

TEST_CASE_METHOD(Orchard, "a rewind treats content that came and went in the trimmed past by its last rules") {
    const bool lasts = GENERATE(false, true);
    const std::string setting = lasts ? "rewind = false\n" : "";
    const Rules festival =
        orchard_with("[[currency]]\nid = \"tokens\"\nstart = 3\n" + setting +
                     goal_on("fair", R"({ stat = "combo", at_least = 5 })") + "gives = { tokens = 1 }\n" + setting);
    must(open(path).checkpoint("start"));
    must(open(path, festival).note("combo", 5));
    for (int round = 0; round < 2; ++round) {
        must(open(path, orchard_with("")).earn("gold", 1));
        must(trim(path, 0));
    }
    must(open(path, orchard_with("")).rewind("start"));
    {
        Save save = open(path, festival);
        CHECK(save.state().completed("fair") == lasts);
        CHECK(save.state().currency("tokens").balance == (lasts ? 4 : 3));
        must(save.note("combo", 5));
        CHECK(save.state().currency("tokens").balance == 4);
    }
    CHECK(must(verify(path)).ok());
}

TEST_CASE_METHOD(Orchard, "the moment that is kept for its rules has no value of its own, and is no moment to go to") {
    const Rules festival = orchard_with("[[currency]]\nid = \"tokens\"\nstart = 3\n");
    const Rules after = orchard_with("");
    must(open(path).set_text("name", "Kim"));
    must(open(path).checkpoint("start"));
    must(open(path, festival).set_text("name", "Wilhelmina"));
    const Seq moment = must(summarize(path)).seq;
    must(export_save(path, file, GENERATE(ExportOptions{}, ExportOptions{.limit = 0})));
    must(open(path, after).set_text("name", "Jo"));
    for (int round = 0; round < 2; ++round) {
        must(trim(path, 0));
        const auto history = detail::open_history(path);
        std::vector<std::string> names;
        for (Seq seq = 0; seq < history->sealed_seq(); seq = must(history->resume(seq)).state->seq)
            names.push_back(must(history->resume(seq)).state->values[0].json.text());
        CHECK(names == std::vector<std::string>{"\"Kim\"", "\"Kim\"", "\"Jo\""});
    }
    CHECK(code_of(must(History::open(path)).state_at(moment)) == ErrorCode::not_found);
    CHECK(code_of(open(path, after).rewind_to(moment)) == ErrorCode::not_found);

    must(import_save(file, path));
    CHECK(must(verify(path)).ok());
    if (must(summarize(file)).trimmed == 0)
        CHECK(must(must(History::open(path)).state_at(moment)).json("name") == "\"Wilhelmina\"");
    must(open(path, after).rewind("start"));
    CHECK(open(path, festival).state().json("name") == "\"Kim\"");
    CHECK(open(path, festival).state().balance("tokens") == 3);
}

TEST_CASE_METHOD(Orchard, "only the limit 0, which asks to forget, trims a save that would be larger for it") {
    must(open(path).earn("gold", 1));
    const std::uint64_t whole = must(export_bytes(path)).size();
    REQUIRE(must(export_bytes(path, 0)).size() > whole);
    CHECK(code_of(trim(path, whole - 1)) == ErrorCode::too_large);
    must(must(Save::open(path, orchard(), {.history_limit = whole - 1})).earn("gold", 1));
    CHECK(must(summarize(path)).trimmed == 0);
    CHECK(must(trim(path, 0)).summary.trimmed > 0);
}

TEST_CASE_METHOD(Orchard, "marks tell a trimmed file from the copies that it is ahead of, and from a fork") {
    play(path, 300);
    must(import_save(path, other, Keep::undecided, store));
    const fs::path forked = scratch / "forked";
    must(import_save(path, forked, Keep::undecided, store));
    {
        // It differs only in the open run.
        Save save = open(forked);
        must(save.accrue("gems", 5));
    }
    for (int session = 0; session < 6; ++session) play(path, 50);
    must(export_save(path, file, {.limit = 0}));
    CHECK(must(compare_saves(file, other)).relation == Relation::file_ahead);
    CHECK(must(compare_saves(other, file)).relation == Relation::file_behind);
    CHECK(must(compare_saves(file, forked)).relation == Relation::forked);
    CHECK(code_of(import_save(file, forked)) == ErrorCode::diverged);

    SECTION("importing it keeps the history that the device has") {
        const ImportReport report = must(import_save(file, other));
        CHECK(report.outcome == ImportOutcome::caught_up);
        CHECK(report.loser.empty());
        check_same(path, other);
        CHECK(must(must(History::open(other)).state_at(300)).seq() == 300);
        CHECK(must(import_save(path, other)).outcome == ImportOutcome::mended);
        CHECK(must(summarize(other)).trimmed == 0);
    }
    SECTION("both sides may be trimmed, again and again") {
        for (const fs::path& where : {other, forked, path}) must(trim(where, 0));
        play(path, 10);
        must(trim(path, 0));
        CHECK(must(compare_saves(path, other)).relation == Relation::file_ahead);
        CHECK(must(compare_saves(path, forked)).relation == Relation::forked);
    }
    SECTION("another history is never taken for its lost start") {
        const fs::path stranger = scratch / "stranger";
        play(stranger, 7);
        CHECK(must(compare_saves(stranger, file)).relation == Relation::forked);
        CHECK(must(import_save(file, stranger, Keep::file)).outcome == ImportOutcome::kept_file);
        CHECK(code_of(must(History::open(stranger)).state_at(12)) == ErrorCode::not_found);
        check_same(path, stranger);
    }
}

TEST_CASE_METHOD(Orchard, "an export in the middle of a session is marked too") {
    Save save = open(path);
    trade(save, 20);
    must(save.accrue("gems", 1));
    const std::string earlier = must(save.export_bytes(0));
    must(save.accrue("gems", 1));
    trade(save, 20);
    must(save.trim(0));
    CHECK(must(compare_bytes(earlier, path)).relation == Relation::file_behind);
    CHECK(must(save.import_bytes(earlier)).outcome == ImportOutcome::unchanged);
}

TEST_CASE_METHOD(Orchard, "a limited export keeps a whole one that it replaces, and never replaces later play") {
    play(path, 300);
    must(export_save(path, file));
    must(export_save(path, file, {.limit = 0}));
    check_same(fs::path(file) += ".wm-aside/before-1/cloud.waymark", path);
    must(import_save(file, other, Keep::undecided, store));
    play(other, 5);
    const ExportOptions small = GENERATE(ExportOptions{.limit = 0}, ExportOptions{.text = true});
    must(export_save(other, file, small));
    CHECK(code_of(export_save(path, file, small)) == ErrorCode::diverged);
    CHECK_FALSE(fs::exists(fs::path(file) += ".wm-aside/before-2"));
}

TEST_CASE_METHOD(Orchard, "a limited export replaces a damaged file only if the save has all of its play") {
    const auto export_and_damage = [&](const fs::path& save, const ExportOptions& options) {
        must(export_save(save, file, options));
        fs::resize_file(file, fs::file_size(file) - 1);
    };
    {
        Save stranger = open(other);
        trade(stranger, 3);
    }
    export_and_damage(other, {.limit = 0});
    must(open(path).set_number("level", 2));
    play(path, 20);
    CHECK(code_of(export_save(path, file, {.limit = 0})) == ErrorCode::diverged);

    fs::remove(file);
    export_and_damage(path, GENERATE(ExportOptions{}, ExportOptions{.limit = 0}));
    play(path, 20);
    must(export_save(path, file, {.limit = 0}));
    check_same(path, file);
}

TEST_CASE_METHOD(Orchard, "after trimming, an update grants what the peaks prove and no more") {
    {
        Save save = open(path);
        must(save.earn("gold", 5000));
        must(save.note("combo", 40));
        must(save.spend("gold", 5000));
        must(save.note("combo", 2));
        must(save.checkpoint("calm"));
        must(save.earn("gold", 90'000));
        must(save.rewind("calm"));
        must(save.group({{.verb = Verb::earn, .id = "gold", .amount = 70'000},
                         {.verb = Verb::spend, .id = "gold", .amount = 70'000}}));
        trade(save, 30);
        must(save.export_to(file));
        must(save.trim(must(save.export_bytes(0)).size() + 500));
        must(save.trim(0));
    }
    const Rules update =
        orchard_with(goal_on("peak", R"({ currency = "gold", amount = 5000 })") +
                     goal_on("combo", R"({ stat = "combo", at_least = 40 })") +
                     goal_on("abandoned", R"({ currency = "gold", amount = 5001 })") +
                     goal_on("both", R"({ currency = "gold", amount = 5000 }, { stat = "combo", at_least = 40 })") +
                     goal_on("listed", R"({ currency = "gold", amount = 4000 })") +
                     "[[reset]]\nid = \"again\"\ngoals = [\"listed\"]\n");
    const auto goals = [&] {
        const Save save = open(path, update);
        CHECK(save.state().currency("gems").earned == 7);
        std::string found;
        for (const char* id : {"first", "peak", "combo", "abandoned", "both", "listed"})
            found += save.state().completed(id) ? std::string(id) + " " : "";
        return found;
    };
    CHECK(goals() == "first peak combo ");
    CHECK(mentions(must(must(History::open(path)).why("first")).json, R"("gained":{"seq":5,)"));
    CHECK(must(import_save(file, path)).outcome == ImportOutcome::mended);
    CHECK(goals() == "first peak combo both listed ");
}

TEST_CASE_METHOD(Orchard, "a rewind to a trimmed checkpoint brings back a goal that an update has made harder") {
    const auto asking = [](const std::string& combo) {
        return orchard_with(goal_on("streak", R"({ stat = "combo", at_least = )" + combo + " }"));
    };
    {
        Save save = open(path, asking("1"));
        must(save.checkpoint("before"));
        must(save.note("combo", 1));
        must(save.checkpoint("after"));
        must(save.rewind("before"));
    }
    Save save = open(path, asking("2"));
    const bool is_trimmed = GENERATE(false, true);
    if (is_trimmed) must(save.trim(0));
    must(save.rewind("after"));
    CHECK(save.state().completed("streak") == is_trimmed);
}

TEST_CASE_METHOD(Orchard, "a migrator runs on a trimmed save, and is told what is missing") {
    play(path, 100);
    const Seq trimmed = must(trim(path, 0)).summary.trimmed;
    std::vector<Gap> gaps;
    const Migrator look{"look", [&](const MigratorContext& context) {
                            gaps = context.gaps();
                            context.for_each_event([&](const PastEvent& event) { CHECK(event.seq > trimmed); });
                            return std::vector<Action>{{.verb = Verb::earn, .id = "gems", .amount = 3}};
                        }};
    CHECK(must(Save::open(path, orchard(), {.migrators = {look}})).state().currency("gems").balance == 4);
    CHECK(gaps == std::vector<Gap>{{1, trimmed}});
}

TEST_CASE_METHOD(Orchard, "a migrator that was undone before trimming does not give again what outlasted the rewind") {
    const Rules rules = orchard_with("[[currency]]\nid = \"medals\"\nrewind = false\n");
    const Migrator gift{"gift", [](const MigratorContext&) {
                            return std::vector<Action>{{.verb = Verb::earn, .id = "medals", .amount = 1},
                                                       {.verb = Verb::earn, .id = "gems", .amount = 1}};
                        }};
    must(open(path, rules).checkpoint("start"));
    must(must(Save::open(path, rules, {.migrators = {gift}})).close());
    must(open(path, rules).rewind("start"));
    must(trim(path, 0));
    const Save save = must(Save::open(path, rules, {.migrators = {gift}}));
    CHECK(save.state().currency("medals").balance == 1);
    CHECK(save.state().currency("gems").balance == 1);
}

TEST_CASE_METHOD(Orchard, "a damaged copy of a trimmed save is mended, and stays trimmed") {
    {
        Save save = open(path);
        must(save.checkpoint("start"));
        trade(save, 1000);
    }
    const TrimReport trimmed = must(trim(path, GENERATE(0, 5000)));
    must(export_save(path, file));
    const fs::path copy = store == Store::file ? path : path / "copy-2";
    std::string bytes = read_bytes(copy);
    bytes[GENERATE(100, 900)] ^= 1;
    write_bytes(copy, bytes);
    CHECK(code_of(trim(path, 0)) == ErrorCode::damaged);
    const RepairReport report = must(repair(path));
    CHECK(report.repaired());
    CHECK(report.complete);
    CHECK(report.summary.trimmed == trimmed.summary.trimmed);
    check_same(path, file);
    must(open(path).rewind("start"));
}

TEST_CASE_METHOD(Orchard, "under a history limit a save stays within it, and plays as any other") {
    constexpr std::uint64_t limit = 12'000;
    for (const fs::path& where : {path, other}) {
        const OpenOptions options{.store = store, .history_limit = where == path ? std::optional(limit) : std::nullopt};
        for (int session = 0; session < 4; ++session) {
            Save save = must(Save::open(where, orchard(), options));
            trade(save, 1500);
            if (where == path && session == 1) CHECK(eventually([&] { return must(summarize(path)).trimmed > 3500; }));
            trade(save, 100);
            must(save.close());
            if (where == path) CHECK(must(export_bytes(path)).size() <= limit);
        }
    }
    CHECK(must(export_bytes(path)).size() > limit / 2);
    check_same(path, other);
}

TEST_CASE_METHOD(Orchard, "a trimmed history can be forked where it has events") {
    play(path, 1000);
    const Seq trimmed = must(trim(path, 5000)).summary.trimmed;
    const History history = must(History::open(path));
    CHECK(code_of(history.fork(trimmed - 1, other)) == ErrorCode::not_found);
    const Seq seq = trimmed + GENERATE(0, 11);
    must(history.fork(seq, other));
    CHECK(open(other).state().digest() == must(history.state_at(seq)).digest());
    CHECK(must(compare_saves(other, path)).relation == Relation::file_behind);
}
