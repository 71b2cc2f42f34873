"""A panel in JupyterLab when the browser is slow, a script fails, or the kernel is busy or gone."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import changing, picture, run_all, scroll_to_panel, until
from tests.browser.test_panels import MARGIN, numbers, type_value

# anywidget gives a widget's script two seconds to load. With this, every script needs longer.
SLOW_SCRIPTS = """
const createObjectURL = URL.createObjectURL;
URL.createObjectURL = (blob) => createObjectURL(new Blob(
    [blob, "\\nawait new Promise(done => setTimeout(done, 2500));"], {type: blob.type}));
"""
RECORDER = """
from lecture_lib import Panel, Slider
calls = []

def update(k, hurry):
    calls.append((k, hurry))
    return {"calls": str([call for call in calls if call[0]])}

Panel("Recorder", lambda figure: update, k=Slider(0, 0, 200, step=1))
"""
LOSE_FIRST_FRAME = """
from lecture_lib.live.jupyter.widgets import Channel
Channel._send = lambda *message, **buffers: delattr(Channel, "_send")
"""


def execute(page, menu, item):
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()


def move_to_an_end(slider):
    """After Run All, JupyterLab may take the focus back once. The key then never reaches the slider."""
    start = slider.input_value()
    key = "Home" if start == slider.get_attribute("max") else "End"
    slider.press(key)
    if slider.input_value() == start:
        slider.press(key)
    assert slider.input_value() != start


def test_a_panel_and_an_upload_work_although_their_scripts_load_slowly(show, page, watched):
    page.add_init_script(SLOW_SCRIPTS)
    panel = show(MARGIN, "from lecture_lib import upload_button\nupload_button()")
    type_value(panel, "C", "10")
    expect(numbers(panel)).to_contain_text("margin width 2/‖w‖: 0.576")

    upload = page.locator(".lecture-upload")
    with page.expect_file_chooser() as chooser:
        upload.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,a\n2,b\n"})
    expect(upload.get_by_role("status")).to_contain_text("mine.csv: 2 rows")
    assert not watched.problems


def test_repeated_runs_of_a_lesson_in_a_slowed_browser(server, page, watched):
    name = "05_kernel_logistic_regression.ipynb"
    count = (server.folder / name).read_text(encoding="utf-8").count('"alt": "Still:')
    page.set_viewport_size({"width": 1280, "height": 40_000})  # JupyterLab renders only the cells in view
    run_all(page, server.url(f"lab/workspaces/slowed/tree/{name}"))
    watched.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    panels = page.locator(".lecture-panel:not([data-old])")
    for run in range(2):
        if run:
            panels.evaluate_all("all => all.forEach(panel => panel.dataset.old = '')")
            execute(page, "Run", "Run All Cells")
        expect(panels).to_have_count(count, timeout=240_000)
        for panel in panels.all():
            with changing(panel):
                if (slider := panel.get_by_role("slider").first).count():
                    move_to_an_end(slider)
                else:
                    panel.locator(".lecture-choice button").last.click()
    server.stop_kernels()
    assert not watched.problems


def test_only_the_newest_of_many_values_is_drawn_and_its_slow_part_follows_a_pause(show):
    panel = show(RECORDER)
    panel.get_by_role("slider").evaluate("""slider => {
        for (let k = 1; k <= 200; k++) Object.assign(slider, {value: k}).dispatchEvent(new Event("input"));
    }""")
    expect(numbers(panel)).to_have_text("calls: [(1, True), (200, True), (200, False)]")


def test_a_frame_that_was_lost_on_the_way_is_asked_for_again(show):
    panel = show(LOSE_FIRST_FRAME, MARGIN)
    type_value(panel, "C", "10")
    expect(numbers(panel)).to_contain_text("margin width 2/‖w‖: 0.576", timeout=30_000)
    expect(panel).to_have_attribute("aria-disabled", "false")


def test_a_reloaded_page_continues_where_the_reader_was(show, server, page, request):
    type_value(panel := show(MARGIN), "C", "10")
    expect(numbers(panel)).to_contain_text("0.576")
    page.keyboard.press("Control+s")
    until(lambda: '"image/png"' in (server.folder / f"{request.node.name}.ipynb").read_text(encoding="utf-8"))
    page.reload()
    panel = scroll_to_panel(page, "Reset")
    expect(panel.locator(".lecture-value").first).to_have_value("10")
    with changing(panel):
        panel.get_by_role("button", name="Reset").click()


@pytest.mark.parametrize(
    "fault",
    ["this is not JavaScript", "asText = () => undefined.toPrecision(3);"],
    ids=["loading", "running"],
)
def test_a_script_that_fails_leaves_the_still_and_one_sentence(server, page, fault):
    broken = f"from lecture_lib.live.jupyter.widgets import MODULES\nMODULES['elements.js'] += {fault!r}"
    server.write("broken.ipynb", broken, MARGIN)
    run_all(page, server.url(f"lab/workspaces/broken{len(fault)}/tree/broken.ipynb"))
    panel = page.locator(".lecture-panel")
    expect(panel).to_have_text("The controls could not start, so this is a still picture.", timeout=60_000)
    until(lambda: panel.locator("img").evaluate("img => img.naturalWidth") == 1100)
    server.stop_kernels()


@pytest.mark.parametrize("end", ["restart", "shutdown", "crash"])
def test_a_panel_whose_kernel_is_gone_says_so_and_keeps_its_slider_still(show, server, page, end):
    panel = show("import os\nprint(os.getpid())", MARGIN)
    before = picture(panel)
    if end == "restart":
        execute(page, "Kernel", "Restart Kernel…")
        with page.expect_response(lambda response: "/restart" in response.url):
            page.get_by_role("button", name="Confirm Kernel Restart").click()
    elif end == "shutdown":
        execute(page, "Kernel", "Shut Down Kernel")
        page.get_by_text("No Kernel").first.wait_for()
    else:
        psutil.Process(int(page.locator(".jp-OutputArea-output pre").first.inner_text())).kill()
        page.get_by_role("button", name="Ok").click()

    slider = panel.get_by_role("slider").first
    for _ in range(2):
        slider.focus()
        page.keyboard.press("End")
        expect(panel.locator(".lecture-error")).to_contain_text("Python has stopped")
        expect(slider).to_have_attribute("aria-valuetext", "0.1")
        assert slider.input_value() != slider.get_attribute("max")
    assert picture(panel) == before
    until(lambda: all("starting" not in kernel["execution_state"] for kernel in server.api("kernels")))


def test_a_panel_whose_kernel_does_not_answer_says_so_and_recovers(show, page):
    panel = show("import os\nprint(os.getpid())", MARGIN)
    kernel = psutil.Process(int(page.locator(".jp-OutputArea-output pre").first.inner_text()))
    slider = panel.get_by_role("slider").first
    kernel.suspend()
    try:
        slider.press("End")
        expect(panel.locator(".lecture-error")).to_contain_text("Python is busy", timeout=15_000)
        page.keyboard.press("Home")
        expect(slider).to_have_attribute("aria-valuetext", "1,000")
    finally:
        kernel.resume()
    expect(numbers(panel)).to_contain_text("margin violations: 0", timeout=30_000)
    with changing(panel):
        page.keyboard.press("Home")
