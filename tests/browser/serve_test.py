"""`loopscope serve`, as a student uses it."""

from browsers import Case, also_in_firefox
from page import ROOT
from serving import Link, Server


class ServeCase(Case):
    def serve(self, *words):
        server = Server(*words)
        self.addCleanup(server.close)
        link = Link(server)
        self.addCleanup(link.close)
        self.page.go_to(link.address)
        return server, link


class Student(ServeCase):
    def test_an_exercise_is_mended_through_a_dropped_link_and_a_reload(self):
        page = self.page
        server, link = self.serve()
        page.click("Exercises and labs")
        page.click("The egg timer")
        page.wait("Not yet", "lesson")
        page.click("evtimer_set", "edited text")
        page.press("End")
        page.type("\nevtimer_add(")
        page.until(page.pieces, "frame")
        link.cut()
        page.wait_for_message("connection to loopscope is lost")
        page.type("&timer, ")
        link.up = True
        page.until(page.pieces, "frame")
        page.reload()
        page.until(page.pieces, "frame")
        page.type("&delay)")
        page.press("Control+s")
        page.wait("expected", "editor")

        page.type(";")
        page.replace("500", "5000")
        page.press("Shift+ArrowLeft", "Shift+ArrowLeft", "Control+c", "ArrowRight", "Control+v", "Control+s")
        page.wait("Passed", "lesson")
        [answer] = server.home.rglob("egg-timer.c")
        self.assertIn("{1, 500000};", answer.read_text())
        self.assertIn("\n  evtimer_add(&timer, &delay);\n", answer.read_text())
        page.click("Download", "editor")
        self.await_download(answer)

    def test_a_lessons_image_is_painted_and_is_sent_again_after_a_reload(self):
        self.serve(self.lesson_with_an_image(self.folder / "lesson"))
        self.check_that_the_image_shows_and_enlarges()
        self.page.reload()
        self.check_that_the_image_shows_and_enlarges()
        self.assertEqual(self.page.errors, [])

    def test_a_program_comes_in_and_its_trace_goes_out(self):
        page = self.page
        server, _ = self.serve()
        program = self.folder / "计时 器.c"
        program.write_bytes((ROOT / "lessons/01-first-timer/program.c").read_bytes())
        page.click("Open a program", "toolbar")
        page.wait("Upload from my computer")
        page.choose(program)
        page.wait("step 0", "position")
        page.wait(program.name)
        page.press("Control+s")
        page.wait("among your downloads", "notice")
        self.await_download(*server.home.glob("*.trace"))

    def await_download(self, file):
        copy = self.page.downloads / file.name
        self.page.until(lambda: copy.exists() and copy.read_bytes() == file.read_bytes(), "download")


StudentInFirefox = also_in_firefox(Student)


class Editing(ServeCase):
    def test_a_lab_is_written_in_the_enlarged_editor(self):
        page = self.page
        self.serve()
        page.click("Exercises and labs")
        page.until(lambda: "Write the heap" in page.until(page.text, "rest") or page.scroll(600, 500, 300), "lab")
        page.click("Write the heap")
        page.wait("Not yet", "lesson")
        page.wait("Edit min_heap.cpp", "tabs")
        page.click("Larger", "editor")
        page.wait("Smaller", "editor")
        self.assertEqual(page.text("heap"), "")
        answer = (ROOT / "reactor/support/min_heap.cpp").read_text().replace("\n", "\r\n")
        page.put_on_clipboard(answer)
        page.press("Control+a", "Control+v", "Control+s")
        page.wait("Passed", "lesson")
        page.click("Smaller", "editor")
        page.wait("Timer heap", "heap")
        self.assertEqual(page.errors, [])

    def test_an_input_method_types_at_the_caret_on_a_dense_screen(self):
        page = self.page
        self.resize((1100, 620), 2)
        program = self.folder / "a.c"
        program.write_text("#include <event.h>\nint main(void) { event_init(); }\n// ")
        self.serve(program)
        page.wait("step 0", "position")
        self.assertEqual(page.evaluate("document.querySelector('canvas').width"), 2200)
        page.press("e", "Control+End")
        caret = "document.activeElement.offsetLeft"
        before = page.evaluate(caret)
        page.compose("huidiao", "回调")
        page.until(lambda: page.evaluate(caret) > before + 20, "caret after the word")
        page.press("Control+s")
        self.assertTrue(program.read_text().endswith("// 回调"), program.read_text())
        self.assertEqual(page.errors, [])
