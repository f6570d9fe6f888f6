#include "course/problems/buffers_problem.h"

#include <fmt/format.h>

#include "course/problems/socket_text.h"

namespace loopscope {
namespace {

constexpr std::string_view length_question =
    "How many bytes does `buf` hold after each numbered call?";

ProgramText text_with_buffer(std::size_t number_column) {
  ProgramText text(0);
  text.main.emplace_back("struct evbuffer *buf = evbuffer_new();");
  text.number_column = number_column;
  return text;
}

std::string add_bytes_call(std::string_view bytes) {
  std::string literal;
  for (const char byte : bytes) {
    literal += byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : std::string(1, byte);
  }
  return fmt::format("evbuffer_add(buf, \"{}\", {});", literal, bytes.size());
}

std::vector<std::string> words_to_add(SeededRandom& random) {
  return random.shuffled<std::string>({"GET", "SET", "PING", "QUIT", "HELLO", "STATS", "DELETE"});
}

// One call asks for more than there can be, and a printf adds no zero byte.
Problem adds_and_drains(SeededRandom& random) {
  ProgramText text = text_with_buffer(44);
  const std::vector<std::string> words = words_to_add(random);
  text.main.emplace_back("char out[32];");
  text.end_paragraph();
  const auto take = [&](int size) {
    text.mark(random.heads() ? fmt::format("evbuffer_drain(buf, {});", size)
                             : fmt::format("evbuffer_remove(buf, out, {});", size));
  };
  const int too_many_at = random.between(0, 1);
  text.main.push_back(add_bytes_call(words[0]));
  for (int round = 0; round < 2; ++round) {
    const std::string& word = words[round + 1];
    text.mark(round == too_many_at ? add_bytes_call(word + "\r\n")
                                   : fmt::format(R"(evbuffer_add_printf(buf, "{} %d\n", {});)",
                                                 word, random.between(5, 120)));
    take(round == too_many_at ? random.between(25, 32) : random.between(2, 5));
  }
  text.mark(add_bytes_call(words[3]));
  return text.asking(std::string(length_question));
}

struct LineStyle {
  std::string_view name;
  std::string_view rule;
};

// Three lines and the start of a fourth come in three pieces, and a line is asked for after each.
Problem split_lines_problem(SeededRandom& random) {
  const auto style = random.one_of<LineStyle>(
      {{"LF", R"(a line ends at `\n`)"},
       {"CRLF", R"(a line ends at `\n` or `\r\n`)"},
       {"CRLF_STRICT", R"(a line ends only at `\r\n`)"},
       {"ANY", R"(a line ends at any run of `\r` and `\n`, however long)"}});
  const std::vector<std::string> words = words_to_add(random);
  const std::vector<std::string> ends = random.shuffled<std::string>({"\r\n", "\r\n", "\n"});
  std::string stream;
  for (std::size_t line = 0; line < ends.size(); ++line) stream += words[line] + ends[line];
  const auto first_line = static_cast<int>(words[0].size() + ends[0].size());
  const int first_cut = first_line + random.one_of<int>({-3, -1, 1, 2});
  const int second_cut = static_cast<int>(stream.size()) - random.between(0, 3);
  stream += words[3].substr(0, random.between(1, 3));

  const std::string take =
      fmt::format("free(evbuffer_readln(buf, NULL, EVBUFFER_EOL_{}));", style.name);
  ProgramText text = text_with_buffer(take.size() + 2);
  int from = 0;
  for (const int to : {first_cut, second_cut, static_cast<int>(stream.size())}) {
    text.end_paragraph();
    text.main.push_back(add_bytes_call(stream.substr(from, to - from)));
    text.mark(take);
    from = to;
  }
  text.mark(take);
  return text.asking(
      fmt::format("{} With `EVBUFFER_EOL_{}`, {}.", length_question, style.name, style.rule));
}

// The first write is below the low mark, and another is above the high one. The callback always
// drains something: if it left the input full, 2.1 would call it again and 1.4 would not.
Problem watermarks(SeededRandom& random) {
  const int low = random.between(4, 7);
  const int high = low + random.between(3, 5);
  const int drained = random.between(low - 1, high - 2);
  SocketText text({});
  text.helpers.insert(0, function_text("on_read(struct bufferevent *bev, void *arg)",
                                       {fmt::format("evbuffer_drain(bev->input, {});", drained)}));
  text.main.insert(
      text.main.end(),
      {"struct bufferevent *bev =", "    bufferevent_new(ends[0], on_read, NULL, NULL, NULL);",
       fmt::format("bufferevent_setwatermark(bev, EV_READ, {}, {});", low, high),
       "bufferevent_enable(bev, EV_READ);"});
  std::vector<int> sizes{random.between(low, high - 1), high + random.between(2, 6),
                         random.between(1, 3)};
  sizes = random.shuffled(sizes);
  sizes.insert(sizes.begin(), random.between(1, low - 1));
  for (const int size : sizes) {
    text.end_paragraph();
    text.write(size);
    text.run_loop();
  }
  return text.asking(fmt::format(
      "How many bytes does the input hold at the start of each call of `on_read`, in order? The "
      "low watermark is {}, and the high one is {}.",
      low, high));
}

}  // namespace

Problem buffers_problem(ProblemStyle style, SeededRandom& random) {
  constexpr std::array makers{adds_and_drains, split_lines_problem, watermarks};
  return makers[index_of(style.difficulty)](random);
}

}  // namespace loopscope
