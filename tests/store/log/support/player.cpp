#include "tests/store/log/support/player.hpp"

#include <algorithm>
#include <waymark/game_state.hpp>
#include <waymark/rules.hpp>

#include "projections/state/handles.hpp"
#include "store/log/new_history.hpp"
#include "store/log/record_file.hpp"
#include "store/platform/files.hpp"

namespace waymark::test {

using namespace detail;

const char* const quarry_toml = R"(
game = { id = "quarry", version = "1.0" }
currency = [{ id = "gold", start = 5 }, { id = "gems" }, { id = "dust" }]
generator = [{ id = "drill" }, { id = "crane", starts_unlocked = false, starts_available = false }]
flag = [{ id = "licence" }, { id = "chest_*" }]
knowledge = [{ id = "blasting" }]
reset = [{ id = "sell_up", currencies = ["gold"], generators = ["drill"], goals = ["first_gold"] }]
world = { start = "pit", carrying = { pick = 1 } }
item = [{ id = "pick", installable = true }, { id = "stone" }]
place = [{ id = "pit", region = "site", items = { stone = 3 }, storage = true }, { id = "hut", region = "site" }]
recipe = [{ id = "dig", gives = { stone = 1 } }, { id = "carve", takes = { stone = 1 }, once = true }]

[[goal]]
id = "first_gold"
name = "First gold"
chapter = true
requires = [{ currency = "gold", amount = 50 }]
unlocks = { generators = ["crane"], flags = ["licence"], knowledge = ["blasting"] }

[[goal]]
id = "tycoon"
name = "Tycoon"
chapter = true
requires = [{ currency = "gems", amount = "1e400" }]
)";

const RuleSet& quarry_rules() {
    static const RuleSet rules = [] {
        const Rules loaded = Rules::parse(quarry_toml);
        or_throw(loaded.status());
        RuleSet set = inside(loaded).rules;
        set.chapters = {{{"first_gold"}, {"tycoon"}}};
        return set;
    }();
    return rules;
}

Storage tiny_storage(Store store) {
    return {.store = store,
            .chunk_events = 24,
            .large_commit = 16,
            .loose_chunks = 4,
            .snapshot_events = 40,
            .snapshot_ratio = 1,
            .copy_sync_bytes = 3000,
            .tail_bytes = 6000,
            .writer_thread = false};
}

Player::Player(std::uint64_t seed) : random_(seed) {
    static const Game fresh = Game::start(quarry_rules());
    game_ = fresh;
    sealed_ = game_.recorded();
    game_.forget_output();
}

std::unique_ptr<Journal> Player::open(const Path& save, const Storage& storage) const {
    const auto backend = backend_at(save, storage);
    if (backend->holds() == Backend::Holds::save) return resume({*backend, backend->lock()}, storage.writer_thread);
    MemorySource all;
    all.batch = events();
    const Lock lock = backend->create(commits_of({all, sealed_seq(), wall_clock()}, storage));
    return resume({*backend, lock}, storage.writer_thread);
}

std::unique_ptr<Journal> Player::resume(Committer save, bool with_thread) const {
    EventBatch lacking;
    lacking.append(std::span{sealed_.events}.subspan(save.history().sealed_seq()), sealed_.texts);
    const bool behind = !lacking.empty() || !same_events(save.open_run(), game_.open_run());
    auto journal = std::make_unique<Journal>(std::move(save), with_thread);
    if (behind) journal->append(lacking, game_.open_run());
    (void)journal->flush();
    return journal;
}

Result<Committer> open_log(const Path& save, const Storage& storage) {
    return guarded([&] {
        const auto backend = backend_at(save, storage);
        backend->require_save();
        return Committer(*backend, backend->lock());
    });
}

std::string Player::exported() const {
    Packer packer(tiny_storage(), {});
    packer.add(sealed_.events, sealed_.texts);
    const Commit commit = packer.finish(game_.open_run(), false, 0);
    std::string file = file_header(FileKind::history);
    for (const std::string& record : commit.packed) file += record;
    return file + commit.loose + commit.run + commit.head_record;
}

StoredHistory Player::history() const {
    return StoredHistory(read_record_file(std::make_unique<MemoryFile>(exported())).records);
}

