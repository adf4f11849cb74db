#include "store/session/session.hpp"

#include <algorithm>

#include "events/limits.hpp"
#include "projections/rules/refs.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"
#include "store/recovery/recovery.hpp"

namespace waymark::detail {

namespace {

[[gnu::noinline]] Error closed_save() { return {ErrorCode::closed, "the save is closed"}; }

[[gnu::noinline]] Error busy() {
    return {ErrorCode::not_allowed, "the save cannot be used from inside one of its own rewinds"};
}

Error no_such_handle(Verb verb) {
    return {ErrorCode::invalid_input,
            "this save gave no such handle for what " + in_quotes(name_of(verb)) + " acts on"};
}

}  // namespace

Session::Session(std::unique_ptr<Journal> journal, Game game, SignalledState before_opening, MigrationReport report,
                 RepairReport repaired, std::vector<Migrator> migrators)
    : journal_(std::move(journal)),
      game_(std::move(game)),
      view_(live_view_of(game_.state())),
      report_(std::move(report)),
      repaired_(std::move(repaired)),
      changes_(game_.state(), std::move(before_opening), report_.warnings),
      migrators_(std::move(migrators)) {
    if (has_shared_sums(*game_.state().rules)) game_.set_writer(random_id());
}

/// The journal gets all of the action or none of it.
template <class Deed>
Status Session::record(const Deed& deed) try {
    Status status = deed();
    if (status) journal_->append(game_.recorded(), game_.open_run(), &game_.run_changes());
    return status;
} catch (const std::bad_alloc&) {
    has_half_action_ = true;
    undo_half_action();
    throw;
}

template <class Deed>
Status Session::act(const Deed& deed) {
    if (!journal_ || journal_->closed()) return closed_save();
    if (reads_past_) return busy();
    if (has_half_action_) undo_half_action();
    if (Status room = journal_->make_room(); !room) {
        announce();
        return room;
    }
    Status status = record(deed);
    if (!status) {
        announce();
        return status;
    }
    if (changes_.wants_any()) changes_.collect(game_.open_run().events, game_.run_changes(), game_.recorded().events);
    const bool gives = link_ && link_->notice(game_.state(), game_.recorded().events);
    game_.forget_output();
    const auto keep_alive = gives ? shared_from_this() : nullptr;
    if (gives) give_to_profile();
    announce();
    return status;
}

void Session::give_to_profile() {
    if (link_->waits_for_disk() && (journal_->failing() || !journal_->flush())) return;
    // A listener of the profile may close this save.
    const auto link = link_;
    link->give(game_.state());
}

void Session::link(std::shared_ptr<ProfileLink> link) {
    link_ = std::move(link);
    give_to_profile();
}

void Session::unlink(bool is_on_disk) {
    const auto link = std::exchange(link_, nullptr);
    if (link && (is_on_disk || !link->waits_for_disk())) link->give_and_flush(game_.state(), true);
}

Status Session::receive(const std::function<void(Game&)>& join) {
    return act([&] {
        join(game_);
        game_.end_action();
        return Status();
    });
}

/// The journal has all of each action or none of it, so the game starts again from that.
void Session::undo_half_action() {
    cursor_.forget();
    const Status undone = guarded([&] {
        journal_->with_everything(
            [&](const Committer& log) { game_.go_back(log.state(), log.open_run(), &log.sealed_state()); });
    });
    if (!undone) throw std::bad_alloc();
    has_half_action_ = false;
}

std::vector<Change> Session::listen(Topic topic, Hear hear) {
    std::vector<Change> backlog = changes_.listen(topic, hear);
    if (topic != Topic::health || !announced_failing_) return backlog;
    if (Health now = health(); !now.ok()) backlog.push_back({.topic = topic, .now = std::move(now)});
    return backlog;
}

std::optional<Amount> Session::read(Measure measure, Handle handle) {
    const State& state = game_.state();
    const auto row = std::ranges::find(measure_table, measure, &MeasureInfo::measure);
    const auto kind =
        row != measure_table.end() && has_trait(measure, MeasureInfo::per_thing) ? row->subject : std::nullopt;
    const auto* entry = handles_.find(state, kind, handle);
    if (entry == nullptr) return std::nullopt;
    if (entry->ordinal != no_ordinal) return level(state, measure, entry->ordinal);
    if (entry->kind == Kind::stat) return view_.stat(entry->id);
    return entry->kind == Kind::value ? std::nullopt : std::optional<Amount>(0);
}

Status Session::perform(Verb verb, Handle handle, const Amount& number, const std::string_view& why) {
    if (!is_known(verb) || verb == Verb::tick) return perform(verb, ResolvedId{}, number, why);
    if (const auto* entry = handles_.find(game_.state(), info_of(verb).kind, handle))
        return perform(verb, ResolvedId{entry->id, entry->ordinal}, number, why);
    return no_such_handle(verb);
}

Status Session::perform(Verb verb, std::string_view id, const Amount& number, const std::string_view& why) {
    if (verb == Verb::rewind) return rewind_to(id, why);
    return perform(verb, resolve_subject(game_.state(), verb, id), number, why);
}

Status Session::perform(Verb verb, const ResolvedId& subject, const Amount& number, const std::string_view& why) {
    return act([&] { return game_.perform(verb, subject, number, clock_, why); });
}

[[gnu::noinline]] Status Session::rewind_to(std::string_view checkpoint, std::string_view why) {
    return perform({.verb = Verb::rewind, .id = std::string(checkpoint), .why = std::string(why)});
}

Status Session::perform(const Action& action) {
    if (action.verb != Verb::rewind) return act([&] { return game_.perform(action, clock_); });
    return act([&] {
        return with_past([&](const Past& past) { return rewind(game_, past, action, clock_, migrators_, &cursor_); });
    });
}

Status Session::perform_frame(std::span<const FrameCall> calls, std::span<const Amount> numbers, GameTime elapsed,
                              std::string_view why) {
    if (elapsed > limits::time) return past_the_clock();
    frame_.clear();
    for (const auto& [verb, handle] : calls) {
        if (!fits_a_frame(verb)) return not_for_a_frame(verb);
        const auto* entry = handles_.find(game_.state(), info_of(verb).kind, handle);
        if (entry == nullptr) return no_such_handle(verb);
        frame_.push_back({verb, {entry->id, entry->ordinal}});
    }
    return act([&] { return game_.perform_frame(frame_, numbers, time() + std::max<GameTime>(elapsed, 0), why); });
}

Status Session::with_past(const std::function<Status(const Past&)>& work) {
    if (!journal_) return closed_save();
    // A migrator that is run again may call back into the save, whose writer is held up meanwhile.
    const std::unique_ptr<bool, void (*)(bool*)> reading(&reads_past_, [](bool* flag) { *flag = false; });
    reads_past_ = true;
    try {
        Status done;
        journal_->with_everything([&](const Committer& log) {
            const StoredHistory history = log.history();
            done = work({history, [&](Seq seq) { return history.state_at(seq); }});
        });
        return done;
    } catch (const Failure& failure) {
        return failure.error;
    }
}

Status Session::set_time(GameTime now) {
    if (now > limits::time) return past_the_clock();
    if (!game_.state().rates.empty() && now > game_.state().time) {
        return act([&] {
            game_.advance(now);
            return Status();
        });
    }
    clock_ = std::max(now, clock_);
    announce();
    return {};
}

Result<GameTime> Session::time_away(std::int64_t wall_clock, GameTime longest) {
    if (longest < 0) return Error{ErrorCode::invalid_input, "the longest absence is negative"};
    if (longest > limits::time || wall_clock > limits::time || wall_clock < -limits::time) return past_the_clock();
    // The wall clock is expected at a fixed distance from game time, which counts the absences that were paid too.
    const auto& reference = game_.state().wall_clock;
    const GameTime ahead = reference ? (wall_clock - time() - *reference).to_integer().value_or(0) : 0;
    const GameTime away = std::clamp<GameTime>(ahead, 0, std::min(longest, limits::time - time()));
    // A clock that is a little behind is waited for. One that is far off, either way, is the new reference.
    if (reference && ahead >= -longest && ahead <= longest) return away;
    EventBatch setting{{{.type = EventType::wall_clock_set, .amount = wall_clock - time() - away}}, {}};
    const Status stored = act([&] {
        Status begun = game_.begin(setting, clock_, {});
        if (begun) game_.end_action();
        return begun;
    });
    return stored ? Result(away) : stored.error();
}

void Session::deliver() {
    if (health_changed()) {
        Health now = health();
        if (now.ok() == announced_failing_) {
            announced_failing_ = !now.ok();
            changes_.collect(std::move(now));
        }
    }
    if (!signals_.is_reading()) return;
    const auto keep_alive = shared_from_this();
    signals_.deliver();
}

Health Session::health() const { return journal_ ? journal_->health() : health_at_closing_; }

Status Session::flush() {
    if (reads_past_) return busy();
    Status status = journal_ ? journal_->flush() : Status{};
    const auto keep_alive = shared_from_this();
    if (const auto link = link_; link && (status || !link->waits_for_disk()))
        link->give_and_flush(game_.state(), false);
    announce();
    return status;
}

template <class Work>
auto Session::with_log(const Work& work) -> Result<std::invoke_result_t<Work, Committer&>> {
    if (reads_past_) return busy();
    if (!journal_) return closed_save();
    (void)journal_->flush();
    return guarded([&] {
        std::invoke_result_t<Work, Committer&> result;
        journal_->with_everything([&](Committer& log) { result = work(log); });
        return result;
    });
}

Result<SaveSummary> Session::export_to(const Path& file, const ExportOptions& options) {
    return with_log([&](Committer& log) {
        log.mark();
        return export_checked(log.history(), *backend_at(log.root(), log.storage()), file, options).summary;
    });
}

Result<std::string> Session::export_bytes(const ExportOptions& options) {
    return with_log([&](Committer& log) {
        log.mark();
        return exported_bytes(log.history(), options);
    });
}

Result<TrimReport> Session::trim(std::uint64_t limit) {
    return with_log([&](Committer& log) {
        const auto [before, after] = log.trim(limit);
        cursor_.forget();
        return TrimReport{before, after, summary_of(log.history().head())};
    });
}

Status Session::close() {
    if (!journal_) return {};
    if (reads_past_) return busy();
    Status status = journal_->close();
    if (!journal_->closed()) return status;
    health_at_closing_ = journal_->health();
    journal_.reset();
    const auto keep_alive = shared_from_this();
    unlink(true);
    return status;
}

Status Session::check_replaceable() const {
    if (!journal_ || journal_->closed()) return closed_save();
    if (reads_past_) return busy();
    if (!opener_) return Error{ErrorCode::not_allowed, "only a game's save can be replaced while it is open"};
    // Closing a save that is displaced would end its play.
    const Health now = health();
    return now.failure && now.failure->code == ErrorCode::displaced ? Status(*now.failure) : Status();
}

void Session::take_over(Session& reopened, bool is_replaced) {
    const State earlier = game_.state();
    journal_ = std::move(reopened.journal_);
    game_ = std::move(reopened.game_);
    link_ = std::move(reopened.link_);
    has_half_action_ = false;
    cursor_.forget();
    handles_.forget_ordinals();
    changes_.collect_replacement(earlier);
    if (!is_replaced) return;
    clock_ = 0;
    report_ = std::move(reopened.report_);
    for (const Warning& warning : report_.warnings) changes_.collect(warning);
}

void Session::abandon() noexcept {
    signals_.silence();
    if (journal_ && journal_->is_inherited()) {
        static_cast<void>(journal_.release());  // NOLINT(bugprone-unused-return-value)
        std::construct_at(&link_);              // The profile is the parent's too.
    }
    const bool is_on_disk = link_ && guarded([&] { or_throw(journal_->close()); });
    journal_.reset();
    (void)guarded([&] { unlink(is_on_disk); });
}

}  // namespace waymark::detail
