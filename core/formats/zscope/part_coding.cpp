#include "core/formats/zscope/part_coding.h"

#include <zstd.h>

#include <memory>

#include "core/model/row_block.h"
#include "core/model/zone_block.h"

namespace zs::zscope {
namespace {

using Numbers = std::vector<std::uint64_t>;
using Pieces = std::vector<std::string>;
using BlockValues = std::array<std::array<std::uint64_t, kBlockZones>, ZoneBlock::kFields>;

std::uint64_t stepBetween(std::uint64_t before, std::uint64_t value) {
    return protozero::encode_zigzag64(static_cast<std::int64_t>(value - before));
}

std::uint64_t afterStep(std::uint64_t before, std::uint64_t step) { return before + protozero::decode_zigzag64(step); }

/// The lowest byte of every number, then the next, and so on: each such plane has statistics of its own.
void putNumbers(Pieces& out, const Numbers& values) {
    Numbers steps(values.size());
    std::int64_t saved = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        steps[i] = stepBetween(i == 0 ? 0 : values[i - 1], values[i]);
        saved += static_cast<int>(std::bit_width(values[i])) - static_cast<int>(std::bit_width(steps[i]));
    }
    // Steps between unrelated values often look a little narrower, and yet compress worse.
    const bool hasSteps = saved > 3 * std::ssize(values);
    const Numbers& chosen = hasSteps ? steps : values;
    std::uint64_t all = 0;
    for (const std::uint64_t value : chosen) all |= value;
    const auto planes = static_cast<unsigned>(std::bit_width(all) + 7) / 8;
    out.back() += static_cast<char>(planes << 1 | (hasSteps ? 1 : 0));
    for (unsigned plane = 0; plane < planes; ++plane) {
        if (out.back().size() > 256) out.emplace_back();
        for (const std::uint64_t value : chosen) out.back() += static_cast<char>(value >> (8 * plane));
    }
}

std::optional<Numbers> takeNumbers(std::string_view& in, std::size_t count) {
    if (in.empty()) return std::nullopt;
    const unsigned planes = static_cast<unsigned char>(in[0]) >> 1;
    if (planes > 8 || in.size() - 1 < planes * count) return std::nullopt;
    Numbers values(count);
    for (unsigned plane = 0; plane < planes; ++plane) {
        const std::string_view bytes = in.substr(1 + plane * count, count);
        for (std::size_t i = 0; i < count; ++i)
            values[i] |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * plane);
    }
    for (std::size_t i = 0; (in[0] & 1) != 0 && i < count; ++i)
        values[i] = afterStep(i == 0 ? 0 : values[i - 1], values[i]);
    in.remove_prefix(1 + planes * count);
    return values;
}

/// Self time plus 1 in the place of child time, or the other way round.
void swapChildTimes(BlockValues& values, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
        std::uint64_t& time = values[ZoneBlock::ChildTime][i];
        time = time == 0 ? 0 : values[ZoneBlock::Duration][i] - time + 1;
    }
}

/// `plain` has slack after it.
void putZones(Pieces& out, const std::uint8_t* plain, std::uint32_t zones) {
    std::array<std::array<Numbers, 3>, ZoneBlock::kFields> fields;  // widths, bases and values
    for (std::uint32_t first = 0; first < zones; first += kBlockZones) {
        const std::size_t size = std::min(kBlockZones, zones - first);
        const std::uint8_t* const widths = std::exchange(plain, plain + ZoneBlock::kFields);
        BlockValues values{};
        for (std::size_t field = 0; field < fields.size(); ++field) {
            if (fields[field][0].emplace_back(widths[field]) == 0) continue;
            fields[field][1].push_back(row_block::bitsAt(plain, 0, 64));
            for (std::size_t i = 0; i < size; ++i) values[field][i] = row_block::bitsAt(plain + 8, i, widths[field]);
            plain += 8 + (size * widths[field] + 7) / 8;
        }
        for (std::size_t i = size - 1; i > 0; --i) {
            values[ZoneBlock::Start][i] -= values[ZoneBlock::Start][i - 1] + values[ZoneBlock::Duration][i - 1];
            values[ZoneBlock::FirstChild][i] -= values[ZoneBlock::FirstChild][i - 1];
        }
        swapChildTimes(values, size);
        for (std::size_t field = 0; field < fields.size(); ++field) {
            if (widths[field] != 0) std::copy_n(values[field].begin(), size, std::back_inserter(fields[field][2]));
        }
    }
    for (const auto& field : fields) {
        for (const Numbers& numbers : field) putNumbers(out, numbers);
    }
}

/// One field of all the blocks of a part, and how much of it has been used.
struct FieldNumbers {
    Numbers widths;
    Numbers bases;
    Numbers values;
    std::size_t nextBase = 0;
    std::size_t nextValue = 0;
};

std::optional<FieldNumbers> takeField(std::string_view& in, std::uint32_t zones) {
    std::optional<Numbers> widths = takeNumbers(in, (zones + kBlockZones - 1) / kBlockZones);
    std::size_t blocks = 0;
    std::size_t count = 0;
    for (std::uint32_t block = 0; widths && block < widths->size(); ++block) {
        const std::uint64_t width = (*widths)[block];
        if (width > 56 && width != 64) return std::nullopt;
        blocks += width != 0 ? 1 : 0;
        count += width != 0 ? std::min(kBlockZones, zones - block * kBlockZones) : 0;
    }
    std::optional<Numbers> bases = takeNumbers(in, blocks);
    std::optional<Numbers> values = takeNumbers(in, count);
    if (!widths || !bases || !values) return std::nullopt;
    return FieldNumbers{std::move(*widths), std::move(*bases), std::move(*values)};
}

