#include "jobs/text/unicode.hpp"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <array>
#include <cstdint>
#include <stdexcept>

namespace gamesweep::jobs {
namespace {

void require_success(UErrorCode status) {
  if (U_FAILURE(status) != 0) throw std::runtime_error(std::string("ICU failed: ") + u_errorName(status));
}

icu::StringPiece piece_of(std::string_view text) {
  return {text.data(), static_cast<std::int32_t>(text.size())};
}

std::string in_normal_form(std::string_view text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* const normalizer = form(status);
  require_success(status);
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  normalizer->normalizeUTF8(0, piece_of(text), sink, nullptr, status);
  require_success(status);
  return result;
}

bool has_category(char32_t code, std::uint32_t categories) {
  return (U_GET_GC_MASK(static_cast<UChar32>(code)) & categories) != 0;
}

bool has_property(char32_t code, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(code), property) != 0;
}

}  // namespace

Character take_character(std::string_view& text) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  std::size_t length = 0;
  UChar32 code = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): within the macro.
  U8_NEXT_OR_FFFD(bytes, length, text.size(), code);
  const Character character{static_cast<char32_t>(code), code == 0xFFFD ? "\uFFFD" : text.substr(0, length)};
  text.remove_prefix(length);
  return character;
}

std::string as_utf8(std::string_view bytes) {
  std::string text;
  icu::UnicodeString::fromUTF8(piece_of(bytes)).toUTF8String(text);
  return text;
}

std::string utf8_of(char32_t code) {
  std::string text;
  icu::UnicodeString(static_cast<UChar32>(code)).toUTF8String(text);
  return text;
}

std::size_t character_width(char32_t code) {
  if (code < 0x80) return 1;
  if (has_category(code, U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) return 0;
  const std::int32_t width = u_getIntPropertyValue(static_cast<UChar32>(code), UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

bool is_invisible(char32_t code) { return code != ' ' && has_category(code, U_GC_Z_MASK | U_GC_CF_MASK); }

std::string composed(std::string_view text) { return in_normal_form(text, icu::Normalizer2::getNFCInstance); }

std::string decomposed(std::string_view text) {
  return in_normal_form(text, icu::Normalizer2::getNFDInstance);
}

std::string plain_letters(std::string_view text) {
  const std::string folded = decomposed(in_normal_form(text, icu::Normalizer2::getNFKCCasefoldInstance));
  std::string plain;
  for (std::string_view rest = folded; !rest.empty();) {
    const auto [code, bytes] = take_character(rest);
    if (has_category(code, U_GC_M_MASK)) continue;
    plain += has_property(code, UCHAR_DASH) ? "-" : has_property(code, UCHAR_QUOTATION_MARK) ? "'" : bytes;
  }
  return plain;
}

bool is_encoding(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  // `ucnv_open` alone would also take options after a comma, and the path of a table.
  return ucnv_countAliases(name.c_str(), &status) > 0 &&
         icu::LocalUConverterPointer(ucnv_open(name.c_str(), &status)).isValid() != 0;
}

struct TextDecoder::Converters {
  icu::LocalUConverterPointer from;
  icu::LocalUConverterPointer to;
  // ICU converts by way of UTF-16, which it keeps here between calls.
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
};

TextDecoder::TextDecoder(std::string_view opening, const std::string& encoding)
    : converters_(std::make_unique<Converters>()) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::StringPiece start = piece_of(opening);
  const char* const marked = ucnv_detectUnicodeSignature(start.data(), start.size(), nullptr, &status);
  encoding_ = marked != nullptr ? marked : encoding;
  converters_->from.adoptInstead(ucnv_open(encoding_.c_str(), &status));
  converters_->to.adoptInstead(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(converters_->from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  require_success(status);
}

TextDecoder::~TextDecoder() = default;

bool TextDecoder::decode(std::string_view bytes, std::string& text) {
  Converters& with = *converters_;
  const char* source = bytes.empty() ? "" : bytes.data();
  const char* const source_end = source + bytes.size();
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  while (status == U_BUFFER_OVERFLOW_ERROR) {
    status = U_ZERO_ERROR;
    const std::size_t before = text.size();
    text.resize(before + bytes.size() + 16);
    char* target = text.data() + before;
    ucnv_convertEx(with.to.getAlias(), with.from.getAlias(), &target, text.data() + text.size(), &source,
                   source_end, with.pivot.data(), &with.pivot_read, &with.pivot_written,
                   with.pivot.data() + with.pivot.size(), 0, bytes.empty() ? 1 : 0, &status);
    text.resize(static_cast<std::size_t>(target - text.data()));
  }
  if (U_SUCCESS(status) != 0) return true;
  icu::UnicodeString(with.pivot_read, static_cast<std::int32_t>(with.pivot_written - with.pivot_read))
      .toUTF8String(text);
  return false;
}

}  // namespace gamesweep::jobs
