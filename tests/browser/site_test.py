"""The static site."""

import base64
import gzip
import json
import shutil
import subprocess
import zlib
from contextlib import closing
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from browsers import Case, also_in_firefox
from chromium import Chromium
from page import SITE
from serving import LOOPSCOPE
from web_host import WebHost


def loopscope(*words):
    return subprocess.run([LOOPSCOPE, *words], capture_output=True, text=True, check=False)


class SiteCase(Case):
    def setUp(self):
        super().setUp()
        self.host = WebHost(SITE)
        self.addCleanup(self.host.close)

    def open(self, address=""):
        self.page.go_to(self.host.address + address)

    def open_from_disk(self, site, address=""):
        self.page.go_to((site / "index.html").as_uri() + address)


class Reading(SiteCase):
    def test_a_student_answers_steps_reloads_and_finds_their_place(self):
        page = self.page
        self.open()
        page.wait("plays recordings", "footer")
        page.click("Start", "lessons")
        page.wait("1 of", "lesson")
        page.press("Enter")
        page.wait("PREDICT", "lesson")
        page.click("second", "lesson")
        page.click("Run and find out", "lesson")
        page.wait("You said", "lesson")
        page.wait("timer added", "output")

        settled = page.text("position")
        page.press("ArrowRight")
        self.assertNotEqual(page.text("position"), settled)
        page.press("ArrowLeft")
        self.assertEqual(page.text("position"), settled)
        page.press("PageDown")
        page.wait("3 of", "lesson")
        position = page.text("position")
        step = position.split("step ")[1].split()[0]
        page.wait_for_address(f"#lesson=01-first-timer&step={step}")

        page.reload()
        page.wait("3 of", "lesson")
        page.wait("ring", "heap")
        self.assertEqual(page.text("position"), position)
        page.press("PageUp")
        page.wait("You said", "lesson")
        self.assertEqual(page.errors, [])

    def test_the_index_finds_a_name_and_shows_it_in_a_run(self):
        page = self.page
        self.open()
        page.wait("UP NEXT")
        page.press("/")
        page.wait("activequeues", "results")
        page.press(*"timeout_nexx", "Backspace", "t")
        page.wait("reactor/classic/timeouts.cpp", "source")
        page.press("Enter")
        page.wait("may sleep", "sentence")
        self.open("#lesson=2")
        page.wait("1 of", "lesson")
        self.assertEqual(page.errors, [])

    def test_a_practice_problem_is_marked_from_its_recording(self):
        page = self.page
        self.open()
        page.click("Practice", "toolbar")
        page.wait_for_address("#screen=practice")
        page.reload()
        page.wait("The timer heap", "question")
        page.press("a", "a", "Enter")
        page.wait("Not quite", "verdict")
        page.click("See why", "buttons")
        page.wait("slot", "sentence")
        self.assertEqual(page.errors, [])

    def test_back_leaves_the_index_and_then_the_lesson_but_not_the_site(self):
        page = self.page
        self.open()
        page.wait("UP NEXT")
        page.until(lambda: page.evaluate("history.state"), "entry in the history")
        page.click("Start", "lessons")
        page.wait_for_address("#lesson=01-first-timer&step=0")
        page.press("/")
        page.wait_for_address("#lesson=01-first-timer&step=0&open=index")
        page.evaluate("history.back()")
        page.wait("1 of", "lesson")
        page.evaluate("history.back()")
        page.wait("plays recordings", "footer")

    def test_a_trace_is_opened_with_the_button_and_a_cut_one_says_so(self):
        trace = self.folder / "堆.trace"
        self.assertEqual(loopscope("record", "8", "-o", trace).returncode, 0)
        trace.write_bytes(trace.read_bytes()[:-200])
        page = self.page
        self.open()
        page.wait("Open a trace", "footer")
        page.choose(trace)
        page.wait("Not the whole run", "gaps")

    def test_copying_works_over_plain_http(self):
        page = self.page
        self.open("#open=index")
        page.wait("activequeues", "results")
        page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined }) && null")
        page.type("timeout_next")
        page.press("Control+a", "Control+x")
        page.wait("activequeues", "results")
        page.press("Control+v")
        page.wait("reactor/classic/timeouts.cpp", "source")


ReadingInFirefox = also_in_firefox(Reading)


