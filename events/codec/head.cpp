#include "events/codec/head.hpp"

#include "events/codec/message.hpp"
#include "events/limits.hpp"
#include "events/utf8.hpp"

namespace waymark::detail {
namespace {

constexpr unsigned usual_words = 64;

/// No more of `text` than an id may have, in whole characters.
capnp::Data::Reader as_id(std::string_view text) { return as_data(truncate_utf8(text, limits::id_bytes)); }

void write(schema::Head::Builder out, const Head& head) {
    out.setRevision(head.revision);
    out.setPacked(head.packed);
    out.setLooseChunks(head.loose_chunks);
    out.setSealed(head.sealed);
    out.setLast(head.last.seq);
    out.setLastHash(head.last.hash);
    out.setTime(head.time);
    out.setWrittenAt(head.written_at);
    out.setSnapshotSeq(head.snapshot_seq);
    out.setSnapshotBytes(head.snapshot_bytes);
    out.setMissing(head.missing);
    out.setFormat(head.format);
    out.setTrimmed(head.trimmed);
    out.setChaptersCompleted(head.headline.chapters_completed);
    out.setChaptersTotal(head.headline.chapters_total);
    out.setGameId(as_id(head.headline.game_id));
    out.setGameVersion(as_id(head.headline.game_version));
    out.setChapterId(as_id(head.headline.chapter_id));
    out.setChapterName(as_id(head.headline.chapter_name));
    if (!head.headline.fields.empty()) out.setFields(as_data(head.headline.fields));
}

Head read(schema::Head::Reader in) {
    const auto text = [](capnp::Data::Reader data) { return std::string(as_view(data)); };
    Head head{in.getRevision(),
              in.getPacked(),
              in.getLooseChunks(),
              in.getSealed(),
              {in.getLast(), in.getLastHash()},
              in.getTime(),
              in.getWrittenAt(),
              {text(in.getGameId()), text(in.getGameVersion()), text(in.getChapterId()), text(in.getChapterName()),
               in.getChaptersCompleted(), in.getChaptersTotal(), text(in.getFields())},
              in.getSnapshotSeq(),
              in.getSnapshotBytes(),
              in.getMissing(),
              in.getFormat(),
              in.getTrimmed()};
    check_format_version(head.format);
    const auto is_time = [](std::int64_t time) { return time >= 0 && time <= limits::time; };
    check_format(head.missing <= head.packed && head.trimmed <= head.packed && head.packed <= head.sealed &&
                     head.sealed <= head.last.seq && head.last.seq <= limits::seq && head.revision <= limits::seq &&
                     head.loose_chunks <= head.sealed - head.packed && head.loose_chunks <= UINT16_MAX &&
                     is_time(head.time) && is_time(head.written_at),
                 "the record of where the history ends makes no sense");
    return head;
}

std::string_view message_of(std::string_view record, RecordKind kind) {
    check_format(check_record(record, kind).size <= head_record_bytes, "a record is longer than its limit");
    return record.substr(Frame::bytes);
}

}  // namespace

std::string encode_head(const Head& head) {
    capnp::MallocMessageBuilder message(usual_words);
    write(message.initRoot<schema::Head>(), head);
    return make_record(RecordKind::head, head.last.seq, message);
}

Head decode_head(std::string_view record) {
    return read_message<schema::Head>(message_of(record, RecordKind::head), read);
}

std::string encode_witness(const Witness& witness) {
    capnp::MallocMessageBuilder message(usual_words);
    auto out = message.initRoot<schema::Witness>();
    write(out.initHead(), witness.head);
    out.setGeneration(witness.generation);
    out.setClosed(witness.closed);
    out.setCopiedSeq(witness.copied.seq);
    out.setCopiedBytes(witness.copied.bytes);
    return make_record(RecordKind::witness, witness.head.last.seq, message);
}

Witness decode_witness(std::string_view record) {
    return read_message<schema::Witness>(message_of(record, RecordKind::witness), [](schema::Witness::Reader in) {
        return Witness{
            read(in.getHead()), in.getGeneration(), in.getClosed(), {in.getCopiedSeq(), in.getCopiedBytes()}};
    });
}

}  // namespace waymark::detail
