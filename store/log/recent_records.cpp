#include "store/log/recent_records.hpp"

#include <algorithm>
#include <bit>

#include "events/codec/failure.hpp"

namespace waymark::detail {
namespace {

Seq last_event(std::string_view record) { return peek_frame(record)->seq; }
bool is_kind(std::string_view record, RecordKind kind) { return peek_frame(record)->kind == kind; }

}  // namespace

RecentRecords::RecentRecords(const std::shared_ptr<const Records>& records)
    : RecentRecords(records, records->head().packed) {
    add(end_of(*records));
}

void RecentRecords::add(std::vector<std::string> records) {
    constexpr const char* senseless = "its records do not end where they should";
    Head head = decode_head(records.back());
    records.pop_back();
    std::string run;
    if (head.last.seq > head.sealed) {
        check_format(!records.empty() && is_kind(records.back(), RecordKind::run), senseless);
        run = std::move(records.back());
        records.pop_back();
    }
    const auto loose = std::ranges::find_if(records, [&](auto& record) { return last_event(record) > head.packed; });
    const auto added = static_cast<std::size_t>(records.end() - loose);
    const Seq packed_before = packed_.empty() ? older_end_ : last_event(packed_.back());
    check_format(head.packed == (loose == records.begin() ? packed_before : last_event(*std::prev(loose))) &&
                     added <= head.loose_chunks && head.loose_chunks - added <= loose_.size(),
                 senseless);
    const std::size_t kept = head.loose_chunks - added;
    const Seq kept_end = kept > 0 ? last_event(loose_[kept - 1]) : head.packed;
    check_format(head.sealed == (added > 0 ? last_event(records.back()) : kept_end), senseless);

    packed_.reserve(std::bit_ceil(packed_.size() + records.size()));
    loose_.reserve(std::bit_ceil(std::size_t{head.loose_chunks}));
    loose_.resize(kept);
    std::move(records.begin(), loose, std::back_inserter(packed_));
    std::move(loose, records.end(), std::back_inserter(loose_));
    run_ = std::move(run);
    head_ = std::move(head);
}

void RecentRecords::rest_on(std::shared_ptr<const Chunks> older, Seq older_end) {
    older_ = std::move(older);
    older_end_ = older_end;
    std::erase_if(packed_, [&](const std::string& record) { return last_event(record) <= older_end; });
}

void RecentRecords::each_chunk(Seq after, const RecordVisitor& visit) const {
    bool going = true;
    if (after < older_end_) {
        older_->each_chunk(after, [&](std::string_view chunk) {
            const auto frame = peek_frame(chunk);
            if (frame && frame->seq > older_end_ && is_intact(chunk)) return false;
            going = visit(chunk);
            return going;
        });
    }
    for (const auto* list : {&packed_, &loose_}) {
        for (const std::string& record : *list) {
            if (going && last_event(record) > after && !is_kind(record, RecordKind::snapshot)) going = visit(record);
        }
    }
}

std::string RecentRecords::snapshot_until(Seq seq) const {
    for (auto record = packed_.rbegin(); record != packed_.rend(); ++record) {
        if (is_kind(*record, RecordKind::snapshot) && last_event(*record) <= seq) return *record;
    }
    return older_->snapshot_until(std::min(seq, older_end_));
}

std::string RecentRecords::snapshot_after(Seq seq) const {
    if (std::string older = seq < older_end_ ? older_->snapshot_after(seq) : ""; !older.empty()) return older;
    for (const std::string& record : packed_) {
        if (is_kind(record, RecordKind::snapshot) && last_event(record) > seq) return record;
    }
    return {};
}

std::vector<std::string> records_of(const Commit& commit) {
    std::vector<std::string> records = commit.packed;
    for (const std::string* record : {&commit.loose, &commit.run, &commit.head_record}) {
        if (!record->empty()) records.push_back(*record);
    }
    return records;
}

std::vector<std::string> end_of(const Records& records) {
    std::vector<std::string> end;
    each_record(records, records.head().packed, [&](std::string_view record) {
        end.emplace_back(record);
        return true;
    });
    return end;
}

Position start_of(const std::vector<std::string>& end) {
    return end.size() == 1 ? decode_head(end.front()).last : extent_of(end.front()).before;
}

}  // namespace waymark::detail
