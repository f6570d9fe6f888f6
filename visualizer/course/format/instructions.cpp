#include "course/format/instructions.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "trace/words.h"

namespace loopscope {
namespace {

constexpr std::array<std::string_view, 6> control_labels{"Back", "Step",          "Over",
                                                         "Out",  "Next callback", "Next iteration"};

// In lower case, with a space before and after each word.
std::string spaced_words(std::string_view text) {
  std::string words = " " + lower_case(text) + " ";
  std::replace_if(
      words.begin(), words.end(), [](unsigned char letter) { return std::ispunct(letter) != 0; },
      ' ');
  return words;
}

bool tells_to_press(const Span& span) {
  const std::string words = spaced_words(span.text);
  constexpr std::array verbs{" press ", " click ", " open ", "按", "点击"};
  return !span.code && !span.strong &&
         std::any_of(verbs.begin(), verbs.end(),
                     [&](const char* verb) { return words.find(verb) != std::string::npos; });
}

std::size_t first_sentence_end(std::string_view text) {
  return std::min({text.find(". "), text.find("? "), text.find("。")});
}

std::vector<std::vector<Span>> sentences_of(const Block& block) {
  std::vector<std::vector<Span>> sentences(1);
  for (Span span : block.spans) {
    for (std::size_t end = 0; !span.code && !span.strong &&
                              (end = first_sentence_end(span.text)) != std::string::npos;) {
      sentences.back().push_back({.text = span.text.substr(0, end)});
      sentences.emplace_back();
      span.text.erase(0, end + 1);
    }
    sentences.back().push_back(std::move(span));
  }
  return sentences;
}

void read_count(std::string_view following, Instruction& instruction) {
  const std::string words = spaced_words(trimmed(following));
  constexpr auto counts = std::to_array<std::pair<std::string_view, int>>({{" twice ", 2},
                                                                           {" three times ", 3},
                                                                           {" a few times ", 3},
                                                                           {" four times ", 4},
                                                                           {" five times ", 5},
                                                                           {" six times ", 6},
                                                                           {" 两次", 2},
                                                                           {" 三次", 3}});
  for (const auto& [phrase, times] : counts) {
    if (words.starts_with(phrase)) instruction.times = times;
  }
  instruction.repeated = words.starts_with(" until ");
}

void read_sentence(const std::vector<Span>& sentence, std::vector<Instruction>& instructions) {
  for (std::size_t at = 0; at < sentence.size(); ++at) {
    const Span& span = sentence[at];
    const bool is_name = span.strong && std::isupper(static_cast<unsigned char>(span.text[0])) != 0;
    const bool is_clicked =
        span.code && at > 0 && spaced_words(trimmed(sentence[at - 1].text)).ends_with(" click ");
    if ((!is_name && !is_clicked) || span.text == "Next") continue;
    Instruction& instruction = instructions.emplace_back(Instruction{.label = span.text});
    const auto known = std::find(control_labels.begin(), control_labels.end(), span.text);
    if (known != control_labels.end())
      instruction.control = static_cast<Control>(known - control_labels.begin());
    if (at + 1 < sentence.size()) read_count(sentence[at + 1].text, instruction);
  }
}

}  // namespace

std::string_view label_of(Control control) {
  return control_labels[index_of(control)];
}

void press(Control control, Player& player) {
  switch (control) {
    case Control::back: return player.back();
    case Control::step: return player.step();
    case Control::over: return player.over();
    case Control::out: return player.out();
    case Control::next_callback: return player.next_callback();
    case Control::next_iteration: return player.next_iteration();
  }
}

std::vector<Instruction> instructions_in(const Prose& prose) {
  std::vector<Instruction> instructions;
  for (const Block& block : prose) {
    if (block.kind != Block::Kind::paragraph) continue;
    for (const std::vector<Span>& sentence : sentences_of(block)) {
      if (std::any_of(sentence.begin(), sentence.end(), tells_to_press))
        read_sentence(sentence, instructions);
    }
  }
  return instructions;
}

}  // namespace loopscope
