#pragma once

#include <memory>
#include <string>

#include "events/codec/failure.hpp"
#include "store/log/archive.hpp"
#include "store/log/records.hpp"

namespace waymark::detail {

/// Whose failures these are, so that a message can say what is wrong with what, and what to do.
struct Subject {
    /// The path as the caller spelled it. Without one, failures keep their bare cause.
    std::string shown{};
    /// A file with no second copy beside it.
    bool is_export = false;
    /// Text that a player has pasted.
    bool is_code = false;

    /// What `shown` is for bytes or text that came with a call.
    static constexpr std::string_view given{"\0", 1};

    /// Such as `the save "a"`, or `the save code`.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] Error explain(Error error) const;

    /// Runs `work`, and explains the failure that it throws, which must be a bare cause.
    template <class Work>
    auto explaining(Work&& work) const -> decltype(work()) {
        try {
            return work();
        } catch (const Failure& failure) {
            throw Failure(explain(failure.error));
        }
    }
};

/// The events and states in some records. Beyond those of `Archive`, its functions throw `Failure`.
class StoredHistory final : public Archive {
public:
    explicit StoredHistory(std::shared_ptr<const Records> records, Subject subject = {});

    [[nodiscard]] Seq last_seq() const override { return head().last.seq; }
    [[nodiscard]] Seq sealed_seq() const override { return head().sealed; }
    [[nodiscard]] Status scan(Seq after, const BatchVisitor& visit) const override;
    [[nodiscard]] Seq missing() const override { return head().missing; }
    [[nodiscard]] Seq trimmed() const override { return head().trimmed; }
    [[nodiscard]] Result<Resumption> resume(Seq after) const override;
    [[nodiscard]] Result<State> snapshot(Seq seq, GameTime time) const override;

    [[nodiscard]] const Records& records() const { return *records_; }
    [[nodiscard]] const std::shared_ptr<const Records>& shared_records() const { return records_; }
    [[nodiscard]] const Head& head() const { return records_->head(); }
    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] const EventBatch& open_run() const { return run_.batch; }
    /// The hash of the events up to `seq`, which may be inside an action.
    [[nodiscard]] HistoryHash hash_at(Seq seq) const;
    /// The same, or nothing where the history is damaged or has a gap.
    [[nodiscard]] std::optional<HistoryHash> known_hash_at(Seq seq) const;
    /// The marks of the part that is trimmed.
    [[nodiscard]] std::span<const SyncMark> trimmed_marks() const;
    /// Whether nothing says that the sealed events do not pass through `position`.
    [[nodiscard]] bool may_pass(Position position) const;
    /// The state in one of its snapshots, with the rules that the history gives it.
    [[nodiscard]] State restore(std::string_view snapshot) const;

private:
    [[noreturn]] void breaks_off(Seq seq) const;
    [[nodiscard]] Skipped skipped_between(Seq after, Seq last) const;
    /// From a mark, a snapshot or the end of a chunk, for where the events that follow are gone.
    [[nodiscard]] std::optional<HistoryHash> stated_hash_at(Seq seq) const;
    [[nodiscard]] std::string adoption(Seq seq) const;
    void visit_events(Seq after, const BatchVisitor& visit) const;
    [[nodiscard]] std::string find_snapshot(Seq seq, GameTime time) const;

    std::shared_ptr<const Records> records_;
    Subject subject_;
    /// With no open run, it is empty and at the end.
    Chunk run_;
    /// Of the snapshot at `Head::trimmed`, once a comparison has read it.
    mutable std::shared_ptr<const TrimNote> note_;
};

/// Throws `Failure` unless the events are what a game may be handed as its open run.
void check_open_run(const EventBatch& run);

}  // namespace waymark::detail
