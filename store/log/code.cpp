#include "store/log/code.hpp"

#include <xxhash.h>

#include "events/codec/code_text.hpp"
#include "events/codec/squeeze.hpp"
#include "events/codec/trim_note.hpp"
#include "events/limits.hpp"
#include "projections/rules/chapters.hpp"
#include "projections/rules/stored_rules.hpp"
#include "projections/rules/undefined_goals.hpp"
#include "projections/state/apply.hpp"
#include "store/log/headline.hpp"
#include "store/log/outline.hpp"
#include "store/log/record_file.hpp"
#include "store/log/snapshot.hpp"
#include "store/log/trim.hpp"

namespace waymark::detail {
namespace {

constexpr std::size_t marks_in_code = 4;

/// The messages of a code, in order. The run may be absent.
enum CodePart : std::uint8_t { code_header, code_state, code_note, code_run };

std::uint64_t rules_hash(std::string_view adoption) { return XXH3_64bits(adoption.data(), adoption.size()) >> 16U; }

std::string unpacked_column(capnp::Data::Reader column) {
    std::string content;
    ColumnUnpacker().unpack(as_view(column), limits::unpacked_bytes, content);
    return content;
}

/// The snapshot's own reader checks all of it.
Snapshot snapshot_in(schema::Code::Reader in, std::string_view state) {
    check_format(in.getSeq() > 0 && in.getSeq() < limits::seq / 2, "its number of events is out of range");
    const auto format = static_cast<std::uint32_t>(std::min<std::uint64_t>(in.getHistoryFormat(), UINT32_MAX));
    capnp::MallocMessageBuilder message;
    auto out = message.initRoot<schema::Snapshot>();
    out.setFormat(format);
    out.setHistoryFormat(format);
    out.setTime(in.getTime());
    out.setHash(in.getHash());
    out.setState(as_data(std::string(1, '\0').append(state)));
    if (in.hasKeys()) out.setKeys(as_data(std::string(1, '\0').append(as_view(in.getKeys()))));
    return decode_snapshot(make_record(RecordKind::snapshot, in.getSeq(), message));
}

/// The `data` of the adoption that the code's state is to have.
std::string adoption_for(schema::Code::Reader in, const Names& names, const RuleSet* offered) {
    RuleSet outline = read_outline(in, names);
    if (offered != nullptr) {
        RuleSet rules = *offered;
        drop_undefined_goals(rules);
        if (std::string adoption = encode_adoption(rules); rules_hash(adoption) == in.getRulesHash()) return adoption;
        // Rules that are not compiled get their chapters as they are adopted.
        drop_derived_goals(rules);
        rules.chapters = outline.chapters;
        if (std::string adoption = encode_adoption(rules); rules_hash(adoption) == in.getRulesHash()) return adoption;
        add_what_joining_needs(outline, rules, names);
    }
    return encode_adoption(outline);
}

/// Folds the open run into `state`, and returns its record.
std::string take_run(std::string_view message, Head& head, State& state) {
    const Seq count = read_message<schema::Chunk>(message, [](schema::Chunk::Reader in) { return in.getCount(); });
    std::string record = make_record(RecordKind::run, head.sealed + count, message);
    const Chunk run = decode_chunk(record, RecordKind::run);
    check_open_run(run.batch);
    check_format(run.before == head.last && run.batch.events.front().time >= state.time,
                 "the open run does not fit the history");
    or_throw(fold(state, run.batch.events, run.batch.texts));
    head.last = run.after;
    return record;
}

}  // namespace

std::string encode_code(const StoredHistory& history) {
    const std::string snapshot = present_snapshot(history, marks_in_code);
    const State state = history.restore(snapshot);
    capnp::MallocMessageBuilder header;
    auto out = header.initRoot<schema::Code>();
    out.setHistoryFormat(state.format);
    out.setSeq(state.seq);
    out.setTime(state.time);
    out.setWrittenAt(history.head().written_at);
    out.setRulesHash(rules_hash(encode_adoption(*state.rules)));
    write_outline(out, state);

    std::vector<std::string> parts(code_run);
    read_message<schema::Snapshot>(std::string_view(snapshot).substr(Frame::bytes), [&](schema::Snapshot::Reader in) {
        out.setHash(in.getHash());
        if (in.hasKeys()) out.setKeys(as_data(unpacked_column(in.getKeys())));
        parts[code_state] = unpacked_column(in.getState());
        parts[code_note] = unpacked_column(in.getNote());
    });
    parts[code_header] = flat_bytes(header);
    if (!history.open_run().empty()) parts.push_back(history.records().run().substr(Frame::bytes));
    std::string text = code_text(squeeze(parts));
    if (text.size() > limits::code_bytes) throw_error(ErrorCode::too_large, "its state is too large for a save code");
    return text;
}

std::shared_ptr<const Records> decode_code(std::string_view text, const RuleSet* rules) {
    const std::vector<std::string> parts = unsqueeze(payload_of_code(text));
    check_format(parts.size() == code_run || parts.size() == code_run + 1, "a part of it is missing");
    Snapshot snapshot;
    Head head{.revision = 1};
    read_message<schema::Code>(parts[code_header], [&](schema::Code::Reader in) {
        snapshot = snapshot_in(in, parts[code_state]);
        head.written_at = in.getWrittenAt();
        check_format(restore_rules(snapshot.state, adoption_for(in, snapshot.state.names, rules)),
                     "its state does not fit its rules");
    });
    State& state = snapshot.state;
    std::string records = encode_snapshot(state, snapshot.hash, decode_trim_note(parts[code_note], state.seq), true);
    head.packed = head.sealed = head.missing = head.trimmed = head.snapshot_seq = state.seq;
    head.snapshot_bytes = static_cast<std::uint32_t>(records.size());
    head.last = {state.seq, snapshot.hash};
    if (parts.size() > code_run) records += take_run(parts[code_run], head, state);
    head.time = state.time;
    head.format = std::max(state.format, trimmed_format);
    head.headline = headline_of(state);
    return records_in(file_header(FileKind::history, head.format) + records + encode_head(head));
}

}  // namespace waymark::detail
