#pragma once

#include "events/codec/capnp_prelude.hpp"

#include <capnp/message.h>
#include <capnp/serialize.h>
#include <save.capnp.h>

#include <string>
#include <string_view>

#include "events/codec/failure.hpp"
#include "events/codec/record.hpp"

/// Between Cap'n Proto's types and plain bytes. Only the codecs' source files include this.
namespace waymark::detail {

inline capnp::Data::Reader as_data(std::string_view bytes) {
    // Cap'n Proto copies with memcpy, which must not be given a null pointer.
    return {reinterpret_cast<const kj::byte*>(bytes.empty() ? "" : bytes.data()), bytes.size()};
}

inline std::string_view as_view(kj::ArrayPtr<const kj::byte> data) {
    return {reinterpret_cast<const char*>(data.begin()), data.size()};
}

inline std::string flat_bytes(capnp::MessageBuilder& message) {
    return std::string(as_view(capnp::messageToFlatArray(message).asBytes()));
}

inline std::string make_record(RecordKind kind, Seq seq, capnp::MessageBuilder& message) {
    const auto words = capnp::messageToFlatArray(message);
    return make_record(kind, seq, as_view(words.asBytes()));
}

/// Calls `read` with the root of the message in `bytes`, which need not be aligned. `read` may visit each part once:
/// pointers that share a target cannot make it do more work than the size allows.
template <class Root, class Read>
auto read_message(std::string_view bytes, Read&& read) {
    check_format(!bytes.empty() && bytes.size() % sizeof(capnp::word) == 0, "a record's message is cut short");
    auto words = kj::heapArray<capnp::word>(bytes.size() / sizeof(capnp::word));
    bytes.copy(reinterpret_cast<char*>(words.begin()), bytes.size());
    try {
        capnp::ReaderOptions options;
        options.traversalLimitInWords = 2 * words.size();
        capnp::FlatArrayMessageReader reader(words, options);
        return read(reader.getRoot<Root>());
    } catch (const kj::Exception&) {
        throw_error(ErrorCode::damaged, "a record's message is malformed");
    }
}

}  // namespace waymark::detail
