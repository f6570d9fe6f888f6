// The commands and their flags. What each does is in commands/.
#include "desktop/command_line.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <sstream>

#include "course/format/panel.h"
#include "desktop/commands/commands.h"
#include "desktop/commands/exercises.h"
#include "desktop/commands/export.h"
#include "desktop/commands/serve.h"
#include "desktop/commands/sheet.h"
#include "desktop/commands/site.h"
#include "desktop/commands/windows.h"
#include "runner/run.h"

namespace loopscope {
namespace {

// Everything that any command can be given.
struct Options {
  ProgramArguments program;
  std::string trace;
  std::string output;
  std::string step;
  std::string folder;
  ExportArguments picture;
  ExerciseArguments exercise;
  GradeArguments grading;
  ServeArguments serving;
  SheetArguments sheet;
  SiteArguments site;
  bool json = false;
  int status = 0;  // what the command returned
};

void add_program(CLI::App& command, ProgramArguments& program) {
  command
      .add_option("PROGRAM", program.files,
                  "One or more .c or .cpp files, an executable, or a lesson")
      ->required();
  command.add_option("--engine", program.engine, "Default: classic, unless only modern builds it")
      ->transform(CLI::IsMember({"classic", "modern"}, CLI::ignore_case));
  command.add_option("--clock", program.clock, "Default: real. The virtual clock jumps over waits")
      ->transform(CLI::IsMember({"real", "virtual"}, CLI::ignore_case));
  command.add_option("--max-steps", program.max_steps, "End it at this many. Default: 10000000")
      ->type_name("N");
  const auto add_flags = [&program](const std::string& flags) {
    for (std::string& flag : CLI::detail::split_up(flags))
      program.compiler_flags.push_back(std::move(flag));
  };
  command.add_option("--cflags", "For the compiler, as in --cflags '-DN=3 -lz'. Repeatable")
      ->expected(1)
      ->take_all()
      ->each(add_flags)
      ->type_name("FLAGS");
  command.footer("The program's own arguments go after --.");
}

void add_trace(CLI::App& command, Options& options) {
  command
      .add_option("TRACE", options.trace,
                  "A file that `record` wrote, or a lesson's folder, number or name")
      ->required();
}

CLI::Option* add_step(CLI::App& command, Options& options) {
  return command.add_option("--step", options.step, "Counting from 0, or `last`")->type_name("N");
}

void add_record(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("record", "Run a program without a window, and save its trace");
  add_program(command, options.program);
  command.add_option("-o,--output", options.output, "The file to write")
      ->required()
      ->type_name("TRACE");
  command.callback([&] { options.status = record(options.program, options.output); });
}

void add_steps(CLI::App& app, Options& options) {
  CLI::App& command = *app.add_subcommand("steps", "Print a trace, one line a step");
  add_trace(command, options);
  command.add_flag("--json", options.json, "As JSON Lines");
  command.callback([&] { print_steps(options.trace, options.json); });
}

void add_diagnose(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("diagnose", "Print how a run went, and what went wrong in it");
  add_trace(command, options);
  command.add_flag("--json", options.json, "As JSON Lines");
  command.callback([&] { print_findings(options.trace, options.json); });
}

void add_state(CLI::App& app, Options& options) {
  CLI::App& command = *app.add_subcommand("state", "Print the state after a step, as JSON");
  add_trace(command, options);
  add_step(command, options)->required();
  command.callback([&] { print_state(options.trace, options.step); });
}

void add_course_commands(CLI::App& app, Options& options) {
  const auto add = [&](const char* name, const char* about, int (*run)(const std::string&)) {
    CLI::App& command = *app.add_subcommand(name, about);
    command.add_option("DIR", options.folder,
                       "A lesson, or a folder of them. Default: the bundled ones");
    command.callback([&options, run] { options.status = run(options.folder); });
  };
  add("lessons", "List lessons, one a line", print_lessons);
  add("check", "Run lessons and exercises, and prove that what they say is true", check_lessons);

  CLI::App& start = *app.add_subcommand("new", "Start a lesson of your own from a working one");
  start.add_option("FOLDER", options.folder, "A new or empty folder")->required();
  start.callback([&] { new_lesson(options.folder); });
}

void add_exercise(CLI::App& app, Options& options) {
  CLI::App& command = *app.add_subcommand(
      "exercise", "Put the starter of an exercise or a lab in this folder, and open it");
  ExerciseArguments& exercise = options.exercise;
  CLI::Option* name = command.add_option("NAME", exercise.name,
                                         "A bundled one's name, or a folder. Default: list them");
  command.add_flag("--no-window", exercise.no_window, "Print the task, even if there is a display");
  CLI::Option* hint =
      command.add_flag("--hint", exercise.hint, "Only print one more hint")->needs(name);
  command.add_option("--stage", exercise.stage, "The stage that the hint is for")->needs(hint);
  command.callback([&] { options.status = hand_out_exercise(exercise); });
}

void add_grade(CLI::App& app, Options& options) {
  CLI::App& command = *app.add_subcommand("grade", "Grade answers to an exercise or a lab, as CSV");
  GradeArguments& grading = options.grading;
  command.add_option("NAME", grading.name, "A bundled one's name, or a folder")->required();
  command
      .add_option("FILE", grading.files,
                  "A class's folder or zip, or each student's file, folder or zip")
      ->required();
  command.add_option("-o,--output", grading.output, "Default: stdout")->type_name("CSV");
  command.add_option("--traces", grading.traces, "For each failure's trace. Default: traces")
      ->type_name("DIR");
  command.add_option("--feedback", grading.feedback, "For each student's file. Default: feedback")
      ->type_name("DIR");
  command.add_flag("--json", grading.json, "Print all of it as JSON");
  command
      .add_option("--gradescope", grading.gradescope, "Write one submission's results.json here")
      ->type_name("FILE");
  command.add_flag("--no-sandbox", grading.no_sandbox, "Run the submissions as you, unconfined");
  command.add_option("--time-limit", grading.seconds, "Of CPU time, for each run. Default: 5")
      ->type_name("SECONDS")
      ->check(CLI::Range(1, 3600));
  command.callback([&] { options.status = grade(grading); });
}

void add_sheet(CLI::App& app, SheetArguments& sheet) {
  CLI::App& command = *app.add_subcommand("sheet", "Write a sheet of problems, and its key");
  command.add_option("--seed", sheet.seed, "The same seed gives the same sheet")
      ->required()
      ->type_name("N");
  command.add_option("--count", sheet.count, "How many problems. Default: 5, or 7 with --kind all")
      ->type_name("N");
  command.add_option("--difficulty", sheet.difficulty, "easy, medium or hard. Default: rising");
  command
      .add_option("--kind", sheet.kinds,
                  "Any of heap, order, wait, flags, signals, readiness, buffers; or all. Default: "
                  "the first five")
      ->delimiter(',');
  command.add_option("--engine", sheet.engine, "Default: classic")
      ->transform(CLI::IsMember({"classic", "modern"}, CLI::ignore_case));
  command
      .add_option("-o,--output", sheet.output,
                  "A .md or .html file, or a folder. Default: sheet.md")
      ->type_name("FILE");
  command.callback([&] { write_sheet(sheet); });
}

void add_site(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("site", "Write a static site that plays lessons in a browser");
  SiteArguments& site = options.site;
  command.add_option("DIR", site.lessons,
                     "A lesson, or a folder of them. Default: the bundled ones");
  command.add_option("-o,--output", site.output, "A new folder, or a site to replace")
      ->required()
      ->type_name("FOLDER");
  command.add_option("--problems", site.problems, "Practice problems of each style. Default: 5")
      ->type_name("N")
      ->check(CLI::Range(0, 50));
  command.callback([&] { write_site(site); });
}

void add_open(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("open", "Open a trace, a lesson or a folder of lessons in the window");
  add_trace(command, options);
  add_step(command, options);
  command.callback([&] { open_in_window(options.trace, options.step); });
}

void add_run(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("run", "Run a program live in the window, paused at its first step");
  add_program(command, options.program);
  command.callback([&] { run_in_window(options.program); });
}

void add_serve(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("serve", "Show all of loopscope in a browser, and print its address");
  add_program(command, options.program);
  command.get_option("PROGRAM")->required(false)->description(
      "A program, a lesson, a folder of lessons or a trace. Default: the list of lessons");
  ServeArguments& serving = options.serving;
  command.add_option("--port", serving.port, "0 picks a free one. Default: 8517")
      ->type_name("N")
      ->check(CLI::Range(0, 65535));
  command.add_option("--host", serving.host, "Listen on this IPv4 address. Default: 127.0.0.1")
      ->type_name("ADDRESS");
  command.add_option("--origin", serving.origin, "Where a proxy shows it, as in https://HOST")
      ->type_name("URL");
  command.callback([&] { serve(options.program, serving); });
}

void add_compare(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("compare", "Show a program on both engines, side by side");
  add_program(command, options.program);
  command.remove_option(command.get_option("--engine"));
  command.get_option("--clock")->description("Default: virtual, so that times can be compared");
  command.get_option("--max-steps")->description("End each run at this many. Default: 500000");
  command.callback([&] { compare_in_window(options.program); });
}

void add_export(CLI::App& app, Options& options) {
  CLI::App& command =
      *app.add_subcommand("export", "Save pictures, an animation, a lesson to print, or JSON");
  ExportArguments& picture = options.picture;
  add_trace(command, options);
  CLI::Option* const step = add_step(command, options);
  CLI::Option* const steps =
      command.add_option("--steps", picture.steps, "A numbered picture of each, or one .gif")
          ->type_name("A-B")
          ->excludes(step);
  command.add_flag("--key-steps", picture.key_steps, "Leave out sifts, set-up and bookkeeping")
      ->needs(steps);
  command.add_option("--select", picture.select, "Mark this event, and show its fields")
      ->type_name("EVENT");
  command.add_option("-o,--output", picture.output, "The .png, .gif, .html or .json file to write")
      ->required()
      ->type_name("FILE");
  command.add_option("--size", picture.size, "In pixels")->type_name("WxH");
  command.add_option("--panel", picture.panel, "Only this one of: " + panel_names_text())
      ->type_name("NAME");
  command.add_option("--theme", picture.theme, "Default: light")
      ->transform(CLI::IsMember({"light", "dark"}, CLI::ignore_case));
  command.add_option("--pace", picture.pace, "Of a .gif, in words a minute. Default: 200")
      ->type_name("N")
      ->check(CLI::Range(30, 3000));
  command.add_flag("--answers", picture.answers, "Put the answers in a lesson's .html");
  command.callback([&] {
    picture.trace = options.trace;
    picture.step = options.step;
    export_trace(picture);
  });
}

}  // namespace

int run_command_line(int count, char** words) {
  Options options;
  char** const dashes = std::find(words, words + count, std::string_view("--"));
  if (dashes != words + count) options.program.arguments.assign(dashes + 1, words + count);

  CLI::App app("Step through a real event loop.", "loopscope");
  app.set_version_flag("--version", "loopscope " LOOPSCOPE_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return std::string("loopscope: ") + error.what() + " (see --help)\n";
  });
  add_open(app, options);
  add_run(app, options);
  add_serve(app, options);
  add_compare(app, options);
  app.add_subcommand("playground", "Build a program with buttons, and turn its loop")
      ->callback(open_playground);
  add_export(app, options);
  add_record(app, options);
  add_steps(app, options);
  add_state(app, options);
  add_diagnose(app, options);
  add_course_commands(app, options);
  add_exercise(app, options);
  add_grade(app, options);
  add_sheet(app, options.sheet);
  add_site(app, options);

  try {
    app.parse(static_cast<int>(dashes - words), words);
  } catch (const CLI::ParseError& error) {
    std::ostringstream message;
    const bool failed = app.exit(error, message, message) != 0;
    std::fputs(message.str().c_str(), failed ? stderr : stdout);
    return failed ? 2 : 0;
  }
  if (app.get_subcommands().empty()) open_lesson_list();
  return options.status;
}

}  // namespace loopscope
