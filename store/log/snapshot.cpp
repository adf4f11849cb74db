#include "store/log/snapshot.hpp"

#include <algorithm>
#include <numeric>

#include "events/amount_parts.hpp"
#include "events/codec/column.hpp"
#include "events/codec/message.hpp"
#include "events/codec/trim_note.hpp"
#include "events/limits.hpp"
#include "projections/rules/refs.hpp"
#include "projections/rules/stored_rules.hpp"
#include "projections/state/packed_ids.hpp"
#include "projections/text/packed_value.hpp"

namespace waymark::detail {
namespace {

using Stored = schema::State;
constexpr const char* senseless = "a snapshot makes no sense";

template <class Range>
unsigned size_of(const Range& range) {
    return static_cast<unsigned>(range.size());
}

template <class List, class Range, class Write>
void write_each(List list, const Range& range, Write write) {
    unsigned index = 0;
    for (const auto& element : range) write(list[index++], element);
}

template <class Range, class Text = std::identity>
void write_texts(capnp::List<capnp::Data>::Builder list, const Range& range, Text text = {}) {
    unsigned index = 0;
    for (const auto& element : range) list.set(index++, as_data(std::invoke(text, element)));
}

void write_amount(Stored::Amount::Builder out, Amount amount) {
    // An invalid amount is the one with no coefficient and yet an exponent.
    out.setCoefficient(AmountParts::coefficient(amount));
    out.setExponent(amount.is_zero() ? 0 : AmountParts::exponent(amount));
}

capnp::Data::Reader as_marks(const Marks& marks) {
    return as_data({reinterpret_cast<const char*>(marks.data()), marks.size()});
}

/// Keys outlast their values, so a game can have far more of them than of anything else.
bool packs_keys(const State& state) {
    constexpr Ordinal many_keys = 4096;
    return state.values.size() >= many_keys;
}

void write_values(Stored::Builder out, const State& state) {
    std::vector<Ordinal> listed = state.values.ordinals();
    if (packs_keys(state)) {
        out.setValueOrdinals(kj::arrayPtr(listed.data(), listed.size()));
    } else {
        listed.resize(state.values.size());
        std::iota(listed.begin(), listed.end(), 0);
    }
    write_texts(out.initValues(size_of(listed)), listed, [&](Ordinal key) { return state.values[key].json.stored(); });
}

void write_progress(Stored::Builder out, const State& state) {
    write_each(out.initCurrencies(size_of(state.currencies)), state.currencies, [](auto to, const Currency& from) {
        write_amount(to.initBalance(), from.balance);
        write_amount(to.initEarned(), from.earned);
        write_amount(to.initSpent(), from.spent);
    });
    write_each(out.initGenerators(size_of(state.generators)), state.generators, [](auto to, const Generator& from) {
        to.setOwned(from.owned);
        to.setPurchased(from.purchased_count);
        to.setUnlocked(from.unlocked);
        to.setAvailable(from.available);
    });
    out.setFlags(as_marks(state.flags));
    out.setKnowledge(as_marks(state.knowledge));
    out.setGoals(as_marks(state.goals));
    write_values(out, state);
}

void write_world(Stored::Builder out, const State& state) {
    out.setPlace(state.place);
    out.setVisited(as_marks(state.visited));
    out.setCarried(kj::arrayPtr(state.carried.data(), state.carried.size()));
    out.setInstalled(as_marks(state.installed));
    write_each(out.initPiles(size_of(state.piles)), state.piles, [](auto to, const auto& from) {
        to.setPlace(from.first.first);
        to.setItem(from.first.second);
        to.setCount(from.second.count);
        to.setUntouched(from.second.untouched);
        to.setAllotted(from.second.allotted);
    });
    out.setUsed(as_marks(state.used));
    out.setWorking(as_marks(state.working));
}

void write_format_2(Stored::Builder out, const State& state) {
    write_each(out.initStats(size_of(state.stats)), state.stats, [](auto to, const std::optional<Amount>& from) {
        if (from) write_amount(to.initValue(), *from);
    });
    std::vector<std::tuple<Measure, Ordinal, Count>> counts;
    state.counts.each([&](Measure measure, Ordinal subject, const Count& count) {
        if (count.value) counts.emplace_back(measure, subject, count);
    });
    write_each(out.initCounts(size_of(counts)), counts, [](auto to, const auto& from) {
        const auto& [measure, subject, count] = from;
        to.setMeasure(static_cast<std::uint8_t>(Counts::index_of(measure)));
        to.setSubject(subject);
        to.setSince(count.since);
        to.setUnknown(count.value == Count::unknown);
        if (!to.getUnknown()) write_amount(to.initValue(), *count.value);
    });
    write_each(out.initCheckpoints(size_of(state.checkpoints)), state.checkpoints, [](auto to, const auto& from) {
        to.setName(as_data(from.first));
        to.setSeq(from.second);
    });
    out.setHasRewinds(state.has_rewinds);
    auto prepaid = out.initPrepaid(static_cast<unsigned>(std::ranges::count(state.prepaid, 1)));
    for (Ordinal goal = 0, index = 0; goal < state.prepaid.size(); ++goal) {
        if (state.prepaid[goal] != 0) prepaid.set(index++, goal);
    }
}

void write_rates(Stored::Builder out, const State& state) {
    write_each(out.initRates(size_of(state.rates)), state.rates, [](auto to, const auto& from) {
        const auto& [thing, rate] = from;
        to.setIsStat(thing.first == Kind::stat);
        to.setSubject(thing.second);
        write_amount(to.initPerSecond(), rate.per_second);
        if (rate.limit) write_amount(to.initLimit(), *rate.limit);
        to.setSince(rate.since);
        if (rate.is_paused()) to.setPausedAt(rate.paused_at);
        to.setWhy(as_data(rate.why));
    });
    if (state.wall_clock) write_amount(out.initWallClock(), *state.wall_clock);
}

void write_sharing(Stored::Sharing::Builder out, const Sharing& sharing) {
    out.setIsProfile(sharing.is_profile);
    out.setProfile(as_data(sharing.profile));
    out.setWriter(sharing.writer);
    write_each(out.initSums(size_of(sharing.sums)), sharing.sums, [](auto to, const auto& from) {
        to.setStat(from.first);
        write_amount(to.initCredited(), from.second.credited);
        write_each(to.initParts(size_of(from.second.parts)), from.second.parts, [](auto part, const Contribution& one) {
            part.setWriter(one.writer);
            part.setSource(one.source);
            write_amount(part.initAmount(), one.amount);
        });
    });
    std::vector<Ordinal> unpaid;
    std::vector<Ordinal> owed;
    for (const auto& [goal, cause] : sharing.unpaid) (cause == Unpaid::owed ? owed : unpaid).push_back(goal);
    out.setUnpaid(kj::arrayPtr(unpaid.data(), unpaid.size()));
    out.setOwed(kj::arrayPtr(owed.data(), owed.size()));
    write_each(out.initReceipts(size_of(sharing.receipts)), sharing.receipts, [](auto to, const auto& from) {
        to.setId(as_data(from.first));
        to.setAction(as_data(from.second.action));
        to.setPosition(from.second.position);
        to.setIsOwed(from.second.is_owed);
    });
    write_texts(out.initSources(size_of(sharing.sources)), sharing.sources);
    auto origins = out.initOrigins(size_of(sharing.origins));
    for (unsigned kind = 0; kind < origins.size(); ++kind) {
        auto list = origins.init(kind, size_of(sharing.origins[kind]));
        for (unsigned ordinal = 0; ordinal < list.size(); ++ordinal) list.set(ordinal, sharing.origins[kind][ordinal]);
    }
}

/// Format 1 has no stats.
unsigned kinds_in(std::uint32_t format) { return static_cast<unsigned>(format > 1 ? kind_count : kind_count - 1); }

kj::Array<capnp::word> write_state(const State& state) {
    capnp::MallocMessageBuilder message;
    auto out = message.initRoot<Stored>();
    out.setAdoptedAt(state.adopted_at);
    out.setGoalsSuspended(state.goals_suspended);
    out.setJudgedAt(state.judged_at);
    out.setJudgedWithout(state.judged_without);
    auto names = out.initNames(kinds_in(state.format));
    for (unsigned kind = 0; kind < names.size(); ++kind) {
        const NameTable& table = state.names.tables[kind];
        if (&table == &state.names[Kind::value] && packs_keys(state)) continue;
        write_texts(names.init(kind, table.size()), table.ids());
    }
    write_texts(out.initMigrators(size_of(state.migrators)), state.migrators);
    write_progress(out, state);
    write_world(out, state);
    if (state.format > 1) write_format_2(out, state);
    if (state.format > 2) write_rates(out, state);
    if (!state.sharing.empty()) write_sharing(out.initSharing(), state.sharing);
    return capnp::messageToFlatArray(message);
}

/// Fills `list`, which already has one element for each name.
template <class Element, class List, class Read>
void read_each(std::vector<Element>& list, List stored, Read read) {
    check_format(stored.size() == list.size(), senseless);
    for (unsigned i = 0; i < list.size(); ++i) list[i] = read(stored[i]);
}

void read_marks(Marks& marks, capnp::Data::Reader stored) {
    read_each(marks, stored, [](std::uint8_t mark) {
        check_format(mark <= 1, senseless);
        return mark;
    });
}

std::int64_t read_count(std::int64_t count) {
    check_format(count >= 0 && count <= limits::count, senseless);
    return count;
}

std::string_view read_text(capnp::Data::Reader text, std::size_t limit) {
    check_format(text.size() <= limit, senseless);
    return as_view(text);
}

Amount read_amount(Stored::Amount::Reader in) {
    const auto amount = AmountParts::checked(in.getCoefficient(), in.getExponent());
    check_format(amount || in.getCoefficient() == 0, senseless);
    return amount.value_or(AmountParts::invalid());
}

void read_names(Stored::Reader in, State& state) {
    const auto names = in.getNames();
    check_format(names.size() == kinds_in(state.format), senseless);
    for (unsigned kind = 0; kind < names.size(); ++kind) {
        NameTable& table = state.names.tables[kind];
        for (const auto stored : names[kind]) {
            const std::string_view id = read_text(stored, limits::text_file_bytes);
            check_format(!id.empty(), senseless);
            table.assign(table.size(), id);
        }
    }
    state.make_room(state.names);
}

void read_progress(Stored::Reader in, State& state) {
    read_each(state.currencies, in.getCurrencies(), [](Stored::Currency::Reader from) {
        return Currency{read_amount(from.getBalance()), read_amount(from.getEarned()), read_amount(from.getSpent())};
    });
    read_each(state.generators, in.getGenerators(), [](Stored::Generator::Reader from) {
        return Generator{read_count(from.getOwned()), read_count(from.getPurchased()), from.getUnlocked(),
                         from.getAvailable()};
    });
    read_marks(state.flags, in.getFlags());
    read_marks(state.knowledge, in.getKnowledge());
    read_marks(state.goals, in.getGoals());
    const auto values = in.getValues();
    const auto ordinals = in.getValueOrdinals();
    const bool is_sparse = in.hasValueOrdinals();
    check_format(values.size() == (is_sparse ? ordinals.size() : state.values.size()), senseless);
    for (unsigned index = 0; index < values.size(); ++index) {
        const Ordinal key = is_sparse ? ordinals[index] : index;
        check_format(key < state.values.size(), senseless);
        const auto stored = read_text(values[index], limits::value_bytes);
        auto packed = from_stored_form(stored);
        if (!stored.empty()) state.values.edit(key) = packed ? Value::of(std::move(*packed)) : Value::of(stored);
    }
}

void read_world(Stored::Reader in, State& state) {
    const auto is_place = [&](Ordinal ordinal) { return ordinal == no_ordinal || ordinal < state.visited.size(); };
    state.place = in.getPlace();
    check_format(is_place(state.place), senseless);
    read_marks(state.visited, in.getVisited());
    read_each(state.carried, in.getCarried(), read_count);
    read_marks(state.installed, in.getInstalled());
    for (const auto pile : in.getPiles()) {
        check_format(is_place(pile.getPlace()) && pile.getItem() < state.carried.size(), senseless);
        state.piles[{pile.getPlace(), pile.getItem()}] = {read_count(pile.getCount()), read_count(pile.getUntouched()),
                                                          read_count(pile.getAllotted())};
    }
    read_marks(state.used, in.getUsed());
    read_marks(state.working, in.getWorking());
}

void read_format_2(Stored::Reader in, State& state) {
    read_each(state.stats, in.getStats(), [](Stored::Stat::Reader from) {
        return from.hasValue() ? std::optional(read_amount(from.getValue())) : std::nullopt;
    });
    for (const auto count : in.getCounts()) {
        check_format(count.getMeasure() < Counts::measures.size(), senseless);
        const Measure measure = Counts::measures[count.getMeasure()];
        check_format(count.getSubject() < (has_subject(measure) ? state.names[kind_measured_by(measure)].size() : 1),
                     senseless);
        state.counts.add(measure, count.getSubject(), count.getSince()).value =
            count.getUnknown() ? Count::unknown : read_amount(count.getValue());
    }
    for (const auto checkpoint : in.getCheckpoints())
        state.checkpoints.emplace(read_text(checkpoint.getName(), limits::id_bytes), checkpoint.getSeq());
    state.has_rewinds = in.getHasRewinds();
    state.knows_payments = in.hasPrepaid();
    for (const Ordinal goal : in.getPrepaid()) {
        check_format(goal < state.goals.size() && state.goals[goal] == 0, senseless);
        state.prepaid[goal] = 1;
    }
}

void read_rates(Stored::Reader in, State& state) {
    for (const auto from : in.getRates()) {
        const Kind kind = from.getIsStat() ? Kind::stat : Kind::currency;
        Rate& rate = state.rates[{kind, from.getSubject()}];
        rate = {read_amount(from.getPerSecond()), std::nullopt, from.getSince(),
                from.getPausedAt() < 0 ? never : from.getPausedAt(),
                std::string(read_text(from.getWhy(), limits::why_bytes))};
        if (from.hasLimit()) rate.limit = read_amount(from.getLimit());
        check_format(from.getSubject() < state.names[kind].size() && rate.per_second.valid() &&
                         rate.limit.value_or(0).valid() && rate.since >= -limits::time &&
                         rate.since <= std::min(state.time, rate.paused_at),
                     senseless);
    }
    if (in.hasWallClock()) state.wall_clock = read_amount(in.getWallClock());
}

void read_sharing(Stored::Sharing::Reader in, State& state) {
    Sharing& sharing = state.sharing;
    sharing.is_profile = in.getIsProfile();
    sharing.profile = read_text(in.getProfile(), limits::why_bytes);
    sharing.writer = in.getWriter();
    for (const auto phrase : in.getSources()) sharing.sources.emplace_back(read_text(phrase, limits::why_bytes));
    const auto read_source = [&](SourceRef source) {
        check_format(source <= sharing.sources.size(), senseless);
        return source;
    };
    for (const auto from : in.getSums()) {
        SharedSum& sum = sharing.sums[from.getStat()];
        sum.credited = read_amount(from.getCredited());
        check_format(from.getStat() < state.stats.size() && sum.credited.valid(), senseless);
        const auto parts = from.getParts();
        sum.parts.reserve(parts.size());
        for (const auto part : parts) {
            check_format(sum.parts.empty() || sum.parts.back().writer < part.getWriter(), senseless);
            sum.parts.push_back({part.getWriter(), read_amount(part.getAmount()), read_source(part.getSource())});
        }
    }
    for (const Ordinal goal : in.getUnpaid()) sharing.unpaid[goal] = Unpaid::earned_elsewhere;
    for (const Ordinal goal : in.getOwed()) sharing.unpaid[goal] = Unpaid::owed;
    for (const auto from : in.getReceipts()) {
        sharing.receipts.emplace(
            read_text(from.getId(), limits::id_bytes),
            Receipt{from.getPosition(), std::string(read_text(from.getAction(), limits::value_bytes)),
                    from.getIsOwed()});
    }
    const auto origins = in.getOrigins();
    check_format(origins.size() <= kind_count, senseless);
    for (unsigned kind = 0; kind < origins.size(); ++kind) {
        for (const SourceRef source : origins[kind]) sharing.origins[kind].push_back(read_source(source));
    }
}

void read_state(Stored::Reader in, State& state) {
    state.adopted_at = in.getAdoptedAt();
    state.goals_suspended = in.getGoalsSuspended();
    state.judged_at = in.getJudgedAt();
    state.judged_without = in.getJudgedWithout();
    check_format(state.adopted_at > 0 && state.adopted_at <= state.seq && state.time >= 0 && state.time <= limits::time,
                 senseless);
    read_names(in, state);
    for (const auto name : in.getMigrators()) state.migrators.emplace(read_text(name, limits::id_bytes));
    read_progress(in, state);
    read_world(in, state);
    read_format_2(in, state);
    read_rates(in, state);
    read_sharing(in.getSharing(), state);
}

template <class Read>
auto read_snapshot(std::string_view record, const Read& read) {
    check_record(record, RecordKind::snapshot);
    return read_message<schema::Snapshot>(record.substr(Frame::bytes), read);
}

std::string content_of(capnp::Data::Reader column) {
    std::string content;
    ColumnUnpacker().unpack(as_view(column), limits::unpacked_bytes, content);
    return content;
}

std::string snapshot_record(const State& state, HistoryHash hash, const TrimNote* note, bool with_rules) {
    std::size_t value_bytes = 0;
    for (const Ordinal key : state.values.ordinals()) value_bytes += state.values[key].json.size();
    std::string keys;
    for (Ordinal key = 0; packs_keys(state) && key < state.values.size(); ++key)
        PackedIds::append(keys, state.names[Kind::value].view(key));
    if (value_bytes + keys.size() > limits::unpacked_bytes) return {};
    const auto words = write_state(state);
    if (words.asBytes().size() > limits::unpacked_bytes) return {};

    capnp::MallocMessageBuilder message;
    auto out = message.initRoot<schema::Snapshot>();
    out.setFormat(state.format);
    if (packs_keys(state)) {
        out.setFormat(std::max<std::uint32_t>(state.format, 2));
        out.setHistoryFormat(state.format);
        out.setKeys(as_data(ColumnPacker().pack(keys)));
    }
    if (note != nullptr) {
        out.setFormat(std::max(state.format, trimmed_format));
        out.setHistoryFormat(state.format);
        out.setNote(as_data(ColumnPacker().pack(encode_trim_note(*note))));
    }
    if (with_rules) {
        out.setRules(as_data(ColumnPacker().pack(encode_adoption(*state.rules))));
        out.setRulesFrom(state.adopted_at);
    }
    out.setTime(state.time);
    out.setHash(hash);
    out.setState(as_data(ColumnPacker().pack(as_view(words.asBytes()))));
    return make_record(RecordKind::snapshot, state.seq, message);
}

}  // namespace

std::string encode_snapshot(const State& state, HistoryHash hash) {
    return snapshot_record(state, hash, nullptr, false);
}

std::string encode_snapshot(const State& state, HistoryHash hash, const TrimNote& note, bool with_rules) {
    return snapshot_record(state, hash, &note, with_rules);
}

Snapshot decode_snapshot(std::string_view record) {
    Snapshot snapshot;
    snapshot.state.seq = check_record(record, RecordKind::snapshot).seq;
    std::string state;
    read_message<schema::Snapshot>(record.substr(Frame::bytes), [&](schema::Snapshot::Reader in) {
        check_format_version(in.getFormat());
        snapshot.state.format = in.getFormat();
        if (in.hasKeys() || in.hasNote()) check_format_version(snapshot.state.format = in.getHistoryFormat());
        if (in.hasKeys())
            snapshot.state.names[Kind::value] = NameTable(std::make_shared<const PackedIds>(content_of(in.getKeys())));
        snapshot.state.time = in.getTime();
        snapshot.hash = in.getHash();
        state = content_of(in.getState());
    });
    read_message<Stored>(state, [&](Stored::Reader in) { read_state(in, snapshot.state); });
    return snapshot;
}

Position snapshot_position(std::string_view record) {
    const Seq seq = check_record(record, RecordKind::snapshot).seq;
    return {seq, read_message<schema::Snapshot>(record.substr(Frame::bytes), [](auto in) { return in.getHash(); })};
}

GameTime snapshot_time(std::string_view record) {
    return read_snapshot(record, [](auto in) { return in.getTime(); });
}

bool has_trim_note(std::string_view record) {
    return read_snapshot(record, [](auto in) { return in.hasNote(); });
}

std::shared_ptr<const TrimNote> trim_note_in(std::string_view record) {
    const std::string note = read_snapshot(record, [](auto in) { return content_of(in.getNote()); });
    return note.empty() ? nullptr : std::make_shared<const TrimNote>(decode_trim_note(note, peek_frame(record)->seq));
}

bool is_for_rules(std::string_view record) {
    const auto note = trim_note_in(record);
    return note && note->is_for_rules;
}

std::string rules_in(std::string_view record, Seq adopted_at) {
    return read_snapshot(record,
                         [&](auto in) { return in.getRulesFrom() == adopted_at ? content_of(in.getRules()) : ""; });
}

}  // namespace waymark::detail
