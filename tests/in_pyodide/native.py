"""The Python of a lesson page in an ordinary process, which starts in a fraction of Pyodide's time."""

import json
import subprocess
import sys

PROGRAM = """
import sys
from svm_lecture.browser.in_pyodide.page import Lesson
messages = sys.stdin
lesson = Lesson()
for message in messages:
    print(lesson(message), flush=True)
"""


class NativeLesson:
    def __init__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([sys.executable, "-c", PROGRAM], text=True, **pipes)

    def __call__(self, *message):
        print(json.dumps(message), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline() or "null")

    def close(self):
        self.process.kill()
        self.process.communicate()
