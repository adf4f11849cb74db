#include <waymark/save.hpp>

#include "events/utf8.hpp"
#include "migrate/join.hpp"
#include "projections/state/handles.hpp"
#include "projections/text/node.hpp"
#include "store/session/opening.hpp"
#include "store/session/profile.hpp"
#include "store/session/replacing.hpp"

namespace waymark {
namespace {

using detail::Change;
using detail::Session;
using detail::Topic;

void fill(CurrencyChange& news, const Change& change) {
    news.now = std::get<Currency>(change.now);
    news.balance_before = change.before.value_or(Amount());
}
void fill(GeneratorChange& news, const Change& change) { news.now = std::get<Generator>(change.now); }
void fill(StatChange& news, const Change& change) {
    news.now = std::get<std::optional<Amount>>(change.now);
    news.before = change.before;
}
void fill(Toggle& news, const Change& change) { news.on = std::get<std::uint8_t>(change.now) != 0; }
void fill(ValueChange& news, const Change& change) { news.exists = std::get<std::uint8_t>(change.now) != 0; }
void fill(ProgressChange& news, const Change& change) { news.fraction = std::get<double>(change.now); }
void fill(PlaceChange&, const Change&) {}
void fill(ItemChange& news, const Change& change) {
    news.carried = std::get<detail::Holding>(change.now).carried;
    news.installed = std::get<detail::Holding>(change.now).installed;
}

/// The session is taken by value: a listener that is told something while it connects may destroy the `Save`.
template <class News>
Save::Connection connect(std::shared_ptr<Session> session,  // NOLINT(performance-unnecessary-value-param)
                         Topic topic, std::function<void(const News&)> listener, Hear hear) {
    // `news` is reused, for the memory of its id.
    auto tell = [&changes = session->changes(), listener = std::move(listener),
                 news = News{}](const Change& change) mutable {
        if constexpr (requires { news.origin; }) {
            news.id = changes.id_of(change);
            news.origin = change.origin;
            fill(news, change);
        } else {
            news = std::get<News>(change.now);
        }
        listener(news);
    };
    return session->signals().connect(topic, std::move(tell), session->listen(topic, hear));
}

}  // namespace

Result<Save> Save::open(const std::filesystem::path& folder, const Rules& rules) { return open(folder, rules, {}, {}); }

Result<Save> Save::open(const std::filesystem::path& folder, const Rules& rules, const OpenOptions& options,
                        detail::OptionalParts parts) {
    return detail::open_for_game({folder, rules, options, parts});
}

Result<Save> Save::open(const std::filesystem::path& folder) {
    return detail::open_for_game({folder, std::nullopt, {}, {}});
}

Result<MigrationReport> detail::preview_migration(const std::filesystem::path& save, const Rules& rules,
                                                  const OpenOptions& options, OptionalParts parts) {
    return preview(save, inside(rules), migrate_options(options, parts));
}

Save& Save::operator=(Save&& other) noexcept {
    Save replaced(std::move(other));
    session_.swap(replaced.session_);
    return *this;
}

Save::~Save() {
    if (session_) session_->abandon();
}

const GameState& Save::state() const { return session_->state(); }
const MigrationReport& Save::migration() const { return session_->migration(); }
const RepairReport& Save::repair_report() const { return session_->repair_report(); }
GameTime Save::time() const { return session_->time(); }
Status Save::set_time(GameTime now) { return session_->set_time(now); }
Result<GameTime> Save::time_away(std::int64_t wall_clock, GameTime longest) {
    return session_->time_away(wall_clock, longest);
}

Status Save::earn(std::string_view currency, Amount amount, std::string_view why) {
    return session_->perform(Verb::earn, currency, amount, why);
}
Status Save::accrue(std::string_view currency, Amount amount, std::string_view why) {
    return session_->perform(Verb::accrue, currency, amount, why);
}
Status Save::spend(std::string_view currency, Amount amount, std::string_view why) {
    return session_->perform(Verb::spend, currency, amount, why);
}
Status Save::drain(std::string_view currency, Amount amount, std::string_view why) {
    return session_->perform(Verb::drain, currency, amount, why);
}

Status Save::set_rate(std::string_view currency, Amount per_second, std::string_view why) {
    return session_->perform(Verb::rate, currency, per_second, why);
}
Status Save::set_stat_rate(std::string_view stat, Amount per_second, std::string_view why) {
    return session_->perform(Verb::stat_rate, stat, per_second, why);
}
Status Save::set_balance(std::string_view currency, Amount amount, std::string_view why) {
    return session_->perform(Verb::balance, currency, amount, why);
}

Status Save::refund(std::string_view currency, Amount amount, std::string_view why) {
    return session_->perform(Verb::refund, currency, amount, why);
}

Status Save::note(std::string_view stat, Amount amount, std::string_view why) {
    return session_->perform(Verb::note, stat, amount, why);
}

Status Save::track(std::string_view stat, Amount amount, std::string_view why) {
    return session_->perform(Verb::track, stat, amount, why);
}

Status Save::tick() { return perform({.verb = Verb::tick}); }

Status Save::sell(std::string_view generator, std::vector<Price> refund, std::int64_t count) {
    return perform({.verb = Verb::sell, .id = std::string(generator), .count = count, .cost = std::move(refund)});
}

Status Save::buy(std::string_view generator, std::vector<Price> cost, std::int64_t count) {
    return perform({.verb = Verb::buy, .id = std::string(generator), .count = count, .cost = std::move(cost)});
}
Status Save::set_flag(std::string_view flag, bool on) {
    return perform({.verb = Verb::flag, .id = std::string(flag), .on = on});
}
Status Save::learn(std::string_view knowledge) { return perform({.verb = Verb::learn, .id = std::string(knowledge)}); }
Status Save::reset(std::string_view reset) { return perform({.verb = Verb::reset, .id = std::string(reset)}); }

Status Save::set_number(std::string_view key, Amount number) {
    if (number.valid()) return set_json(key, number.to_string());
    return Error{ErrorCode::invalid_input, "the value of " + detail::in_quotes(key) + " is not a finite number"};
}
Status Save::set_text(std::string_view key, std::string_view text) {
    if (detail::is_utf8(text)) return set_json(key, detail::in_quotes(text));
    return Error{ErrorCode::invalid_input, "the value of " + detail::in_quotes(key) + " is not UTF-8 text"};
}
Status Save::set_json(std::string_view key, std::string_view json) {
    return perform({.verb = Verb::set, .id = std::string(key), .json = std::string(json)});
}
Status Save::set_part(std::string_view key, std::string_view path, std::string_view json) {
    return perform({.verb = Verb::set, .id = std::string(key), .json = std::string(json), .path = std::string(path)});
}

Status Save::store(std::string_view key, std::string bytes, Encoding encoding) {
    return perform({.verb = Verb::store, .id = std::string(key), .bytes = std::move(bytes), .encoding = encoding});
}

Status Save::group(std::vector<Action> actions, std::string_view why) {
    return perform({.verb = Verb::group, .why = std::string(why), .actions = std::move(actions)});
}

Status Save::redeem(std::string_view receipt, std::vector<Action> actions, std::string_view why) {
    if (receipt.empty()) return Error{ErrorCode::invalid_input, "the receipt is empty"};
    return perform(
        {.verb = Verb::group, .why = std::string(why), .actions = std::move(actions), .receipt = std::string(receipt)});
}

Status Save::take_shared(const std::filesystem::path& save) {
    using namespace detail;
    const auto history = guarded([&] { return open_history(save); });
    const auto other = history ? (*history)->state_at((*history)->last_seq()) : history.error();
    if (!other) return other.error();
    if (other->rules->game_id != state().game_id())
        return Error{ErrorCode::other_game, "that save belongs to the game " + in_quotes(other->rules->game_id)};
    const std::string source =
        other->sharing.is_profile ? "from the profile" : from_slot(utf8_path((*history)->subject().shown));
    return session_->receive([&](Game& game) { Join(game, *other, source, Join::Cause::gift).take_everything(); });
}

Status Save::checkpoint(std::string_view name) { return perform({.verb = Verb::checkpoint, .id = std::string(name)}); }
Status Save::rewind(std::string_view checkpoint) {
    return perform({.verb = Verb::rewind, .id = std::string(checkpoint)});
}
Status Save::rewind_to(Seq seq) { return perform({.verb = Verb::rewind, .seq = seq}); }

Status Save::perform(const Action& action) { return session_->perform(action); }
Status Save::perform(Verb verb, std::string_view id, Amount number, std::string_view why) {
    return session_->perform(verb, id, number, why);
}

Result<Handle> Save::handle(Kind kind, std::string_view id) { return session_->handle(kind, id); }
Status Save::perform(Verb verb, Handle subject, Amount number, std::string_view why) {
    return session_->perform(verb, subject, number, why);
}

Result<PreparedFrame> Save::prepare_frame(const std::vector<std::pair<Verb, std::string>>& calls) {
    PreparedFrame frame;
    for (const auto& [verb, id] : calls) {
        if (!detail::fits_a_frame(verb)) return detail::not_for_a_frame(verb);
        const auto subject = handle(*detail::info_of(verb).kind, id);
        if (!subject) return subject.error();
        frame.push_back({verb, *subject});
    }
    return frame;
}

Status Save::perform_frame(std::span<const FrameCall> frame, std::span<const Amount> numbers, GameTime elapsed,
                           std::string_view why) {
    return session_->perform_frame(frame, numbers, elapsed, why);
}

std::optional<Amount> Save::read(Measure measure, Handle subject) const { return session_->read(measure, subject); }

Save::Connection Save::on_currency(std::function<void(const CurrencyChange&)> listener, Hear hear) {
    return connect(session_, Topic::currency, std::move(listener), hear);
}
Save::Connection Save::on_generator(std::function<void(const GeneratorChange&)> listener, Hear hear) {
    return connect(session_, Topic::generator, std::move(listener), hear);
}
Save::Connection Save::on_stat(std::function<void(const StatChange&)> listener, Hear hear) {
    return connect(session_, Topic::stat, std::move(listener), hear);
}
Save::Connection Save::on_flag(std::function<void(const Toggle&)> listener, Hear hear) {
    return connect(session_, Topic::flag, std::move(listener), hear);
}
Save::Connection Save::on_knowledge(std::function<void(const Toggle&)> listener, Hear hear) {
    return connect(session_, Topic::knowledge, std::move(listener), hear);
}
Save::Connection Save::on_goal(std::function<void(const Toggle&)> listener, Hear hear) {
    return connect(session_, Topic::goal, std::move(listener), hear);
}
Save::Connection Save::on_chapter(std::function<void(const Toggle&)> listener, Hear hear) {
    return connect(session_, Topic::chapter, std::move(listener), hear);
}
Save::Connection Save::on_value(std::function<void(const ValueChange&)> listener, Hear hear) {
    return connect(session_, Topic::value, std::move(listener), hear);
}
Save::Connection Save::on_place(std::function<void(const PlaceChange&)> listener, Hear hear) {
    return connect(session_, Topic::place, std::move(listener), hear);
}
Save::Connection Save::on_item(std::function<void(const ItemChange&)> listener, Hear hear) {
    return connect(session_, Topic::item, std::move(listener), hear);
}
Save::Connection Save::on_progress(std::function<void(const ProgressChange&)> listener) {
    return connect(session_, Topic::progress, std::move(listener), Hear::from_now);
}
Save::Connection Save::on_warning(std::function<void(const Warning&)> listener, Hear hear) {
    return connect(session_, Topic::warning, std::move(listener), hear);
}
Save::Connection Save::on_health(std::function<void(const Health&)> listener) {
    return connect(session_, Topic::health, std::move(listener), Hear::since_opening);
}

Health Save::health() const { return session_->health(); }
Status Save::flush() { return session_->flush(); }
Result<SaveSummary> Save::export_to(const std::filesystem::path& file, Overwrite overwrite) {
    return session_->export_to(file, {.overwrite = overwrite});
}
Result<SaveSummary> Save::export_to(const std::filesystem::path& file, const ExportOptions& options) {
    return session_->export_to(file, options);
}
Result<std::string> Save::export_bytes(std::optional<std::uint64_t> limit) {
    return session_->export_bytes({.limit = limit});
}
Result<std::string> Save::export_code() { return session_->export_bytes({.text = true}); }
Result<TrimReport> Save::trim(std::uint64_t limit) { return session_->trim(limit); }
Result<ImportReport> Save::import_bytes(std::string_view bytes, Keep keep) {
    return import_bytes_into_open(*session_, bytes, keep);
}
Result<ImportReport> Save::import_from(const std::filesystem::path& file, Keep keep) {
    return import_into_open(*session_, file, keep);
}
Result<ImportReport> Save::start_over() { return detail::start_over(*session_); }
Status Save::close() { return session_->close(); }

}  // namespace waymark
