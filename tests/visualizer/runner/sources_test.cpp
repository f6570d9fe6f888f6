// Which text a trace takes.
#include <unistd.h>

#include "trace/file.h"
#include "trace/program_words.h"
#include "visualizer/runner/program_folder.h"

using namespace loopscope;
using namespace loopscope::testing;

namespace {

const std::string greeter = R"(#include <event.h>
#include <stdio.h>
int main(void) {
  event_init();
  puts("hello");
}
)";

Words files_with_text(const Trace& trace) {
  Words names;
  for (const SourceFile& file : trace.files) {
    if (file.in_program && !file.text.empty()) names.push_back(file.name);
  }
  return names;
}

// As it is after saving and opening.
SourceFile saved_file(const Trace& recorded, const std::string& name) {
  const Trace trace = read_trace(trace_bytes(recorded));
  const auto file = std::ranges::find(trace.files, name, &SourceFile::name);
  REQUIRE(file != trace.files.end());
  return *file;
}

}  // namespace

TEST_CASE("a trace takes only the files that its steps point into") {
  const ProgramFolder program{
      {"keys.c", "const char* key(void) { return \"secret\"; }"},
      {"secrets.h",
       "#define PASSWORD \"secret\"\nstatic int length(void) { return sizeof PASSWORD; }"},
      {"log.h", "#include <stdio.h>\nstatic void say(int n) { printf(\"%d\\n\", n); }"},
      {"main.c", "#include \"secrets.h\"\n#include \"log.h\"\nint main(void) { say(length()); }"}};
  CHECK(files_with_text(program.record()) == Words{"main.c", "log.h"});
}

TEST_CASE("a live run has the file of main before its first line") {
  const ProgramFolder program{{"other.c", "int other;"}, {"a.c", greeter}};
  const auto run = start_run(program.spec);
  for (int tries = 0; tries < 3000 && files_with_text(run->trace()).empty();
       ++tries, usleep(10'000))
    run->collect(10ms);
  CHECK(run->trace().records.size() == 1);
  CHECK(files_with_text(run->trace()) == Words{"a.c"});
}

TEST_CASE("a #line cannot pull in a file that the compiler did not read") {
  ProgramFolder program{{"notes.h", "the secret\n\n\nof the main safe\n"}};
  program.write("a.c", "#line 1 \"" + program.path("notes.h").string() + "\"\n" + greeter);
  program.spec.program = {program.path("a.c")};
  CHECK(mentions(saved_file(program.record(), "notes.h").notice, "#line"));
  CHECK(files_with_text(program.record()).empty());
  program.build("cc -g a.c -levent");
  CHECK(files_with_text(program.record()).empty());
}

TEST_CASE("an executable's source is shown only if it is the one that was built") {
  ProgramFolder program{{"a.c", greeter}};
  program.build("cc -g -O2 a.c -levent");
  CHECK(saved_file(program.record(), "a.c").text == greeter);
  CHECK(saved_file(program.record(), "a.c").notice.empty());

  program.shell("sed -i s/hello/other/ a.c && touch -d '1 minute ago' built");
  CHECK(saved_file(program.record(), "a.c").text.empty());
  CHECK(mentions(saved_file(program.record(), "a.c").notice, "saved after the program was built"));

  program.write("a.c", "// one more line\n" + greeter);
  program.shell("touch -d '1 hour ago' a.c");
  CHECK(saved_file(program.record(), "a.c").text.empty());
  CHECK(mentions(saved_file(program.record(), "a.c").notice, "not the text"));
}

TEST_CASE("a source that is not UTF-8 runs, with a notice") {
  const std::string text = "/* \xb6\xa8\xca\xb1 */\n" + greeter;
  const SourceFile file = saved_file(ProgramFolder{{"gbk.c", text}}.record(), "gbk.c");
  CHECK(file.text == text);
  CHECK(file.notice.starts_with("gbk.c is not UTF-8"));
}

TEST_CASE("quoted bytes are one line of UTF-8 that a terminal takes for text") {
  CHECK(quoted_text("a\"\\\r\n\t'") == R"("a\"\\\r\n\t'")");
  CHECK(quoted_text(std::string("\0\x1b\x7f", 3)) == R"("\x00\x1b\x7f")");
  CHECK(quoted_text("é时😀\xc2\x9b\xe2\x80\xae") == R"("é时😀\x9b\u202e")");
  CHECK(quoted_text("\xff\x80\xe6\x97 \xc0\xaf") == R"("\xff\x80\xe6\x97 \xc0\xaf")");
  CHECK(quoted_text("时间", 4) == "\"时\"…");
}