bool takeZones(std::string_view in, std::uint32_t zones, std::span<std::uint8_t> plain) {
    std::array<FieldNumbers, ZoneBlock::kFields> fields;
    for (FieldNumbers& field : fields) {
        std::optional<FieldNumbers> taken = takeField(in, zones);
        if (!taken) return false;
        field = std::move(*taken);
    }
    std::array<std::uint8_t, ZoneBlock::kMaxBytes> bytes{};
    for (std::uint32_t block = 0; block * kBlockZones < zones; ++block) {
        const std::size_t size = std::min(kBlockZones, zones - block * kBlockZones);
        BlockValues values{};
        for (std::size_t index = 0; index < fields.size(); ++index) {
            FieldNumbers& field = fields[index];
            bytes[index] = static_cast<std::uint8_t>(field.widths[block]);
            if (bytes[index] != 0)
                std::copy_n(&field.values[std::exchange(field.nextValue, field.nextValue + size)], size,
                            values[index].begin());
        }
        swapChildTimes(values, size);
        for (std::size_t i = 1; i < size; ++i) {
            values[ZoneBlock::Start][i] += values[ZoneBlock::Start][i - 1] + values[ZoneBlock::Duration][i - 1];
            values[ZoneBlock::FirstChild][i] += values[ZoneBlock::FirstChild][i - 1];
        }
        std::uint8_t* end = bytes.data() + fields.size();
        for (std::size_t index = 0; index < fields.size(); ++index) {
            if (bytes[index] == 0) continue;
            end = row_block::putBits(end, {&fields[index].bases[fields[index].nextBase++], 1}, 64);
            end = row_block::putBits(end, std::span(values[index]).first(size), bytes[index]);
        }
        if (end - bytes.data() > std::ssize(plain)) return false;
        plain = {std::copy(bytes.data(), end, plain.begin()), plain.end()};
    }
    return plain.empty();
}

bool takeRecords(std::string_view in, std::size_t words, std::span<std::uint8_t> plain) {
    if (words == 0 || plain.size() % (8 * words) != 0) return false;
    for (std::size_t word = 0; word < words; ++word) {
        const std::optional<Numbers> values = takeNumbers(in, plain.size() / (8 * words));
        if (!values) return false;
        for (std::size_t row = 0; row < values->size(); ++row)
            std::memcpy(&plain[8 * (row * words + word)], &(*values)[row], 8);
    }
    return true;
}

/// Each piece starts a block of zstd's, and so gets its own codes.
std::string compressPieces(const Pieces& pieces) {
    constexpr int kLevel = 5;
    std::size_t size = 0;
    for (const std::string& piece : pieces) size += piece.size();
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, kLevel);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), size);
    std::string packed(ZSTD_compressBound(size) + 16 * pieces.size(), '\0');
    ZSTD_outBuffer out{packed.data(), packed.size(), 0};
    for (const std::string& piece : pieces) {
        ZSTD_inBuffer in{piece.data(), piece.size(), 0};
        // With room for all of it, only memory can run out.
        if (ZSTD_compressStream2(context.get(), &out, &in, &piece == &pieces.back() ? ZSTD_e_end : ZSTD_e_flush) != 0)
            throw std::bad_alloc();
    }
    packed.resize(out.pos);
    return packed;
}

}  // namespace

std::string compressPart(PartShape shape, std::string plain) {
    if (shape.kind == PartShape::Kind::Bytes) return compressPieces({std::move(plain)});
    const std::size_t words = plain.size() / 8;
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(plain.append(row_block::kSlack, '\0').data());
    Pieces pieces(1);
    if (shape.kind == PartShape::Kind::Zones) putZones(pieces, bytes, shape.count);
    for (std::size_t word = 0; shape.kind == PartShape::Kind::Records && word < shape.count; ++word) {
        Numbers values;
        for (std::size_t at = word; at < words; at += shape.count) values.push_back(row_block::bitsAt(bytes, at, 64));
        putNumbers(pieces, values);
    }
    return compressPieces(pieces);
}

bool unpackPart(PartShape shape, std::span<const std::uint8_t> packed, std::span<std::uint8_t> plain) {
    constexpr std::uint32_t kMostZones = 1 << 16;
    if (shape.kind == PartShape::Kind::Bytes)
        return ZSTD_decompress(plain.data(), plain.size(), packed.data(), packed.size()) == plain.size();
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    if (size > 2 * kMostPartBytes || shape.count > kMostZones) return false;
    std::string numbers(size, '\0');
    if (ZSTD_decompress(numbers.data(), size, packed.data(), packed.size()) != size) return false;
    return shape.kind == PartShape::Kind::Zones
               ? takeZones(numbers, shape.count, plain)
               : shape.kind == PartShape::Kind::Records && takeRecords(numbers, shape.count, plain);
}

}  // namespace zs::zscope