Action Player::random_action() {
    const auto one_of = [&](std::initializer_list<const char*> ids) { return ids.begin()[below(ids.size())]; };
    Action action;
    action.id = one_of({"gold", "gems", "dust"});
    action.amount = Amount(below(2) == 0 ? 1 + below(99) : random_() >> 4U);
    action.amount = action.amount.scaled(static_cast<std::int64_t>(below(5)) - 3);
    action.time = game_.state().time + static_cast<GameTime>(below(3) == 0 ? below(400) : 0);
    action.why = one_of({"", "", "mining", "採掘"});
    const auto as = [&](Verb verb, std::string id = {}) {
        action.verb = verb;
        if (!id.empty()) action.id = std::move(id);
        return action;
    };
    action.on = below(4) != 0;
    action.json = below(5) == 0 ? "null" : "[" + std::to_string(below(1000)) + "]";
    switch (below(24)) {
        case 0:
        case 1: return as(Verb::spend);
        case 2: action.cost = {{"gold", 2}}; return as(Verb::buy, one_of({"drill", "crane"}));
        case 3: return as(Verb::flag, "chest_" + std::to_string(below(9)));
        case 4: return as(Verb::set, one_of({"score", "name"}));
        case 5: return as(Verb::go, one_of({"pit", "hut"}));
        case 6: return as(action.on ? Verb::take : Verb::drop, "stone");
        case 7: return as(action.on ? Verb::install : Verb::uninstall, "pick");
        case 8: return as(action.on ? Verb::use : Verb::begin, one_of({"dig", "carve"}));
        case 9: return below(8) == 0 ? as(Verb::reset, "sell_up") : as(Verb::learn, "blasting");
        default: return as(below(3) == 0 ? Verb::earn : Verb::accrue);
    }
}

Status Player::perform(Journal* journal, const Action& action) {
    if (Status room = journal != nullptr ? journal->make_room() : Status(); !room) return room;
    if (Status done = game_.perform(action); !done) return done;
    if (journal != nullptr) journal->append(game_.recorded(), game_.open_run(), &game_.run_changes());
    sealed_.append(game_.recorded());
    game_.forget_output();
    return {};
}

void Player::play(Journal* journal, int actions) {
    while (actions > 0) {
        const Status done = perform(journal, random_action());
        if (done) --actions;
        if (!done && done.error().code == ErrorCode::queue_full) or_throw(done);
    }
}

void Player::accrue(Journal* journal, int calls) {
    for (; calls > 0; --calls) {
        Action action = random_action();
        action.verb = Verb::accrue;
        action.id = below(2) == 0 ? "gems" : "dust";
        or_throw(perform(journal, action));
    }
}

EventBatch Player::events() const {
    EventBatch all = sealed_;
    all.append(game_.open_run());
    return all;
}

std::string digest_of(const State& state) { return as_game_state(state).digest(); }

EventBatch events_of(const EventSource& source, Seq after) {
    EventBatch all;
    or_throw(source.scan(after, [&](std::span<const Event> events, const TextTable& texts, Seq first) {
        check_format(first == after + all.size() + 1, "the scan misnumbers its events");
        all.append(events, texts);
        return true;
    }));
    return all;
}

bool same_events(const EventBatch& left, const EventBatch& right) {
    const auto fields = [](const EventBatch& batch) {
        return [&texts = batch.texts](const Event& event) {
            return std::tuple(event.type, event.ends, event.subject, event.object, texts[event.why], texts[event.name],
                              texts[event.data], event.time, event.amount, event.total);
        };
    };
    return std::ranges::equal(left.events, right.events, {}, fields(left), fields(right));
}

EventBatch first_events(const EventBatch& batch, std::size_t count) {
    EventBatch part;
    part.append(std::span{batch.events}.first(std::min(count, batch.size())), batch.texts);
    return part;
}

void play_session(Player& player, const Path& folder, int actions, const Storage& storage) {
    const auto journal = player.open(folder, storage);
    for (; actions > 0; actions -= 7) {
        player.play(journal.get(), std::min(actions, 7));
        or_throw(journal->flush());
    }
    or_throw(journal->close());
}

}  // namespace waymark::test
