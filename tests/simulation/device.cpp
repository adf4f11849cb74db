#include "tests/simulation/device.hpp"

#include <algorithm>

#include "events/run_note.hpp"
#include "events/utf8.hpp"
#include "projections/play/decide.hpp"
#include "store/log/record_search.hpp"
#include "store/log/snapshot.hpp"
#include "store/recovery/recovery.hpp"
#include "store/recovery/settle.hpp"
#include "store/session/opening.hpp"
#include "tests/store/log/support/player.hpp"

namespace waymark::test::simulation {
namespace {

using namespace detail;

/// Where a rewind from `now` goes.
const Moment* target_of(const Action& rewind, const Moment& now) {
    const Seq seq = rewind.seq ? *rewind.seq : now.state.checkpoints().at(rewind.id);
    const Moment* target = &now;
    while (target->in_run || target->state.seq() != seq) target = target->parent;
    return target;
}

/// Setting a rate to what it is already only moves the clock.
bool merges(const Action& action, const Moment& before) {
    if (action.verb == Verb::group)
        return std::ranges::all_of(action.actions, [&](const Action& member) { return merges(member, before); });
    const VerbInfo& verb = info_of(action.verb);
    if (!verb.is(VerbInfo::sets_rate)) return verb.is(VerbInfo::merges);
    return before.state.rate(before.version->id(action.id), *verb.kind) == action.amount;
}

bool is_in_long_run(Save& game) {
    const EventBatch& run = Handles::session_of(game).open_run();
    return !run.empty() && seconds_passed_by(run.events.front(), run.texts) > 0;
}

bool rewinds_alike(const Version& left, const Version& right) {
    return std::ranges::all_of(left.things, [&](const auto& entry) {
        const auto& [key, thing] = entry;
        return thing.role != Role::content || thing.lasts == right.things.at(key).lasts;
    });
}

std::string digest_of(const StoredHistory& history) {
    return test::digest_of(or_throw(history.state_at(history.last_seq())));
}

/// It may be damaged, or hold a save code.
bool is_trimmed(FragileDisk& disk, const Path& path) {
    bool has_note = false;
    const auto file = disk.open(path, Access::read);
    each_intact_record(*file, 0, file->size(), [&](std::uint64_t /*offset*/, std::string_view record) {
        has_note = peek_frame(record)->kind == RecordKind::snapshot && has_trim_note(record);
        return !has_note;
    });
    return has_note || open_history(path, disk.storage({}))->trimmed() > 0;
}

/// What became of the goals, for the story.
std::string goals_text(const Moment& now) {
    std::string text;
    for (const auto& [key, goal] : now.version->goals) {
        if (now.completed(key) != (now.parent != nullptr && now.parent->completed(key)))
            text += (now.completed(key) ? " +" : " -") + key;
    }
    return " -> event " + std::to_string(now.state.seq()) + text;
}

}  // namespace

Device::Device(Life& shared, std::string name, Store store, std::uint64_t seed)
    : life(shared),
      saves(anchored("/saves")),
      save(saves / "slot.waymark"),
      backup(anchored("/cloud/slot.waymark")),
      disk(seed),
      custody(life, disk, save),
      name_(std::move(name)),
      storage_(disk.storage(tiny_storage(store))) {
    make_folders(disk, saves);
    make_folders(disk, backup.parent_path());
}

void Device::tell(const std::string& deed) { life.tell(std::to_string(life.step) + ". " + name_ + " " + deed); }

bool Device::update() {
    if (installed_ + 1 == life.versions.size()) return false;
    quit();
    rules_.reset();
    tell("installs version " + std::to_string(life.versions[++installed_].number));
    return true;
}

Result<Save> Device::try_opening(Launch launch, bool repair) {
    const Version& version = life.versions[installed_];
    if (!rules_) rules_ = version.rules();
    const Rules rules = launch == Launch::unreadable_rules ? Rules::parse("[") : *rules_;
    OpenOptions options{.repair = repair, .store = storage_.store, .history_limit = history_limit};
    if (launch == Launch::game) options.migrators = version.migrators();
    auto opened = open_save(save, &inside(rules), options, {}, migrate_options(options, {}), Purpose::play, storage_);
    if (opened) return opened;
    tell("cannot open the save: " + opened.error().message);
    refusals += opened.error().message;
    custody.name(opened.error());
    custody.check_files();
    return opened;
}

/// Does what a player would about each refusal.
Save Device::open(Launch launch) {
    for (bool repair = false;;) {
        auto opened = try_opening(launch, repair);
        if (opened) return std::move(*opened);
        const Error& error = opened.error();
        if (error.code == ErrorCode::newer_game && update()) continue;
        if (error.code != ErrorCode::damaged) throw Failure(error);
        life.expect(wounds > 1, "a save opens unless play is lost", [&] { return error.message; });
        if (!std::exchange(repair, true)) continue;
        tell("deletes all of the save, which is past repair");
        remove_tree(disk, saves);
        make_folders(disk, saves);
        custody.take_stock();
        wounds = 0;
        launch = Launch::game;
    }
}

const Moment& Device::play(Launch launch) {
    if (game_) return *now_;
    refusals.clear();
    game_ = open(launch);
    at_rest = false;
    Handles::session_of(*game_).journal()->with_everything(
        [&](const Committer& log) { note_opening(launch, log.history()); });
    return *now_;
}

/// The moment that the opening went on from: the last action, or the last of the migrations after it.
const Moment* Device::moment_opened(const StoredHistory& history) const {
    if (game_->migration().created) return nullptr;
    const GameTime time = game_->state().time();
    const Moment* found = life.action_at(time);
    for (const auto& [moment, end] : life.migrations) {
        if (moment->state.time() != time || end.seq > history.last_seq()) continue;
        if (found != nullptr && found->state.seq() >= end.seq) continue;
        if (history.known_hash_at(end.seq) == end.hash) found = moment;
    }
    // Under rates or unreadable rules a step may record several actions, and damage can fall between them.
    const auto is_whole = [&](const Moment& moment) {
        const auto state = history.state_at(moment.state.seq());
        return state && test::digest_of(*state) == moment.state.digest();
    };
    const bool may_be_split = !inside(game_->state()).rates.empty() || (found != nullptr && found->suspended);
    if (may_be_split && (found == nullptr || !is_whole(*found))) throw BetweenMoments();
    if (found == nullptr) throw_error(ErrorCode::damaged, "the save opened to a moment that never was");
    return found;
}

void Device::note_opening(Launch launch, const StoredHistory& history) {
    const Moment* parent = moment_opened(history);
    Moment& now = life.add_moment(parent, game_->state());
    now.has_gap = history.head().missing > 0;
    now.suspended = launch == Launch::unreadable_rules && parent != nullptr;
    now.has_migrators = launch == Launch::game;
    const Version& installed = life.versions[installed_];
    if (parent == nullptr) {
        now.version = std::make_shared<Version>(installed);
    } else if (!now.suspended && parent->version->number != installed.number) {
        now.version = std::make_shared<Version>(parent->version->adopting(installed));
    }
    if (parent == nullptr || !rewinds_alike(*parent->version, *now.version)) {
        auto control = parent != nullptr ? std::make_shared<MemoryGame>(*now.control) : std::make_shared<MemoryGame>();
        or_throw(control->adopt(control_rules(*now.version, life.versions)));
        now.control = std::move(control);
    }
    if (parent == nullptr || now.state.seq() != parent->state.seq())
        life.migrations.emplace_back(&now, history.head().last);
    now_ = &now;

    const RepairReport& report = game_->repair_report();
    tell((parent == nullptr ? "starts a new game" : "opens the save as of step " + std::to_string(parent->step)) +
         (launch == Launch::command ? ", without migrators" : "") + (now.suspended ? ", with unreadable rules" : "") +
         (now.has_gap ? ", with a gap" : "") + goals_text(now) + (report.repaired() ? ". " + report.to_string() : ""));
    custody.name(report);
    custody.check_opening(now);
    life.check(now);
}

void Device::perform(Node line) {
    // A goal that the clock completes on its way gets a moment of its own, since the action might reopen it.
    const auto wait = game_->state().time_until_next_goal();
    if (now_->has_rates() && wait && *wait <= life.clock - game_->state().time()) line = Node::object({{"do", "tick"}});
    const std::string told = shortened(to_json(line), 160) + " at " + std::to_string(life.clock) + " ms";
    line.add("t", life.clock);
    Action action = or_throw(Action::parse(to_json(line)));
    const Status done = game_->perform(or_throw(Action::parse(to_json(now_->version->spelled(std::move(line))))));
    const GameState& state = game_->state();
    if (!done || (state.seq() == now_->state.seq() && state.time() == now_->state.time())) {
        tell(told + (done ? ", which changes nothing" : ", which is refused: " + done.error().message));
        life.expect(state.seq() == now_->state.seq() && state.time() == now_->state.time(),
                    "a refused action changes nothing", [] { return "the history has grown"; });
        return;
    }
    tell(told);
    note_action(std::move(action));
}

void Device::note_action(Action action) {
    const Moment& parent = *now_;
    Moment& now = life.add_moment(&parent, game_->state());
    // The save may have been trimmed since it was opened, and a rewind judges what is left of its past.
    if (action.verb == Verb::rewind) (void)guarded([&] { now.has_gap = now.has_gap || history()->trimmed() > 0; });
    now.action = action;
    now.played.set(now.step);
    now.in_run = merges(action, parent);
    now.blurred |= now.in_run && parent.in_run &&
                   (parent.state.time() / run_length == life.clock / run_length || is_in_long_run(*game_));
    now.blurred |= now.in_run && parent.has_rates() && action.verb != Verb::tick;
    life.add_to_last_line(goals_text(now));
    if (now.state.time() != life.clock) {
        throw_error(ErrorCode::damaged, "the action was recorded at " + std::to_string(now.state.time()) + " ms");
    }
    if (action.verb == Verb::rewind) {
        now.target = target_of(action, parent);
        if (action.seq) action.seq = now.target->control->folded().seq;
    }
    auto control = std::make_shared<MemoryGame>(*now.control);
    if (const Status done = control->attempt(action); !done)
        throw_error(done.error().code, "the control refuses what the save accepted: " + done.error().message);
    now.control = std::move(control);
    now_ = &now;
    custody.played();
    life.check(now);
}

void Device::overflow_clock() {
    play();
    tell("sets the clock past its limit");
    const Status set = game_->set_time(INT64_MAX);
    life.expect(!set && game_->time() <= life.clock, "a time that the clock cannot hold is refused",
                [&] { return "the clock stands at " + std::to_string(game_->time()); });
}

void Device::note_writing(const Status& outcome) {
    const Health health = game_->health();
    if (!outcome && outcome.error().code != ErrorCode::displaced) throw Failure(outcome.error());
    if (!outcome) life.add_to_last_line(": " + outcome.error().message);
    if (outcome || (!health.rescue.empty() && health.durable >= game_->state().seq())) custody.acknowledge();
}

void Device::flush() {
    if (!game_) return;
    tell("flushes");
    note_writing(game_->flush());
}

void Device::quit() {
    if (!game_) return;
    tell("quits");
    const Status closed = game_->close();
    note_writing(closed);
    game_.reset();
    at_rest = closed.ok();
    custody.check_files();
}

void Device::kill(std::uint64_t changes, bool cut_power) {
    if (!game_) return;
    tell((cut_power ? "loses power " : "is killed ") + std::to_string(changes) + " writes into quitting");
    disk.fail_after(changes);
    game_.reset();
    disk.stop_failing();
    if (cut_power) disk.cut_power();
}

void Device::repair() {
    quit();
    const auto report = guarded([&] { return repair_save(*backend()); });
    tell("repairs: " + (report ? report->to_string() : report.error().message));
    report ? custody.name(*report) : custody.name(report.error());
    if (report) wounds = 0;
    custody.check_files();
}

void Device::trim(std::uint64_t limit) {
    const auto before = game_ ? Result(game_->state().digest()) : guarded([&] { return digest_of(*history()); });
    const auto report = game_ ? game_->trim(limit) : guarded([&] { return trim_save(*backend(), limit); });
    tell("trims to " + std::to_string(limit) +
         " bytes: " + (report ? "up to event " + std::to_string(report->summary.trimmed) : report.error().message));
    if (!report) custody.name(report.error());
    if (report && before && wounds == 0 && backend()->claimants().empty()) {
        life.expect(digest_of(*history()) == *before, "trimming keeps the state", [] { return "it has changed"; });
        life.expect(limit == 0 || report->bytes <= limit, "a trimmed save fits its limit",
                    [&] { return "it has " + std::to_string(report->bytes) + " bytes"; });
    }
    custody.check_files();
}

void Device::export_backup(const ExportOptions& options) {
    quit();
    // A trimmed file stands for actions that it has no events of, and so does a save with a gap.
    const auto are_both_partial = guarded([&] { return is_trimmed(disk, backup) && history()->missing() > 0; });
    const Steps held = are_both_partial && *are_both_partial ? Steps() : custody.acknowledged_in(backup);
    const Status done = guarded([&] { export_checked(*history(), *backend(), backup, options); });
    const std::string how = options.text    ? " a code"
                            : options.limit ? " to " + std::to_string(*options.limit) + " bytes"
                                            : "";
    tell(done ? "exports" + how : "cannot export: " + done.error().message);
    const Steps lost = held & ~custody.acknowledged_in(saves.root_path());
    life.expect(lost.none(), "an export destroys no acknowledged action",
                [&] { return "only the file that it replaced held " + steps_text(lost); });
}

void Device::import_backup(Keep at_fork) {
    quit();
    const auto attempt = [&](Keep keep) {
        const Rules rules = life.versions[installed_].rules();
        auto report = guarded(
            [&] { return import_history(*open_history(backup, storage_, &inside(rules).rules), *backend(), keep); });
        tell(report ? "imports: " + std::string(name_of(report->outcome)) : "cannot import: " + report.error().message);
        if (!report) custody.name(report.error());
        return report;
    };
    auto report = attempt(Keep::undecided);
    if (!report && report.error().code == ErrorCode::diverged) report = attempt(at_fork);
    if (report) {
        custody.name(report->outcome == ImportOutcome::created ? report->loser.parent_path() : report->loser);
        custody.name(report->repair);
        // A file may hold a part of a gap that fits nowhere.
        if (history()->head().missing == 0) custody.take_in(backup);
    }
    custody.check_files();
}

void Device::come_to_rest() {
    quit();
    if (wounds > 0) repair();
    play();
    quit();
}

}  // namespace waymark::test::simulation
