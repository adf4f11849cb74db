#include "events/codec/trim_note.hpp"

#include "events/amount_parts.hpp"
#include "events/codec/marks.hpp"
#include "events/limits.hpp"

namespace waymark::detail {
namespace {

constexpr const char* senseless_note = "its note of the trimmed history makes no sense";

template <class Builder>
void write_number(Builder out, const Amount& amount) {
    out.setCoefficient(AmountParts::coefficient(amount));
    out.setExponent(amount.is_zero() ? 0 : AmountParts::exponent(amount));
}

template <class Reader>
Amount read_number(Reader in) {
    const auto amount = AmountParts::checked(in.getCoefficient(), in.getExponent());
    check_format(amount.has_value(), senseless_note);
    return *amount;
}

void write_tally(schema::TrimNote::Tally::Builder out, const TrimNote::Tally& tally) {
    out.setStat(tally.stat);
    out.setNotes(tally.notes);
    out.setRound(tally.round);
    out.setIsCut(tally.is_cut);
    auto stretches = out.initStretches(static_cast<unsigned>(tally.stretches.size()));
    for (unsigned index = 0; const auto& [writer, end] : tally.stretches) {
        stretches[index].setWriter(writer);
        write_number(stretches[index++], end);
    }
}

TrimNote::Tally read_tally(schema::TrimNote::Tally::Reader in, Seq last) {
    check_format(in.getStat() < no_ordinal && in.getNotes() <= last, senseless_note);
    TrimNote::Tally tally{static_cast<Ordinal>(in.getStat()), {}, in.getNotes(), in.getRound(), in.getIsCut()};
    for (const auto stretch : in.getStretches()) {
        const Amount end = read_number(stretch);
        check_format(end > (tally.stretches.empty() ? Amount() : tally.stretches.back().end), senseless_note);
        tally.stretches.push_back({stretch.getWriter(), end});
    }
    return tally;
}

}  // namespace

std::string encode_trim_note(const TrimNote& note) {
    capnp::MallocMessageBuilder message;
    auto out = message.initRoot<schema::TrimNote>();
    auto peaks = out.initPeaks(static_cast<unsigned>(note.peaks.size()));
    for (unsigned index = 0; const auto& [kind, subject, amount] : note.peaks) {
        auto peak = peaks[index++];
        peak.setIsStat(kind == Kind::stat);
        peak.setSubject(subject);
        write_number(peak, amount);
    }
    auto completions = out.initCompletions(static_cast<unsigned>(note.completions.size()));
    TrimNote::Completion before;
    for (unsigned index = 0; const TrimNote::Completion& done : note.completions) {
        auto completion = completions[index++];
        completion.setGoal(done.goal);
        completion.setSeqStep(done.seq - before.seq);
        completion.setTimeStep(static_cast<std::uint64_t>(done.time - before.time));
        before = done;
    }
    write_sync_marks(out.initMarks(static_cast<unsigned>(note.marks.size())), note.marks, 0);
    auto undone = out.initUndoneMigrators(static_cast<unsigned>(note.undone_migrators.size()));
    for (unsigned index = 0; const std::string& name : note.undone_migrators) undone.set(index++, as_data(name));
    if (!note.tallies.empty()) {
        auto tallies = out.initTallies(static_cast<unsigned>(note.tallies.size()));
        for (unsigned index = 0; const TrimNote::Tally& tally : note.tallies) write_tally(tallies[index++], tally);
    }
    out.setTallyHash(note.tally_hash);
    out.setIsForRules(note.is_for_rules);
    return flat_bytes(message);
}

TrimNote decode_trim_note(std::string_view message, Seq last) {
    return read_message<schema::TrimNote>(message, [&](schema::TrimNote::Reader in) {
        TrimNote note{.marks = read_sync_marks(in.getMarks(), 0, last),
                      .tally_hash = in.getTallyHash(),
                      .is_for_rules = in.getIsForRules()};
        for (const auto peak : in.getPeaks()) {
            check_format(peak.getSubject() < no_ordinal, senseless_note);
            note.peaks.push_back({peak.getIsStat() ? Kind::stat : Kind::currency,
                                  static_cast<Ordinal>(peak.getSubject()), read_number(peak)});
        }
        TrimNote::Completion done;
        for (const auto next : in.getCompletions()) {
            check_format(next.getGoal() < no_ordinal && next.getSeqStep() <= last - done.seq &&
                             next.getTimeStep() <= static_cast<std::uint64_t>(limits::time - done.time),
                         senseless_note);
            done = {static_cast<Ordinal>(next.getGoal()), done.seq + next.getSeqStep(),
                    done.time + static_cast<GameTime>(next.getTimeStep())};
            note.completions.push_back(done);
        }
        for (const auto name : in.getUndoneMigrators()) note.undone_migrators.emplace_back(as_view(name));
        for (const auto tally : in.getTallies()) note.tallies.push_back(read_tally(tally, last));
        return note;
    });
}

}  // namespace waymark::detail
