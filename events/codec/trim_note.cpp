#include "events/codec/trim_note.hpp"

#include "events/amount_parts.hpp"
#include "events/codec/marks.hpp"
#include "events/limits.hpp"

namespace waymark::detail {

std::string encode_trim_note(const TrimNote& note) {
    capnp::MallocMessageBuilder message;
    auto out = message.initRoot<schema::TrimNote>();
    auto peaks = out.initPeaks(static_cast<unsigned>(note.peaks.size()));
    for (unsigned index = 0; const auto& [kind, subject, amount] : note.peaks) {
        auto peak = peaks[index++];
        peak.setIsStat(kind == Kind::stat);
        peak.setSubject(subject);
        peak.setCoefficient(AmountParts::coefficient(amount));
        peak.setExponent(amount.is_zero() ? 0 : AmountParts::exponent(amount));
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
    return flat_bytes(message);
}

TrimNote decode_trim_note(std::string_view message, Seq last) {
    constexpr const char* senseless = "its note of the trimmed history makes no sense";
    return read_message<schema::TrimNote>(message, [&](schema::TrimNote::Reader in) {
        TrimNote note{.marks = read_sync_marks(in.getMarks(), 0, last)};
        for (const auto peak : in.getPeaks()) {
            const auto amount = AmountParts::checked(peak.getCoefficient(), peak.getExponent());
            check_format(amount && peak.getSubject() < no_ordinal, senseless);
            note.peaks.push_back(
                {peak.getIsStat() ? Kind::stat : Kind::currency, static_cast<Ordinal>(peak.getSubject()), *amount});
        }
        TrimNote::Completion done;
        for (const auto next : in.getCompletions()) {
            check_format(next.getGoal() < no_ordinal && next.getSeqStep() <= last - done.seq &&
                             next.getTimeStep() <= static_cast<std::uint64_t>(limits::time - done.time),
                         senseless);
            done = {static_cast<Ordinal>(next.getGoal()), done.seq + next.getSeqStep(),
                    done.time + static_cast<GameTime>(next.getTimeStep())};
            note.completions.push_back(done);
        }
        for (const auto name : in.getUndoneMigrators()) note.undone_migrators.emplace_back(as_view(name));
        return note;
    });
}

}  // namespace waymark::detail
