#include "events/codec/squeeze.hpp"

#include <zstd.h>

#include <array>
#include <memory>

#include "events/amount_parts.hpp"
#include "events/codec/bytes.hpp"
#include "events/codec/message.hpp"

namespace waymark::detail {
namespace {

using capnp::AnyList;
using capnp::AnyPointer;
using capnp::AnyStruct;
using capnp::ElementSize;

/// The numbers are stored.
enum class Target : std::uint8_t { nothing, record, bytes, records, pointers, list_of_32, list_of_64 };
enum Stream : std::uint8_t { targets, lengths, zeros, digits, texts, stream_count };

constexpr const char* senseless_code = "its content makes no sense";

[[noreturn]] void refuse_large_code() {
    throw_error(ErrorCode::too_large,
                "a save code holds at most " + std::to_string(limits::code_bytes >> 20U) + " MiB, once unpacked");
}

class TreeWriter {
public:
    void pointer(AnyPointer::Reader from) {
        if (from.isNull()) return start(Target::nothing);
        if (from.isStruct()) {
            start(Target::record);
            const auto one = from.getAs<AnyStruct>();
            sizes(one);
            return record(one);
        }
        auto list = from.getAs<AnyList>();
        put_varint(streams[lengths], list.size());
        switch (list.getElementSize()) {
            case ElementSize::BYTE:
                start(Target::bytes);
                streams[texts] += as_view(list.getRawBytes());
                break;
            case ElementSize::FOUR_BYTES:
                start(Target::list_of_32);
                for (const std::uint32_t one : list.as<capnp::List<std::uint32_t>>()) number(one);
                break;
            case ElementSize::EIGHT_BYTES:
                start(Target::list_of_64);
                for (const std::int64_t one : list.as<capnp::List<std::int64_t>>()) number(one);
                break;
            case ElementSize::POINTER:
                start(Target::pointers);
                for (const auto one : list.as<capnp::List<AnyPointer>>()) pointer(one);
                break;
            case ElementSize::INLINE_COMPOSITE: {
                start(Target::records);
                const auto records = list.as<capnp::List<AnyStruct>>();
                sizes(list.size() > 0 ? records[0] : AnyStruct::Reader());
                for (const auto one : records) record(one);
                break;
            }
            default: throw_error(ErrorCode::invalid_input, "a save code cannot hold this kind of list");
        }
    }

    std::array<std::string, stream_count> streams;

private:
    void start(Target target) { streams[targets] += static_cast<char>(target); }

    void sizes(AnyStruct::Reader from) {
        put_varint(streams[targets], from.getDataSection().size() / sizeof(capnp::word));
        put_varint(streams[targets], from.getPointerSection().size());
    }

    void record(AnyStruct::Reader from) {
        const std::string_view data = as_view(from.getDataSection());
        for (std::size_t at = 0; at < data.size(); at += sizeof(capnp::word)) number(load<std::int64_t>(&data[at]));
        for (const auto one : from.getPointerSection()) pointer(one);
    }

    /// A coefficient has 18 digits, and most of them are often zeros. The count is 0 for the number 0.
    void number(std::int64_t whole) {
        char count = whole == 0 ? 0 : 1;
        for (; whole != 0 && whole % 10 == 0; whole /= 10) ++count;
        streams[zeros] += count;
        if (whole != 0) put_varint(streams[digits], zigzag(whole));
    }
};

class TreeReader {
public:
    explicit TreeReader(ByteReader in) {
        std::array<std::uint64_t, stream_count> sizes{};
        for (std::uint64_t& size : sizes) size = in.varint();
        for (const std::uint64_t size : sizes) streams_.emplace_back(in.take(size));
        check_format(in.done(), senseless_code);
    }

    [[nodiscard]] bool done() const { return streams_[targets].done(); }

