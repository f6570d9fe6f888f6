#include <thread>

#include "desktop/files/progress_file.h"
#include "fixtures.h"

using namespace loopscope;

TEST_CASE("the sample of version 1 reads as it always has") {
  const Progress progress = parse_progress(read_text(samples / "progress-1.json"));
  CHECK(progress ==
        Progress{
            .lessons = {{"08-heap", {{{"Your turn", {"1", true}}, {"堆", {}}}, "堆", true}}},
            .last_lesson = "08-heap",
            .theme = "dark",
            .zoom = 1.25,
        });
  CHECK(parse_progress(progress_text(progress)) == progress);
}

TEST_CASE_FIXTURE(Folder, "two windows keep each other's progress") {
  ProgressFile one(path / "new");
  ProgressFile other(path / "new");
  one.progress.lessons["heap"] = {{{"A", {"1", true}}}, "A", true};
  one.progress.theme = "dark";
  other.progress.lessons["heap"] = {{{"A", {}}, {"B", {}}}, "B"};
  one.save();
  other.save();
  other.progress.zoom = 2;
  other.save();

  const Progress both = ProgressFile(path / "new").progress;
  CHECK(both.lessons.at("heap") == LessonProgress{{{"A", {"1", true}}, {"B", {}}}, "B", true});
  CHECK(both.theme == "dark");
  CHECK(both.zoom == 2);
}

TEST_CASE_FIXTURE(Folder, "windows that save at the same moment lose nothing") {
  const auto work = [&](const std::string& window) {
    ProgressFile file(path);
    for (int page = 0; page < 10; ++page) {
      file.progress.lessons["heap"].pages[window + std::to_string(page)];
      file.save();
    }
  };
  std::thread other(work, "a");
  work("b");
  other.join();
  CHECK(ProgressFile(path).progress.lessons["heap"].pages.size() == 20);
}

TEST_CASE_FIXTURE(Folder, "cleared answers stay cleared, and unknown fields stay") {
  write("progress.json",
        R"({"version": 1, "later": 7, "lessons": {"heap": {"pages": {"A": {}}}}})");
  ProgressFile file(path);
  file.progress.lessons["heap"].pages.clear();
  file.save();
  CHECK(ProgressFile(path).progress.lessons["heap"].pages.empty());
  CHECK(read_text(path / "progress.json") == Contains("\"later\": 7"));
}

TEST_CASE_FIXTURE(Folder, "a damaged file is set aside, with a message") {
  write("progress.json", "{\"version\": 1, \"less");
  ProgressFile file(path);
  CHECK(file.take_message().value_or("") == Contains("progress.json.damaged-1"));
  file.progress.theme = "dark";
  file.save();
  CHECK_FALSE(file.take_message());
  CHECK(read_text(path / "progress.json.damaged-1") == "{\"version\": 1, \"less");
  CHECK(ProgressFile(path).progress.theme == "dark");
}

TEST_CASE_FIXTURE(Folder, "a newer release's file is left alone") {
  write("progress.json", "{\"version\": 2}");
  ProgressFile file(path);
  file.progress.theme = "dark";
  file.save();
  CHECK(file.take_message().value_or("") == Contains("newer loopscope"));
  CHECK(read_text(path / "progress.json") == "{\"version\": 2}");
}

TEST_CASE_FIXTURE(Folder, "a folder that cannot be written gives one message and loses nothing") {
  write("state", "a file in the folder's place");
  ProgressFile file(path / "state");
  file.progress.theme = "dark";
  file.save();
  CHECK(file.take_message().value_or("") == Contains("not saved"));
  file.progress.zoom = 2;
  file.save();
  CHECK_FALSE(file.take_message());

  std::filesystem::remove(path / "state");
  file.progress.zoom = 3;
  file.save();
  CHECK(ProgressFile(path / "state").progress.theme == "dark");
}

TEST_CASE_FIXTURE(Folder, "what could not be saved is saved by a later try") {
  write("state", "a file in the folder's place");
  ProgressFile file(path / "state");
  CHECK(file.retry());
  file.progress.theme = "dark";
  file.save();
  CHECK_FALSE(file.retry());
  std::filesystem::remove(path / "state");
  CHECK(file.retry());
  CHECK(ProgressFile(path / "state").progress.theme == "dark");
}

TEST_CASE_FIXTURE(Folder, "a full disk leaves the earlier progress whole") {
  ProgressFile file(path);
  file.progress.theme = "dark";
  file.save();
  std::filesystem::create_symlink("/dev/full", path / "progress.json.new");
  file.progress.theme = "light";
  file.save();
  CHECK(file.take_message().value_or("") == Contains("No space left"));
  CHECK(ProgressFile(path).progress.theme == "dark");
}

TEST_CASE_FIXTURE(Folder, "two windows' bookmarks merge, and the playground is kept") {
  ProgressFile first(path);
  ProgressFile second(path);
  first.progress.bookmarks["run"]["3"] = "堆";
  first.progress.playground.engine = Engine::modern;
  first.progress.playground.create(PlannedEvent::Kind::signal).actions = {
      {CallbackAction::Kind::provoke}};
  second.progress.bookmarks = {{"run", {{"9", ""}}}, {"all removed", {}}};
  first.save();
  second.save();
  Progress merged = ProgressFile(path).progress;
  CHECK(merged.bookmarks["run"] == BookmarkNotes{{"3", "堆"}, {"9", ""}});
  CHECK(merged.bookmarks.contains("all removed"));
  CHECK(merged.playground == first.progress.playground);
}

TEST_CASE("a playground whose action is about no event is damaged") {
  CHECK_THROWS_AS(
      parse_progress(R"({"version": 1, "playground": {"events": [{"actions": [{"target": 1}]}]}})"),
      Error);
}
