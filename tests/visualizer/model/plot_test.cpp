#include "model/diagrams/plot.h"

#include <doctest/doctest.h>

using namespace loopscope;

TEST_CASE("printed measurements become the points of a plot") {
  const Plot plot = plot_of(
      "Measuring.\n"
      "[1/4] poll: 10 connections, 4.5 µs a request, 2 MB\r\n"
      "[2/4] 线程: 10 connections, 6 µs a request, 3 MB\n"
      "[3/4] poll: 100 connections, 45 µs a request, 2 MB\n"
      "[4/4] poll: fails before 1000\n");
  CHECK(plot.across == "connections");
  CHECK(plot.measures == std::vector<std::string>{"µs a request", "MB"});
  REQUIRE(plot.series.size() == 2);
  CHECK(plot.series[1].name == "线程");
  const Series& poll = *plot.find("poll");
  REQUIRE(poll.points.size() == 2);
  CHECK(poll.points[0].values == std::vector{4.5, 2.0});
  CHECK(poll.points[1].x == 100);
  CHECK(poll.remark == "fails before 1000");
  CHECK(plot.done == 4);
  CHECK(plot.total == 4);
}

TEST_CASE("a line that is unfinished, or has no place on the scales, is no point") {
  for (const char* line : {"a: 1 x, 2 y", "a: 0 x, 2 y\n", "a: 1 x, -2 y\n", "a: 1 x, nan y\n",
                           "a: 1 x, inf y\n", "a: 1 x\n", "a: 1, 2\n", "a: 1x x, 2 y\n", "[\n"}) {
    CHECK_MESSAGE(plot_of(line).series.empty(), line);
  }
  CHECK(plot_of("a: 1 x, 2 y\na: 2 x, 3 z\n").series.at(0).points.size() == 1);
  CHECK(plot_of("[5/4] a: 1 x, 2 y\n").total == 0);
}

TEST_CASE("a plot has at most eight lines") {
  std::string output;
  for (char name = 'a'; name <= 'z'; ++name) output += name + std::string(": 1 x, 2 y\n");
  CHECK(plot_of(output).series.size() == 8);
}