class Addresses(SiteCase):
    def test_an_address_leads_to_its_step_even_past_a_question(self):
        page = self.page
        self.open("#lesson=heap-of-nothing")
        page.wait('no lesson called "heap-of-nothing"', "notice")
        self.open("#lesson=8&step=60")
        page.wait("step 60", "position")
        page.wait("past a question", "notice")
        page.wait_for_address("#lesson=08-heap&step=60")
        page.wait("8 · ", "toolbar")
        page.click("Open the lesson", "toolbar")
        page.wait("1 of", "lesson")
        self.open("#lesson=8&step=999999")
        page.wait("this run ends at", "notice")
        self.assertEqual(page.errors, [])

    def test_a_lecture_fills_the_screen_and_outlasts_a_reload(self):
        page = self.page
        self.open("#lesson=1")
        page.wait("1 of", "lesson")
        page.press("F5")
        page.until(lambda: page.evaluate("document.fullscreenElement !== null"), "full screen")
        page.press("PageDown")
        page.wait_for_address("#lesson=01-first-timer&slide=2")
        page.reload()
        page.wait("2 of")
        self.assertEqual(page.text("toolbar"), "")
        page.press("Escape")
        page.wait("of", "lesson")
        self.assertEqual(page.errors, [])

    def test_what_needs_a_live_run_says_how_to_get_one(self):
        self.open("#lesson=10&step=3")
        self.page.click("Act from outside")
        self.page.wait("loopscope serve")


class Loading(SiteCase):
    def test_from_disk_the_first_lesson_takes_under_3_mb_and_nothing_from_elsewhere(self):
        page = self.page
        page.requests.clear()
        self.open_from_disk(SITE, "#first-timer")
        page.wait("1 of", "lesson")
        addresses = [address for address in page.requests if not address.startswith("data:")]
        self.assertEqual([a for a in addresses if not a.startswith(SITE.as_uri())], [])
        files = [Path(url2pathname(urlparse(address).path)) for address in addresses]
        self.assertEqual(len([file for file in files if file.name.startswith("run-")]), 1)
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
        print(f"{size:,} bytes", end=" ", flush=True)
        self.assertLess(size, 3_000_000)

    def test_the_chinese_font_loads_when_chinese_first_appears_and_the_page_says_so(self):
        page = self.page
        self.host.held = "parts/chinese.js"
        self.open()
        page.wait("UP NEXT")
        self.assertNotIn(self.host.held, self.host.asked_for)
        page.click("Glossary", "toolbar")
        page.wait("Loading the Chinese font", "font")
        self.host.let_go.set()
        page.until(lambda: "回调" in page.text() and page.pieces() and not page.text("font"), "end of the note")
        self.assertEqual(page.errors, [])

    def test_a_missing_file_is_named(self):
        for name in ("parts.js", "input.js", "player.js", "page.js", "parts/player.js", "parts/course.js"):
            self.host.missing = name
            self.open()
            self.page.wait_for_message(f"{name}, did not load")

    def test_a_recording_that_hangs_leaves_a_way_back(self):
        page = self.page
        self.host.held = "parts/run-*"
        self.open("#lesson=8")
        page.wait("Loading the recording")
        page.click("Lessons", "toolbar")
        page.click("Start", "lessons")
        page.until(lambda: page.pieces() and not page.text("footer"), "lesson")
        page.click("Lessons", "toolbar")
        page.wait("plays recordings", "footer")

    def test_without_webgl_the_page_says_so(self):
        with closing(Chromium("--disable-webgl")) as page:
            page.go_to(self.host.address)
            page.wait_for_message("This page draws with WebGL")

    def test_a_dropped_trace_opens_and_another_file_is_refused(self):
        trace, other = self.folder / "堆.trace", self.folder / "notes.txt"
        self.assertEqual(loopscope("record", "8", "-o", trace).returncode, 0)
        other.write_text("These are not steps.")
        page = self.page
        self.open()
        page.wait("UP NEXT")
        page.drop(other)
        page.wait("notes.txt", "notice")
        requests = list(self.host.asked_for)
        page.drop(trace)
        page.wait("step 0", "position")
        self.assertEqual(self.host.asked_for, requests)
        self.assertEqual(page.errors, [])


class Screens(SiteCase):
    def test_the_canvas_follows_the_window_and_the_density_of_the_screen(self):
        page = self.page
        self.resize((1100, 620), 2)
        canvas = "(({width, height}) => [width, height])(document.querySelector('canvas'))"
        self.open("#lesson=1")
        page.click("Next", "lesson")
        page.wait("2 of", "lesson")
        self.assertEqual(page.evaluate(canvas), [2200, 1240])
        page.resize((1280, 720), 1)
        page.until(lambda: page.evaluate(canvas) == [1280, 720], "new size")

    def test_on_a_phone_it_is_one_readable_column_that_a_finger_scrolls_and_zooms(self):
        page = self.page
        self.resize((390, 750), 1, phone=True)
        self.open()
        page.wait("UP NEXT")
        x, y = page.middle_of("Start", "lessons")
        page.touch((x, y), (x, y - 40), (x, y - 300))
        page.until(lambda: page.text("footer") and "UP NEXT" not in page.text(), "scrolled list")

        self.open("#lesson=1")
        page.touch(page.middle_of("Next", "lesson"))
        page.wait("2 of", "lesson")
        for piece in page.pieces("lesson"):
            left, _, width, height = piece["box"]
            self.assertTrue(height >= 15 and 0 <= left <= left + width <= 390, piece)
        swipe = (200, 560), (200, 520), (200, 200)
        page.until(lambda: "Program output" in page.until(page.text, "rest") or page.touch(*swipe), "output")

        self.open("#lesson=2")
        page.wait("1 of", "lesson")
        page.pinch_open(200, 300)
        page.until(lambda: page.evaluate("visualViewport.scale") > 1.5, "zoom")


