#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

// All that the program asks of ICU. Text is UTF-8 everywhere else.
namespace gamesweep::jobs {

struct Character {
  char32_t code;
  std::string_view bytes;
};

// Removes the first character of a text that is not empty. Bytes that are not UTF-8 give U+FFFD.
Character take_character(std::string_view& text);
// For bytes from outside a file, such as its name: those that are not UTF-8 become U+FFFD.
std::string as_utf8(std::string_view bytes);
std::string utf8_of(char32_t code);

// The columns that it takes in a terminal: none for an accent, and two for a Chinese character.
std::size_t character_width(char32_t code);
// Whether it shows as nothing or as a space, and is no plain space.
bool is_invisible(char32_t code);

// With each accent joined to its letter (NFC), and apart from it (NFD).
std::string composed(std::string_view text);
std::string decomposed(std::string_view text);
// Without case, accents and invisible characters, and with one kind of dash and of quotation mark.
std::string plain_letters(std::string_view text);

// Such as `windows-1252` or `latin1`.
bool is_encoding(const std::string& name);

// Turns a stream of bytes into text.
class TextDecoder {
 public:
  // A byte-order mark at the start of `opening` overrides the encoding. It comes out as U+FEFF.
  TextDecoder(std::string_view opening, const std::string& encoding);
  TextDecoder(const TextDecoder&) = delete;
  TextDecoder& operator=(const TextDecoder&) = delete;
  ~TextDecoder();

  // Appends the text of the stream's next bytes; none stand for its end. False at bytes that are no
  // character, with the text before them appended.
  [[nodiscard]] bool decode(std::string_view bytes, std::string& text);
  [[nodiscard]] const std::string& encoding() const { return encoding_; }

 private:
  struct Converters;

  std::string encoding_;
  std::unique_ptr<Converters> converters_;
};

}  // namespace gamesweep::jobs