    void pointer(AnyPointer::Builder to, int depth = 0) {
        constexpr int deepest = 16;
        const std::uint64_t stored = streams_[targets].varint();
        check_format(depth < deepest && stored <= static_cast<std::uint64_t>(Target::list_of_64), senseless_code);
        switch (static_cast<Target>(stored)) {
            case Target::nothing: break;
            case Target::record: {
                const auto [words, pointers] = sizes();
                spend(1, words + pointers);
                return record(to.initAsAnyStruct(words, pointers), depth);
            }
            case Target::bytes: return to.setAs<capnp::Data>(as_data(streams_[texts].take(streams_[lengths].varint())));
            case Target::records: {
                const auto [words, pointers] = sizes();
                for (auto one : to.initAsListOfAnyStruct(words, pointers, length(words + pointers))) record(one, depth);
                break;
            }
            case Target::pointers:
                for (auto one : to.initAsAnyList(ElementSize::POINTER, length(1)).as<capnp::List<AnyPointer>>())
                    pointer(one, depth + 1);
                break;
            case Target::list_of_32: return numbers<std::uint32_t>(to);
            case Target::list_of_64: return numbers<std::uint64_t>(to);
        }
    }

private:
    /// Counts words before they are allocated.
    void spend(std::uint64_t count, std::uint64_t words) {
        words = std::max<std::uint64_t>(words, 1);
        if (count > words_left_ / words) refuse_large_code();
        words_left_ -= count * words;
    }

    unsigned length(unsigned words) {
        const std::uint64_t count = streams_[lengths].varint();
        spend(count, words);
        return static_cast<unsigned>(count);
    }

    std::pair<std::uint16_t, std::uint16_t> sizes() {
        const std::uint64_t words = streams_[targets].varint();
        const std::uint64_t pointers = streams_[targets].varint();
        check_format(words <= UINT8_MAX && pointers <= UINT8_MAX, senseless_code);
        return {words, pointers};
    }

    void record(AnyStruct::Builder to, int depth) {
        auto data = to.getDataSection();
        for (std::size_t at = 0; at < data.size(); at += sizeof(capnp::word))
            store(reinterpret_cast<char*>(&data[at]), number());
        for (auto one : to.getPointerSection()) pointer(one, depth + 1);
    }

    template <class Number>
    void numbers(AnyPointer::Builder to) {
        auto list = to.initAs<capnp::List<Number>>(length(1));
        for (unsigned index = 0; index < list.size(); ++index) list.set(index, static_cast<Number>(number()));
    }

    std::uint64_t number() {
        const std::uint64_t count = streams_[zeros].varint();
        check_format(count < powers_of_ten.size(), senseless_code);
        return count == 0 ? 0 : unzigzag(streams_[digits].varint()) * powers_of_ten[count - 1];
    }

    std::vector<ByteReader> streams_;
    std::uint64_t words_left_ = limits::code_bytes / 2;
};

}  // namespace

std::string squeeze(std::span<const std::string> messages) {
    TreeWriter tree;
    for (const std::string& message : messages) {
        if (message.size() > 2 * limits::code_bytes) refuse_large_code();
        read_message<AnyPointer>(message, [&](AnyPointer::Reader root) { tree.pointer(root); });
    }
    std::string sizes;
    for (const std::string& stream : tree.streams) put_varint(sizes, stream.size());
    tree.streams.front().insert(0, sizes);
    std::size_t size = 0;
    for (const std::string& stream : tree.streams) size += stream.size();
    if (size > limits::code_bytes) refuse_large_code();

    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    constexpr std::size_t small = std::size_t{64} << 10U;
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, size < small ? 19 : 6);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), size);
    std::string packed(ZSTD_compressBound(size) + 64, '\0');
    ZSTD_outBuffer out{packed.data(), packed.size(), 0};
    // Each stream gets blocks of its own, and so codes that fit it.
    for (const std::string& stream : tree.streams) {
        ZSTD_inBuffer in{stream.data(), stream.size(), 0};
        const auto then = &stream == &tree.streams.back() ? ZSTD_e_end : ZSTD_e_flush;
        if (ZSTD_compressStream2(context.get(), &out, &in, then) != 0) throw std::bad_alloc();
    }
    packed.resize(out.pos);
    return packed;
}

std::vector<std::string> unsqueeze(std::string_view bytes) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    check_format(size != ZSTD_CONTENTSIZE_ERROR, senseless_code);
    if (size > limits::code_bytes) refuse_large_code();
    std::string content(static_cast<std::size_t>(size), '\0');
    check_format(ZSTD_decompress(content.data(), content.size(), bytes.data(), bytes.size()) == size, senseless_code);

    constexpr std::size_t most_messages = 8;
    std::vector<std::string> messages;
    for (TreeReader tree{ByteReader(content)}; !tree.done();) {
        check_format(messages.size() < most_messages, senseless_code);
        capnp::MallocMessageBuilder message;
        tree.pointer(message.getRoot<AnyPointer>());
        messages.push_back(flat_bytes(message));
    }
    return messages;
}

}  // namespace waymark::detail