class Sentences(SiteCase):
    def test_every_sentence_of_every_recording_is_the_one_that_steps_prints(self):
        page = self.page
        self.open()
        page.wait("UP NEXT")
        parts = sorted(SITE.glob("parts/run-*.js"))
        self.assertGreater(len(parts), 25)
        file = self.folder / "run.trace"
        for part in parts:
            package = zlib.decompress(base64.b64decode(part.read_text().split('"')[3]))
            trace = package[package.index(b"\x89loopscope"):]  # the one file comes last
            file.write_bytes(trace)
            steps = loopscope("steps", file, "--json").stdout.split("\n")[:-1]
            page.evaluate(f"""loopscope.sentences = null; loopscope.events.push({{
                type: "narrate", bytes: Uint8Array.from(
                  atob("{base64.b64encode(trace).decode()}"), (byte) => byte.charCodeAt(0)) }})""")
            sentences = page.until(lambda: page.evaluate("loopscope.sentences"), "sentences")
            self.assertEqual(len(sentences), len(steps), part.name)
            differing = [(ours, theirs["text"], theirs["step"])
                         for ours, theirs in zip(sentences, map(json.loads, steps))
                         if ours != theirs["text"]]
            with self.subTest(part.name):
                self.assertEqual(differing[:3], [])

    def test_an_error_is_called_what_linux_calls_it(self):
        steps = loopscope("steps", "13", "--json").stdout.split("\n")[:-1]
        step = next(n for n, line in enumerate(steps) if "Operation not permitted" in line
                    and json.loads(line)["kind"] != "output")
        page = self.page
        self.open(f"#lesson=13&step={step}")
        page.wait(f"step {step}", "position")
        self.assertIn("Operation not permitted", page.text("sentence"))


class Keeping(SiteCase):
    def test_keys_change_no_progress_while_the_recording_is_missing(self):
        page = self.page
        self.open("#lesson=1")
        page.click("Next", "lesson")
        page.wait("2 of", "lesson")
        before = page.progress()
        self.assertEqual(list(before["lessons"]), ["01-first-timer"])

        self.host.missing = "parts/run-*"
        page.press("l")
        page.wait_for_address("")
        page.reload()
        page.click("Continue", "lessons")
        page.wait("did not load", "notice")
        page.press("Enter", "Enter", "r", *["Enter"] * 12)
        self.assertEqual(page.progress(), before)

    def test_a_shared_link_and_a_lecture_change_no_progress(self):
        page = self.page
        self.open("#lesson=1&step=3")
        page.wait("step 3", "position")
        page.press("F5", "PageDown", "Escape")
        page.wait("2 of", "lesson")
        self.assertFalse(page.progress().get("lessons"))
        self.assertFalse(page.progress().get("last_lesson"))
        page.press("PageUp")
        self.assertEqual(page.progress()["last_lesson"], "01-first-timer")

    def test_a_note_typed_at_once_is_whole_and_outlasts_a_reload(self):
        page = self.page
        self.open("#lesson=1&step=3")
        page.wait_for_address("#lesson=01-first-timer&step=3")
        page.press_at_once("m", *"loop", "Enter")
        page.wait("loop", "note")
        page.reload()
        page.wait("loop", "note")
        self.assertEqual(page.errors, [])


class Command(SiteCase):
    def test_a_folder_that_is_no_site_is_left_alone(self):
        (self.folder / "index.html").write_text("mine")
        result = loopscope("site", "-o", self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertIn("not a site that loopscope made", result.stderr)
        self.assertEqual([file.read_text() for file in self.folder.iterdir()], ["mine"])

    def test_an_instructors_lessons_replace_an_earlier_site_and_other_files_stay(self):
        site, lessons = self.folder / "site", self.folder / "lessons"
        shutil.copytree(SITE, site)
        (site / "CNAME").write_text("mine")
        self.lesson_with_an_image(lessons / "第一 课")
        result = loopscope("site", lessons, "-o", site, "--problems", "0")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual((site / "CNAME").read_text(), "mine")
        self.assertLess(len(list(site.glob("parts/*"))), len(list(SITE.glob("parts/*"))))

        page = self.page
        self.open_from_disk(site)
        page.wait("0 of 1 lesson finished")
        page.click("Start", "lessons")
        page.wait("1 of", "lesson")
        page.until(lambda: page.evaluate("location.hash"), "address")
        page.reload()
        page.wait("1 of", "lesson")
        self.check_that_the_image_shows_and_enlarges()
        self.assertEqual(page.errors, [])
